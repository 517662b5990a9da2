"""How far a class's methods work on the same fields."""

from collections import defaultdict

from smellwise.java.declarations import Class, Method, Origin
from smellwise.metrics.metric import ratio


def fields_by_method(class_: Class) -> list[tuple[Method, set[str]]]:
    """Each method with a body, constructors aside, and the class's variable fields that it uses."""
    fields = {field.variable.name for field in class_.fields if field.variable.origin is Origin.FIELD}
    methods = [method for method in class_.methods if method.role not in ("constructor", "abstract")]
    return [(method, method.body.own_data & fields) for method in methods]


def cohesion(class_: Class) -> tuple[float, float]:
    """TCC and LCOM."""
    usage = [fields for _, fields in fields_by_method(class_)]
    # One bit a method keeps a class of thousands of methods from costing a step a pair.
    users: dict[str, int] = defaultdict(int)
    for index, fields in enumerate(usage):
        for field in fields:
            users[field] |= 1 << index
    connections = 0
    for fields in filter(None, usage):
        sharing = 0
        for field in fields:
            sharing |= users[field]
        connections += sharing.bit_count() - 1
    methods = len(usage)
    mean_users = ratio(sum(map(len, usage)), len(users), of_nothing=methods)
    return ratio(connections, methods * (methods - 1)), ratio(methods - mean_users, max(methods - 1, 0))
