"""The fields, methods and constructors of the project's types, and from where each can be seen."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from smellwise.java.headers import Mention
from smellwise.java.tree import CLASS_BODIES, CLASS_KINDS, Node
from smellwise.refactor.plan import Refusal
from smellwise.workspace.types import ProjectType, SourceFile, Types

MemberKind = Literal["field", "method", "constructor"]
_LOMBOK = frozenset({"Data", "Value", "Getter", "Setter", "With"})
_IMPLIED = ("new", "get", "is", "set", "with")
_ACCESS = frozenset({"public", "protected", "private"})


class Member(Struct, eq=False):
    name: str
    kind: MemberKind
    owner: ProjectType
    node: Node  # the declaration; for an accessor that nobody wrote, its field's
    keywords: set[str]  # implied ones too

    @property
    def is_static(self) -> bool:
        return "static" in self.keywords

    @property
    def parameter_types(self) -> tuple[str, ...]:
        """As written, with the parameters' names only where the type is not a node of its own."""
        parameters = self.node.child("parameters")
        return tuple(each.text_of("type") or each.text for each in parameters.children) if parameters else ()

    def takes(self, arguments: int | None) -> bool:
        """None, as for a method reference, stands for any number."""
        parameters = self.node.child("parameters")
        if arguments is None:
            return True
        if parameters is None:
            return arguments == int(self.name.startswith(("set", "with")) and self.node.kind == "field_declaration")
        if parameters.first("spread_parameter"):
            return arguments >= len(parameters.children) - 1
        return arguments == len(parameters.children)


class Members:
    """Looks each type up once."""

    def __init__(self, types: Types) -> None:
        self.types = types
        self._lineages: dict[ProjectType, tuple[list[ProjectType], list[Mention]]] = {}
        self._found: dict[tuple[str, ProjectType], ProjectType | None] = {}

    def type_named(self, name: str, within: ProjectType) -> ProjectType | None:
        if (name, within) not in self._found:
            self._found[name, within] = self.types.find(mention_in(within, name), within.file.path)
        return self._found[name, within]

    def lineage(self, type_: ProjectType) -> list[ProjectType]:
        """The type itself, then its supertypes in the project."""
        return self._ancestry(type_)[0]

    def foreign_supertypes(self, type_: ProjectType) -> list[Mention]:
        return self._ancestry(type_)[1]

    def declared(self, type_: ProjectType, name: str) -> list[Member]:
        """Constructors are called `new`."""
        return _by_name(type_).get(name, []) if name in type_.file.text or name.startswith(_IMPLIED) else []

    def named(self, type_: ProjectType, name: str, kind: MemberKind) -> list[Member]:
        """Its own and its supertypes', private ones too. The nearest come first."""
        owners = [type_] if kind == "constructor" else self.lineage(type_)
        return [member for owner in owners for member in self.declared(owner, name) if member.kind == kind]

    def in_scope(self, place: ProjectType, name: str, kind: MemberKind) -> tuple[ProjectType, list[Member]] | None:
        """What a bare name stands for in a type's body, with the innermost type around it that has the name."""
        for around in outwards(place):
            members = [member for member in self.named(around, name, kind) if _is_inherited(member, around)]
            if members:
                return around, members[:1] if kind == "field" else members
        return None

    def _ancestry(self, type_: ProjectType) -> tuple[list[ProjectType], list[Mention]]:
        if type_ not in self._lineages:
            lineage, foreign = self._lineages[type_] = [type_], list[Mention]()
            for each in lineage:
                for mention, parent in self.types.supertypes(each):
                    if parent is None:
                        foreign.append(mention)
                    elif parent not in lineage:
                        lineage.append(parent)
        return self._lineages[type_]


def mention_in(type_: ProjectType, name: str) -> Mention:
    return type_.file.headers.mention(name, type_.qualified)


def class_around(node: Node, file: SourceFile) -> ProjectType | None:
    """The innermost one that is neither anonymous nor local."""
    found, scope = None, file.headers.package
    for each in reversed(list(node.ancestors())[:-1]):
        qualified = f"{scope}.{each.text_of('name')}".lstrip(".")
        if each.kind in CLASS_KINDS and (header := file.headers.get(qualified)):
            found, scope = ProjectType(qualified, header.kind, file), qualified
        elif each.kind not in (*CLASS_BODIES, "enum_body"):
            break
    return found


