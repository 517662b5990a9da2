"""What is to move where, and the reasons against it that the two declarations alone give."""

import re

from msgspec import Struct

from smellwise.detection.analysis import Entry
from smellwise.detection.rules.project import TEST
from smellwise.java.tree import CLASS_BODIES, Node, Tree
from smellwise.refactor.extract.flow import Flow
from smellwise.refactor.extract.statements import flow_of
from smellwise.refactor.extract.variables import Local
from smellwise.refactor.members import (
    Member,
    Members,
    annotation_names,
    body_of,
    class_around,
    node_of,
    outwards,
    type_parameters_of,
)
from smellwise.refactor.plan import Refusal
from smellwise.workspace.types import ProjectType, SourceFile

NEVER_NULL = frozenset({"NonNull", "NotNull", "Nonnull"})
MAY_BE_NULL = frozenset({"Nullable", "CheckForNull"})
_PLAIN_ANNOTATIONS = frozenset({"Override", "SuppressWarnings", "Deprecated", "VisibleForTesting"})
_PROXIED = frozenset(
    {"Component", "Service", "Repository", "Controller", "RestController", "Configuration", "Transactional"}
    | {"ApplicationScoped", "RequestScoped", "SessionScoped", "Stateless", "Stateful"}
)
_GETTER = re.compile(r"(?:get|is|has)[A-Z]\w*|size|length")
_ASKS_WHO_CALLS = re.compile(r"\b(?:MethodHandles\s*\.\s*lookup|getCallerClass|StackWalker|doPrivileged)\b")


class Move(Struct):
    members: Members
    tree: Tree  # of the source
    method: Node
    flow: Flow
    source: ProjectType
    target: ProjectType
    receiver: Local | Member  # the parameter or field that becomes `this`

    @property
    def name(self) -> str:
        return self.method.text_of("name")

    @property
    def parameters(self) -> list[Node]:
        return self.method["parameters"].children

    @property
    def position(self) -> int | None:
        """Of the receiver among the parameters."""
        return self.parameters.index(self.receiver.declaration) if isinstance(self.receiver, Local) else None

    def is_test(self, type_: ProjectType) -> bool:
        return self.members.types.project_of(type_.file.path).exemption(type_.file.path) == TEST

    def is_method(self, member: Member) -> bool:
        return member.owner == self.source and member.node.start == self.method.start

    def is_receiver(self, node: Node) -> bool:
        if isinstance(self.receiver, Local):
            return node.kind == "identifier" and self.flow.resolved.get(node.start) is self.receiver
        return field_named_by(node, self.flow) == self.receiver.name


def field_named_by(node: Node, flow: Flow) -> str | None:
    """The `x` of `this.x`, or of an `x` that is no local variable."""
    if node.kind == "field_access" and node.children[0].kind == "this":
        return node.text_of("field")
    return node.text if node.kind == "identifier" and node.start not in flow.resolved else None


def move_of(members: Members, file: SourceFile, entry: Entry) -> Move:
    assert entry.envy
    tree, envied = file.tree, entry.envy.name
    method = tree.member_at(entry.line, entry.column)
    source = class_around(method, file) if method else None
    if not method or not source or not any(each.start == method.start for each in body_of(node_of(source))):
        raise Refusal("it belongs to an anonymous or local class")
    _check_method(method)
    flow = flow_of(method)
    receiver = _receiver(members, source, method, flow, envied)
    declaration = receiver.declaration if isinstance(receiver, Local) else receiver.node
    within = source if isinstance(receiver, Local) else receiver.owner
    written = declaration.text_of("type")
    is_array = "[" in written or re.search(rf"{re.escape(envied)}\s*\[", declaration.text)
    is_variable = written in type_parameters_of(method)
    target = None if is_array or is_variable else members.type_named(written.partition("<")[0].strip(), within)
    if target is None:
        raise Refusal(f"the type of `{envied}` is not one of the project's classes")
    if target.name != entry.envy.type.name.rpartition(".")[2]:
        raise Refusal(f"`{envied}` is declared as `{target.name}`")
    move = Move(members, tree, method, flow, source, target, receiver)
    _check_target(move)
    return move


def word(name: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(name)}(?<![\w$]{re.escape(name)})(?![\w$])")  # The literal first, for speed.


def is_getter(call: Node) -> bool:
    return bool(_GETTER.fullmatch(call.text_of("name"))) and not call["arguments"].children


