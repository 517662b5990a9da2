"""Rules for God Class. More working members must never make a hiding rule match, or a raising rule stop."""

from smellwise.detection.rules.rule import Columns, Effect, Flags, Rule
from smellwise.detection.severity import WARNING_SEVERITY, severity_by_name
from smellwise.detection.smells import GOD_CLASS


def _is_utility(m: Columns) -> Flags:
    return (m["noa"] < 1) & (m["static_methods"] >= m["nom"])


def _is_mostly_accessors(m: Columns) -> Flags:
    return m["statements"] < 1.5 * m["noam"]


def _is_small(m: Columns) -> Flags:
    return (severity_by_name(GOD_CLASS, m) < 0.65) | (m["statements"] < 100)


def _has_little_else(m: Columns) -> Flags:
    return (m["working_methods"] < 8) | (m["statements"] - m["longest_method"] < 100)


def _has_little_logic(m: Columns) -> Flags:
    is_plain = (m["cognitive"] < 50) | (m["working_statements"] < 150)
    return is_plain & (severity_by_name(GOD_CLASS, m) < WARNING_SEVERITY)


RULES = (
    Rule("utility", GOD_CLASS, Effect.EXEMPT, "it is a collection of static functions without state", _is_utility),
    Rule("only-data", GOD_CLASS, Effect.EXEMPT, "its size comes from getters and setters", _is_mostly_accessors),
    Rule("small-class", GOD_CLASS, Effect.SPARE, "it is too small to be worth splitting", _is_small),
    Rule("few-methods", GOD_CLASS, Effect.SPARE, "its size comes from one or a few long methods", _has_little_else),
    Rule("little-logic", GOD_CLASS, Effect.SPARE, "its methods mostly delegate, wire or hold data", _has_little_logic),
    Rule(
        "middling-class", GOD_CLASS, Effect.THIN_OUT, "its severity is under 0.9 and sensitivity is low",
        lambda m: severity_by_name(GOD_CLASS, m) < 0.9,
    ),
    Rule(
        "very-large-class", GOD_CLASS, Effect.WARN, "its severity is 1 or more",
        lambda m: severity_by_name(GOD_CLASS, m) >= WARNING_SEVERITY,
    ),
)  # fmt: skip
