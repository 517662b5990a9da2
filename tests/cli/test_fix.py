import json
from pathlib import Path

import pytest

from helpers import LIBRARY, MEMBER, class_of, commit_all, git, long_method, place, write
from javac import compile_java
from smellwise import SmellwiseError
from smellwise.refactor import batch, writing
from smellwise.refactor.plan import Rewrite
from smellwise.workspace.projects import Projects

WORK = class_of(
    "    // Größe\n", long_method("work"), "    int measure(int a, int b) {\n        return a + b;\n    }\n"
)


@pytest.fixture
def catalogue(project):
    return place(LIBRARY, "importCatalogue(")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "work/smellwise.toml", "").parent)
    return Path.cwd()


def test_plans_are_listed_and_shown_without_writing(cli, catalogue):
    before = LIBRARY.read_bytes()
    plans = json.loads(cli("fix", catalogue, "--format", "json").stdout)["plans"]
    assert 3 <= len(plans) <= 5
    assert plans[0]["kind"] == "extract-method"
    assert f"1. {plans[0]['title']}" in cli("fix", catalogue).stdout
    shown = cli("fix", catalogue, "--plan", 2, "--name", "helper").stdout
    assert shown.startswith(f"--- a/{LIBRARY.as_posix()}\n")
    assert "-" + before.decode().splitlines()[plans[1]["start_line"] - 1] in shown
    assert shown.count("helper(") == 2
    assert LIBRARY.read_bytes() == before


def test_a_written_plan_compiles(cli, project, catalogue):
    assert cli("fix", catalogue, "--write", "--name", "cellsOf").exit_code == 0
    assert "private List<String> cellsOf(" in LIBRARY.read_text("utf-8")
    compile_java(project)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--plan", 9], "no plan 9"),
        (["--name", "two words"], "not a name"),
        (["--name", "class"], "not a name"),
        (["--name", "addBook"], "already has"),
        (["--name", "finalize"], "already has"),
    ],
)
def test_a_wrong_choice_changes_nothing(cli, catalogue, arguments, said):
    before = LIBRARY.read_bytes()
    result = cli("fix", catalogue, "--write", *arguments)
    assert (result.exit_code, LIBRARY.read_bytes()) == (2, before)
    assert said in result.stderr


def test_without_a_plan_it_says_why(cli, project):
    result = cli("fix", place(MEMBER, "getCity("), "--format", "json")
    assert json.loads(result.stdout)["plans"] == []
    assert json.loads(result.stdout)["refusals"]
    assert cli("fix", place(MEMBER, "getCity("), "--write").exit_code == 2


def test_a_name_avoids_inherited_methods(cli, folder):
    body = "void run(int n) {\n// Validate the tree.\nif (n > 9) {\nthrow new Error();\n}\nn++;\nn++;\nn++;\n}\n"
    write("Work.java", f"class Work extends Base {{\n{body}}}\n")
    for base, is_free in {
        "{}": True,
        "{ public void validateTree(int n) {} }": False,
        "extends JPanel {}": False,
    }.items():
        write("Base.java", f"import javax.swing.*; class Base {base}")
        assert ("`validateTree`" in cli("fix", "Work.java:2").stdout) == is_free


def test_fixing_a_folder_removes_the_finding_and_makes_no_other(cli, findings, folder):
    path = write("Work.java", WORK)
    commit_all()
    git("apply", write(folder.parent / "fix.patch", cli("fix").stdout_bytes))
    patched = path.read_bytes()
    write(path, WORK)
    assert list(findings()) == [("long-method", "work")]
    assert cli("fix", "--smell", "feature-envy", "--write").stdout.startswith("Nothing to change")
    assert cli("fix", "--write").exit_code == 0
    assert path.read_bytes() == patched
    assert findings() == {}
    compile_java(folder)


def test_each_lambda_of_a_field_is_shortened(cli, findings, folder):
    body = long_method("work").partition("{")[2]
    field = f"    java.util.function.IntSupplier[] both = {{ () -> {{{body}, () -> {{{body} }};\n"
    write("Work.java", class_of(field, "    int measure(int a, int b) { return a; }\n"))
    assert findings()
    cli("fix", "--write")
    assert findings() == {}
    compile_java(folder)


def test_a_warning_that_only_splits_in_large_pieces_gives_way_to_hints(cli, folder):
    def levels():
        return [each["level"] for each in json.loads(cli("check", "--format", "json").stdout)["findings"]]

    loop = "for (int a = 1, b = 2; a < n; ) {\n" + "if (a > b) {\na += b;\nb += a;\n}\n" * 13 + "}\n"
    write("Work.java", class_of(f"void work(int n) {{\n{loop}{loop}}}\n"))
    assert levels() == ["warning"]
    cli("fix", "--write")
    assert levels() == ["info", "info"]