def outwards(type_: ProjectType) -> list[ProjectType]:
    """The type and those around it."""
    around = [type_]
    while header := type_.file.headers.get(outer := around[-1].qualified.rpartition(".")[0]):
        around.append(ProjectType(outer, header.kind, type_.file))
    return around


def node_of(type_: ProjectType) -> Node:
    node = root = type_.file.tree.root
    for each in reversed(outwards(type_)):
        inside = node.children if node is root else body_of(node)
        found = [child for child in inside if child.kind in CLASS_KINDS and child.text_of("name") == each.name]
        if not found:
            raise Refusal(f"`{type_.name}` has a syntax error")
        node = found[0]
    return node


def body_of(class_: Node) -> list[Node]:
    body = class_["body"]
    more = body.first("enum_body_declarations")
    return [*body.children[:-1], *more.children] if more else body.children


def type_parameters_of(declaration: Node) -> list[str]:
    parameters = declaration.child("type_parameters")
    names = [each.first("type_identifier") for each in parameters.children] if parameters else []
    return [name.text for name in names if name]


def annotation_names(declaration: Node) -> set[str]:
    return {annotation.text_of("name").rpartition(".")[2] for annotation in declaration.annotations}


def is_visible(member: Member, place: ProjectType) -> bool:
    """Leaves out what only a subclass may see."""
    return _allows(member.keywords, member.owner, place)


def is_type_visible(type_: ProjectType, place: ProjectType) -> bool:
    around = outwards(type_)
    in_interface = [*(outer.kind in ("interface", "annotation") for outer in around[1:]), False]
    pairs = zip(around, in_interface, strict=True)
    return all(is_public or _allows(node_of(each).keywords, each, place) for each, is_public in pairs)


def _allows(keywords: set[str], owner: ProjectType, place: ProjectType) -> bool:
    if "private" in keywords:
        return outwards(owner)[-1] == outwards(place)[-1]
    return "public" in keywords or owner.package == place.package


def _is_inherited(member: Member, heir: ProjectType) -> bool:
    if member.owner == heir or member.keywords & {"public", "protected"}:
        return True
    return "private" not in member.keywords and member.owner.package == heir.package


@lru_cache(maxsize=48)
def _by_name(type_: ProjectType) -> dict[str, list[Member]]:
    by_name = defaultdict(list)
    for member in _members(type_):
        by_name[member.name].append(member)
    return by_name


def _members(type_: ProjectType) -> Iterator[Member]:
    class_ = node_of(type_)
    is_interface = type_.kind in ("interface", "annotation")
    for component in class_["parameters"].children if type_.kind == "record" else ():
        name = (component.first("variable_declarator") or component).text_of("name")
        yield Member(name, "field", type_, component, {"private", "final"})
        yield Member(name, "method", type_, component, {"public"})
    for node in body_of(class_):
        keywords = node.keywords
        if is_interface and not keywords & _ACCESS:
            keywords.add("public")
        if node.kind in ("method_declaration", "annotation_type_element_declaration"):
            yield Member(node.text_of("name"), "method", type_, node, keywords)
        elif node.kind in ("constructor_declaration", "compact_constructor_declaration"):
            yield Member("new", "constructor", type_, node, keywords)
        elif node.kind == "enum_constant":
            yield Member(node.text_of("name"), "field", type_, node, {"public", "static", "final"})
        for declarator in node.all("declarator"):
            name = declarator.text_of("name")
            yield Member(name, "field", type_, node, keywords | {"static", "final"} if is_interface else keywords)
            if "lombok" in type_.file.text and (annotation_names(class_) | annotation_names(node)) & _LOMBOK:
                yield from _lombok_accessors(name, type_, node)


def _lombok_accessors(field: str, type_: ProjectType, node: Node) -> Iterator[Member]:
    """Errs toward too many, and toward less access."""
    is_narrowed = any(level in type_.file.text for level in ("PACKAGE", "PROTECTED"))
    for prefix in ("get", "is", "set", "with"):
        yield Member(prefix + field[0].upper() + field[1:], "method", type_, node, set() if is_narrowed else {"public"})
