"""Long and deep code is measured in full, far beyond Python's recursion limit."""

import pytest

from metrics.measuring import metrics_by_symbol
from smellwise.java.reader import parse_java

BODIES = {
    "concatenation": ("String text = " + " + ".join(['"a"'] * 10_000) + ";", {"strings": 10_000, "statements": 1}),
    "conjunction": ("return " + " && ".join(["a > 0"] * 5000) + ";", {"cyclomatic": 5000, "cognitive": 1}),
    "else-ifs": (
        " else ".join(f"if (a == {i}) a++;\n" for i in range(3000)),
        {"cyclomatic": 3001, "cognitive": 3000, "nesting": 1, "statements": 6000},
    ),
    "call chain": ("order" + ".add(1)" * 5000 + ";", {"calls": 5000, "longest_chain": 5000, "atfd": 0}),
    "getter chain": ("order" + ".getNext()" * 5000 + ";", {"calls": 5000, "longest_chain": 5000}),
    "nested ifs": ("if (a > 0) {" * 2000 + "}" * 2000, {"nesting": 2000, "cognitive": 2000 * 2001 // 2}),
    "nested arguments": ("f(" * 3000 + ")" * 3000 + ";", {"calls": 3000, "longest_chain": 1}),
    "nested casts": ("((Order) " * 2000 + "order" + ".getNext())" * 2000 + ".ship();", {"calls": 2001}),
    "parentheses": ("a = " + "(" * 3000 + "a" + ")" * 3000 + ";", {"assignments": 1}),
    "lambdas": ("return " + "x -> " * 2000 + "0;", {"lambdas": 2000}),
    "cases": ("switch (a) {" + "".join(f"case {i}: break;" for i in range(5000)) + "}", {"cases": 5000}),
}


@pytest.mark.parametrize("shape", BODIES)
def test_a_huge_method(shape):
    body, expected = BODIES[shape]
    metrics = metrics_by_symbol(f"class C {{ Object m(Order order, int a) {{ {body} }} }}")["C.m(Order,int)"]
    assert {name: metrics[name] for name in expected} == expected


def test_five_thousand_methods():
    methods = "".join(f"void step{i}() {{ {'odd' if i % 2 else 'even'}++; }}\n" for i in range(5000))
    metrics = metrics_by_symbol(f"class C {{ int even, odd;\n{methods}}}")
    assert len(metrics) == 5001
    assert [metrics["C"][name] for name in ("nom", "wmc", "statements", "lines")] == [5000, 5000, 5000, 5002]
    assert (metrics["C"]["tcc"], metrics["C"]["lcom"]) == pytest.approx((2499 / 4999, 2500 / 4999))


def test_classes_nested_without_end_are_a_problem():
    file = parse_java("".join(f"class C{i} {{" for i in range(2000)) + "}" * 2000)
    assert "nested" in file.problem
    assert file.classes == []


def test_the_next_file_is_read_after_the_deadline(monkeypatch):
    monkeypatch.setattr("smellwise.java.syntax.PARSE_DEADLINE_SECONDS", -1)
    assert "parsing took" in parse_java(f"class C {{ {'int a; ' * 40_000} }}").problem
    assert "D.f()" in metrics_by_symbol("class D { void f() { } }")
