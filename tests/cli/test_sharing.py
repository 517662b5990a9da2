"""A team's file through merges, wrong clocks and broken code."""

import json
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from helpers import class_of, commit_all, edit, git, long_method, place, write
from smellwise.engine.checker import Checker, Options
from smellwise.personal import measuring
from smellwise.teaching import answering

WORK, TEAM = Path("Work.java"), Path("team.json")


@pytest.fixture
def answer(project, cli):
    write(WORK, class_of(*(long_method(name, 20 + 3 * n) for n, name in enumerate(["a", "b", "m", "y", "z"]))))
    commit_all()
    return lambda name, verb="dismiss": cli(verb, "--smell", "long-method", place(WORK, f"int {name}("))


@pytest.fixture
def team(answer, cli, home):
    """With a dismissal of `m`, and nobody's own answers."""
    answer("m")
    cli("answers", "export", TEAM)
    write("smellwise.toml", f'answers = "{TEAM}"')
    commit_all()
    shutil.rmtree(home)


def shared():
    return {each["symbol"][5]: each["smelly"] for each in json.loads(TEAM.read_bytes())["answers"]}


def stored(cli):
    return json.loads(cli("answers", "list", "--format", "json").stdout)


def export_on_branches(names, answer, cli, home):
    for name in names:
        git("checkout", "-b", name, "main")
        answer(name)
        cli("answers", "export", TEAM)
        git("commit", "-m", name, TEAM)
        shutil.rmtree(home)


@pytest.mark.parametrize("names", ["yz", "ab", "az"])
def test_parallel_exports_merge_by_git_alone(team, answer, cli, findings, home, names):
    export_on_branches(names, answer, cli, home)
    git("merge", names[0], "-m", "Merge")
    assert {name for smell, name in findings(WORK) if smell == "long-method"}.isdisjoint(f"m{names}")
    assert cli("check", WORK).stderr == ""


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_a_conflict_is_named_and_an_export_mends_it(team, answer, cli, home, style):
    export_on_branches("yz", answer, cli, home)
    write(".git/info/attributes", "* !merge")
    with suppress(subprocess.CalledProcessError):
        git("-c", f"merge.conflictStyle={style}", "merge", "y")
    result = cli("check")
    assert (result.exit_code, "merge conflict" in result.stderr) == (2, True)
    cli("answers", "export", TEAM)
    assert set(shared()) == set("myz")


def test_answering_anew_beats_a_teams_answer_that_is_dated_ahead(team, answer, cli):
    write(TEAM, re.sub(r'"time": "\d+', '"time": "2999', TEAM.read_text()))
    answer("m", "accept")
    cli("answers", "export", TEAM)
    assert shared() == {"m": True}


def test_pruning_keeps_the_answers_on_a_file_that_does_not_parse(team, cli):
    edit(WORK, "class Work {", "class Work {{")
    assert "--prune" not in cli("check").stderr
    cli("answers", "export", "--prune", TEAM)
    assert shared() == {"m": False}


def test_an_export_replaces_no_other_kind_of_file(answer, cli):
    answer("m")
    before = WORK.read_bytes()
    assert [cli("answers", "export", *flags, WORK).exit_code for flags in ([], ["--everything"])] == [2, 2]
    assert WORK.read_bytes() == before


@pytest.mark.parametrize("time", ["0001-01-01T00:00:00+01:00", "9999-12-31T23:59:59-01:00"])
def test_an_impossible_time_is_named(team, cli, time):
    write(TEAM, re.sub(r'"time": "[^"]*', f'"time": "{time}', TEAM.read_text()))
    result = cli("check")
    assert (result.exit_code, "impossible" in result.stderr) == (2, True)


def test_answering_twice_makes_one_answer(answer, cli):
    answer("m")
    answer("m")
    cli("answers", "undo")
    assert stored(cli) == []


@pytest.mark.parametrize("order", [1, -1])
def test_importing_both_exports_twice_makes_one_answer(answer, cli, home, order):
    answer("m")
    cli("answers", "export", TEAM)
    cli("answers", "export", "--everything", "all.json")
    shutil.rmtree(home)
    for file in [TEAM, "all.json"][::order] * 2:
        cli("answers", "import", file)
    assert len(stored(cli)) == 1
    cli("answers", "undo")
    assert stored(cli) == []


def test_an_import_parses_each_text_once(answer, cli, home, monkeypatch):
    for name in "abm":
        answer(name)
    cli("answers", "export", "--everything", "all.json")
    shutil.rmtree(home)
    parsed, parse = [], measuring.parse_java
    monkeypatch.setattr(measuring, "parse_java", lambda text: parsed.append(text) or parse(text))
    cli("answers", "import", "all.json")
    assert (len(stored(cli)), len(parsed)) == (3, 1)


def test_a_forgotten_answer_goes_once_and_can_be_brought_back(answer, cli):
    answer("a")
    answer("b")
    before, checker = stored(cli), Checker(Options(), print)
    taken = answering.forget(checker, before[0]["id"])
    assert answering.forget(checker, before[0]["id"]) is None
    assert stored(cli) == before[1:]
    answering.restore(checker, taken)
    answering.restore(checker, taken)
    assert stored(cli) == before


def test_an_export_whose_keys_were_sorted_can_be_added_to(team, answer, cli):
    exported = json.loads(TEAM.read_bytes())
    write(TEAM, json.dumps(exported | {"answers": exported["answers"] * 20}, sort_keys=True, indent=2))
    answer("a")
    cli("answers", "export", TEAM)
    assert shared() == {"a": False, "m": False}


def test_an_exported_answer_teaches_once_after_a_rename_and_in_another_clone(team, answer, cli, monkeypatch):
    answer("a")
    cli("answers", "export", TEAM)
    edit(WORK, "int a(", "int first(")
    commit_all()
    assert "Long Method: 1 answer and 1 of the team's." in cli("answers", "list").stdout
    git("clone", ".", "../clone")
    monkeypatch.chdir("../clone")
    assert "Long Method: 1 answer and 1 of the team's." in cli("answers", "list").stdout


def test_forgetting_an_answer_that_was_just_given_elsewhere_counts_as_a_change(answer, cli):
    checker = Checker(Options(), print)
    revision = checker.tastes.revision
    answer("a")
    answering.forget(checker, stored(cli)[0]["id"])
    assert checker.tastes.revision > revision
