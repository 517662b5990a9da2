"""Rules for God Class. More working members must never make a hiding rule match, or a raising rule stop."""

from smellwise.detection.rules.rule import Columns, Effect, Flags, Rule
from smellwise.detection.smells import GOD_CLASS


def _is_small(m: Columns) -> Flags:
    return (m["code_lines"] < 150) & (m["statements"] < 150) & (m["nom"] + m["noa"] < 25)


def _is_utility(m: Columns) -> Flags:
    return (m["nom"] > 0) & (m["noa"] == 0) & (m["static_methods"] == m["nom"])


def _is_mostly_accessors(m: Columns) -> Flags:
    return m["statements"] < 1.5 * m["noam"]


RULES = (
    Rule("small-class", GOD_CLASS, Effect.EXEMPT, "it is too small to split", _is_small),
    Rule("utility", GOD_CLASS, Effect.EXEMPT, "it is a collection of static functions without state", _is_utility),
    Rule("only-data", GOD_CLASS, Effect.EXEMPT, "its size comes from getters and setters", _is_mostly_accessors),
)
