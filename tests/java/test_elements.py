"""Types that code leaves unwritten are followed as far as its own file tells."""

import pytest

from smellwise.java.reader import parse_java
from smellwise.metrics.envy import find_envy

USE = "use(x.getA(), x.getB(), x.getC())"


def envied_type(code, header=""):
    file = parse_java(
        f"""import java.util.*;
        class Shop<E> {{
            List<Order> orders;
            Optional<Order> latest() {{ return null; }}
            {header} void f(Order[] array, Map<Key, List<Order>> groups, Set<? extends Order> some, List<E> all) {{
                {code};
            }}
        }}"""
    )
    envy = find_envy(file.classes[0].methods[1])
    return envy and envy.object.type


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"for (var x : orders) {USE}", "Order"),
        (f"for (var x : array) {USE}", "Order"),
        (f"for (var x : some) {USE}", "Order"),
        (f"for (var x : groups.keySet()) {USE}", "Key"),
        (f"for (var entry : groups.entrySet()) for (var x : entry.getValue()) {USE}", "Order"),
        (f"var x = this.orders.get(0); {USE}", "Order"),
        (f"var x = array[0]; {USE}", "Order"),
        (f"var x = latest().orElseThrow(); {USE}", "Order"),
        (f"var made = new ArrayList<Line>(); made.forEach(x -> {USE})", "Line"),
        (f"orders.stream().filter(o -> true).sorted().map((var x) -> {USE})", "Order"),
        (f"groups.forEach((key, group) -> group.forEach(x -> {USE}))", "Order"),
        (f"groups.forEach((x, group) -> {USE})", "Key"),
        (f"orders.sort((x, y) -> {USE})", "Order"),
        (f"latest().ifPresent(x -> {USE})", "Order"),
        (f"orders.stream().map(o -> o.line).forEach(x -> {USE})", None),
        (f"orders.listen(x -> {USE})", None),
        (f"List<Date> dates = null; dates.forEach(x -> {USE})", None),
        (f"List<? super Order> wide = null; for (var x : wide) {USE}", None),
        (f"for (var x : all) {USE}", None),
    ],
)
def test_the_envied_type(code, expected):
    assert envied_type(code) == expected


def test_a_type_parameter_is_no_target():
    code = f"Item x = find(); {USE}"
    assert envied_type(code) == "Item"
    assert envied_type(code, header="<Item extends Line>") is None
