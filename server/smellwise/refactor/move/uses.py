"""Sorts the names in a method by what they stand for, since each must mean the same in the target."""

import re

from msgspec import Struct

from smellwise.java.headers import VARIABLE
from smellwise.java.tree import CLASS_KINDS, Node
from smellwise.refactor.members import Member, MemberKind, Members, mention_in, outwards, type_parameters_of
from smellwise.refactor.move.move import Move, field_named_by, never_changes, runs_later
from smellwise.refactor.plan import Refusal
from smellwise.workspace.types import ProjectType

MOST_PASSED_FIELDS = 2
OBJECT_METHODS = frozenset(
    {"getClass", "hashCode", "equals", "toString", "clone", "finalize", "wait", "notify", "notifyAll"}
)
_ONLY_DECLARES = frozenset(
    {"inferred_parameters", "type_pattern", "record_pattern_component"}
    | {"labeled_statement", "break_statement", "continue_statement"}
)
_PLAIN_INTERFACES = frozenset({"Serializable", "Cloneable", "Comparable", "AutoCloseable", "Closeable", "Runnable"})
_TYPE_PATH = re.compile(r"(?:[a-z_][\w$]*\.)*[^\W\d_a-z][\w$]*(?:\.[A-Z][\w$]*)*")


class Access(Struct, frozen=True):
    """Of a member through some object or type."""

    name: str
    kind: MemberKind
    arguments: int | None = None


class Static(Struct):
    """A bare name of a static member."""

    node: Node
    kind: MemberKind
    holder: str  # the qualified name of the type that has it
    members: list[Member]  # none for a library's
    is_imported: bool


class TypeName(Struct):
    node: Node  # its first word
    path: str  # with what follows that may be a nested type, as in `Map.Entry`


