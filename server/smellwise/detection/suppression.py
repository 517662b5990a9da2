"""The edit that hides one finding with `@SuppressWarnings`."""

from smellwise.detection.cuts import Cut
from smellwise.detection.smells import Smell
from smellwise.java.declarations import Declaration
from smellwise.java.names import simple_name
from smellwise.java.text import Source
from smellwise.java.tree import CLASS_KINDS, Node, Tree

_MEMBERS = frozenset(
    {"method_declaration", "constructor_declaration", "compact_constructor_declaration", "enum_constant"}
    | {"field_declaration", "constant_declaration", "local_variable_declaration"}
)

_Insertion = tuple[int, str]


def suppress(smell: Smell, declaration: Declaration, source: Source) -> list[Cut]:
    """Insertions, each with its text as the message; none if it is hidden already, or Java allows no annotation."""
    name = f"smellwise:{smell.name}"
    if name in declaration.suppressed or declaration.symbol == "<file>":
        return []
    tree = Tree(source.code)
    carrier = _carrier(tree.at(declaration.name_start), declaration)
    if carrier is None:
        return []
    annotation = next(filter(_is_suppression, (*carrier.annotations, *carrier.children)), None)
    insertions = _extend(annotation, f'"{name}"') if annotation else _annotate(carrier, f'"{name}"', tree)
    return [Cut(source.position(offset), source.position(offset), text) for offset, text in insertions]


def _carrier(name: Node, declaration: Declaration) -> Node | None:
    """The declaration itself, or for a lambda or an anonymous class, the variable or method that holds it."""
    for node in (name, *name.ancestors()):
        if node.kind in _MEMBERS:
            return node
        if node.kind in CLASS_KINDS:  # For an initialiser block, that would hide the whole class's findings.
            return node if node.start == declaration.start else None
    return None


def _is_suppression(node: Node) -> bool:
    return node.kind == "annotation" and simple_name(node.text_of("name")).strip() == "SuppressWarnings"


def _annotate(carrier: Node, literal: str, tree: Tree) -> list[_Insertion]:
    indentation = tree.indentation(carrier.start)
    gap = f"\n{indentation}" if tree.starts_its_line(carrier) else " "
    return [(carrier.start, f"@SuppressWarnings({literal}){gap}")]


def _extend(annotation: Node, literal: str) -> list[_Insertion]:
    arguments = annotation["arguments"]
    if not arguments.children:
        return [(arguments.start + 1, literal)]
    value = arguments.children[0]
    if value.kind == "element_value_pair":
        value = value["value"]
    if value.kind != "element_value_array_initializer":
        return [(value.start, "{"), (value.end, f", {literal}}}")]
    return [(value.children[-1].end, f", {literal}") if value.children else (value.start + 1, literal)]
