"""A moved method cannot start on null. That is harmless only if it failed at once on null before, or never got it."""

import re
from collections.abc import Callable
from enum import Enum, auto

from smellwise.java.tree import Node
from smellwise.refactor.extract.flow import Flow
from smellwise.refactor.extract.variables import LITERALS, Local
from smellwise.refactor.members import Member, annotation_names, node_of, outwards
from smellwise.refactor.move.callers import Call
from smellwise.refactor.move.move import MAY_BE_NULL, NEVER_NULL, Move, assignments_of, is_getter
from smellwise.refactor.move.uses import Uses
from smellwise.refactor.plan import Refusal

_FRESH = re.compile(r"new\s+(?:String(?:Builder|Buffer|Joiner)|\w*(?:List|Map|Set|Deque))\b")
_FRESH_JDK_PACKAGES = ("java.lang.", "java.util.")
_FILLS = frozenset({"append", "add", "put"})
_IN_ORDER = frozenset(
    {"block", "expression_statement", "local_variable_declaration", "variable_declarator", "parenthesized_expression"}
    | {"argument_list", "unary_expression", "binary_expression", "array_creation_expression", "dimensions_expr"}
    | {"array_initializer", "field_access", "instanceof_expression"}
)
_ENDS_HARMLESS_START = frozenset(
    {"return_statement", "throw_statement", "cast_expression", "array_access", "update_expression"}
)
_STARTS_WITH = {
    "while_statement": ("condition",),
    "switch_expression": ("condition",),
    "enhanced_for_statement": ("value",),
    "for_statement": ("init", "condition"),
    "do_statement": ("body",),
}
_JUMPS = ("return_statement", "throw_statement", "continue_statement", "break_statement")


class Start(Enum):
    """What a piece of code does first if the receiver is null."""

    FAILS = auto()  # with a NullPointerException, on every path
    NOTHING = auto()  # that anyone could notice afterwards
    UNKNOWN = auto()


def check_null(uses: Uses, calls: list[Call] | None) -> None:
    """`calls` are all that there are, if they are known."""
    move, name = uses.move, uses.move.receiver.name
    if any(map(_is_tested_for_null, uses.receivers)) or _annotations(move) & MAY_BE_NULL:
        raise Refusal(f"it allows for a null `{name}`, and `this` cannot be null")
    if _Reader(move).start(move.method["body"]) is not Start.FAILS and not _is_never_null(move, calls):
        raise Refusal(f"it could return or do something before it uses `{name}`, so a null `{name}` would fail earlier")


class _Reader:
    def __init__(self, move: Move) -> None:
        self.move = move

    def start(self, node: Node) -> Start:
        kind = node.kind
        if kind in ("field_access", "method_reference") and self._dereferences(node, node.children[-1].text):
            return Start.FAILS
        if kind == "method_invocation":
            return self._call(node)
        if kind == "binary_expression" and node.operator in ("&&", "||"):
            return self._branches(node["left"], node["right"], None)
        if kind in ("if_statement", "ternary_expression"):
            return self._branches(node["condition"], node.child("consequence"), node.child("alternative"))
        if kind == "assignment_expression":
            return self._assignment(node)
        if kind == "object_creation_expression":
            return self._then([node["arguments"]], Start.NOTHING if self._is_fresh(node) else Start.UNKNOWN)
        if kind == "synchronized_statement" and self.move.is_receiver(node.children[0].children[0]):
            return Start.FAILS
        if kind in _STARTS_WITH:
            return self._then([part for field in _STARTS_WITH[kind] for part in node.all(field)], Start.UNKNOWN)
        if kind in _IN_ORDER or kind in _ENDS_HARMLESS_START:
            may_throw = kind in _ENDS_HARMLESS_START or node.operator in ("/", "%")
            return self._then(node.children, Start.UNKNOWN if may_throw else Start.NOTHING)
        is_inert = kind in LITERALS or kind.endswith(("identifier", "type", "_literal", "dimensions", "modifiers"))
        return Start.NOTHING if is_inert or kind in ("this", "lambda_expression") else Start.UNKNOWN

    def _then(self, nodes: list[Node], last: Start) -> Start:
        return next((start for start in map(self.start, nodes) if start is not Start.NOTHING), last)

    def _branches(self, condition: Node, *branches: Node | None) -> Start:
        starts = {self.start(branch) if branch else Start.NOTHING for branch in branches}
        if Start.UNKNOWN in starts:
            return self._then([condition], Start.UNKNOWN)
        return self._then([condition], Start.FAILS if starts == {Start.FAILS} else Start.NOTHING)

    def _assignment(self, node: Node) -> Start:
        left = node["left"]
        if left.kind == "field_access" and self._dereferences(left, left.text_of("field")):
            return self._then([node["right"]], Start.FAILS)
        is_local = left.kind == "identifier" and left.start in self.move.flow.resolved
        return self._then([node["right"]], Start.NOTHING if is_local else Start.UNKNOWN)

    def _call(self, call: Node) -> Start:
        name, object_, arguments = call.text_of("name"), call.child("object"), call["arguments"]
        if self._dereferences(call, name):
            return self._then([arguments], Start.FAILS)
        is_harmless = is_getter(call) or (object_ and name in _FILLS and self._is_fresh(object_))
        return self._then([*filter(None, [object_]), arguments], Start.NOTHING if is_harmless else Start.UNKNOWN)

    def _dereferences(self, access: Node, name: str) -> bool:
        """A static member can be reached through null."""
        move = self.move
        members = [*move.members.named(move.target, name, "field"), *move.members.named(move.target, name, "method")]
        is_static = any(member.is_static for member in members)
        return move.is_receiver(access.children[0]) and access.child("name") is not access.children[0] and not is_static

    def _is_fresh(self, node: Node) -> bool:
        """A builder or collection that the method has made for itself."""
        while node.kind == "method_invocation" and node.text_of("name") == "append" and node.child("object"):
            node = node["object"]
        local = self.move.flow.resolved.get(node.start) if node.kind == "identifier" else None
        value = local.value if local and not local.is_reassigned else node
        if not value or value.kind != "object_creation_expression" or not _FRESH.match(value.text):
            return False
        made = self.move.members.type_named(value["type"].text.partition("<")[0], self.move.source)
        return made is None or made.qualified.startswith(_FRESH_JDK_PACKAGES)


