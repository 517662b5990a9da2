"""Reading `@SuppressWarnings`, and writing it."""

import pytest

from smellwise.detection.smells import GOD_CLASS, LONG_METHOD
from smellwise.detection.suppression import suppress
from smellwise.java.reader import parse_java
from smellwise.metrics.table import declarations_of

LONG = '"smellwise:long-method"'


def named_f(text):
    file = parse_java(text)
    assert file.problem is None
    return next(each for each in declarations_of(file, "method") if each.name in ("f", "<static>")), file.source


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ('@SuppressWarnings({"a", "b" + ("c" + "d")}) void f() {}', {"a", "bcd"}),
        ('@java.lang.SuppressWarnings(value = P + "b") void f() {} static final String P = Q, Q = "a";', {"ab"}),
        ('@SuppressWarnings(K.P) void f() {} final String P = "a"; interface K { String P = "b"; }', {"b"}),
        ('@SuppressWarnings(P) void f() {} final String P = "a"; interface K { String P = "b"; }', {"a"}),
        ('@SuppressWarnings({"a" + Elsewhere.P, "b"}) void f() {} static final String P = "c";', {"b"}),
        ("@SuppressWarnings(P) void f() {} static final String P = P + P;", set()),
        ('public <T> @ SuppressWarnings("a") int f() {}', {"a"}),
        ('@SuppressWarnings("a") class B { @SuppressWarnings("b") Runnable f = () -> {}; }', {"a", "b"}),
        ('void g() { @SuppressWarnings("a") Object o = new Object() { void f() {} }; }', {"a"}),
        ('enum E { @SuppressWarnings("a") ONE { void f() {} } }', {"a"}),
        ('void f(@SuppressWarnings("a") int p) { @SuppressWarnings("b") int local; }', set()),
        ('@SuppressWarnings("a") int g; @NoSuppressWarnings("b") void f() {}', set()),
        ('@Doc("@SuppressWarnings(all)") void f() {}', set()),
    ],
)
def test_the_names_in_force(members, expected):
    assert named_f(f"class A {{ {members} }}")[0].suppressed == expected


def suppressed(text, smell, declaration, source):
    lines = text.split("\n")
    for insertion in reversed(suppress(smell, declaration, source)):
        line, column = insertion.start
        lines[line - 1] = lines[line - 1][:column] + insertion.message + lines[line - 1][column:]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\t@Override\n\tvoid f() {}", f"\t@SuppressWarnings({LONG})\n\t@Override\n\tvoid f() {{}}"),
        ("int x; void f() {}", f"int x; @SuppressWarnings({LONG}) void f() {{}}"),
        ('@SuppressWarnings("a") void f() {}', f'@SuppressWarnings({{"a", {LONG}}}) void f() {{}}'),
        ('@SuppressWarnings(("a")) void f() {}', f'@SuppressWarnings({{("a"), {LONG}}}) void f() {{}}'),
        ('@ SuppressWarnings("a") void f() {}', f'@ SuppressWarnings({{"a", {LONG}}}) void f() {{}}'),
        ('<T> @SuppressWarnings("a") int f() {}', f'<T> @SuppressWarnings({{"a", {LONG}}}) int f() {{}}'),
        ('@SuppressWarnings(value = {"a",}) void f() {}', f'@SuppressWarnings(value = {{"a", {LONG},}}) void f() {{}}'),
        ("@SuppressWarnings({}) void f() {}", f"@SuppressWarnings({{{LONG}}}) void f() {{}}"),
        ('@SuppressWarnings({"a" // )\n}) void f() {}', f'@SuppressWarnings({{"a", {LONG} // )\n}}) void f() {{}}'),
        ("Task f = of(() -> {});", f"@SuppressWarnings({LONG})\nTask f = of(() -> {{}});"),
        ("enum E { f(() -> {}) }", f"enum E {{ @SuppressWarnings({LONG}) f(() -> {{}}) }}"),
    ],
)
def test_suppressing_adds_or_extends_the_annotation_once(before, after):
    text, expected = f"class A {{\n{before}\n}}", f"class A {{\n{after}\n}}"
    assert suppressed(text, LONG_METHOD, *named_f(text)) == expected
    assert suppress(LONG_METHOD, *named_f(expected)) == []


def test_an_anonymous_class_is_suppressed_at_its_variable():
    text = "class A { void g() { Task t = new Task() { }; } }"
    file = parse_java(text)
    assert '@SuppressWarnings("smellwise:god-class") Task t' in suppressed(
        text, GOD_CLASS, file.classes[1], file.source
    )


def test_an_initialiser_block_can_carry_no_annotation():
    assert suppress(LONG_METHOD, *named_f("class A { static { } }")) == []
