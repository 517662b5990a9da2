"""Envy is reported only where the code could move, whichever files are checked."""

import pytest

from helpers import write

PRICING = """double amountFor(Item each) {
    double result = 0;
    switch (each.getMovie().getPriceCode()) {
        case 1:
            result += 2;
            if (each.getDaysRented() > 2) result += each.getDaysRented() * 1.5;
            break;
        case 2:
            result += each.getDaysRented() * 3;
            break;
    }
    return result;
}"""
READER = "int total(TYPE o) { return o.getPrice() * o.getCount() - o.getOff(); }"


@pytest.mark.parametrize(
    "method",
    [
        "double area(Item r) { return (r.right - r.left) * (r.bottom - r.top); }",
        "Money total(Item i) { return i.getPrice().multiply(i.getCount()).subtract(i.getOff()); }",
        "static int sum(Item line) { return line.price() * line.count() - line.off(); }",
        PRICING,
    ],
    ids=lambda value: value[:20],
)
def test_a_textbook_case_is_reported(project, findings, method):
    write("Item.java", "class Item {}")
    assert [smell for smell, _ in findings(write("A.java", f"class A {{\n{method}\n}}"))] == ["feature-envy"]


@pytest.mark.parametrize(
    ("imports", "type_", "is_reported"),
    [
        ("import model.Order;", "Order", True),
        ("import model.*;", "Order", True),
        ("import model.Order;", "Order.Line", True),
        ("import org.springframework.data.domain.Page;", "Page", False),
        ("import other.Order;", "Order", False),
        ("", "T", False),
    ],
)
def test_a_file_and_its_folder_agree_where_folders_do_not_mirror_packages(
    project, findings, imports, type_, is_reported
):
    write("lib/sources/Order.java", "package model; public class Order { public record Line(int a) {} }")
    file = write("app/Till.java", f"package web; {imports} class Till<T> {{ {READER.replace('TYPE', type_)} }}")
    write("pom.xml", "<project/>")
    assert (("feature-envy", "total") in findings(file)) == is_reported
    assert (("feature-envy", "total") in findings()) == is_reported


def test_a_cached_file_follows_a_change_in_its_target(project, findings):
    file = write("Till.java", f"class Till {{ {READER.replace('TYPE', 'Order')} }}")
    assert not findings(file)
    write("Order.java", "class Order {}")
    assert "(price, count, off)" in findings(file)["feature-envy", "total"]["message"]
