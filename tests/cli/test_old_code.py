"""Baselines and --since: the two ways into a codebase that already has findings."""

from pathlib import Path

from helpers import LIBRARY, MEMBER, SOURCES, bean, class_of, commit_all, edit, git, long_method, place, write

BASELINE = ("--baseline", "smellwise-baseline.json")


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


def test_since_ignores_a_deletion_nearby_and_a_nested_repository(project, findings, monkeypatch):
    write("Work.java", class_of(long_method("settle"), "    int gone;\n"))
    commit_all()
    edit("Work.java", "    int gone;\n", "")
    git("branch", "base")
    with monkeypatch.context() as nested:
        nested.chdir(write("vendor/Shelf.java", bean("Shelf")).parent)
        commit_all()
    assert findings("--since", "base") == {}


def test_baselines_ignore_personal_answers(project, cli, findings):
    cli("dismiss", "--smell", "data-class", place(MEMBER, "class Member"))
    cli("accept", "--smell", "long-method", place(LIBRARY, "boolean lend"))
    cli("baseline")
    assert "library.Member" in Path(BASELINE[1]).read_text()
    assert findings(*BASELINE) == {}


def test_a_json_report_serves_as_a_baseline(project, cli, findings):
    write("report.json", cli("check", "--format", "json").stdout)
    assert findings("--baseline", "report.json") == {}


def test_a_bad_baseline_is_named(project, cli):
    for content, cause in [("<<<<<<< HEAD", "not a baseline"), ('{"version": 2, "findings": []}', "newer")]:
        result = cli("check", "--baseline", write("old.json", content))
        assert result.exit_code == 2
        assert "old.json" in result.stderr
        assert cause in result.stderr


def test_a_mistyped_path_leaves_the_baseline_alone(project, cli):
    cli("baseline")
    before = Path(BASELINE[1]).read_text()
    assert cli("baseline", "scr").exit_code == 2
    assert Path(BASELINE[1]).read_text() == before


def test_since_reports_what_this_branch_changed(project, findings):
    commit_all()
    git("switch", "-c", "other")
    edit(MEMBER, "String city;", "String city = null;")
    git("commit", "-am", "Change a field")
    git("switch", "main")
    assert findings("--since", "other") == {}

    git("mv", SOURCES / "Book.java", "Book é.java")
    edit(LIBRARY, "int merged = 0;", "int merged = 1;")
    write("Shelf.java", bean("Shelf"))
    assert {name for _, name in findings("--since", "other")} == {"Library", "importCatalogue", "Shelf"}


def test_since_names_a_wrong_reference(project, cli):
    assert "not a git repository" in cli("check", "--since", "main").stderr
    commit_all()
    result = cli("check", "--since", "--output=x")
    assert result.exit_code == 2
    assert "'--output=x'" in result.stderr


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
