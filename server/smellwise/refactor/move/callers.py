"""Finds the calls of a private method, and turns them into calls on the receiver where that is safe."""

from msgspec import Struct

from smellwise.java.tree import Node
from smellwise.refactor.extract.flow import Flow
from smellwise.refactor.extract.statements import flow_of
from smellwise.refactor.extract.variables import LITERALS
from smellwise.refactor.members import Member, class_around
from smellwise.refactor.move.move import Move, is_getter, member_around, word
from smellwise.refactor.move.uses import Uses
from smellwise.refactor.plan import Edit
from smellwise.refactor.static_types import Known, StaticTypes
from smellwise.workspace.types import ProjectType

_TAKES_A_DOT = frozenset(
    {"identifier", "field_access", "array_access", "method_invocation", "object_creation_expression"}
)
_ELEMENT_GETTERS = frozenset({"get", "next", "getFirst", "getLast", "getKey", "getValue", "poll", "peek", "pop"})
_CHANGES_A_VARIABLE = ("assignment_expression", "update_expression")


class Call(Struct):
    node: Node  # a call or a method reference
    member: Node  # that it stands in
    flow: Flow  # of that member
    types: StaticTypes

    @property
    def arguments(self) -> list[Node]:
        return [] if self.is_reference else self.node["arguments"].children

    @property
    def is_reference(self) -> bool:
        return self.node.kind == "method_reference"


def calls_of(move: Move) -> list[Call] | None:
    """None unless it is certain that these are all."""
    if "private" not in move.method.keywords:
        return None
    members, tree = move.members, move.tree
    overloads = [each for each in members.named(move.source, move.name, "method") if not move.is_method(each)]
    (itself,) = filter(move.is_method, members.declared(move.source, move.name))
    calls, flows = [], dict[Node, Flow]()
    for match in word(move.name).finditer(tree.text):
        name = tree.at(match.start())
        node = name.parent
        if tree.text[match.start() - 1] in '#"':
            return None  # Javadoc or reflection names it.
        if node and node.kind == "method_invocation" and node["name"] is name:
            count = len(node["arguments"].children)
        elif node and node.kind == "method_reference" and node.children[0] is not name:
            count = None
        else:
            continue
        if not itself.takes(count):
            continue
        member, place = member_around(node), class_around(node, move.source.file)
        if not place or member.has_error or any(overload.takes(count) for overload in overloads):
            return None
        if member not in flows:
            flows[member] = flow_of(member)
        call = Call(node, member, flows[member], StaticTypes(members, place, flows[member].resolved))
        if not _surely_calls(move, call, place):
            return None
        calls.append(call)
    return calls


def _surely_calls(move: Move, call: Call, place: ProjectType) -> bool:
    if any(each.kind == "object_creation_expression" for each in call.member.ancestors()):
        return False
    if object_ := call.node.children[0] if call.is_reference else call.node.child("object"):
        is_bound = object_.text == "this" or (object_.text == move.source.name and "static" in move.method.keywords)
        return is_bound and call.types.of(object_) == move.source
    around, _ = move.members.in_scope(place, move.name, "method") or (None, [])
    return around == move.source


def can_redirect(uses: Uses, call: Call, has_distant_heirs: bool) -> bool:
    """An heir in another package does not inherit a method that is not public."""
    move = uses.move
    is_in_source = call.member.parent is move.method.parent
    if not is_in_source and "static" in move.method.keywords and _has_static_initialiser(move):
        return False  # This call may be what first runs it.
    if (uses.fields or move.position is None) and not (is_in_source and call.member.kind == "method_declaration"):
        return False  # In a constructor, the fields may not have their values yet.
    if call.is_reference:
        is_plain = not move.method.child("type_parameters") and len(call.node.children) == 2
        return move.position == 0 and not uses.fields and is_plain
    if move.position is None:
        return True
    *earlier, receiver = call.arguments[: move.position + 1]
    has_comment = "/" in move.tree.text[slice(*gap_of(call.arguments, move.position))].replace(receiver.text, "")
    is_tidy = not has_comment and len(receiver.text.splitlines()) == 1 and not word(move.name).search(receiver.text)
    return is_tidy and _has_its_own_type(move, call, has_distant_heirs) and _may_go_first(receiver, earlier, call.flow)


