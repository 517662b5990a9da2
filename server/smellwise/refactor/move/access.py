"""Checks that the target may see all that the method uses.

Expressions are not typed. Instead, every member that the method names is checked in every type that it can get hold of.
"""

from collections.abc import Iterator

from smellwise.java.tree import Node
from smellwise.refactor.members import Member, is_type_visible, is_visible, node_of, outwards
from smellwise.refactor.move.move import is_generic, is_inner
from smellwise.refactor.move.uses import Access, Uses
from smellwise.refactor.plan import Refusal
from smellwise.workspace.types import ProjectType


def check_access(uses: Uses, named_types: list[ProjectType]) -> None:
    move = uses.move
    reached = list(dict.fromkeys([move.target, *named_types]))

    def reach(types: Iterator[ProjectType]) -> None:
        reached.extend(type_ for type_ in types if type_ not in reached)

    for type_ in filter(is_inner, named_types):
        is_made = any(access.kind == "constructor" and access.name == type_.name for access in uses.accesses)
        if is_made or is_generic(outwards(type_)[1]):
            raise Refusal(f"the inner class `{type_.name}` is tied to the object around it")
    for static in uses.statics:
        for member in static.members:
            _check_member(uses, member)
            reach(_types_in(uses, member.owner, _signature(member)))
    for type_ in reached:
        if is_type_visible(type_, move.source) and not is_type_visible(type_, move.target):
            raise Refusal(f"`{move.target.name}` cannot see the type `{type_.name}` without wider access")
        for owner in move.members.lineage(type_):
            reach(_types_in(uses, owner, _type_arguments_of_header(owner)))
        for access in sorted(uses.accesses, key=repr):
            for member in _used(uses, type_, access):
                _check_member(uses, member)
                reach(_types_in(uses, member.owner, _signature(member)))


def _used(uses: Uses, type_: ProjectType, access: Access) -> list[Member]:
    """Those that the old class could have meant."""
    move = uses.move
    if access.kind == "constructor" and access.name != type_.name:
        return []
    named = move.members.named(type_, "new" if access.kind == "constructor" else access.name, access.kind)
    fitting = [member for member in named if member.takes(access.arguments)]
    seen = [member for member in fitting if is_visible(member, move.source) or _is_handed_down(uses, member)]
    newly_seen = [member for member in fitting if member not in seen and is_visible(member, move.target)]
    is_overloaded = access.kind == "field" or access.arguments != 0
    if seen and newly_seen and is_overloaded:
        raise Refusal(f"`{move.target.name}` sees another `{access.name}` of `{type_.name}`, and could use that one")
    return seen


def _is_handed_down(uses: Uses, member: Member) -> bool:
    return "protected" in member.keywords and member.owner in uses.move.members.lineage(uses.move.source)


def _check_member(uses: Uses, member: Member) -> None:
    if not is_visible(member, uses.move.target):
        name = f"new {member.owner.name}" if member.kind == "constructor" else f"{member.owner.name}.{member.name}"
        raise Refusal(f"`{uses.move.target.name}` cannot use `{name}` without wider access")


def _signature(member: Member) -> list[Node]:
    parts = [member.node.child(field) for field in ("type", "type_parameters", "parameters")]
    return [part for part in (*parts, member.node.first("throws")) if part]


def _type_arguments_of_header(type_: ProjectType) -> list[Node]:
    header = [node for child in node_of(type_).children[:-1] for node in child.walk()]
    return [node for node in header if node.kind in ("type_arguments", "type_bound")]


def _types_in(uses: Uses, within: ProjectType, parts: list[Node]) -> Iterator[ProjectType]:
    for node in (node for part in parts for node in part.walk()):
        is_whole = node.parent and node.parent.kind != "scoped_type_identifier"
        is_name = is_whole and node.kind in ("type_identifier", "scoped_type_identifier")
        if is_name and (found := uses.move.members.type_named("".join(node.text.split()), within)):
            yield found
