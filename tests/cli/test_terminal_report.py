"""The text report and `explain`, as a person reads them."""

import json
import os
import subprocess
from contextlib import suppress

import pytest

from helpers import MEMBER, SMELLWISE, class_of, commit_all, long_method, on_posix, place, write


def on_a_terminal(*arguments):
    import pty

    ours, theirs = pty.openpty()
    with subprocess.Popen([*SMELLWISE, *arguments], stdout=theirs, env={**os.environ, "NO_COLOR": "1"}):
        os.close(theirs)
        lines = []
        with os.fdopen(ours) as screen, suppress(OSError):  # Linux raises once the other end has closed.
            for line in screen:
                lines.append(line.rstrip())
    return lines


@pytest.fixture
def many(project):
    return write("Work.java", class_of(*(long_method(f"step{steps}", steps) for steps in range(15, 55))))


@on_posix
def test_a_terminal_gets_the_worst_and_ends_with_where_to_start(many):
    lines = on_a_terminal("check", "--smell", "long-method", str(many))
    assert sum(line.endswith("[long-method]") for line in lines) == 25
    assert "... and 15 milder. `--top 40` lists them all." in lines
    assert lines[-4] == "Look first at:"
    assert lines[-3] == f"  step54, Long Method, 220 lines of code: {place(many, 'step54')}"


def test_a_pipe_gets_every_finding_in_the_order_of_severity(many, cli):
    assert cli("check", many).stdout.count("[long-method]") == 40
    severities = [each["severity"] for each in json.loads(cli("check", "--format", "json").stdout)["findings"]]
    assert severities == sorted(severities, reverse=True)
    assert severities[-1] > 0


def test_explain_names_the_rule_that_decided(project, cli):
    said = cli("explain", place(MEMBER, "class Member")).stdout
    assert "Not reported, because its size comes from getters and setters (rule `only-data`)." in said
    assert "It is `info`, because of its score." in said


def test_improvements_do_not_bury_the_rest(many, cli):
    commit_all()
    many.unlink()
    assert cli("check", "--since", "HEAD").stdout.count("improved:") > 3
    said = cli("check", "--since", "HEAD", "--top", 3).stdout
    assert (said.count("improved:"), said.count("more improved")) == (3, 1)


def test_a_dismissal_that_moves_nothing_leaves_the_scores_alone(project, cli):
    branches = "".join(f"if (a > {number}) a++;\n" for number in range(60))
    path = write("Work.java", class_of(f"void tangled(int a) {{\n{branches}}}\n", long_method("mild", 6)))
    assert cli("dismiss", "--smell", "long-method", place(MEMBER, "getCity(")).exit_code == 0
    for name in ("tangled(", "mild("):
        assert "before answers" not in cli("explain", place(path, name)).stdout


def test_the_report_does_not_call_a_new_file_still(project, cli):
    commit_all()
    assert "year" not in json.loads(cli("report", "--format", "json").stdout)["files"][0]["reason"]
