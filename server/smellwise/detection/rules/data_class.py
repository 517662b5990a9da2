"""Rules for Data Class."""

import re

from smellwise.detection.rules.rule import Columns, Effect, Flags, Rule
from smellwise.detection.smells import DATA_CLASS
from smellwise.java.declarations import Class
from smellwise.metrics.classes import does_work

FRAMEWORK_ANNOTATIONS = frozenset(
    {"Entity", "Embeddable", "MappedSuperclass", "Table", "Id", "EmbeddedId", "Column", "Document", "DatabaseTable"}
    | {"DatabaseField", "ColumnInfo", "PrimaryKey", "Parcel", "Expose", "SerializedName", "Configuration"}
    | {"ConfigurationProperties", "Parameter", "Option"}
)
FRAMEWORK_PREFIXES = ("Xml", "Json", "Jackson", "Jsonb", "DynamoDB", "DynamoDb")
CARRIER_ANNOTATIONS = frozenset({"Data", "Value"})
CARRIER_ENDINGS = (
    "Dto", "DTO", "VO", "Request", "Response", "Payload", "Form", "Event", "Message", "Command", "Params", "Result",
)  # fmt: skip
_FRAMEWORK_PREFIX = re.compile(f"(?:{'|'.join(FRAMEWORK_PREFIXES)})[A-Z]")
_MUCH_LOGIC = 60  # statements
_SOME_BEHAVIOUR = 3  # methods


def _holds_constants(class_: Class) -> bool:
    static = [field for field in class_.fields if "static" in field.modifiers.keywords]
    # A class with constants of its own type is an enum from before Java had them.
    return len(class_.fields) - len(static) < 2 or sum(field.variable.type == class_.name for field in static) > 1


def _guards_its_state(class_: Class) -> bool:
    """Others can only read its fields, and it has behaviour of its own."""
    if len(class_.methods) < _SOME_BEHAVIOUR:
        return False
    if not all(field.modifiers.keywords & {"private", "final"} for field in class_.fields):
        return False
    roles = [method.role for method in class_.methods]
    workers = sum(map(does_work, class_.methods))
    return "setter" not in roles and workers >= max(_SOME_BEHAVIOUR, roles.count("getter") / 2)


def _is_builder(class_: Class) -> bool:
    return class_.name.endswith("Builder") or any(method.name == "build" for method in class_.methods)


def _serves_a_framework(class_: Class) -> bool:
    on_members = {name for each in (*class_.fields, *class_.methods) for name in each.modifiers.annotations}
    names = on_members | class_.modifiers.annotations
    return "Value" in on_members or any(
        name in FRAMEWORK_ANNOTATIONS or _FRAMEWORK_PREFIX.match(name) for name in names
    )


def _is_carrier(class_: Class) -> bool:
    return bool(class_.modifiers.annotations & CARRIER_ANNOTATIONS) or class_.name.endswith(CARRIER_ENDINGS)


def _is_open_struct(m: Columns) -> Flags:
    return (m["nopa"] >= 3) & (m["working_methods"] == 0)


CARRIER = Rule("carrier", DATA_CLASS, Effect.CAP, "it looks like a deliberate data carrier", by_class=_is_carrier)
RULES = (
    Rule(
        "data-by-design", DATA_CLASS, Effect.EXEMPT,
        "records, enums, interfaces and annotations are meant to describe data",
        by_class=lambda class_: class_.kind != "class",
    ),
    Rule("exception", DATA_CLASS, Effect.EXEMPT, "it is an exception", lambda m: m["is_exception"] > 0),
    Rule(
        "constants", DATA_CLASS, Effect.EXEMPT, "it holds constants or has hardly any state", by_class=_holds_constants
    ),
    Rule(
        "base-class", DATA_CLASS, Effect.EXEMPT, "it leaves its work to subclasses", lambda m: m["abstract_methods"] > 0
    ),
    Rule(
        "has-logic", DATA_CLASS, Effect.EXEMPT, "it does much besides holding data",
        lambda m: m["working_statements"] > _MUCH_LOGIC,
    ),
    Rule(
        "guards-its-state", DATA_CLASS, Effect.EXEMPT, "it has behaviour, and others can only read its fields",
        by_class=_guards_its_state,
    ),
    Rule("builder", DATA_CLASS, Effect.EXEMPT, "it is a builder", by_class=_is_builder),
    Rule("framework", DATA_CLASS, Effect.EXEMPT, "a framework needs it as data", by_class=_serves_a_framework),
    CARRIER,
    Rule("open-struct", DATA_CLASS, Effect.REPORT, "it has public fields and no method that works", _is_open_struct),
)  # fmt: skip
