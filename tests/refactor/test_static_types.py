import pytest

from helpers import write
from smellwise.refactor.extract.statements import flow_of
from smellwise.refactor.members import Members, class_around
from smellwise.refactor.static_types import StaticTypes
from smellwise.workspace.projects import Projects
from smellwise.workspace.types import Types

STORE = """package data;
import java.io.*;
public class Store extends Base {
    public Store() throws Full {}
    public Reader in;
    public Store self() { return this; }
    public void close() {}
    public <Store> Store any() { return null; }
    public static class Full extends IOException {}
}
class Base { public void close() throws Exception {} public void save(int n) throws Store.Full {} }
"""
USER = """package app;
import data.Store;
class User { Store field; void own() throws InterruptedException {}
void m(Store s, Library l) { var v = s.self(); %s; } }
"""


@pytest.fixture
def last_expression(tmp_path):
    def of(code):
        write(tmp_path / "data/Store.java", STORE)
        types = Types(Projects())
        file = types.file(write(tmp_path / "app/User.java", USER % code))
        method = file.tree.root.children[-1]["body"].children[-1]
        static_types = StaticTypes(Members(types), class_around(method, file), flow_of(method).resolved)
        return static_types, method["body"].children[-1].children[0]

    return of


@pytest.mark.parametrize(
    ("code", "name"),
    [("v.self()", "Store"), ("this.field.self()", "Store"), ("s.any()", None), ("l.self()", None), ("s.close()", None)],
)
def test_types_follow_declarations(last_expression, code, name):
    static_types, node = last_expression(code)
    assert getattr(static_types.of(node), "name", None) == name


@pytest.mark.parametrize(
    ("code", "thrown"),
    [
        ("s.close()", []),
        ("field.self().save(1)", ["data.Store.Full"]),
        ("new Store()", ["data.Store.Full"]),
        ("own()", ["java.lang.InterruptedException"]),
        ("s.in.read()", ["java.io.IOException"]),
    ],
)
def test_what_a_call_throws(last_expression, code, thrown):
    static_types, node = last_expression(code)
    assert [[each.qualified for each in clause] for clause in static_types.thrown_by(node)] == [thrown]


def test_a_librarys_call_may_throw_anything(last_expression):
    static_types, node = last_expression("l.run()")
    assert static_types.thrown_by(node) is None