def member_around(node: Node) -> Node:
    return next(each for each in node.ancestors() if each.parent and each.parent.kind in (*CLASS_BODIES, "enum_body"))


def runs_later(node: Node) -> bool:
    """Whether it stands in a lambda."""
    member = member_around(node)
    return any(each.kind == "lambda_expression" and each.start > member.start for each in node.ancestors())


def assignments_of(field: Member) -> list[Node]:
    """Of any variable with its name, in the whole of its file."""
    tree, found = field.owner.file.tree, []
    for match in word(field.name).finditer(tree.text):
        node = tree.at(match.start())
        while node.parent and node.parent.kind in ("field_access", "parenthesized_expression"):
            if node.parent.children[-1] is not node:
                break
            node = node.parent
        parent = node.parent
        if parent and parent.kind in ("assignment_expression", "update_expression") and parent.children[0] is node:
            found.append(parent)
    return found


def never_changes(field: Member) -> bool:
    """Once its object has been made."""
    if "final" in field.keywords:
        return True
    annotations = annotation_names(node_of(field.owner)) | annotation_names(field.node)
    if "private" not in field.keywords or annotations & {"Data", "Setter"}:
        return False
    assignments = assignments_of(field)
    return all(member_around(each).kind == "constructor_declaration" and not runs_later(each) for each in assignments)


def _check_method(method: Node) -> None:
    if method.kind != "method_declaration" or not method.child("body"):
        raise Refusal("only a method with a body can move")
    if method.has_error or method.child("dimensions") or method["parameters"].first("receiver_parameter"):
        raise Refusal("it has syntax that Smellwise cannot follow")
    if "synchronized" in method.keywords:
        raise Refusal("it is synchronized, and would lock another object")
    if telling := annotation_names(method) - _PLAIN_ANNOTATIONS - NEVER_NULL - MAY_BE_NULL:
        raise Refusal(f"`@{min(telling)}` may tie it to its class")
    if found := _ASKS_WHO_CALLS.search(method.text):
        raise Refusal(f"`{found[0]}` depends on the class that it is used in")


def _receiver(members: Members, source: ProjectType, method: Node, flow: Flow, envied: str) -> Local | Member:
    for local in flow.locals:
        if local.name == envied and local.declaration.parent is method["parameters"]:
            if local.is_reassigned:
                raise Refusal(f"it assigns to `{envied}`, and `this` cannot change")
            return local
    around, fields = members.in_scope(source, envied, "field") or (None, [])
    if around != source or any(local.name == envied for local in flow.locals):
        raise Refusal(f"it gets hold of `{envied}` itself; extract the part that works on it, then move that")
    if fields[0].is_static:
        raise Refusal(f"`{envied}` is static, so all callers share it")
    if not never_changes(fields[0]):
        raise Refusal(f"the field `{envied}` could change while the method runs")
    return fields[0]


def _check_target(move: Move) -> None:
    target, types = move.target, move.members.types
    node = node_of(target)
    if target.kind in ("interface", "annotation"):
        raise Refusal(f"`{target.name}` is an interface")
    if not types.is_hand_written(target.file):
        raise Refusal(f"`{target.name}` is generated or excluded")
    if node.has_error:
        raise Refusal(f"`{target.name}` has syntax that Smellwise cannot follow")
    if is_generic(target):
        raise Refusal(f"`{target.name}` is generic, so `this` would not have the type that `{move.receiver.name}` has")
    if proxied := annotation_names(node) & _PROXIED:
        raise Refusal(f"a framework may stand a proxy in for `{target.name}`, which is a `@{min(proxied)}`")
    if target in move.members.lineage(move.source):
        raise Refusal(f"`{move.source.name}` extends `{target.name}`, so the method would override its own copy")
    if move.is_test(move.source) and not move.is_test(target):
        raise Refusal(f"it is test code, and `{target.name}` is not")


def is_generic(type_: ProjectType) -> bool:
    """An inner class shares the type parameters of the class around it."""
    return bool(type_parameters_of(node_of(type_))) or (is_inner(type_) and is_generic(outwards(type_)[1]))


def is_inner(type_: ProjectType) -> bool:
    """Whether each of its objects belongs to one of the class around it."""
    around = outwards(type_)[1:]
    is_nested_class = type_.kind == "class" and bool(around) and around[0].kind not in ("interface", "annotation")
    return is_nested_class and "static" not in node_of(type_).keywords