class Uses:
    def __init__(self, move: Move) -> None:
        self.move = move
        self.receivers: list[Node] = []
        self.fields: dict[Member, list[Node]] = {}  # of the old class, which become parameters
        self.statics: list[Static] = []
        self.types: list[TypeName] = []
        self.accesses: set[Access] = set()
        self._check_patterns()
        self._read(move.method)
        if len(self.fields) > MOST_PASSED_FIELDS:
            raise Refusal(f"it also uses {len(self.fields)} fields of `{move.source.name}`")
        for field in self.fields:
            self._read(field.node["type"])

    def _read(self, top: Node) -> None:
        stack = [top]
        while stack:
            node = stack.pop()
            kind = node.kind
            if kind == "class_body" or kind in CLASS_KINDS:
                raise Refusal("it declares a class, in which `this` and inherited names mean something else")
            if kind in ("this", "super"):
                raise Refusal(f"it uses `{kind}`, which would be another object")
            if kind == "identifier":
                self._identifier(node)
            elif kind == "type_identifier":
                self._type_identifier(node)
            elif kind == "field_access" and (name := field_named_by(node, self.move.flow)):
                self._variable(node, name)
            else:
                self._note_access(node)
                stack += node.children[::-1]

    def _note_access(self, node: Node) -> None:
        if node.kind == "object_creation_expression":
            if not node.text.startswith("new"):
                raise Refusal("it creates an inner class's object through another object")
            self.accesses.add(Access(_last_word(node["type"].text), "constructor", len(node["arguments"].children)))
        elif node.kind == "method_reference" and re.search(r"\bnew$", node.text):
            self.accesses.add(Access(_last_word(node.children[0].text), "constructor"))
        elif node.kind == "method_invocation" and (object_ := node.child("object")) and object_.kind == "this":
            raise self._stays(node.text_of("name"))

    def _identifier(self, node: Node) -> None:
        parent = node.parent
        assert parent
        is_first = parent.children[0] is node
        if parent.kind == "method_invocation" and parent["name"] is node:
            arguments = len(parent["arguments"].children)
            self.accesses.add(Access(node.text, "method", arguments))
            if is_first:
                self._call(node, arguments)
        elif parent.kind in ("field_access", "method_reference") and not is_first:
            self.accesses.add(Access(node.text, "field" if parent.kind == "field_access" else "method"))
        elif parent.kind in ("annotation", "marker_annotation", "record_pattern", "scoped_identifier"):
            if is_first:
                self.types.append(TypeName(node, _dotted_from(node)))
        elif not _declares(node, parent):
            self._variable(node, node.text)

    def _type_identifier(self, node: Node) -> None:
        parent, name = node.parent, node.text
        assert parent
        if parent.kind == "scoped_type_identifier" and parent.children[0] is not node:
            return
        if name == "var" or name in type_parameters_of(self.move.method):
            return
        if mention_in(self.move.source, name).kind == VARIABLE:
            raise Refusal(f"it uses the type parameter `{name}` of its class")
        if parent.kind == "cast_expression" and name[0].islower():
            raise Refusal(f"`({name})` could be a cast or a variable")
        self.types.append(TypeName(node, _dotted_from(node)))

    def _variable(self, node: Node, name: str) -> None:
        move = self.move
        if move.is_receiver(node):
            self.receivers.append(node)
            if isinstance(move.receiver, Member):
                self._check_read_at_once(node, name)
        elif node.kind == "identifier" and node.start in move.flow.resolved:
            return
        elif self._is_enum_label(node):
            self.accesses.add(Access(name, "field"))
        elif found := move.members.in_scope(move.source, name, "field"):
            around, (field,) = found
            if field.is_static and node.kind == "identifier":
                self.statics.append(Static(node, "field", around.qualified, [field], is_imported=False))
            else:
                self._pass(field, node, is_own=around == move.source)
        elif not self._import(node, "field", is_sure=_may_be_type(node)):
            if not _may_be_type(node):
                raise Refusal(f"it uses `{name}`, which a library's class hands down or Lombok adds")
            self.types.append(TypeName(node, _dotted_from(node)))

    def _is_enum_label(self, node: Node) -> bool:
        """`case RED` needs no import, while `case LIMIT` names a constant."""
        if not node.parent or node.parent.kind != "switch_label":
            return False
        source, name = self.move.source, node.text
        if found := self.move.members.in_scope(source, name, "field"):
            return found[1][0].node.text_of("type") not in ("int", "char", "short", "byte", "String")
        imported = self._importers(name, "field", is_sure=False)
        if not imported and has_unknown_heritage(self.move.members, source):
            raise Refusal(f"`case {name}` may name a constant that a library's class hands down")
        return all(members and members[0].node.kind == "enum_constant" for members in imported.values())

    def _call(self, node: Node, arguments: int) -> None:
        move, name = self.move, node.text
        found = move.members.in_scope(move.source, name, "method")
        if found:
            around, methods = found
            methods = [method for method in methods if method.takes(arguments)]
            if any(map(move.is_method, methods)):
                raise Refusal("it calls itself")
            if not methods or not all(method.is_static for method in methods):
                raise self._stays(name)
            self.statics.append(Static(node, "method", around.qualified, methods, is_imported=False))
        elif name in OBJECT_METHODS or not self._import(node, "method", is_sure=False):
            raise self._stays(name)

    def _import(self, node: Node, kind: MemberKind, is_sure: bool) -> bool:
        """Whether a static import gives the name."""
        imported = self._importers(node.text, kind, is_sure) if node.kind == "identifier" else {}
        if len(imported) > 1:
            raise Refusal(f"`{node.text}` could come from several imports")
        self.statics += [Static(node, kind, holder, members, is_imported=True) for holder, members in imported.items()]
        return bool(imported)

    def _importers(self, name: str, kind: MemberKind, is_sure: bool) -> dict[str, list[Member]]:
        """Unless `is_sure` is asked for, a library's wildcard may give any name that nothing else can."""
        members, source = self.move.members, self.move.source
        certain: dict[str, list[Member]] = {}
        possible: dict[str, list[Member]] = {}
        for imported in source.file.headers.static_imports:
            holder, _, last = imported.rpartition(".")
            if last not in (name, "*"):
                continue
            if type_ := members.type_named(holder, source):
                if found := [member for member in members.named(type_, name, kind) if member.is_static]:
                    certain[holder] = found
            elif last == "*":
                possible[holder] = []
            elif not is_sure or name.isupper():
                certain[holder] = []
        return certain or ({} if is_sure or has_unknown_heritage(self.move.members, source) else possible)

    def _pass(self, field: Member, node: Node, is_own: bool) -> None:
        name = field.name
        if not is_own or field.owner != self.move.source or field.is_static or not never_changes(field):
            raise Refusal(f"it uses the field `{name}`, which stays in `{self.move.source.name}` and may change")
        if any(local.name == name for local in self.move.flow.locals) or not field.node.child("type"):
            raise Refusal(f"the field `{name}` cannot become a parameter of the same name")
        declarators = [each for each in field.node.all("declarator") if each.text_of("name") == name]
        is_constant = "final" in field.keywords and re.fullmatch(r"[a-z]+|String", field.node["type"].text)
        if is_constant and any(each.child("value") for each in declarators):
            raise Refusal(f"the field `{name}` may be a constant, and a parameter is none")
        if any(each.child("dimensions") for each in declarators):
            raise Refusal(f"the field `{name}` would not have the same type as a parameter")
        self._check_read_at_once(node, name)
        self.fields.setdefault(field, []).append(node)

    def _check_read_at_once(self, node: Node, name: str) -> None:
        if runs_later(node):
            raise Refusal(f"a lambda reads the field `{name}` later, when it may have another value")

    def _check_patterns(self) -> None:
        for local in self.move.flow.locals:
            if local.role == "pattern" and self.move.members.in_scope(self.move.source, local.name, "field"):
                raise Refusal(f"`{local.name}` is both a field and a pattern's variable")

    def _stays(self, method: str) -> Refusal:
        return Refusal(f"it calls `{method}`, which stays in `{self.move.source.name}`")


def has_unknown_heritage(members: Members, place: ProjectType) -> bool:
    """Whether a type outside the project could hand down names to it, or to a class around it."""
    foreign = [each for type_ in outwards(place) for each in members.foreign_supertypes(type_)]
    return any(_last_word(each.name) not in _PLAIN_INTERFACES for each in foreign)


def _declares(node: Node, parent: Node) -> bool:
    is_first_of = parent.kind in ("lambda_expression", "element_value_pair") and parent.children[0] is node
    return is_first_of or parent.kind in _ONLY_DECLARES or parent.child("name") is node


def _may_be_type(node: Node) -> bool:
    parent = node.parent
    if not parent or parent.kind not in ("field_access", "method_invocation", "method_reference"):
        return False
    return node.kind == "identifier" and bool(_TYPE_PATH.match(_dotted_from(node)))


def _dotted_from(first: Node) -> str:
    words = [first.text]
    for node in first.ancestors():
        if (
            node.kind not in ("scoped_type_identifier", "scoped_identifier", "field_access")
            or node.start != first.start
        ):
            break
        words.append(node.children[-1].text)
    return ".".join(words)


def _last_word(type_: str) -> str:
    return type_.partition("<")[0].rpartition(".")[2].strip()
