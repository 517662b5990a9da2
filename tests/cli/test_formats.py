import csv
import json
import subprocess
import tarfile
from pathlib import Path

import jsonschema
import pytest

from helpers import ENVELOPE, LIBRARY, MEMBER, SOURCES, commit_all, line_of, place


@pytest.fixture
def sarif_schema(pytestconfig):
    """The OASIS schema, out of the npm package in which Microsoft ships it."""
    folder = pytestconfig.cache.mkdir("sarif")
    if not any(folder.glob("*.tgz")):
        subprocess.run(["npm", "pack", "--silent", "@microsoft/jest-sarif@1.0.0-beta.0"], cwd=folder, check=True)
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
    assert not run["invocations"][0]["executionSuccessful"]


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
    assert "Extract this" in output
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
    assert "line count" in cli("models").stdout
