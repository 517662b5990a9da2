"""Each name that a rule lists, and code that only comes close to an idiom."""

import pytest

from helpers import bean
from smellwise.detection.analysis import analyse
from smellwise.detection.rules import data_class, feature_envy
from smellwise.detection.rules.rule import Effect
from smellwise.detection.smells import DATA_CLASS, FEATURE_ENVY, GOD_CLASS, LONG_METHOD
from smellwise.java.reader import parse_java

READS = "o.getA() + o.getB() + o.getC()"
BEHAVIOUR = "int getX() { return x; } void pay() { x--; } void earn() { x++; } void close() { y = x = 0; }"
CUSTOMER = bean("Customer")


def rows_of(text, smell):
    return analyse(parse_java(text), None)[smell.kind]


def hiding(text, smell):
    """The rules that hide the first declaration."""
    rules = rows_of(text, smell).rules_at(smell, 0)
    return {rule.name for rule in rules if rule.effect not in (Effect.WARN, Effect.REPORT)}


@pytest.mark.parametrize(
    ("rule", "names", "template"),
    [
        ("framework", data_class.FRAMEWORK_ANNOTATIONS, "@NAME " + CUSTOMER),
        ("framework", data_class.FRAMEWORK_PREFIXES, CUSTOMER.replace("private", "@NAMEField private", 1)),
        ("framework", data_class.FRAMEWORK_SUPERTYPES, bean("Customer implements NAME")),
        ("framework", ["Value"], CUSTOMER.replace("private", '@NAME("a") private', 1)),
        ("carrier", data_class.CARRIER_ANNOTATIONS, "@NAME " + CUSTOMER),
        ("carrier", data_class.CARRIER_ENDINGS, bean("CustomerNAME")),
        ("carrier", data_class.CARRIER_PACKAGES, "package shop.NAME.billing; " + CUSTOMER),
        ("data-by-design", ["enum", "interface", "@interface"], "NAME Kind {}"),
        ("constants", ["Mode"], "class Mode { static final NAME A = null, B = null; int x, y; }"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_each_name_for_data_class(rule, names, template):
    assert rule not in hiding(CUSTOMER, DATA_CLASS)
    assert [name for name in names if rule not in hiding(template.replace("NAME", name), DATA_CLASS)] == []


@pytest.mark.parametrize(
    ("rule", "names", "template"),
    [
        ("reads-argument", feature_envy.COMPARISONS, "class A { int NAME(Order o) BODY }"),
        ("collaborator", feature_envy.INJECTIONS, "class A { @NAME Order o; int f() BODY }"),
        ("collaborator", feature_envy.INJECTIONS, "class A { int f() BODY Order o; @NAME void on() { o = p; } }"),
        ("collaborator", feature_envy.COMPONENTS, "@NAME class A { final Order o; int f() BODY }"),
        ("collaborator", feature_envy.COLLABORATOR_ENDINGS, "class A { int f(OrderNAME o) BODY }"),
        ("callback", feature_envy.HANDED_OVER_ENDINGS, "class A { int f(OrderNAME o) BODY }"),
        ("reads-a-carrier", feature_envy.MEANT_TO_BE_READ_ENDINGS, "class A { int f(OrderNAME o) BODY }"),
        ("own-layer", feature_envy.LAYER_ENDINGS, "class OrderNAMEImpl { void f(Order o) BODY }"),
        ("own-layer", feature_envy.COMPONENTS, "@NAME class A { void f(Order o) BODY }"),
        ("mapper", feature_envy.MAPPER_ENDINGS, "class OrderNAME { int f(Order o) BODY }"),
        ("mapper", ["toRow", "fromOrder", "asRow", "map", "convertAll", "copy", "populate", "of", "valueOf"],
         "class A { Row NAME(Order o) BODY }"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)  # fmt: skip
def test_each_name_for_feature_envy(rule, names, template):
    template = template.replace("BODY", f"{{ return {READS}; }}")
    assert rule not in hiding(template.replace("NAME", "Plain"), FEATURE_ENVY)
    assert [name for name in names if rule not in hiding(template.replace("NAME", name), FEATURE_ENVY)] == []


@pytest.mark.parametrize(
    ("smell", "text"),
    [
        (DATA_CLASS, CUSTOMER),
        (DATA_CLASS, bean("Customer implements java.io.Serializable, Comparable<Customer>")),
        (FEATURE_ENVY, f"class A {{ Order o; int f() {{ return {READS}; }} }}"),
        (FEATURE_ENVY, f"@Service class OrderController {{ int f(Order o) {{ return {READS}; }} }}"),
        (FEATURE_ENVY, f"class A {{ int f(Client o) {{ return {READS}; }} }}"),
        (FEATURE_ENVY, f"class A {{ String toLabel(Order o) {{ return {READS}; }} }}"),
        (FEATURE_ENVY, "class A { Order f() { Order o = new Order(); o.a = o.b = o.c = o.d = 0; return o; } }"),
        (FEATURE_ENVY, "class OrderDao { void f(Order o, Log log) { o.a = o.b + o.c; log.add(1); } }"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_no_idiom(smell, text):
    assert hiding(text, smell) == set()


@pytest.mark.parametrize(
    "members",
    [
        "void f(Order o, String[] a) { o.setA(a[0]); o.setB(a[1]); o.setC(o.getD()); }",
        "Hit f() { Hit h = new Hit(); h.a = h.b = h.c = h.d = 0; return h; } static class Hit { int a, b, c, d; }",
    ],
    ids=["setters", "its own result"],
)
def test_filling_an_object_in_is_spared(members):
    assert "sets-it-up" in hiding(f"class A {{ {members} }}", FEATURE_ENVY)


@pytest.mark.parametrize("members", ["public int x, y;", "private int x, y; void setX(int v) { x = v; }"])
def test_state_that_others_can_change_is_not_guarded(members):
    assert "guards-its-state" not in hiding(f"class Account {{ {members} {BEHAVIOUR} }}", DATA_CLASS)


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
    assert rows_of(f"class A {{ int x, y, z; {method} }}", FEATURE_ENVY).entries[0].envy is None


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
    assert ("suppressed" in hiding(text, smell)) == hidden


def test_fetching_the_envied_object_is_no_piece_of_its_data():
    text = f"class A {{ int f(Cart c) {{ Order o = c.getOrder(); return {READS}; }} }}"
    envied = rows_of(text, FEATURE_ENVY).entries[0].envy
    assert (envied.name, envied.type.name, len(envied.pieces), envied.own_data) == ("o", "Order", 3, 0)
