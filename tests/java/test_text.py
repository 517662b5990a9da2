"""Odd characters move no declaration and change no metric."""

import pytest

from metrics.measuring import metrics_by_symbol
from smellwise.detection.analysis import analyse
from smellwise.java.reader import parse_java

PLAIN = """class Text {
    // note
    int first(int a) {
        if (a > 0) show("text"); /* note */

        return a;
    }

    int second() { return 2; }
}
"""


def places(text):
    return [
        (entry.name, entry.line, entry.start_line, entry.end_line)
        for rows in analyse(parse_java(text), None).values()
        for entry in rows.entries
    ]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(PLAIN, id="plain"),
        pytest.param(f"\ufeff{PLAIN}", id="byte order mark"),
        pytest.param(PLAIN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(PLAIN.replace("\n", "\r"), id="CR"),
        pytest.param(PLAIN.replace("    ", "\t"), id="tabs"),
        pytest.param(PLAIN.replace("\n", "\f\n"), id="form feeds"),
        pytest.param(f"{PLAIN}\x1a", id="control-Z"),
        pytest.param(PLAIN.rstrip(), id="no last line end"),
        pytest.param(PLAIN.replace("note", "😀").replace('"text"', '"😀"'), id="emoji"),
        pytest.param(PLAIN.replace("note", "\u2028\x85 }").replace('"text"', '"\u2028"'), id="Unicode line ends"),
        pytest.param(PLAIN.replace("note", "\ufffd").replace('"text"', '"\ufffd"'), id="undecodable bytes"),
        pytest.param(PLAIN.replace("note", "\ud83d").replace('"text"', '"\ud83d"'), id="half a surrogate pair"),
        pytest.param(PLAIN.replace("note", "it's \"").replace('"text"', '"/* //"'), id="quotes and comments"),
    ],
)
def test_same_declarations_and_metrics(text):
    assert places(text) == [("Text", 1, 1, 10), ("first", 3, 3, 7), ("second", 9, 9, 9)]
    assert metrics_by_symbol(text) == metrics_by_symbol(PLAIN)


@pytest.mark.parametrize("name", ["plain", "größe", "变量", "𝒳y"])  # noqa: RUF001
@pytest.mark.parametrize("before", ["", "\t\f", "/* 😀 */ ", 'String s = "😀é"; ', "/* a\n😀 */"])
def test_columns_count_characters(before, name):
    text = f"class C {{\n{before}void {name}() {{ }}\n}}"
    (entry,) = analyse(parse_java(text), None)["method"].entries
    assert entry.name == name
    assert text.split("\n")[entry.line - 1][entry.column : entry.end_column] == name


def escaped(text):
    return "".join(f"\\u{ord(character):04x}" for character in text)


@pytest.mark.parametrize(
    ("plain", "written"),
    [
        ("first", f"f{escaped('i')}rst"),
        ("if", escaped("if")),
        ("a > 0", f"a {escaped('>')} 0"),
        ("return a;", f"return a{escaped(';')}"),
        ('"text"', escaped('"') + "text" + escaped('"')),
        ('"text"', '"' + escaped("\\") + '"}"'),
        ('"text"', '"' + escaped("\\\\") + '"'),
        ('"text"', '"\\' + escaped('"') + '"'),
        ('"text"', '"te\0xt"'),
        ("/* note */", f"/{escaped('*')} no\0te *{escaped('/')}"),
        ("return a;", "// note" + escaped("\n") + "return a;"),
    ],
)
def test_escapes_and_nul_change_nothing(plain, written):
    text = PLAIN.replace(plain, written)
    assert places(text) == places(PLAIN)
    assert metrics_by_symbol(text, without=["syntax_nodes"]) == metrics_by_symbol(PLAIN, without=["syntax_nodes"])


@pytest.mark.parametrize("type_", ["int[] @A ...", "int[] @A @b.B(1)...", "int @A [] @A ..."])
def test_annotated_variable_arguments(type_):
    assert "C.f(int[][])" in metrics_by_symbol(f"class C {{ void f({type_} rows) {{ }} }}")


def test_half_typed_code_is_not_blamed_on_an_undecodable_literal():
    file = parse_java('class C { String s = "\ufffd"; // \ufffd\n void f() { g("open); } }')
    assert file.problem
    assert not file.is_misdecoded
