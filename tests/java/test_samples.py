"""Each sample puts one piece of syntax, from Java 8 to 25, between the methods `before` and `after`."""

import re
from pathlib import Path

import pytest

from helpers import REPOSITORY
from metrics.measuring import measured, metrics_by_symbol

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / f"{name}.java").read_bytes().decode("latin-1" if "latin1" in name else "utf-8")


@pytest.mark.parametrize("name", sorted(path.stem for path in SAMPLES.glob("*.java")))
def test_the_methods_around_the_syntax_are_read(name):
    methods = {each.name: metrics for kind, each, metrics in measured(sample(name)) if kind == "method"}
    assert methods.keys() >= {"before", "main" if "compact" in name else "target", "after"}
    for method in ("before", "after"):
        assert (methods[method]["lines"], methods[method]["statements"]) == (1, 1)


@pytest.mark.parametrize(
    ("name", "symbol", "cyclomatic"),
    [
        ("j21_record_pattern_qualified_if", "C.target(Object)", 2),
        ("j21_record_pattern_qualified_case", "C.target(Object)", 3),
        ("j21_case_final_pattern", "C.target(Object)", 2),
        ("j22_case_multi_pattern", "C.target(Object)", 3),
        ("j25_before_super", "C.C(int)", 2),
    ],
)
def test_syntax_newer_than_the_grammar_is_measured(name, symbol, cyclomatic):
    assert metrics_by_symbol(sample(name))[symbol]["cyclomatic"] == cyclomatic


def test_a_module_import_brings_in_the_jdk():
    metrics = metrics_by_symbol("import module java.base; class C { long f(Date date) { return date.getTime(); } }")
    assert (metrics["C.f(Date)"]["jdk_data"], metrics["C.f(Date)"]["atfd"]) == (1, 0)


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5 matches those wrongly, and would skip every file."""
    sources = (REPOSITORY / "server").rglob("*.py")
    assert [path.name for path in sources if re.search(r"(?<!\\)\)[*+?]\+", path.read_text())] == []
