import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import REPOSITORY, write
from smellwise.java.headers import Headers
from smellwise.java.reader import parse_java
from smellwise.workspace import types as types_module
from smellwise.workspace.projects import Projects
from smellwise.workspace.types import Types

USER = "app/src/main/java/web/Shop.java"
ORDER = "package model;\npublic class Order { public static class Line {} interface Visitor {} }"


@pytest.fixture
def files(tmp_path):
    (tmp_path / ".git").mkdir()
    return lambda texts: [write(tmp_path / path, text) for path, text in texts.items()]


@pytest.fixture
def target(tmp_path):
    """What a name means in the last method of a file that need not be saved."""
    types = Types(Projects())

    def of(name, text, path=USER):
        file = parse_java(text)
        last = max((method for class_ in file.classes for method in class_.methods), key=lambda method: method.start)
        types.refresh(Projects())
        return types.target(Headers.of(file).mention(name, last.symbol), tmp_path / path)

    return of


def shop(imports="", header="", members="void m() {}"):
    return f"package web; {imports} class Shop{header} {{ {members} }}"


@pytest.mark.parametrize(
    "path",
    ["app/src/main/java/model/Order.java", "core/src/main/java/model/Order.java", "flat/Order.java", "Order.java"],
)
@pytest.mark.parametrize(
    ("name", "imports", "qualified"),
    [
        ("Order", "import model.Order;", "model.Order"),
        ("Order", "import model . /* all */ *; import other.*;", "model.Order"),
        ("model.Order", "", "model.Order"),
        ("Order.Line", "import model.Order;", "model.Order.Line"),
        ("Line", "import model.Order.Line;", "model.Order.Line"),
        ("Line", "import static model.Order.*;", "model.Order.Line"),
    ],
)
def test_a_type_is_found_wherever_its_file_lies(files, target, path, name, imports, qualified):
    (written,) = files({path: ORDER})
    found = target(name, shop(imports))
    assert (found.qualified, found.path, found.takes_methods) == (qualified, written, True)


@pytest.mark.parametrize(
    "text",
    [
        shop("import org.springframework.Order; import model.*;"),
        shop(),
        shop("import model.Order;", header="<Order extends Comparable<Order>>"),
        shop("import model.Order;", members="public <K, Order> void m() {}"),
        shop("// import model.Order;\n"),
    ],
)
def test_a_namesake_is_not_taken_for_a_library_type_or_a_type_variable(files, target, text):
    files({"app/src/main/java/model/Order.java": ORDER})
    assert target("Order", text) is None


def test_the_file_and_its_package_come_before_wildcards(files, target):
    files(
        {"app/src/main/java/model/Order.java": ORDER, "app/src/main/java/web/Order.java": "package web; enum Order {}"}
    )
    assert target("Order", shop("import model.*;")).qualified == "web.Order"
    assert (
        target("Order", shop("import model.Order;", members="void m() {} class Order {}")).qualified == "web.Shop.Order"
    )


def test_inherited_and_secondary_types_are_found(files, target):
    files(
        {
            "core/model/Order.java": ORDER,
            "core/model/Rush.java": "package model; public class Rush<T extends Rush<T>> extends @A(1) Order {}",
            "app/src/main/java/web/Cart.java": 'package web; class Cart { A s = "class Ghost {"; } record Item() {}',
        }
    )
    assert target("Line", shop("import model.Rush;", " extends Rush<Shop>")).qualified == "model.Order.Line"
    assert target("Item", shop()).kind == "record"
    assert target("Ghost", shop()) is None


@pytest.mark.parametrize(
    ("modifiers", "meant"), [("private static", "web.Line"), ("static", "web.Line"), ("protected", "model.Order.Line")]
)
def test_a_nested_type_is_inherited_only_if_it_can_be_seen(files, tmp_path, modifiers, meant):
    order = f"package model; public class Order {{ {modifiers} class Line {{}} }}"
    files({"Order.java": order, "Line.java": "package web; class Line {}"})
    mention = Headers(shop("import model.Order;", " extends Order")).mention("Line", "web.Shop")
    assert Types(Projects()).find(mention, tmp_path / USER).qualified == meant


