"""A file that is being edited has a problem or its true declarations, never merged or invented ones."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smellwise.detection.analysis import analyse
from smellwise.java.reader import parse_java

TESTS = Path(__file__).parents[1]
WHOLE = (TESTS / "java" / "fixtures" / "Editing.java").read_text()
SOURCES = [path.read_bytes().decode(errors="replace") for path in sorted(TESTS.glob("java/*/*.java"))]
SOURCES += [path.read_text(encoding="utf-8") for path in sorted(TESTS.glob("metrics/fixtures/*.java"))]
FRAGMENTS = [
    *("order.", "order.ship(", "order.getCustomer().", "int", "int a =", "List<", "x ->", "x -> {", "new Order()"),
    *("if (", "if (total > 0)", "if (total > 0) {", "}", "else", "for (int i : ", "try {", "case", "return", "@"),
    *('log("open', "char c = '", "/* note", 'String s = """', "new", "class"),
]


def extents(text):
    """The lines of each declaration, or None for a file with a problem."""
    file = parse_java(text)
    entries = [entry for rows in analyse(file, None).values() for entry in rows.entries]
    if file.problem:
        assert entries == []
        return None
    return {entry.symbol: (entry.start_line, entry.end_line) for entry in entries}


EXTENTS = extents(WHOLE)


def test_the_whole_file_is_read():
    assert EXTENTS == {
        "shop.Editing": (5, 27),
        "shop.Editing.Level": (22, 22),
        "shop.Editing.before(List)": (8, 14),
        "shop.Editing.target(Order)": (16, 20),
        "shop.Editing.Level.weight()": (22, 22),
        "shop.Editing.after()": (24, 26),
    }


@pytest.mark.parametrize("fragment", FRAGMENTS)
def test_an_unfinished_statement(fragment):
    for anchor in ("if (total > 0) {", "return total;", "Runnable task", "switch (order)", "return 2;"):
        assert extents(WHOLE.replace(anchor, f"{fragment} {anchor}")) in (None, EXTENTS), anchor


@pytest.mark.parametrize(
    "fragment", ["private", "private int", "void next(", "void next() {", "class", "if (total > 0)"]
)
def test_an_unfinished_member(fragment):
    for anchor in ("void target", "enum Level", "int after"):
        assert extents(WHOLE.replace(anchor, f"{fragment} {anchor}")) in (None, EXTENTS), anchor


def test_a_missing_bracket_quote_or_semicolon():
    for mark in re.finditer(r"""[(){}\[\]"';]""", WHOLE[WHOLE.index("class") :]):
        offset = WHOLE.index("class") + mark.start()
        assert extents(WHOLE[:offset] + WHOLE[offset + 1 :]) in (None, EXTENTS), WHOLE[: offset + 1]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("return 2;", 'return "2;', "line 25 is not closed"),
        ("return 2;", "/* return 2;", "line 25 is not closed"),
        ("return 2;", "return 2];", "`]` on line 25"),
    ],
)
def test_the_problem_names_its_line(old, new, problem):
    assert problem in parse_java(WHOLE.replace(old, new)).problem


def test_every_truncation_inside_the_class_is_a_problem():
    for length in range(WHOLE.index("{") + 1, WHOLE.rindex("}") + 1):
        assert extents(WHOLE[:length]) is None, WHOLE[:length]


@given(st.sampled_from(SOURCES), st.data())
def test_no_truncation_raises_or_invents_a_declaration(text, data):
    whole = extents(text)
    for length in data.draw(st.lists(st.integers(0, len(text)), min_size=5, max_size=5)):
        assert (extents(text[:length]) or {}).keys() <= whole.keys()
