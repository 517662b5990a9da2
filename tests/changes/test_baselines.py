import json
import os
from pathlib import Path

import pytest

from helpers import LIBRARY, MEMBER, SOURCES, bean, class_of, commit_all, edit, long_method, on_posix, place, write

BASELINE = ("--baseline", "smellwise-baseline.json")
FIXTURES = Path(__file__).parent / "fixtures"


def test_a_baseline_survives_moved_lines_renames_and_moved_files(project, cli, findings):
    assert cli("baseline").exit_code == 0
    edit(LIBRARY, "package library;", "// Licence\n\n\npackage library;")
    edit(LIBRARY, "importCatalogue", "readCatalogue")
    write("module/Member.java", MEMBER.read_text())
    MEMBER.unlink()
    assert cli("check", *BASELINE).exit_code == 0
    write(SOURCES / "Shelf.java", bean("Shelf"))
    assert set(findings(*BASELINE)) == {("data-class", "Shelf")}


def test_a_baseline_holds_in_another_checkout_and_from_a_subfolder(project, cli, findings, monkeypatch):
    cli("baseline")
    monkeypatch.chdir(project.parent)  # Windows does not rename the current folder.
    monkeypatch.chdir(project.rename(project.with_name("elsewhere")) / SOURCES)
    assert findings("--baseline", "../../../../smellwise-baseline.json") == {}


def test_a_baseline_survives_a_new_parameter_but_hides_no_copy(project, cli, findings):
    write("Work.java", class_of(long_method("settle")))
    cli("baseline")
    commit_all()
    write("Work.java", class_of(long_method("settle", parameters="int limit, int more")))
    assert findings(*BASELINE) == {}
    write("Work.java", class_of(long_method("settle"), long_method("copy")))
    assert ("long-method", "copy") in findings(*BASELINE, "--since", "HEAD")


def test_baselines_ignore_personal_answers(project, cli, findings):
    cli("dismiss", "--smell", "data-class", place(MEMBER, "class Member"))
    cli("accept", "--smell", "long-method", place(LIBRARY, "boolean lend"))
    cli("baseline")
    assert "library.Member" in Path(BASELINE[1]).read_text()
    assert findings(*BASELINE) == {}


def test_a_json_report_serves_as_a_baseline(project, cli, findings):
    write("report.json", cli("check", "--format", "json").stdout)
    assert findings("--baseline", "report.json") == {}


def test_a_mistyped_path_leaves_the_baseline_alone(project, cli):
    cli("baseline")
    before = Path(BASELINE[1]).read_text()
    assert cli("baseline", "scr").exit_code == 2
    assert Path(BASELINE[1]).read_text() == before


def test_deleting_code_that_the_team_answered_on_makes_nothing_new(project, cli, findings):
    rows = [write(SOURCES / f"N{number}Row.java", bean(f"N{number}Row", stem=f"cell{number}")) for number in range(6)]
    cli("dismiss", "--smell", "data-class", *(f"{row}:1" for row in rows[:3]))
    cli("answers", "export", "team.json")
    write("smellwise.toml", 'answers = "team.json"')
    cli("baseline")
    assert findings(rows[5], "--no-personal") == {}
    rows[0].unlink()
    rows[1].unlink()
    assert findings(rows[5], "--no-personal")
    assert findings(*BASELINE) == {}


def test_a_half_typed_file_leaves_the_baseline_as_it_is(project, cli):
    cli("baseline")
    before = Path(BASELINE[1]).read_text()
    edit(LIBRARY, "public class Library {", "public class Library { {")
    assert cli("baseline").exit_code == 2
    assert Path(BASELINE[1]).read_text() == before


def test_a_run_without_personal_answers_does_not_suggest_one(project, cli):
    assert "smellwise dismiss" in cli("check").stdout
    assert "smellwise dismiss" not in cli("check", "--no-personal").stdout


