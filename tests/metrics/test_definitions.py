"""Every metric against its definition.

In a fixture, comment lines such as `//= tcc=2/6 nom=4` give the values of the declaration that starts below them.
"""

import re
from fractions import Fraction

import pytest

from helpers import REPOSITORY
from metrics.measuring import FIXTURES, measured
from smellwise.metrics.table import KINDS, NAMES

EXPECTATIONS = re.compile(r"(?:^ *//= .*\n)+", re.MULTILINE)


def cases():
    for path in sorted(FIXTURES.glob("*.java")):
        text = path.read_text(encoding="utf-8")
        declarations = measured(text)
        for comment in EXPECTATIONS.finditer(text):
            line = text.count("\n", 0, comment.end()) + 1
            kind, declaration, metrics = next(each for each in declarations if each[1].start_line == line)
            expected = {name: float(Fraction(value)) for name, value in re.findall(r"(\w+)=(\S+)", comment[0])}
            yield pytest.param(kind, metrics, expected, id=declaration.symbol)


CASES = list(cases())


@pytest.mark.parametrize(("kind", "metrics", "expected"), CASES)
def test_values_follow_the_definitions(kind, metrics, expected):
    assert {name: metrics[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("kind", KINDS)
def test_every_metric_has_a_case_that_is_not_zero(kind):
    expectations = [case.values[2] for case in CASES if case.values[0] == kind]
    assert {name for expected in expectations for name, value in expected.items() if value} == set(NAMES[kind])


@pytest.mark.parametrize("kind", KINDS)
def test_the_reference_lists_exactly_the_metrics(kind):
    reference = (REPOSITORY / "docs" / "metrics.md").read_text(encoding="utf-8")
    section = reference.partition(f"\n## {kind.title()} metrics\n")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)) == sorted(NAMES[kind])


def test_no_value_prints_with_a_minus_sign():
    ((_, _, metrics),) = measured("class Empty { }")
    assert [name for name, value in metrics.items() if str(value).startswith("-")] == []
