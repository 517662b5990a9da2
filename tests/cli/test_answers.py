import json
import re
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from helpers import ENVELOPE, LIBRARY, MEMBER, SOURCES, bean, class_of, commit_all, edit, git, long_method, place, write

IMPORTING, THE_MEMBER = ("long-method", "importCatalogue"), ("data-class", "Member")


@pytest.fixture
def answered(project, cli):
    commit_all()
    cli("dismiss", "--smell", "long-method", place(LIBRARY, "boolean quoted"))
    cli("accept", "--smell", "feature-envy", place(ENVELOPE, "String town"))


def listed(cli):
    return [(each["symbol"], each["smelly"]) for each in json.loads(cli("answers", "list", "--format", "json").stdout)]


def test_answers_change_the_findings_unless_ignored(answered, findings):
    assert IMPORTING not in findings()
    assert findings()["feature-envy", "addressOf"]["level"] == "warning"
    assert IMPORTING in findings("--no-personal")


def test_the_latest_answer_wins_and_undo_brings_back_the_one_before(answered, cli, findings):
    cli("accept", "--smell", "long-method", place(LIBRARY, "boolean quoted"))
    assert findings()[IMPORTING]["confirmed"]
    assert len(listed(cli)) == 2
    cli("answers", "undo")
    assert IMPORTING not in findings()


def test_one_wrong_place_saves_nothing(project, cli):
    result = cli("dismiss", "--smell", "long-method", place(LIBRARY, "boolean quoted"), f"{LIBRARY}:1")
    assert result.exit_code == 2
    assert listed(cli) == []


def test_the_list_says_how_the_taste_differs(project, cli):
    for name in ("UserResponse", "PageResponse", "ItemResponse"):
        cli("dismiss", "--smell", "data-class", f"{write(f'{name}.java', bean(name))}:1")
    assert "Classes named `…Response` are fine (3 of 3 answers on them)." in cli("answers", "list").stdout


def test_reset_asks_first_and_keeps_a_backup(answered, cli):
    before = listed(cli)
    cli("answers", "reset", input="n\n")
    assert listed(cli) == before
    backup = cli("answers", "reset", input="y\n").stdout.split()[-1]
    assert listed(cli) == []
    cli("answers", "import", backup)
    assert listed(cli) == before


def test_reset_also_forgets_answers_that_cannot_count(answered, cli, home):
    with closing(sqlite3.connect(home / "answers.sqlite")) as database, database:
        database.execute("UPDATE answers SET measured = NULL, line = 9999")
    assert "cannot count" in cli("answers", "list").stderr
    cli("answers", "reset", "--yes")
    assert cli("answers", "list").stderr == ""


def test_an_export_has_this_project_only_and_no_source(answered, cli, project, tmp_path):
    cli("dismiss", "--smell", "data-class", f"{write(tmp_path / 'other' / 'Secret.java', bean('Secret'))}:1")
    exported = cli("answers", "export").stdout
    assert [answer["path"] for answer in json.loads(exported)["answers"]] == [ENVELOPE.as_posix(), LIBRARY.as_posix()]
    assert "quoted" not in exported
    assert str(project) not in exported


def test_an_import_measures_from_the_checkout_and_reports_what_is_gone(answered, cli, findings, home):
    cli("answers", "export", "team.json")
    shutil.rmtree(home)
    ENVELOPE.unlink()
    result = cli("answers", "import", "team.json")
    assert "addressOf" in result.stderr
    assert IMPORTING not in findings()
    assert "Imported 0 answers; 1 known" in cli("answers", "import", "team.json").stdout


def test_everything_moves_to_another_machine(answered, cli, findings, home, project, monkeypatch):
    cli("answers", "export", "--everything", project.parent / "all.json")
    assert stat.S_IMODE((project.parent / "all.json").stat().st_mode) == 0o600 or sys.platform == "win32"
    git("clone", project, project.parent / "clone")
    monkeypatch.chdir(project.parent / "clone")
    shutil.rmtree(project)
    shutil.rmtree(home)
    cli("answers", "import", "../all.json")
    assert IMPORTING not in findings()


@pytest.mark.parametrize(
    ("options", "old", "new"),
    [
        ([], '"long-method"', '"lazy-class"'),
        ([], '"src/main', '"../src/main'),
        ([], '"version": 1', '"version": 2'),
        ([], "]", ""),
        (["--everything"], "boolean quoted", "boolean altered"),
    ],
)
def test_a_bad_import_changes_nothing(answered, cli, home, options, old, new):
    write("bad.json", cli("answers", "export", *options).stdout.replace(old, new))
    shutil.rmtree(home)
    result = cli("answers", "import", "bad.json")
    assert result.exit_code == 2
    assert "bad.json" in result.stderr
    assert listed(cli) == []


def test_a_teams_answers_hold_in_ci_and_yield_to_ones_own(answered, cli, findings, home):
    cli("answers", "export", "team.json")
    write("smellwise.toml", 'answers = "team.json"')
    shutil.rmtree(home)
    assert IMPORTING not in findings("--no-personal")
    cli("baseline")
    assert "importCatalogue" not in Path("smellwise-baseline.json").read_text()
    cli("accept", "--smell", "long-method", place(LIBRARY, "boolean quoted"))
    assert IMPORTING in findings()