def recorded(**keys):
    entry = {"path": "A.java", "smell": "god-class", "symbol": "A", "fingerprint": ""}
    return json.dumps({"version": 2, "findings": [entry | keys]})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{\n<<<<<<< HEAD\n=======\n>>>>>>> other", "conflict markers"),
        ('{"version": 3, "findings": 1}', "newer"),
        ('{"findings": [], "more": ' + "[" * 100_000, "not a baseline"),
        (recorded().encode("utf-16"), "UTF-8"),
        (recorded(path="A\0.java"), "path"),
        (recorded(content_hash="xyz"), "content_hash"),
        (recorded(sketch="abc"), "sketch"),
        (recorded(size=10**400), "size"),
    ],
    ids=range(8),
)
def test_a_bad_baseline_is_named(project, cli, content, cause):
    result = cli("check", "--baseline", write("old.json", content))
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "old.json" in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize("name", ["baseline-0.1.0.json", "report-0.1.0.json"])
def test_what_the_first_release_recorded_stays_hidden(project, findings, name):
    on_record = {each["fingerprint"] for each in json.loads((FIXTURES / name).read_text())["findings"]}
    edit(LIBRARY, "int merged = 0;", "int merged = 0;" + "\nif (merged > 1) merged++;" * 200)
    edit(LIBRARY, "importCatalogue(Path", "importCatalogue(int more, Path")
    write("Work.java", class_of(long_method("settle")))
    assert len(on_record & {each["fingerprint"] for each in findings().values()}) >= 2
    assert set(findings("--baseline", FIXTURES / name)) == {("long-method", "settle")}


def test_a_json_report_from_a_subfolder_notices_growth(project, cli, findings, monkeypatch):
    monkeypatch.chdir(SOURCES)
    write("report.json", cli("check", "--format", "json").stdout)
    edit("Library.java", "int merged = 0;", "int merged = 0;" + "\nif (merged > 1) merged++;" * 200)
    assert {each["change"] for each in findings("--baseline", "report.json").values()} == {"worse"}


def test_files_that_are_not_named_are_not_called_improved_but_code_may_come_from_them(project, cli):
    write("Work.java", class_of(long_method("settle")))
    cli("baseline")
    MEMBER.unlink()
    write("Work.java", class_of())
    write("Play.java", class_of(long_method("settle"), name="Play"))
    report = json.loads(cli("check", "--format", "json", *BASELINE, "Play.java").stdout)
    assert report == {"findings": [], "improved": [], "skipped": []}


def test_a_half_typed_file_is_not_called_improved(project, cli):
    cli("baseline")
    edit(LIBRARY, "public class Library {", "public class Library { {")
    assert json.loads(cli("check", "--format", "json", *BASELINE).stdout)["improved"] == []


def test_one_baseline_for_two_projects_with_the_same_paths(tmp_path, monkeypatch, cli, findings):
    monkeypatch.chdir(tmp_path)
    for name, steps in (("one", 20), ("two", 40)):
        write(f"{name}/src/Work.java", class_of(long_method("settle", steps)))
    cli("baseline")
    assert findings(*BASELINE) == {}


def test_a_baseline_is_written_only_over_a_baseline(project, cli):
    for other in (LIBRARY, write("package.json", '{"version": 1, "name": "findings"}')):
        before = other.read_bytes()
        assert cli("baseline", "-o", other).exit_code == 2
        assert other.read_bytes() == before
    old = (FIXTURES / "baseline-0.1.0.json").read_text()
    for content in ("", old, "\ufeff" + old.replace("\n", "\r\n"), old.replace("    {", "<<<<<<< HEAD\n    {")):
        assert cli("baseline", "-o", write("b.json", content)).exit_code == 0
        assert json.loads(Path("b.json").read_text())["version"] == 2


def test_a_baseline_whose_keys_were_sorted_can_be_written_anew(project, cli):
    cli("baseline", "-o", "b.json")
    write("b.json", json.dumps(json.loads(Path("b.json").read_bytes()), sort_keys=True, indent=2))
    assert cli("baseline", "-o", "b.json").exit_code == 0


@on_posix
def test_links_and_pipes(project, cli):
    outside = write("../elsewhere/b.json", '{"findings": []}')
    Path(BASELINE[1]).symlink_to(outside)
    Path("config").symlink_to(outside.parent)
    for arguments in ((), ("-o", "config/b.json"), ("-o", "config/new.json")):
        result = cli("baseline", *arguments)
        assert result.exit_code == 2
        assert "out of the project" in result.stderr
    assert [file.read_text() for file in outside.parent.iterdir()] == ['{"findings": []}']
    assert cli("baseline", "-o", outside).exit_code == 0
    os.mkfifo("pipe.json")
    assert "not a regular file" in cli("check", "--baseline", "pipe.json").stderr


def test_a_level_that_the_settings_raise_is_worse_but_one_that_they_lower_is_no_improvement(project, cli):
    write("smellwise.toml", '[smells]\nlong-method = "info"\ngod-class = "warning"')
    cli("baseline")
    write("smellwise.toml", '[smells]\nlong-method = "warning"\ngod-class = "info"')
    report = json.loads(cli("check", "--format", "json", *BASELINE).stdout)
    assert [(each["smell"], each["change"]) for each in report["findings"]] == [("long-method", "worse")]
    assert report["improved"] == []
