"""Rules for Data Class."""

import re

from smellwise.detection.rules.rule import Columns, Effect, Flags, Rule
from smellwise.detection.smells import DATA_CLASS
from smellwise.java.declarations import Class
from smellwise.java.names import simple_name
from smellwise.metrics.classes import does_work

FRAMEWORK_ANNOTATIONS = frozenset(
    {"Entity", "Embeddable", "MappedSuperclass", "Table", "Id", "EmbeddedId", "Column", "Document", "DatabaseTable"}
    | {"DatabaseField", "ColumnInfo", "PrimaryKey", "Parcel", "Expose", "SerializedName", "Configuration"}
    | {"ConfigurationProperties", "Parameter", "Option"}
)
FRAMEWORK_PREFIXES = ("Xml", "Json", "Jackson", "Jsonb", "DynamoDB", "DynamoDb")
FRAMEWORK_SUPERTYPES = frozenset({"Parcelable", "Externalizable", "RealmObject", "PanacheEntity"})
CARRIER_ANNOTATIONS = frozenset({"Data", "Value", "Getter", "Setter", "Builder", "SuperBuilder", "Schema", "ApiModel"})
CARRIER_ENDINGS = (
    "Dto", "DTO", "Vo", "VO", "Request", "Response", "Payload", "Form", "Event", "Message", "Msg", "Command", "Param",
    "Params", "Parameters", "Args", "Result", "Config", "Configuration", "Settings", "Options", "Preferences",
    "Properties", "Context", "Holder", "Bean", "Entity", "ViewModel", "Query", "Info", "Data", "Stats", "Statistics",
    "Metadata", "Summary",
)  # fmt: skip
CARRIER_PACKAGES = frozenset(
    {"dto", "dtos", "vo", "request", "requests", "response", "responses", "payload", "event", "events", "config"}
    | {"entity", "entities", "pojo", "beans"}
)
_MARKERS = frozenset({"Serializable", "Cloneable", "Comparable"})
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
    if not FRAMEWORK_SUPERTYPES.isdisjoint(_supertypes(class_)):
        return True
    on_members = _member_annotations(class_)
    names = on_members | class_.modifiers.annotations
    return "Value" in on_members or bool(names & FRAMEWORK_ANNOTATIONS) or any(map(_FRAMEWORK_PREFIX.match, names))


def _has_javafx_properties(class_: Class) -> bool:
    return any(each.name.endswith("Property") and each.returns.endswith("Property") for each in class_.methods)


def _is_carrier(class_: Class) -> bool:
    if class_.name.endswith(CARRIER_ENDINGS) or not CARRIER_PACKAGES.isdisjoint(class_.symbol.split(".")):
        return True
    return not CARRIER_ANNOTATIONS.isdisjoint(class_.modifiers.annotations | _member_annotations(class_))


def _is_read_only(class_: Class) -> bool:
    """Others can change less than half of its fields."""
    fields = [field.modifiers.keywords for field in class_.fields if "static" not in field.modifiers.keywords]
    open_fields = sum(not keywords & {"private", "protected", "final"} for keywords in fields)
    return 2 * (open_fields + sum(method.role == "setter" for method in class_.methods)) < len(fields)


def _plays_a_role(class_: Class) -> bool:
    return not _MARKERS.issuperset(_supertypes(class_))


def _supertypes(class_: Class) -> list[str]:
    return [simple_name(name) for name in (class_.superclass, *class_.interfaces) if name]


def _member_annotations(class_: Class) -> set[str]:
    modifiers = [field.modifiers for field in class_.fields] + [method.modifiers for method in class_.methods]
    return {name for each in modifiers for name in each.annotations}


def _is_open_struct(m: Columns) -> Flags:
    return (m["nopa"] >= 3) & (m["working_methods"] < 1)


def _has_behaviour(m: Columns) -> Flags:
    return (m["working_statements"] > 20) | (4 * m["working_methods"] > m["getters"] + m["nopa"] + 2)


CARRIER = Rule("carrier", DATA_CLASS, Effect.SPARE, "it is a deliberate data carrier", by_class=_is_carrier)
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
    Rule(
        "javafx-bean", DATA_CLASS, Effect.EXEMPT, "JavaFX binds to its properties", by_class=_has_javafx_properties
    ),
    CARRIER,
    Rule("read-only", DATA_CLASS, Effect.SPARE, "it is a value that others mostly just read", by_class=_is_read_only),
    Rule(
        "helper-struct", DATA_CLASS, Effect.SPARE, "it holds data for the class around it",
        lambda m: m["is_nested"] > 0,
    ),
    Rule("plays-a-role", DATA_CLASS, Effect.SPARE, "its supertypes give it its shape", by_class=_plays_a_role),
    Rule("has-behaviour", DATA_CLASS, Effect.SPARE, "it has behaviour beside its data", _has_behaviour),
    Rule(
        "few-fields", DATA_CLASS, Effect.SPARE, "it has too few fields to matter",
        lambda m: (m["noa"] < 4) & (m["nopa"] < 3),
    ),
    Rule("open-struct", DATA_CLASS, Effect.REPORT, "it has public fields and no method that works", _is_open_struct),
)  # fmt: skip