def _is_tested_for_null(node: Node) -> bool:
    while node.parent and node.parent.kind == "parenthesized_expression":
        node = node.parent
    return bool(node.parent and node.parent.kind == "binary_expression" and node.parent.first("null_literal"))


def _annotations(move: Move) -> set[str]:
    return annotation_names(move.receiver.declaration if isinstance(move.receiver, Local) else move.receiver.node)


def _is_never_null(move: Move, calls: list[Call] | None) -> bool:
    if _annotations(move) & NEVER_NULL or any(
        "NullMarked" in annotation_names(node_of(each)) for each in outwards(move.source)
    ):
        return True
    if isinstance(move.receiver, Member):
        return _is_always_made(move.receiver)
    position = move.position
    return (
        calls is not None
        and position is not None
        and all(not call.is_reference and _is_object(call.arguments[position], call.flow) for call in calls)
    )


def _is_always_made(field: Member) -> bool:
    """Only with a value of its own, since a constructor could call the method before it assigns the field."""
    declarator = next((each for each in field.node.all("declarator") if each.text_of("name") == field.name), None)
    value = declarator.child("value") if declarator else None
    return bool(value and value.kind == "object_creation_expression" and not assignments_of(field))


def _is_object(value: Node, flow: Flow) -> bool:
    if value.kind in ("object_creation_expression", "this"):
        return True
    local = flow.resolved.get(value.start) if value.kind == "identifier" else None
    if local is None or local.is_reassigned:
        return False
    if local.role in ("pattern", "caught") and not local.declaration.kind.startswith("record"):
        return True
    if local.value and local.value.kind == "object_creation_expression":
        return True
    return _was_checked(value, lambda node: node.kind == "identifier" and flow.resolved.get(node.start) is local)


def _was_checked(use: Node, is_it: Callable[[Node], bool]) -> bool:
    """Whether code that must have run before has compared the variable with null, or has called a getter on it."""
    inner = use
    for outer in use.ancestors():
        if outer.kind == "if_statement" and inner is not outer["condition"]:
            if _holds(outer["condition"], inner is outer.child("consequence"), is_it):
                return True
        elif outer.kind == "block":
            for earlier in outer.children[: outer.children.index(inner)]:
                if _uses_at_once(earlier, is_it) or (_is_guard(earlier) and _holds(earlier["condition"], False, is_it)):
                    return True
        inner = outer
    return False


def _holds(condition: Node, outcome: bool, is_it: Callable[[Node], bool]) -> bool:
    """Whether the variable is not null where the condition came out so."""
    if condition.kind == "parenthesized_expression":
        return _holds(condition.children[0], outcome, is_it)
    if condition.operator == ("&&" if outcome else "||"):
        return any(_holds(part, outcome, is_it) for part in condition.children)
    if condition.operator == ("!=" if outcome else "==") and condition.first("null_literal"):
        return any(map(is_it, condition.children)) or _uses_at_once(condition, is_it)
    return _uses_at_once(condition, is_it)


def _uses_at_once(node: Node, is_it: Callable[[Node], bool]) -> bool:
    """Whether every way through the code calls a getter on the variable."""
    if node.kind == "method_invocation" and is_it(node.children[0]) and is_getter(node):
        return True
    if node.kind in ("if_statement", "ternary_expression") or node.operator in ("&&", "||"):
        return _uses_at_once(node.children[0], is_it)
    is_straight = node.kind != "block" and (
        node.kind in _IN_ORDER
        or node.kind in ("method_invocation", "assignment_expression", "object_creation_expression")
    )
    return is_straight and any(_uses_at_once(child, is_it) for child in node.children)


def _is_guard(statement: Node) -> bool:
    branch = statement.child("consequence") if statement.kind == "if_statement" else None
    last = branch.children[-1] if branch and branch.kind == "block" and branch.children else branch
    return bool(last and last.kind in _JUMPS)