def test_types_that_extend_each_other_end_the_search(files, target):
    files({"A.java": "package web; class A extends B {}", "B.java": "package web; class B extends A.C {}"})
    assert target("Line", shop(header=" extends A")) is None


def test_the_nearest_module_wins(files, target):
    _, near = files({"a/core/src/model/Order.java": ORDER, "b/core/src/model/Order.java": ORDER})
    assert target("Order", shop("import model.Order;"), "b/app/src/web/Shop.java").path == near


def test_packages_find_each_other_outside_any_project(tmp_path, target):
    write(tmp_path / "model/Order.java", ORDER)
    assert target("Order", shop("import model.Order;"), "web/Shop.java").qualified == "model.Order"


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        ({"src/model/Order.java": f"// Generated by a tool. Do not edit.\n{ORDER}"}, "Order"),
        ({"src/generated/model/Order.java": ORDER}, "Order"),
        ({"vendor/model/Order.java": ORDER, "smellwise.toml": 'exclude = ["vendor"]'}, "Order"),
        ({"src/model/Order.java": ORDER}, "Order.Visitor"),
        ({"src/model/Order.java": "package model; public @interface Order {}"}, "Order"),
    ],
)
def test_some_types_take_no_methods(files, target, texts, name):
    files(texts)
    assert not target(name, shop("import model.Order;")).takes_methods


def test_build_output_is_not_the_projects_own(files, target):
    files({"core/target/sources/model/Order.java": ORDER})
    assert target("Order", shop("import model.Order;")) is None


@pytest.mark.parametrize("path", ["app/src/main/java/model/Order.java", "new/module/Order.java"])
def test_files_come_change_and_go(files, target, path):
    text = shop("import model.Order;")
    assert target("Order", text) is None
    (written,) = files({path: "package model; class Order {}"})
    assert target("Order", text).kind == "class"
    files({path: "package model; enum  Order {}"})
    assert target("Order", text).kind == "enum"
    written.unlink()
    assert target("Order", text) is None


def test_only_the_named_file_is_read_and_only_once(files, target, monkeypatch):
    order, _ = files({"core/Order.java": ORDER, "core/Other.java": "package model; class Other {}"})
    os.utime(order, (0, 0))
    read, read_java = [], types_module.read_java
    monkeypatch.setattr(types_module, "read_java", lambda path, most: read.append(path) or read_java(path, most))
    for _ in range(2):
        assert target("Order", shop("import model.Order;"))
    assert read == [str(order)]


def test_unsaved_text_stands_in_for_the_file(files, tmp_path):
    (order,) = files({"core/Order.java": ORDER})
    types, mention = Types(Projects()), Headers(shop("import model.Order;")).mention("Order", "web.Shop")
    edited = types.edited({order: "package model; class Order { void added() {} }"})
    assert "added" in edited.find(mention, tmp_path / USER).file.text
    assert types.find(mention, tmp_path / USER).file.text == ORDER


@pytest.mark.parametrize("path", sorted(REPOSITORY.glob("tests/java/samples/j*.java")), ids=lambda path: path.stem)
def test_the_quick_look_agrees_with_the_parser(path):
    text = path.read_text(encoding="utf-8")
    headers = Headers(text)
    for class_ in parse_java(text).classes:
        if not set("($<") & set(class_.symbol):
            header = headers.get(class_.symbol)
            assert header.kind == class_.kind
            assert list(header.supertypes) == [*filter(None, [class_.superclass]), *class_.interfaces]


@given(st.lists(st.sampled_from(["class A", "enum B", "import", "package", "extends", "A", "/*", *'{}<>(),;."@'])))
def test_a_name_in_any_text_is_the_files_own_only_if_declared(words):
    mention = Headers(" ".join(words)).mention("B", "A")
    assert not mention.kind or "enum B" in words
