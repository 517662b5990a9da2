from helpers import bean, write
from smellwise.engine.checker import Checker, Options
from smellwise.engine.clients import Clients


def reader(package, imported, pieces):
    reads = " + ".join(f"card.getName{i}Id()" for i in range(pieces))
    return f"package {package}; import {imported}.Card; class Reader {{ String read(Card card) {{ return {reads}; }} }}"


def test_the_clients_of_a_class_are_those_that_use_its_data_and_not_a_namesakes(tmp_path):
    texts = {
        "a/Card": bean("Card", header="package a;"),
        "b/Card": bean("Card", header="package b;"),
        "few/Reader": reader("few", "a", 2),
        "many/Reader": reader("many", "a", 4),
        "one/Reader": reader("one", "a", 1),
        "other/Reader": reader("other", "b", 3),
    }
    paths = [write(tmp_path / f"src/{name}.java", text) for name, text in texts.items()]
    checker = Checker(Options(jobs=1), print)
    files = checker.collect(paths).checked
    card = checker.verdicts(next(file for file in files if file.path == paths[0]), "class", 0)[0]
    found = Clients(files, checker.types).of(card)
    assert [(client.path, client.name, len(client.pieces)) for client in found] == [
        (paths[3], "read", 4),
        (paths[2], "read", 2),
    ]
