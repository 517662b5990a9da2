"""What answers teach, as a user of the commands sees it."""

import re

import pytest

from helpers import bean, class_of, long_method, place, write


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "code").mkdir()
    monkeypatch.chdir(tmp_path / "code")
    write("smellwise.toml", "")


def flat(name, statements, call="step"):
    return f"void {name}() {{\n" + "".join(f"  {call}({i});\n" for i in range(statements)) + "}\n"


def switch(name, cases):
    arms = "".join(f'case {i}:\n  text = "a{i}";\n  log(text, {i});\n  break;\n' for i in range(cases))
    return f"String {name}(int code) {{\nString text = null;\nswitch (code) {{\n{arms}}}\nreturn text;\n}}\n"


def names(found, smell="long-method"):
    return {name for each, name in found if each == smell}


def answer(cli, command, file, methods):
    result = cli(command, "--smell", "long-method", *(place(file, f" {name}(") for name in methods))
    assert result.exit_code == 0, result.output


@pytest.fixture
def line_at_25(cli):
    """The methods differ in their blank lines and wrapping, so that only statements explain the answers."""
    sizes = [8, 14, 20, 23, 25, 26, 28, 33, 40]
    methods = [flat(f"m{n}", n, call="\n  step\n" if n <= 25 else "step") for n in sizes]
    file = write("Taught.java", class_of(*methods, name="Taught"))
    answer(cli, "dismiss", file, [f"m{n}" for n in sizes if n <= 25])
    answer(cli, "accept", file, [f"m{n}" for n in sizes if n > 25])


def test_code_far_past_the_line_warns(line_at_25, findings):
    file = write("Work.java", class_of(*(flat(f"of{n}", n) for n in (22, 30, 100, 300, 900))))
    found = findings(file)
    assert {name: found["long-method", name]["level"] for name in names(found)} == {
        "of30": "info", "of100": "warning", "of300": "warning", "of900": "warning",
    }  # fmt: skip


def test_the_summary_gives_the_line_and_its_limits_work(line_at_25, cli, findings):
    listed = cli("answers", "list").stdout
    assert "You draw the line at about 25 statements (9 of your 9 answers agree)." in listed
    write("smellwise.toml", "[limits]\n" + re.search(r"long-method = \{.*\}", listed)[0])
    file = write("Work.java", class_of(flat("under", 25), flat("over", 26)))
    assert names(findings(file, "--no-personal")) == {"over"}


def test_two_answers_make_no_kind(cli, findings):
    file = write("Work.java", class_of(*(long_method(name, 13) for name in ("putA", "putB", "putC"))))
    answer(cli, "dismiss", file, ["putA", "putB"])
    assert "put…" not in cli("answers", "list").stdout


def test_one_dismissal_hides_nothing_else(cli, findings):
    file = write("Work.java", class_of(*(long_method(f"of{steps}", steps) for steps in (13, 14, 16, 40))))
    answer(cli, "dismiss", file, ["of40"])
    assert names(findings(file)) == {"of13", "of14", "of16"}


KINDS = {
    "methods named `parse…`": {"prefix": "parse"},
    "methods with or in `@Bean`": {"annotation": "@Bean "},
    "methods in subtypes of `Visitor`": {"supertype": " extends Visitor"},
    "methods in folders named `legacy`": {"folder": "legacy/"},
    "methods that use `ResultSet`": {"parameter": "ResultSet rows"},
}


def one_of_a_kind(name, steps, prefix="", annotation="", supertype="", folder="", parameter=""):
    method = long_method(prefix + name if prefix else name.lower(), steps, parameter)
    return write(f"{folder}{name}.java", class_of(annotation + method, name=name + supertype))


@pytest.mark.parametrize("words", KINDS, ids=[next(iter(each)) for each in KINDS.values()])
def test_a_kind_is_excused_without_hiding_others(cli, findings, words):
    sizes = {"Load": 14, "Run": 15, "Fetch": 16, "Send": 17, "Store": 18, "Huge": 60}
    files = {name: one_of_a_kind(name, steps, **KINDS[words]) for name, steps in sizes.items()}
    other = write("app/Other.java", class_of(long_method("other", 18), name="Other"))
    for name in ("Load", "Run", "Fetch", "Send"):
        cli("dismiss", "--smell", "long-method", f"{files[name]}:3")
    assert not findings(files["Store"])
    assert findings(other)
    assert [each["level"] for each in findings(files["Huge"]).values()] == ["warning"]
    assert f"{words} are fine (4 of 4".lower() in cli("answers", "list").stdout.lower()


def test_three_dismissals_silence_their_kind_only(cli, findings):
    write("smellwise.toml", 'sensitivity = "high"\n')
    stems = ["Load", "Parse", "Run", "Fetch", "Store"]
    kind = [write(f"{stem}.java", bean(f"{stem}Response", size)) for size, stem in enumerate(stems, 4)]
    write("Worse.java", bean("HugeResponse", 30))
    write("Invoice.java", bean("Invoice", 7))
    assert len(names(findings(), "data-class")) == 7
    cli("dismiss", "--smell", "data-class", *(f"{file}:2" for file in kind[1:4]))
    assert names(findings(), "data-class") == {"HugeResponse", "Invoice"}
    accepted = set()
    for name in ("Order", "Seat", "Ticket"):
        accepted.add(name)
        cli("accept", "--smell", "data-class", f"{write(f'{name}.java', bean(name, 6))}:1")
        assert names(findings(), "data-class") == {"HugeResponse", "Invoice", *accepted}


def test_dismissed_switches_leave_tangled_code_shown(cli, findings):
    switches = [switch(name, cases) for cases, name in enumerate(["load", "parse", "run", "fetch"], 16)]
    file = write("Work.java", class_of(*switches, long_method("tangled", 16)))
    answer(cli, "dismiss", file, ["parse", "run", "fetch"])
    assert names(findings(file)) == {"tangled"}


def test_five_accepted_entities_bring_out_the_sixth(cli, findings):
    entities = ["Order", "Customer", "Invoice", "Parcel", "Seat", "Ticket"]
    files = [write(f"{name}.java", bean(name, 5 + i % 3, "@Entity ")) for i, name in enumerate(entities)]
    write("OrderBuilder.java", bean("OrderBuilder", 6))
    assert not findings()
    cli("accept", "--smell", "data-class", *(f"{file}:1" for file in files[:5]))
    assert names(findings(), "data-class") == set(entities)
    assert findings()["data-class", "Ticket"]["message"].endswith("Shown because of your answers.")


def test_accepts_below_the_evidence_floor_teach(cli, findings):
    file = write("Work.java", class_of(*(flat(name, 5) for name in "abcde"), flat("sixth", 5), flat("short", 1)))
    answer(cli, "accept", file, "abcde")
    assert names(findings(file)) == {*"abcde", "sixth"}


def test_dismissals_alone_show_nothing_new(cli, findings):
    file = write(
        "Work.java", class_of(*(long_method(f"{name}", steps) for steps, name in enumerate("abcdefghijklmnopqrstu", 2)))
    )
    before = names(findings(file))
    answer(cli, "dismiss", file, "klmn")
    assert {"u"} <= names(findings(file)) <= before
