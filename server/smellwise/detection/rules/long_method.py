"""Rules for Long Method. More statements or branches must never make a hiding rule match, or a raising rule stop."""

from smellwise.detection.rules.rule import Columns, Effect, Flags, Rule
from smellwise.detection.severity import WARNING_SEVERITY, severity_by_name
from smellwise.detection.smells import LONG_METHOD


def is_tiny(m: Columns) -> Flags:
    """Most methods are, and need no scoring."""
    return m["code_lines"] + m["statements"] < 14


def _has_many_statements(m: Columns) -> Flags:
    return m["statements"] >= 40


def _fits_a_screen(m: Columns) -> Flags:
    return (m["code_lines"] <= 30) & (m["cognitive"] <= 15)


def _is_mild(m: Columns) -> Flags:
    return (severity_by_name(LONG_METHOD, m) < 0.8) & (m["cognitive"] < 25) & (m["code_lines"] < 100)


def _has_few_steps(m: Columns) -> Flags:
    """The methods of an anonymous class in it are judged on their own."""
    return (m["statements"] - m["inner_statements"] < 8) & (m["cognitive"] <= 5)


def _is_flat(m: Columns) -> Flags:
    return (m["cognitive"] <= 10) & (m["locals"] <= 5) & (m["code_lines"] < 200) & (m["statements"] < 150)


RULES = (
    Rule("tiny-method", LONG_METHOD, Effect.RULE_OUT, "it is short", is_tiny),
    Rule(
        "fits-a-screen", LONG_METHOD, Effect.SPARE,
        "it has at most 30 lines of code and 15 points of cognitive complexity", _fits_a_screen,
    ),
    Rule("mild-method", LONG_METHOD, Effect.SPARE, "it is too short and plain to be worth splitting", _is_mild),
    Rule(
        "few-steps", LONG_METHOD, Effect.SPARE, "its length comes from an inner class or from a few long expressions",
        _has_few_steps,
    ),
    Rule(
        "middling-method", LONG_METHOD, Effect.THIN_OUT, "its severity is under 0.9 and sensitivity is low",
        lambda m: severity_by_name(LONG_METHOD, m) < 0.9,
    ),
    Rule("flat-list", LONG_METHOD, Effect.CAP, "it is a flat list with few branches and variables", _is_flat),
    Rule(
        "very-long-method", LONG_METHOD, Effect.WARN, "its severity is 1 or more",
        lambda m: severity_by_name(LONG_METHOD, m) >= WARNING_SEVERITY,
    ),
    Rule("many-statements", LONG_METHOD, Effect.REPORT, "it has 40 statements or more", _has_many_statements),
)  # fmt: skip
