"""A method's variables: their types as they can be written, and which of them the compiler takes for constants."""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from smellwise.java.tree import CLASS_BODIES, SUPERTYPE_CLAUSES, Node

Role = Literal["variable", "parameter", "caught", "pattern", "class"]
WORD = re.compile(r"[\w$]+")
INFERRED = ("var", "val")  # the second is Lombok's
PRIMITIVES = frozenset({"boolean", "byte", "char", "short", "int", "long", "float", "double"})
LITERALS = frozenset(
    {
        "decimal_integer_literal",
        "hex_integer_literal",
        "octal_integer_literal",
        "binary_integer_literal",
        "decimal_floating_point_literal",
        "hex_floating_point_literal",
        "character_literal",
        "string_literal",
        "true",
        "false",
    }
)
_OPERATIONS = frozenset(
    {"binary_expression", "unary_expression", "ternary_expression", "parenthesized_expression", "cast_expression"}
)
_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
_TAKES_ANY_NUMBER = frozenset({"binary_expression", "array_access", "dimensions_expr"})
_COLLECTION = re.compile(r"(?:Iterable|Collection|List|ArrayList|LinkedList|Set|HashSet|TreeSet|Deque|Queue)<([^?].*)>")


class Local(Struct, eq=False):
    """A variable, or a local class. Compared by identity, so namesakes stay apart."""

    name: str
    bit: int
    role: Role
    declaration: Node  # what holds its modifiers
    type: str | None  # None if only the compiler knows it
    value: Node | None = None
    mentions: list[Node] = []
    is_reassigned: bool = False

    @property
    def is_final(self) -> bool:
        return "final" in self.declaration.keywords


Resolved = Mapping[int, Local]  # by the offset of each mention


def one_line(text: str) -> str:
    return " ".join(text.split())


def written_type(declaration: Node, declarator: Node) -> str | None:
    """With the brackets of `int a[]` and `int... a` moved to the type."""
    type_ = declaration.child("type") or next(child for child in declaration.children if child.kind != "modifiers")
    if type_.text in INFERRED or (type_.kind == "catch_type" and len(type_.children) > 1):
        return None
    brackets = "[]" if declaration.kind == "spread_parameter" else declarator.text_of("dimensions")
    return one_line(type_.text + brackets)


def evident_type(value: Node, resolved: Resolved) -> str | None:
    """What `var` stands for, where the value leaves no doubt."""
    match value.kind:
        case "identifier" if local := resolved.get(value.start):
            return local.type if local.type and "?" not in local.type else None
        case "object_creation_expression" if value.text.startswith("new") and not value.first("class_body"):
            return None if "<>" in value["type"].text else one_line(value["type"].text)
        case "cast_expression" if len(value.children) == 2 and "?" not in value["type"].text:
            return one_line(value["type"].text)
        case "array_creation_expression":
            sized = sum(child.kind == "dimensions_expr" for child in value.children)
            unsized = sum(child.text.count("[") for child in value.children if child.kind == "dimensions")
            return one_line(value["type"].text) + "[]" * (sized + unsized)
        case "decimal_integer_literal":
            return "long" if value.text[-1] in "lL" else "int"
        case "decimal_floating_point_literal":
            return "float" if value.text[-1] in "fF" else "double"
        case "method_invocation" if not value.children[1:-1]:
            return _result_of_own_method(value)
    return {"string_literal": "String", "character_literal": "char", "true": "boolean", "false": "boolean"}.get(
        value.kind
    )


def _result_of_own_method(call: Node) -> str | None:
    """Only where nothing inherited can be meant instead."""
    body = next(node for node in call.ancestors() if node.kind in CLASS_BODIES)
    name = call.text_of("name")
    found = [each for each in body.children if each.kind == "method_declaration" and each.text_of("name") == name]
    stands_alone = bool(body.parent and body.parent.child("name")) and not _has_supertypes(body)
    if len(found) != 1 or found[0].child("type_parameters") or (call["arguments"].children and not stands_alone):
        return None
    matches = len(found[0]["parameters"].children) == len(call["arguments"].children)
    return written_type(found[0], found[0]) if matches and "?" not in found[0]["type"].text else None


def _has_supertypes(body: Node) -> bool:
    return bool(body.parent) and any(child.kind in SUPERTYPE_CLAUSES for child in (body.parent or body).children)


def element_type(collection: Node, resolved: Resolved) -> str | None:
    type_ = evident_type(collection, resolved) or ""
    if type_.endswith("[]"):
        return type_[:-2]
    match = _COLLECTION.fullmatch(type_)
    return match[1] if match else None


def is_constant(local: Local, resolved: Resolved) -> bool:
    """Errs toward yes."""
    is_final = local.is_final or local.declaration.text_of("type") == "val"
    has_type = local.type in PRIMITIVES or local.type in ("String", "java.lang.String")
    return bool(local.value and has_type and is_final and may_be_constant(local.value, resolved))


def may_be_constant(value: Node, resolved: Resolved) -> bool:
    if value.kind in _OPERATIONS:
        operands = value.children[-1:] if value.kind == "cast_expression" else value.children
        return all(may_be_constant(operand, resolved) for operand in operands)
    if value.kind == "identifier":
        return is_constant(resolved[value.start], resolved) if value.start in resolved else True
    if value.kind == "field_access":
        return value.start not in resolved and all(node.kind in ("field_access", "identifier") for node in value.walk())
    return value.kind in LITERALS


def needs_constant(mention: Node, resolved: Resolved) -> bool:
    """Whether the code may mean something else with a plain variable: in `case`, `byte b = N` or `name == "a"`."""
    whole, type_ = mention, resolved[mention.start].type
    while whole.parent and whole.parent.kind in _OPERATIONS and may_be_constant(whole.parent, resolved):
        whole = whole.parent
        if whole.kind == "ternary_expression" or whole.operator in _COMPARISONS:
            return True
    around = whole.parent or whole
    if around.kind == "argument_list":
        return False
    if type_ not in PRIMITIVES or '"' in whole.text:  # Constant strings are the same object as their equals.
        return around.operator != "+"
    # A constant condition decides what counts as assigned.
    return type_ == "boolean" or around.kind not in _TAKES_ANY_NUMBER
