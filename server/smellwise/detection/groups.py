"""The groups of members that could leave a God Class together."""

from collections import Counter, defaultdict

from msgspec import Struct

from smellwise.java.declarations import Class, Method
from smellwise.metrics.cohesion import fields_by_method

_LARGEST_SHARE = 0.5  # of the class's methods, and of its statements


class Group(Struct):
    methods: list[Method]
    fields: list[str]  # those that the group uses more than the rest of the class does


def groups_in(class_: Class) -> list[Group]:
    """The one that takes the most code away comes first."""
    written = [(method, fields) for method, fields in fields_by_method(class_) if not method.implicit]
    methods, used = [method for method, _ in written], [sorted(fields) for _, fields in written]
    users = Counter(name for names in used for name in names)
    groups = []
    for members in _cluster(methods, used):
        inside = Counter(name for index in members for name in used[index])
        own = [name for name, count in inside.most_common() if 2 * count > users[name]]
        groups.append(Group([methods[index] for index in sorted(members)], own))
    return sorted(filter(_is_worth_a_class, groups), key=lambda group: -_statements(group.methods))


def _ties(methods: list[Method], used: list[list[str]]) -> list[list[int]]:
    """The users of each field, then each private helper with its callers; the widest ties come first."""
    helpers = {method.name for method in methods if "private" in method.modifiers.keywords}
    by_field: dict[str, list[int]] = defaultdict(list)
    by_helper: dict[str, list[int]] = defaultdict(list)
    for index, method in enumerate(methods):
        for name in used[index]:
            by_field[name].append(index)
        for name in sorted((method.body.own_calls | {method.name}) & helpers):
            by_helper[name].append(index)
    return [tie for ties in (by_field, by_helper) for tie in sorted(ties.values(), key=len, reverse=True)]


def _cluster(methods: list[Method], used: list[list[str]]) -> list[list[int]]:
    """Each tie starts a group, or joins the one that holds half of its methods, while that stays a minority."""
    most_methods, most_statements = _LARGEST_SHARE * len(methods), _LARGEST_SHARE * _statements(methods)
    groups: list[list[int]] = []
    sizes: list[int] = []
    group_of: dict[int, int] = {}
    for tie in _ties(methods, used):
        free = [index for index in tie if index not in group_of]
        # What most of the class uses, such as a logger, says nothing about what belongs together.
        if len(tie) < 2 or len(tie) > most_methods or not free:
            continue
        taken = Counter(group_of[index] for index in tie if index in group_of)
        number = next((number for number, count in taken.most_common(1) if 2 * count >= len(tie)), None)
        added = _statements([methods[index] for index in free])
        if number is None:
            number = len(groups)
            groups.append([])
            sizes.append(0)
        if len(groups[number]) + len(free) <= most_methods and sizes[number] + added <= most_statements:
            groups[number] += free
            sizes[number] += added
            group_of.update(dict.fromkeys(free, number))
    return groups


def _is_worth_a_class(group: Group) -> bool:
    """More than one method with its overloads and accessors, or with its one helper."""
    working = {method.name for method in group.methods if method.role == "other"}
    return len(working) >= (2 if group.fields else 3)


def _statements(methods: list[Method]) -> int:
    return sum([method.body.statements + method.body.inner_statements for method in methods])
