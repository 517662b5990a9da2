"""What 0.1.0 stored opens whole. It wrote the files in `1/`, on the project there, with extractor 1."""

import json
import shutil
from pathlib import Path

import pytest

from helpers import commit_all, edit, git, place, write

RELEASED = Path(__file__).parent / "1"
TILL = Path("src/shop/Till.java")
ANSWERS = {
    ("long-method", "shop.Till.settle(int)", False),
    ("long-method", "shop.Till.Object$1.tick(int)", False),
    ("long-method", "shop.Till.refund(int)", True),
    ("long-method", "shop.Till.größe()", True),
    ("data-class", "shop.Item", False),
    ("god-class", "shop.Till", True),
}


@pytest.fixture(autouse=True)
def clone(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED / "shop", tmp_path / "clone"))
    commit_all()
    git("remote", "add", "origin", "https://example.invalid/shop.git")


def listed(cli):
    result = cli("answers", "list", "--format", "json")
    assert (result.exit_code, result.stderr) == (0, "")
    return {(a["smell"], a["symbol"], a["smelly"]) for a in json.loads(result.stdout) if a["status"] == "holds"}


def assert_answers_hold(cli):
    found = json.loads(cli("check", "--format", "json").stdout)["findings"]
    assert {(f["smell"], f["symbol"], True) for f in found if f["confirmed"]} == {a for a in ANSWERS if a[2]}
    for name in ("settle(int", "int tick"):
        assert "was dismissed" in cli("explain", place(TILL, name)).stdout
    assert "was dismissed" not in cli("explain", place(TILL, "settle(String")).stdout


def test_a_store(cli, home):
    write(home / "answers.sqlite", (RELEASED / "answers.sqlite").read_bytes())
    assert listed(cli) == ANSWERS
    assert_answers_hold(cli)
    cli("answers", "undo", 2)
    assert len(listed(cli)) == len(ANSWERS) - 1


@pytest.mark.parametrize("export", ["team.json", "everything.json"])
def test_an_export(cli, export):
    assert "0 not found" in cli("answers", "import", RELEASED / export).stdout
    assert listed(cli) == ANSWERS
    assert_answers_hold(cli)


def test_a_teams_file_holds_through_edits_and_a_new_export(cli):
    write("team.json", (RELEASED / "team.json").read_bytes())
    write("smellwise.toml", 'answers = "team.json"')
    assert_answers_hold(cli)
    edit(TILL, "part3 > 9", "part3 > 10")
    assert_answers_hold(cli)
    cli("answers", "export", "--prune", "team.json")
    exported = json.loads(Path("team.json").read_bytes())["answers"]
    assert {(each["smell"], each["symbol"], each["smelly"]) for each in exported} == ANSWERS
    assert_answers_hold(cli)
