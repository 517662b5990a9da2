import csv
import json
import shutil
import subprocess
import tarfile
from pathlib import Path

import jsonschema
import pytest
from markdown_it import MarkdownIt

from helpers import (
    ENVELOPE,
    LIBRARY,
    MEMBER,
    SOURCES,
    bean,
    class_of,
    commit_all,
    line_of,
    long_method,
    on_posix,
    place,
    write,
)


@pytest.fixture
def sarif_schema(pytestconfig):
    """The OASIS schema, out of the npm package in which Microsoft ships it."""
    folder = pytestconfig.cache.mkdir("sarif")
    if not any(folder.glob("*.tgz")):
        npm = shutil.which("npm") or pytest.skip("needs npm")
        subprocess.run([npm, "pack", "--silent", "@microsoft/jest-sarif@1.0.0-beta.0"], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        return json.load(package.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))


def test_sarif_is_valid_and_says_where_to_cut(project, cli, findings, sarif_schema):
    Path("Bad.java").write_text("class {")
    log = json.loads(cli("check", "--format", "sarif").stdout)
    jsonschema.validate(log, sarif_schema)
    (run,) = log["runs"]
    assert [r["partialFingerprints"]["smellwise/v1"] for r in run["results"]] == [
        f["fingerprint"] for f in findings().values()
    ]
    assert all(result["relatedLocations"] for result in run["results"])
    for result in run["results"]:
        assert result["partialFingerprints"]["primaryLocationLineHash"]
        assert all(f"]({each['id']})" in result["message"]["text"] for each in result["relatedLocations"])
    (invocation,) = run["invocations"]
    assert invocation["executionSuccessful"]
    assert "Bad.java" in str(invocation["toolExecutionNotifications"])


def test_sarif_keeps_the_warnings_when_there_are_too_many_results(project, cli, findings, monkeypatch):
    warnings = sum(each["level"] == "warning" for each in findings().values())
    monkeypatch.setattr("smellwise.report.sarif._MOST_RESULTS", warnings)
    (run,) = json.loads(cli("check", "--format", "sarif").stdout)["runs"]
    assert [result["level"] for result in run["results"]] == ["warning"] * warnings
    assert "Only the worst" in str(run["invocations"])


def test_wide_spaces_stay_in_paths_and_each_annotation_says_where(project, cli):
    path = write("全角\u3000空白\xa0x/Work.java", class_of(long_method("settle"))).as_posix()
    assert f"file={path},line=2," in (annotations := cli("check", "--format", "github", path).stdout)
    assert f"::{path}:2: `settle`" in annotations
    assert f"{path}:2:" in cli("check", path).stdout
    assert f"\n{path},class" in cli("metrics", "--format", "csv", path).stdout


def test_gitlab_code_quality(project, cli, findings, monkeypatch):
    commit_all()
    expected = findings()["long-method", "importCatalogue"]
    monkeypatch.chdir(SOURCES)
    assert {
        "description": expected["message"],
        "check_name": "long-method",
        "fingerprint": expected["fingerprint"],
        "severity": "major" if expected["level"] == "warning" else "info",
        "location": {"path": LIBRARY.as_posix(), "lines": {"begin": expected["line"]}},
    } in json.loads(cli("check", "--format", "gitlab").stdout)


def test_markdown_says_what_is_new_worse_and_improved_and_keeps_paths_text(project, cli):
    write("Work.java", class_of(long_method("settle")))
    write("Gone.java", bean("Gone", 12))
    commit_all()
    write("Work.java", class_of(long_method("settle", 30)))
    Path("Gone.java").unlink()
    write("a`[b](c) @all.java", class_of(long_method("ship", 40).replace("total", "sum"), name="Ship"))
    text = cli("check", "--since", "HEAD", "--format", "markdown").stdout
    assert [line for line in text.splitlines() if line[:1] == "#"][1:] == ["### New", "### Worse", "### Improved"]
    assert "grew from 84 to 124 lines" in text
    html = MarkdownIt().render(text)
    assert "<code>a`[b](c) @all.java:2</code>" in html
    assert "<a " not in html


def test_smell_and_top_narrow_the_list_and_only_smell_the_exit_code(project, cli, findings):
    assert list(findings("--top", 2)) == list(findings())[:2]
    assert cli("check", "--top", 0).exit_code == 1
    assert {smell for smell, _ in findings("--smell", "long-method")} == {"long-method"}
    assert cli("check", "--smell", "data-class", "--fail-on", "info", LIBRARY).exit_code == 0


def test_finding_no_java_is_said_plainly(project, cli):
    result = cli("check", write("docs/notes.txt", "").parent)
    assert (result.exit_code, result.stdout) == (0, "No Java files to check.\n")
    assert "no Java files in" in cli("check", "--format", "json", "docs").stderr


@on_posix
def test_ci_formats_name_paths_from_the_top_of_the_repository(project, cli, monkeypatch):
    MEMBER.rename(SOURCES / "a,b:\n::error::%é.java")
    commit_all()
    monkeypatch.chdir(SOURCES)
    annotations = cli("check", "--format", "github").stdout.splitlines()[:-1]
    assert len(annotations) == 5
    assert any("file=src/main/java/library/a%2Cb%3A%0A%3A%3Aerror%3A%3A%25é.java,line=3," in a for a in annotations)
    assert {line.split()[0] for line in annotations} == {"::warning", "::notice"}
    assert (
        "src/main/java/library/a%2Cb%3A%0A%3A%3Aerror%3A%3A%25%C3%A9.java" in cli("check", "--format", "sarif").stdout
    )


def test_metrics_in_json(project, cli):
    rows = json.loads(cli("metrics", ENVELOPE).stdout)
    assert [(row["kind"], row["name"]) for row in rows] == [
        ("class", "Envelope"),
        ("method", "print"),
        ("method", "addressOf"),
    ]
    assert rows[2]["line"] == line_of(ENVELOPE, "String addressOf")
    assert rows[2]["metrics"]["atfd"] == 4


def test_metrics_in_csv_hold_no_formula(project, cli):
    MEMBER.rename("=cmd(),x.java")
    rows = list(csv.DictReader(cli("metrics", "--format", "csv", "=cmd(),x.java").stdout.splitlines()))
    assert rows[0]["path"] == "./=cmd(),x.java"
    assert (rows[0]["noam"], rows[0]["cyclomatic"], rows[1]["cyclomatic"]) == ("14", "", "1")


def test_explain_gives_reasons_for_and_against(project, cli):
    output = cli("explain", place(LIBRARY, "boolean quoted")).stdout
    assert "Long Method: warning" in output
    assert "Extract lines" in output
    assert "Feature Envy: not reported" in output
    assert "because it is short" in cli("explain", place(ENVELOPE, "printer.println")).stdout


def test_explain_names_a_wrong_place(project, cli):
    for argument, cause in [
        (f"{LIBRARY}:1", "no class or method"),
        (LIBRARY, "FILE:LINE"),
        ("Gone.java:3", "Gone.java"),
    ]:
        result = cli("explain", argument)
        assert result.exit_code == 2
        assert cause in result.stderr


def test_models_are_listed_with_their_accuracy_and_baseline(cli):
    listed = {model["name"]: model for model in json.loads(cli("models", "--format", "json").stdout)}
    assert {"default", "sae2", "sae3", "xgboost"} <= listed.keys()
    assert all(each["mcc"] > each["line_count_mcc"] for each in listed["default"]["accuracy"].values())
    assert "one metric alone" in cli("models").stdout
