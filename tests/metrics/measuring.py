"""Metrics by name, for tests."""

from pathlib import Path

from smellwise.java.reader import parse_java
from smellwise.metrics.table import KINDS, NAMES, declarations_of, measure

FIXTURES = Path(__file__).parent / "fixtures"
LINE_COUNTS = ("lines", "code_lines")


def fixture(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def measured(text):
    """The kind, the declaration and the metrics of everything in a sound file."""
    file = parse_java(text)
    assert file.problem is None
    return [
        (kind, declaration, dict(zip(NAMES[kind], row, strict=True)))
        for kind in KINDS
        for declaration, row in zip(declarations_of(file, kind), measure(file, kind).tolist(), strict=True)
    ]


def metrics_by_symbol(text, without=()):
    return {
        declaration.symbol: {name: value for name, value in metrics.items() if name not in without}
        for _, declaration, metrics in measured(text)
    }
