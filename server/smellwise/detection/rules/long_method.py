"""Rules for Long Method. More statements or branches must never make a hiding rule match, or a raising rule stop."""

from smellwise.detection.rules.rule import Columns, Effect, Flags, Rule
from smellwise.detection.smells import LONG_METHOD


def is_tiny(m: Columns) -> Flags:
    """Most methods are, and need no scoring."""
    return m["code_lines"] + m["statements"] < 14


def _has_many_statements(m: Columns) -> Flags:
    return m["statements"] >= 40


RULES = (
    Rule("tiny-method", LONG_METHOD, Effect.RULE_OUT, "it is short", is_tiny),
    Rule("many-statements", LONG_METHOD, Effect.REPORT, "it has 40 statements or more", _has_many_statements),
)
