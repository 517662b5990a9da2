"""Rules for all smells: what the project asked for, and what kind of file the code is in."""

from collections.abc import Iterator

from smellwise.detection.rules.rule import Effect, Rule
from smellwise.detection.smells import Smell
from smellwise.java.declarations import Class, Declaration

SUPPRESSED = Rule("suppressed", None, Effect.SILENCE, "@SuppressWarnings hides it")
SWITCHED_OFF = Rule("switched-off", None, Effect.SILENCE, "smellwise.toml switches this smell off")
EXCLUDED = Rule("excluded", None, Effect.SILENCE, "smellwise.toml excludes this file, or it is a resource")
GENERATED = Rule("generated", None, Effect.LEAVE_OUT, "it is generated code")
TEST = Rule("test", None, Effect.LEAVE_OUT, "it is test code")
WITHIN_LIMITS = Rule("within-limits", None, Effect.RULE_OUT, "it is within the limits that smellwise.toml sets")
OVER_LIMIT = Rule("over-limit", None, Effect.WARN, "it is over a limit that smellwise.toml sets")

RULES = (SUPPRESSED, SWITCHED_OFF, EXCLUDED, GENERATED, TEST, WITHIN_LIMITS, OVER_LIMIT)

_PMD_NAMES = {"god-class": ("PMD", "PMD.GodClass"), "data-class": ("PMD", "PMD.DataClass")}


def annotated_rules(smell: Smell, declaration: Declaration, owner: Class) -> Iterator[Rule]:
    """Annotations on a class hold for everything in it."""
    if declaration.suppressed & {"all", "smellwise", f"smellwise:{smell.name}", *_PMD_NAMES.get(smell.name, ())}:
        yield SUPPRESSED
    if any("Generated" in each.modifiers.annotations for each in _outwards(declaration, owner)):
        yield GENERATED


def _outwards(declaration: Declaration, owner: Class | None) -> Iterator[Declaration]:
    yield declaration
    while owner:
        yield owner
        if owner.host:
            yield owner.host
        owner = owner.outer
