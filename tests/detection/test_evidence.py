import pytest

from helpers import write

PRICING = """double amountFor(Rental each) {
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


@pytest.mark.parametrize(
    ("smell", "members"),
    [
        ("feature-envy", "double area(Rect r) { return (r.right - r.left) * (r.bottom - r.top); }"),
        ("feature-envy", "Money total(Item i) { return i.getPrice().multiply(i.getCount()).subtract(i.getOff()); }"),
        ("feature-envy", "static int sum(Line line) { return line.price() * line.count() - line.off(); }"),
        ("feature-envy", PRICING),
        ("data-class", "public int x;\npublic int y;\npublic String label;"),
        ("long-method", "void print() {\n" + "step();\n" * 45 + "}"),
    ],
    ids=lambda value: value[:20],
)
def test_a_textbook_case_is_reported(project, findings, smell, members):
    assert [found for found, _ in findings(write("A.java", f"class A {{\n{members}\n}}"))] == [smell]
