import pytest

from helpers import bean, class_of, long_method
from smellwise.detection.analysis import analyse
from smellwise.detection.generated import has_generator_header
from smellwise.detection.smells import DATA_CLASS, FEATURE_ENVY, GOD_CLASS, LONG_METHOD
from smellwise.java.reader import parse_java

READS = "o.getA() + o.getB() + o.getC()"
BEHAVIOUR = "int getX() { return x; } void pay() { x--; } void earn() { x++; } void close() { y = x = 0; }"


def first(text, smell):
    rows = analyse(parse_java(text), None)[smell.kind]
    return rows.entries[0], rows.idiom_at(smell, 0).upper().replace("-", "_") or "NONE"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (bean("Customer"), "NONE"),
        ("record Point(int x, int y) {}", "DATA_BY_DESIGN"),
        ("enum Colour { RED; int r, g; }", "DATA_BY_DESIGN"),
        ("@interface Marker { int a(); }", "DATA_BY_DESIGN"),
        (bean("Refused extends RuntimeException"), "EXCEPTION"),
        ("class Keys { public static final int A = 1, B = 2; }", "CONSTANTS"),
        ("class Mode { static final Mode A = null, B = null; int x, y; }", "CONSTANTS"),
        (bean("CustomerBuilder"), "BUILDER"),
        (bean("Customer", header="@Entity "), "FRAMEWORK"),
        (bean("Customer", header="@XmlRootElement "), "FRAMEWORK"),
        (bean("Customer", header='@ConfigurationProperties("a") '), "FRAMEWORK"),
        (bean("Customer", header="@DatabaseTable "), "FRAMEWORK"),
        (bean("Customer").replace("private", '@JsonProperty("a") private', 1), "FRAMEWORK"),
        ("abstract class Shape { int x, y; abstract void draw(); }", "BASE_CLASS"),
        (class_of("int x, y;", long_method("work", 30)), "HAS_LOGIC"),
        (f"class Account {{ private int x, y; {BEHAVIOUR} }}", "GUARDS_ITS_STATE"),
        (f"class Account {{ private int x, y; {BEHAVIOUR} void setX(int v) {{ x = v; }} }}", "NONE"),
        (f"class Account {{ public int x, y; {BEHAVIOUR} }}", "NONE"),
        (bean("CustomerDto"), "CARRIER"),
        ("import lombok.Data; @Data class Customer { int x, y; }", "CARRIER"),
        ("import lombok.Value; @Value class Customer { int x, y; }", "CARRIER"),
    ],
    ids=lambda value: value[:30],
)
def test_data_class(text, expected):
    assert first(text, DATA_CLASS)[1] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (class_of(*(long_method(f"f{i}") for i in range(4))), "NONE"),
        (class_of(*("static" + long_method(f"f{i}") for i in range(4))), "UTILITY"),
        (class_of(long_method("f")), "SMALL_CLASS"),
        (bean("Order", 40), "ONLY_DATA"),
    ],
    ids=lambda value: value[:10],
)
def test_god_class(text, expected):
    assert first(text, GOD_CLASS)[1] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"class A {{ int f(Order o) {{ return {READS}; }} }}", "NONE"),
        (f"class A {{ Order o; int f() {{ return {READS}; }} }}", "NONE"),
        (f"package com.a.b; import com.a.c.Order; class A {{ int f(Order o) {{ return {READS}; }} }}", "NONE"),
        (f"package com.a.b; import com.z.Order; class A {{ int f(Order o) {{ return {READS}; }} }}", "LIBRARY_TYPE"),
        (f"class A {{ @Inject Order o; int f() {{ return {READS}; }} }}", "COLLABORATOR"),
        (f"@Service class A {{ final Order o; int f() {{ return {READS}; }} }}", "COLLABORATOR"),
        (f"class A {{ A(Order o) {{ use({READS}); }} }}", "READS_ARGUMENT"),
        (f"class A {{ int compareTo(Order o) {{ return {READS}; }} }}", "READS_ARGUMENT"),
        (f"class A {{ @Bean Pool pool(Order o) {{ return make({READS}); }} }}", "BEAN_METHOD"),
        ("class A { Row f(Order o) { return new Row(o.getA(), o.getB(), o.getC()); } }", "MAPPER"),
        (f"class OrderMapper {{ int f(Order o) {{ return {READS}; }} }}", "MAPPER"),
        ("class A { void f(Order o) { o.setA(1); o.setB(2); o.setC(3); } }", "SETS_IT_UP"),
        (f"class A {{ void f(ClickEvent o) {{ use({READS}); }} }}", "CALLBACK"),
        (f"class A {{ int f(Client o) {{ return {READS}; }} }}", "NONE"),
    ],
)
def test_feature_envy(text, expected):
    entry, exemption = first(text, FEATURE_ENVY)
    assert entry.envy
    assert exemption == expected


@pytest.mark.parametrize(
    "method",
    [
        "int f(java.time.LocalDate d) { return d.getYear() + d.getMonthValue() + d.getDayOfMonth(); }",
        "Order f(Maker m) { return m.a(1).b(2).c(3).build(); }",
        "long f(Orders all) { return all.stream().distinct().sorted().count(); }",
        "boolean equals(A o) { return x == o.x && y == o.y && z == o.z; }",
        f"int f(Order o) {{ return {READS} + x + y + z; }}",
    ],
)
def test_no_evidence_of_envy(method):
    assert first(f"class A {{ int x, y, z; {method} }}", FEATURE_ENVY)[0].envy is None


@pytest.mark.parametrize(
    ("value", "smell", "hidden"),
    [
        ('"smellwise"', LONG_METHOD, True),
        ('"all"', GOD_CLASS, True),
        ('{"unchecked", "smellwise:long-method"}', LONG_METHOD, True),
        ('value = "smellwise:long-method"', FEATURE_ENVY, False),
        ('"PMD.GodClass"', GOD_CLASS, True),
        ('"PMD.GodClass"', DATA_CLASS, False),
        ('"PMD.DataClass"', DATA_CLASS, True),
        ('"unchecked"', LONG_METHOD, False),
    ],
)
def test_suppression(value, smell, hidden):
    text = f"@SuppressWarnings({value}) class A {{ void f() {{}} }}"
    rules = analyse(parse_java(text), None)[smell.kind].rules_at(smell, 0)
    assert ("suppressed" in [rule.name for rule in rules]) == hidden


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("// Generated by the protocol buffer compiler.  DO NOT EDIT!", True),
        ("/** Autogenerated by Thrift Compiler */", True),
        ("// This file was generated by the JavaTM Architecture for XML Binding", True),
        ("// Generated from Java.g4 by ANTLR 4.7", True),
        ("/** Holds the reports that are\n * generated by the nightly job. */", False),
        ("/** Checks a generated password. */", False),
        ("package a;\n/** This report is generated on demand. */", False),
        ("package a;\n/** Generated by the scheduler each night. */", False),
        ("package a;\n/** This class is generated by jOOQ. */", True),
    ],
)
def test_generator_headers(head, expected):
    assert has_generator_header(f"{head}\npublic class A {{}}") == expected


def test_fetching_the_envied_object_is_no_piece_of_its_data():
    entry, _ = first(f"class A {{ int f(Cart c) {{ Order o = c.getOrder(); return {READS}; }} }}", FEATURE_ENVY)
    assert entry.envy == ("o", "Order", 3, 0)
