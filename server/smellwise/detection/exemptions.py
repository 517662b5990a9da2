"""Code that is not reported whatever it scores, and why."""

from collections.abc import Iterator
from enum import IntEnum

from smellwise.detection.smells import Smell
from smellwise.java.declarations import Class, Declaration
from smellwise.java.modifiers import suppressed_warnings


class Exemption(IntEnum):
    NONE = 0
    CARRIER = 1  # reported, but as `info` at most
    SUPPRESSED = 2
    GENERATED = 3
    TEST = 4
    DATA_BY_DESIGN = 5
    EXCEPTION = 6
    CONSTANTS = 7
    BUILDER = 8
    FRAMEWORK = 9
    COLLABORATOR = 10
    MAPPER = 11
    BEAN = 12
    READS_ARGUMENT = 13
    BUILDS = 14
    CALLBACK = 15
    SWITCHED_OFF = 16
    EXCLUDED = 17
    BASE_CLASS = 18
    LIBRARY_TYPE = 19
    UTILITY = 20
    ONLY_DATA = 21
    SMALL = 22
    HAS_LOGIC = 23


REASONS = {
    Exemption.CARRIER: "it looks like a deliberate data carrier",
    Exemption.SUPPRESSED: "@SuppressWarnings hides it",
    Exemption.GENERATED: "it is generated code",
    Exemption.TEST: "it is test code",
    Exemption.DATA_BY_DESIGN: "records, enums, interfaces and annotations are meant to describe data",
    Exemption.EXCEPTION: "it is an exception",
    Exemption.CONSTANTS: "it holds constants or has hardly any state",
    Exemption.BUILDER: "it is a builder",
    Exemption.FRAMEWORK: "a framework needs it as data",
    Exemption.COLLABORATOR: "the other object is an injected collaborator",
    Exemption.MAPPER: "it maps one object to another",
    Exemption.BEAN: "it is a @Bean method",
    Exemption.READS_ARGUMENT: "constructors and comparisons are meant to read their arguments",
    Exemption.BUILDS: "it builds or sets up the other object",
    Exemption.CALLBACK: "the other object is an event, request, context or view holder that a framework hands over",
    Exemption.BASE_CLASS: "it leaves its work to subclasses",
    Exemption.LIBRARY_TYPE: "the other object's type belongs to a library, where no code can move",
    Exemption.UTILITY: "it is a collection of static functions without state",
    Exemption.ONLY_DATA: "its size comes from getters and setters",
    Exemption.HAS_LOGIC: "it does much besides holding data",
    Exemption.SMALL: "it is too small to split",
    Exemption.SWITCHED_OFF: "smellwise.toml switches this smell off",
    Exemption.EXCLUDED: "smellwise.toml excludes this file",
}
# What the project asked for outright: neither an answer nor --no-exemptions overrides it.
EXPLICIT = (Exemption.SUPPRESSED, Exemption.SWITCHED_OFF, Exemption.EXCLUDED)

_PMD_RULES = {"god-class": "PMD.GodClass", "data-class": "PMD.DataClass"}


def enclosing_exemption(smell: Smell, declaration: Declaration, owner: Class) -> Exemption:
    """Annotations on a class hold for everything in it."""
    found = Exemption.NONE
    for current in _outwards(declaration, owner):
        annotations = current.modifiers.annotations
        if "SuppressWarnings" in annotations:
            names = {"all", "smellwise", f"smellwise:{smell.name}", _PMD_RULES.get(smell.name)}
            if not names.isdisjoint(suppressed_warnings(current.modifiers)):
                return Exemption.SUPPRESSED
        if "Generated" in annotations:
            found = Exemption.GENERATED
    return found


def _outwards(declaration: Declaration, owner: Class | None) -> Iterator[Declaration]:
    yield declaration
    while owner:
        yield owner
        if owner.host:
            yield owner.host
        owner = owner.outer