def test_exporting_over_the_teams_file_keeps_the_teams_answers(answered, cli, home):
    write("smellwise.toml", 'answers = "team.json"')
    cli("answers", "export", "team.json")
    shutil.rmtree(home)
    cli("dismiss", "--smell", "data-class", place(MEMBER, "class Member"))
    cli("answers", "export", "team.json")
    assert len(json.loads(Path("team.json").read_text())["answers"]) == 3


def test_a_teams_answers_follow_a_moved_file_and_end_with_a_fix(answered, cli, findings, home):
    cli("answers", "export", "team.json")
    write("smellwise.toml", 'answers = "team.json"')
    shutil.rmtree(home)
    assert findings()["feature-envy", "addressOf"]["message"].endswith("Confirmed by the team's answer.")
    write("module/Library.java", LIBRARY.read_text().replace("package library", "package module"))
    LIBRARY.unlink()
    write(ENVELOPE, "package library; class Envelope { String addressOf(Member member) { return member.address(); } }")
    assert findings().keys().isdisjoint([IMPORTING, ("feature-envy", "addressOf")])
    cli("answers", "export", "--prune", "team.json")
    assert [each["path"] for each in json.loads(Path("team.json").read_text())["answers"]] == ["module/Library.java"]


def test_answers_carry_over_to_another_model(answered, findings):
    assert IMPORTING in findings("--model", "sae2", "--no-personal")
    assert IMPORTING not in findings("--model", "sae2")


def test_an_accept_overrides_an_exemption_but_not_a_suppression(project, cli, findings):
    test = write("src/test/java/WorkTest.java", class_of(long_method("first"), long_method("second", 21)))
    cli("accept", "--smell", "long-method", place(test, "int first"))
    assert set(findings(test)) == {("long-method", "first")}
    edit(test, "class Work", '@SuppressWarnings("smellwise") class Work')
    assert findings(test) == {}


def asked(output):
    return re.findall(r"^(\S+\.java:\d+).*\n(Is|Does) (.*?)\?", output, re.MULTILINE)


def test_teach_never_repeats_and_says_what_changed(project, cli):
    for number in range(8):
        write(SOURCES / f"Row{number}.java", bean(f"Row{number}", 5, stem=f"cell{number}"))
    result = cli("teach", "--smell", "data-class", input="n\nwhat\nskip\nn\nn\nn\nq\n")
    assert len(set(asked(result.stdout))) == len(asked(result.stdout)) >= 5
    assert len(listed(cli)) == 4
    assert int(re.search(r"4 answers saved. (\d+) fewer findings, 0 new", result.stdout)[1]) > 4


def test_teach_undoes_and_asks_again(project, cli):
    questions = asked(cli("teach", input="y\nu\nn\n").stdout)
    assert questions[0] == questions[2] != questions[1] == questions[3]
    assert [smelly for _, smelly in listed(cli)] == [False]


def test_teach_varies_the_smell_and_ends_by_itself(project, cli):
    output = cli("teach", "-n", "99", input="s\n" * 99).stdout
    assert len({re.sub("`.*`|,.*", "", question) for _, _, question in asked(output)[:8]}) == 4
    assert "nothing more to ask" in output
    assert MEMBER.name in output


@pytest.fixture
def shared(project, cli):
    """The team's file, with a dismissal of `Member`."""
    cli("dismiss", "--smell", "data-class", place(MEMBER, "class Member"))
    cli("answers", "export", "team.json")
    write("smellwise.toml", 'answers = "team.json"')
    return Path("team.json")


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (SOURCES / "model" / "Member.java", "private long id;", "private long id; private int age;"),
        (SOURCES / "Patron.java", "Member", "Patron"),
    ],
    ids=["moved and edited", "renamed"],
)
def test_a_teams_answer_follows_its_class(shared, findings, path, old, new):
    edit(write(path, MEMBER.read_text().replace("package library", "package model")), old, new)
    MEMBER.unlink()
    assert findings(path, "--no-personal") == {}


def test_an_export_finds_a_class_that_was_renamed_and_moved(shared, cli):
    write("people/Patron.java", MEMBER.read_text().replace("Member", "Patron"))
    MEMBER.unlink()
    cli("answers", "export", "--prune", shared)
    assert [each["path"] for each in json.loads(shared.read_text())["answers"]] == ["people/Patron.java"]


def test_source_text_never_replaces_the_teams_file(shared, cli):
    before = shared.read_text()
    assert cli("answers", "export", "--everything", shared).exit_code == 2
    assert shared.read_text() == before


def test_undo_says_when_the_team_still_has_the_answer(shared, cli):
    cli("dismiss", "--smell", "long-method", place(LIBRARY, "boolean quoted"))
    assert "team.json" not in cli("answers", "undo").stdout
    assert "team.json" in cli("answers", "undo").stdout


def test_an_accept_says_when_its_finding_stays_hidden(project, cli):
    write("smellwise.toml", "smells.data-class = false")
    assert "stays hidden" in cli("accept", "--smell", "data-class", place(MEMBER, "class Member")).stdout