def test_new_methods_keep_within_the_projects_limits(cli, findings, folder):
    write("smellwise.toml", "[limits]\nlong-method = { statements = 14 }\n")
    write("Work.java", WORK)
    cli("fix", "--write")
    assert findings() == {}


@pytest.mark.parametrize(
    ("setting", "encoding", "mark", "line_end"),
    [
        ("utf-8", "utf-8", "\ufeff", "\r\n"),
        ("utf-8-sig", "utf-8", "", "\n"),
        ("latin-1", "latin-1", "", "\r"),
        ("utf-16", "utf-16-be", "\ufeff", "\r\n"),
    ],
)
def test_a_file_keeps_its_form(cli, folder, setting, encoding, mark, line_end):
    path = write("Work.java", WORK)
    cli("fix", "--write")
    fixed = path.read_text("utf-8")
    write("smellwise.toml", f'encoding = "{setting}"')
    before, after = ((mark + text.replace("\n", line_end)).encode(encoding) for text in (WORK, fixed))
    write(path, before)
    patch = write(folder.parent / "fix.patch", cli("fix").stdout_bytes)
    cli("fix", "--write")
    assert before != after == path.read_bytes()
    write(path, before)
    git("-c", "core.autocrlf=false", "apply", patch)
    assert path.read_bytes() == after


def test_a_diff_that_leaves_the_current_folder_applies_whole_or_not_at_all(cli, folder, monkeypatch):
    write("model/Order.java", "package model;\npublic class Order {\n    public int a, b, c;\n}\n")
    method = "    private int sum(model.Order order) {\n        return order.a + order.b + order.c;\n    }\n"
    write("web/Till.java", f"package web;\nclass Till {{\n{method}}}\n")
    commit_all()
    monkeypatch.chdir("web")
    result = cli("fix", "Till.java:3", "--plan", 1)
    labels = [line for line in result.stdout.splitlines() if line.startswith("--- ")]
    assert sorted(labels) == ["--- a/model/Order.java", "--- a/web/Till.java"]
    assert f"start at {folder}" in result.stderr


def test_smells_without_plans_widen_no_list(cli, catalogue):
    result = cli("fix", catalogue, "--smell", "god-class", "--smell", "data-class")
    assert (result.stdout, result.stderr.count("has no plans")) == ("There is no plan.\n", 2)
    assert "cannot move" not in cli("fix", catalogue, "--smell", "god-class", "--smell", "long-method").stdout


@pytest.mark.parametrize("what", [".", "Work.java:3"])
def test_a_file_that_does_not_decode_is_left_alone(cli, folder, what):
    path = write("Work.java", WORK.encode("latin-1"))
    result = cli("fix", what, "--write")
    assert (result.exit_code, path.read_bytes()) == (2, WORK.encode("latin-1"))
    assert "not valid utf-8" in result.stderr


def test_two_files_are_written_both_or_neither(folder, monkeypatch):
    one, two = write(folder / "One.java", "one"), write(folder / "Two.java", "edited meanwhile")
    rewrites = [Rewrite(one, "one", "ONE"), Rewrite(two, "two", "TWO")]
    with pytest.raises(SmellwiseError, match="changed meanwhile"):
        writing.write_all(rewrites, Projects())
    assert one.read_bytes() == b"one"

    def fail_on_the_second(path, content):
        if path == two:
            raise SmellwiseError("The disk is full.")
        write(path, content)

    write(two, "two")
    monkeypatch.setattr(writing, "write_file", fail_on_the_second)
    with pytest.raises(SmellwiseError, match="full"):
        writing.write_all(rewrites, Projects())
    assert (one.read_bytes(), two.read_bytes()) == (b"one", b"two")


def test_where_to_cut_is_a_plan_and_the_cache_follows_the_file(cli, catalogue):
    def cuts():
        results = json.loads(cli("check", "--format", "sarif").stdout)["runs"][0]["results"]
        related = next(each["relatedLocations"] for each in results if each["ruleId"] == "long-method")
        regions = [each["physicalLocation"]["region"] for each in related]
        return [(region["startLine"], region["endLine"]) for region in regions]

    plans = json.loads(cli("fix", catalogue, "--format", "json").stdout)["plans"]
    first = cuts()
    assert first[0] == (plans[0]["start_line"], plans[0]["end_line"])
    assert set(first) <= {(plan["start_line"], plan["end_line"]) for plan in plans}
    assert cuts() == first
    write(LIBRARY, b"\n" + LIBRARY.read_bytes())
    assert cuts() == [(start + 1, end + 1) for start, end in first]


def test_a_file_that_fixing_fails_on_is_named(project, cli, monkeypatch):
    monkeypatch.setattr(batch, "shorten", lambda *_: 1 / 0)
    result = cli("fix", "--smell", "long-method")
    assert f"{LIBRARY.name}. Smellwise failed on it with ZeroDivisionError" in result.stderr
