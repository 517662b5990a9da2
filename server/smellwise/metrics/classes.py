"""Metrics of classes, interfaces, enums and records, as defined in docs/metrics.md."""

import re
from functools import lru_cache

from smellwise.java.declarations import Class, Method, Origin, Owner
from smellwise.java.names import accessed_property
from smellwise.metrics.cohesion import cohesion
from smellwise.metrics.metric import Metric, ratio

_OWN, _PROJECT, _FIELD = Owner.OWN, Owner.PROJECT, Origin.FIELD
_OBJECT_METHODS = frozenset({"equals", "hashCode", "toString", "clone", "compareTo"})
_DATA_NAME = re.compile(
    r"(?:Dto|DTO|VO|Bean|Pojo|Entity|Model|Data|Info|Details?|Record|Entry|Item|Request|Response|Result|Event|Message"
    r"|Config|Configuration|Properties|Options|Settings|Params|Parameters|Spec|Descriptor|Definition|Metadata|Summary"
    r"|Status|State|Stats|Key|Value|Holder|Pair|Constants|Type)$"
)
_WORKER_NAME = re.compile(r"(?:[a-z](?:er|or)|Service|Factory|Utils?|Action|Command|Task|Tests?|Application)$")
_ATTRIBUTE_NAME = re.compile(r"(?:^|_)(?i:id|name|type|value)s?$|(?:I[dD]|Name|Type|Value)s?$")
_EXCEPTION_NAME = re.compile(r"(?:Exception|Error|Throwable)$")


def is_exception(class_: Class) -> bool:
    return bool(_EXCEPTION_NAME.search(class_.superclass))


def _is_accessor(method: Method) -> bool:
    return method.role in ("getter", "setter")


@lru_cache(maxsize=16384)
def _names_an_attribute(name: str) -> bool:
    return bool(_ATTRIBUTE_NAME.search(name, len(name) - len("_values")))


def does_work(method: Method) -> bool:
    """Not a constructor, one of Object's methods, an accessor, or a short method named like one."""
    if method.role in ("constructor", "getter", "setter") or method.name in _OBJECT_METHODS:
        return False
    return method.body.statements > 3 or not accessed_property(method.name, len(method.parameters))


class ClassProfile:
    """A class, with the groups of members that several metrics share."""

    def __init__(self, class_: Class) -> None:
        self.class_ = class_
        self.fields = [field for field in class_.fields if field.variable.origin is _FIELD]
        self.public_fields = sum("public" in field.modifiers.keywords for field in self.fields)
        self.methods = [method for method in class_.methods if method.role != "constructor"]
        self.constructors = [method for method in class_.methods if method.role == "constructor"]
        self.public = [method for method in self.methods if "public" in method.modifiers.keywords]
        self.accessors = list(filter(_is_accessor, self.methods))
        self.workers = list(filter(does_work, self.methods))
        self.attribute_fields = sum(_names_an_attribute(field.variable.name) for field in self.fields)
        self.code = [*class_.methods, *class_.initialisers]
        self.working_code = [*self.workers, *(each for each in class_.initialisers if each.role == "lambda")]
        self.wmc = sum([method.body.decisions + 1 for method in self.code])
        self.tcc, self.lcom = cohesion(class_)
        self.foreign_data: set[tuple[object, str]] = set()
        self.called: set[tuple[str, str]] = set()
        own_calls: set[str] = set()
        for method in self.code:
            own_calls |= method.body.own_calls
            for variable, use in method.body.uses.items():
                for name in use.calls if variable.owner is not _OWN else ():
                    self.called.add((variable.type, name))
                for path in use.data if variable.owner is _PROJECT else ():
                    self.foreign_data.add((variable.type or variable, path))
        self.called.update([("this", name) for name in own_calls.difference([each.name for each in class_.methods])])


def _woc(p: ClassProfile) -> float:
    functional = sum(not _is_accessor(method) for method in p.public)
    return ratio(functional, len(p.public) + p.public_fields)


def _attribute_share(p: ClassProfile) -> float:
    methods = sum([_names_an_attribute(method.name) for method in p.methods])
    return ratio(p.attribute_fields + methods, len(p.fields) + len(p.methods))


def _with_keyword(methods: list[Method], keyword: str) -> int:
    return sum([keyword in method.modifiers.keywords for method in methods])