def receiver_type(move: Move, call: Call) -> Known | None:
    return move.target if move.position is None or call.is_reference else call.types.of(call.arguments[move.position])


def redirected(uses: Uses, call: Call, name: str) -> list[Edit]:
    move, node = uses.move, call.node
    if call.is_reference:
        return [Edit(node.start, node.end, f"{move.parameters[0].text_of('type')}::{name}")]
    taken = {local.name for local in call.flow.locals}

    def read(field: str) -> str:
        return f"this.{field}" if field in taken else field

    if isinstance(move.receiver, Member):
        receiver = read(move.receiver.name)
    else:
        value = call.arguments[move.position or 0]
        receiver = f"({value.text})" if value.kind == "cast_expression" else value.text
    head = Edit(node.start, node["name"].end, f"{receiver}.{node.text_of('type_arguments')}{name}")
    return [head, *exchanged(node["arguments"], move.position, [read(field.name) for field in uses.fields])]


def exchanged(list_: Node, position: int | None, added: list[str]) -> list[Edit]:
    """Puts `added` in place of one parameter or argument, or before them all."""
    items = list_.children
    if position is None and not added:
        return []
    if position is None:
        at = items[0].start if items else list_.start + 1
        return [Edit(at, at, ", ".join([*added, ""] if items else added))]
    if added:
        return [Edit(items[position].start, items[position].end, ", ".join(added))]
    if len(items) == 1:
        return [Edit(list_.start + 1, list_.end - 1, "")]
    return [Edit(*gap_of(items, position), "")]


def gap_of(items: list[Node], position: int) -> tuple[int, int]:
    """An item of a list with one of its commas."""
    item = items[position]
    if position + 1 < len(items):
        return item.start, items[position + 1].start
    return items[position - 1].end if position else item.start, item.end


def _has_static_initialiser(move: Move) -> bool:
    members = move.method.parent.children if move.method.parent else []
    values = [
        each.child("value") for member in members if "static" in member.keywords for each in member.all("declarator")
    ]
    runs_code = any(value and "(" in value.text for value in values)
    return runs_code or move.source.kind != "class" or any(member.kind == "static_initializer" for member in members)


def _has_its_own_type(move: Move, call: Call, has_distant_heirs: bool) -> bool:
    """A generic method's result takes its type from the parameter, which goes."""
    receiver = call.arguments[move.position or 0]
    if receiver.kind not in (*_TAKES_A_DOT, "cast_expression") or receiver.first("class_body"):
        return False
    known = receiver_type(move, call)
    if known is None and receiver.kind == "method_invocation" and not _gets_an_element(receiver, call):
        return False
    return known == move.target or not has_distant_heirs


def _gets_an_element(receiver: Node, call: Call) -> bool:
    holder = call.types.of(receiver["object"]) if receiver.child("object") else None
    is_container = holder is not None and holder.qualified.startswith("java.util.")
    return is_container and receiver.text_of("name") in _ELEMENT_GETTERS


def _may_go_first(receiver: Node, earlier: list[Node], flow: Flow) -> bool:
    """The receiver is now evaluated before the arguments that stood before it."""
    if earlier and any(node.kind in _CHANGES_A_VARIABLE for each in (receiver, *earlier) for node in each.walk()):
        return False

    def is_fixed(node: Node) -> bool:
        is_local = node.kind == "identifier" and node.start in flow.resolved
        return is_local or node.kind in LITERALS or node.kind in ("this", "null_literal")

    return is_fixed(receiver) or all(map(is_fixed, earlier)) or all(map(_only_reads, (receiver, *earlier)))


def _only_reads(value: Node) -> bool:
    return all(
        is_getter(node) if node.kind == "method_invocation" else node.kind != "object_creation_expression"
        for node in value.walk()
    )
