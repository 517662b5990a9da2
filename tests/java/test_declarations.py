from pathlib import Path

import pytest

from metrics.measuring import measured, metrics_by_symbol
from smellwise.detection.analysis import analyse
from smellwise.java.reader import parse_java

FIXTURES = Path(__file__).parent / "fixtures"
DECLARATIONS = (FIXTURES / "Declarations.java").read_text()


def test_every_kind_of_class_is_found_in_source_order():
    file = parse_java(DECLARATIONS)
    assert file.package == "shop.orders"
    assert [(each.kind, each.symbol.removeprefix("shop.orders."), each.start_line) for each in file.classes] == [
        ("class", "Outer", 3),
        ("anonymous", "Outer.Runnable$1", 4),
        ("class", "Outer.host().Local", 19),
        ("anonymous", "Outer.host().Task$1", 22),
        ("anonymous", "Outer.host().Task$2", 25),
        ("class", "Outer.Nested", 30),
        ("interface", "Outer.Nested.Port", 31),
        ("enum", "Outer.Level", 36),
        ("anonymous", "Outer.Level.HIGH$1", 38),
        ("record", "Outer.Span", 45),
        ("annotation", "Outer.Marker", 49),
        ("class", "Second", 52),
    ]


def test_methods_and_constructors_are_found_and_lambdas_are_not_declarations():
    assert [each.symbol for kind, each, _ in measured(DECLARATIONS) if kind == "method"] == [
        f"shop.orders.Outer.{name}"
        for name in (
            "Outer()",
            "Outer(U)",
            "add(int)",
            "add(int[])",
            "add(Map,String[])",
            "host()",
            "Runnable$1.run()",
            "host().Local.work()",
            "host().Task$1.first()",
            "host().Task$2.second()",
            "Nested.Port.open()",
            "Level.weight()",
            "Level.HIGH$1.weight()",
            "Span.width()",
        )
    ]


@pytest.mark.parametrize(
    "text",
    [
        "class C { void f(java.util.Date a) { } void f(java.sql.Date a) { } }",
        "class C { <T extends A> void f(T a) { } <T extends B> void f(T a) { } }",
        "record R(int a) { R { } R() { this(1); } }",
        "class C { void f() { { class L { } } { class L { } } } }",
    ],
)
def test_namesakes_get_different_symbols(text):
    symbols = [declaration.symbol for _, declaration, _ in measured(text)]
    assert len(set(symbols)) == len(symbols) >= 3


def test_a_compact_source_file_is_a_class():
    metrics = metrics_by_symbol((FIXTURES / "Compact.java").read_text())
    assert list(metrics) == ["<file>", "<file>.Point", "<file>.main()"]
    assert (metrics["<file>"]["noa"], metrics["<file>"]["nom"]) == (1, 1)
    assert (metrics["<file>.main()"]["own_data"], metrics["<file>.main()"]["jdk_calls"]) == (1, 2)


@pytest.mark.parametrize("text", ["", "\n", "// nothing", "@Deprecated package shop;", "module shop { exports shop; }"])
def test_a_file_may_declare_nothing(text):
    assert measured(text) == []


def test_a_digest_follows_the_code_but_not_its_name_layout_or_comments():
    def digest(method):
        return analyse(parse_java(f"class C {{ {method} }}"), None)["method"].entries[0].digest

    original = digest("int f(int a) { return a + 1; }")
    assert digest("int renamed(int a)\r\n{\n\treturn a+1; // one more\n}") == original
    assert digest("int f(int a) { return a + 2; }") != original


def test_code_outside_methods_is_named_after_its_field_or_block():
    text = """enum E {
        A(() -> new Task() { }), B(x -> 1, y -> 2);
        static { new Task() { }; }
        Task first = () -> { }, second = null;
        { } { }
    }"""
    assert [(each.symbol, text[each.name_start : each.name_end]) for _, each, _ in measured(text)] == [
        ("E", "E"),
        ("E.Task$2", "Task"),
        ("E.Task$1", "Task"),
        ("E.A.<lambda>()", "->"),
        ("E.B.<lambda>()", "->"),
        ("E.B.<lambda>(#2)", "->"),
        ("E.<static>()", "static"),
        ("E.first.<lambda>()", "first"),
        ("E.<init>()", "{"),
        ("E.<init>(#2)", "{"),
    ]