CLASS_METRICS: tuple[Metric[ClassProfile], ...] = (
    Metric("lines", "lines", lambda p: p.class_.end_line - p.class_.start_line + 1),
    Metric("code_lines", "lines of code", lambda p: p.class_.code_lines),
    Metric("statements", "statements", lambda p: p.class_.statements),
    Metric("wmc", "paths through its methods", lambda p: p.wmc),
    Metric("wmcnamm", "paths outside getters and setters", lambda p: p.wmc - len(p.accessors)),
    Metric("cognitive", "points of cognitive complexity", lambda p: sum([m.body.cognitive for m in p.code])),
    Metric("nom", "methods", lambda p: len(p.methods)),
    Metric("noa", "fields", lambda p: len(p.fields)),
    Metric("nopa", "public fields", lambda p: p.public_fields),
    Metric("noam", "getters and setters", lambda p: len(p.accessors)),
    Metric("woc", "of its public members do work", _woc),
    Metric("tcc", "of its method pairs share a field", lambda p: p.tcc),
    Metric("lcom", "of its methods leave the average field alone", lambda p: p.lcom),
    Metric("atfd", "pieces of other objects' data", lambda p: len(p.foreign_data)),
    Metric("cbo", "other project types used", lambda p: len(p.class_.types)),
    Metric("rfc", "methods declared or called", lambda p: len(p.class_.methods) + len(p.called)),
    Metric("constants", "constants", lambda p: len(p.class_.fields) - len(p.fields)),
    Metric(
        "open_fields",
        "fields that are not private",
        lambda p: sum("private" not in f.modifiers.keywords for f in p.fields),
    ),
    Metric("final_fields", "final fields", lambda p: sum("final" in f.modifiers.keywords for f in p.fields)),
    Metric("annotated_fields", "annotated fields", lambda p: sum(bool(f.modifiers.annotations) for f in p.fields)),
    Metric("jdk_fields", "fields of JDK types", lambda p: sum(f.variable.owner is Owner.JDK for f in p.fields)),
    Metric("attribute_fields", "fields named as an id, name, type or value", lambda p: p.attribute_fields),
    Metric("attribute_share", "of its members are named as an id, name, type or value", _attribute_share),
    Metric("constructors", "constructors", lambda p: len(p.constructors)),
    Metric("getters", "getters", lambda p: sum(m.role == "getter" for m in p.accessors)),
    Metric("setters", "setters", lambda p: sum(m.role == "setter" for m in p.accessors)),
    Metric("public_methods", "public methods", lambda p: len(p.public)),
    Metric("private_methods", "private methods", lambda p: _with_keyword(p.methods, "private")),
    Metric("static_methods", "static methods", lambda p: _with_keyword(p.methods, "static")),
    Metric("abstract_methods", "methods without a body", lambda p: sum(m.role == "abstract" for m in p.methods)),
    Metric("overrides", "overriding methods", lambda p: sum("Override" in m.modifiers.annotations for m in p.methods)),
    Metric("working_methods", "methods that do work", lambda p: len(p.workers)),
    Metric("working_statements", "statements that do work", lambda p: sum([m.body.statements for m in p.working_code])),
    Metric("working_share", "of its methods do work", lambda p: ratio(len(p.workers), len(p.methods))),
    Metric(
        "accessor_share", "of its methods are getters or setters", lambda p: ratio(len(p.accessors), len(p.methods))
    ),
    Metric("accessors_per_field", "getters and setters a field", lambda p: ratio(len(p.accessors), len(p.fields))),
    Metric(
        "longest_method",
        "statements in its longest method",
        lambda p: max([m.body.statements for m in p.code], default=0),
    ),
    Metric("inner_classes", "inner classes", lambda p: p.class_.inner_classes),
    Metric("annotations", "annotations", lambda p: len(p.class_.modifiers.annotations - {"SuppressWarnings"})),
    Metric("interfaces", "interfaces implemented", lambda p: len(p.class_.interfaces)),
    Metric("has_superclass", "a subclass", lambda p: bool(p.class_.superclass)),
    Metric("is_interface", "an interface", lambda p: p.class_.kind in ("interface", "annotation")),
    Metric("is_enum", "an enum", lambda p: p.class_.kind == "enum"),
    Metric("is_abstract", "abstract", lambda p: "abstract" in p.class_.modifiers.keywords),
    Metric("is_nested", "inside another class", lambda p: p.class_.outer is not None),
    Metric("is_exception", "an exception", lambda p: is_exception(p.class_)),
    Metric("data_name", "named like data", lambda p: bool(_DATA_NAME.search(p.class_.name))),
    Metric("worker_name", "named like a worker", lambda p: bool(_WORKER_NAME.search(p.class_.name))),
)
