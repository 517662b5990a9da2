"""`--since` against the states that checkouts are in, and against those that name programs."""

import json
import os
from pathlib import Path

import pytest

from helpers import LIBRARY, MEMBER, class_of, commit_all, edit, git, long_method, on_posix, write

NEW = {("long-method", "settle")}


def add_work(path="Work.java"):
    return write(path, class_of(long_method("settle")))


def test_it_compares_with_where_the_branch_left(project, findings):
    commit_all()
    git("switch", "-c", "other")
    git("rm", LIBRARY)
    git("commit", "-m", "Delete")
    git("switch", "main")
    assert findings("--since", "other") == {}
    add_work("Größe\u3000é.java")
    assert set(findings("--since", "other")) == NEW
    commit_all()
    assert set(findings("--since", "other")) == NEW


def test_a_wrong_reference_is_named(project, cli):
    outside_git = cli("check", "--since", "main")
    commit_all()
    assert "not a git repository" in outside_git.stderr
    result = cli("check", "--since", "--output=x")
    assert result.exit_code == 2
    assert "'--output=x' (the reference is unknown" in result.stderr


def test_it_says_when_the_earlier_version_cannot_be_checked(project, cli):
    write("Work.java", class_of(long_method("settle")).rstrip()[:-1])
    commit_all()
    add_work()
    assert "Work.java counts as new. Its earlier version was skipped" in cli("check", "--since", "HEAD").stderr


def test_a_nested_checkout_and_ignored_files_are_no_changes(project, findings, monkeypatch):
    write(".gitignore", "scratch/")
    commit_all()
    add_work("scratch/Work.java")
    with monkeypatch.context() as nested:
        nested.chdir(add_work("vendor/Work.java").parent)
        commit_all()
    assert findings("--since", "HEAD") == {}


def test_touched_converted_and_sparse_files_are_no_changes(project, cli):
    commit_all()
    git("branch", "base")
    add_work("far/Work.java")
    commit_all()
    git("branch", "-f", "base")
    edit("far/Work.java", "total = 0", "total = 1")
    commit_all()
    git("sparse-checkout", "set", "src")
    os.utime(MEMBER, (0, 0))
    LIBRARY.write_bytes(LIBRARY.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert cli("check", "--since", "base").stdout == "No Java file to check has changed since base.\n"


def test_only_the_named_paths_are_reported_but_code_may_come_from_others(project, cli):
    add_work("a/Work.java")
    commit_all()
    write("a/Work.java", class_of())
    write("b/Play.java", class_of(long_method("settle"), name="Play"))
    MEMBER.unlink()
    report = json.loads(cli("check", "--format", "json", "--since", "HEAD", "b").stdout)
    assert report == {"findings": [], "improved": [], "skipped": []}


@pytest.mark.parametrize(
    "variable",
    ["GIT_LITERAL_PATHSPECS=1", "GIT_GLOB_PATHSPECS=1", "GIT_NOGLOB_PATHSPECS=1", "GIT_DIR=x", "GIT_INDEX_FILE=x"],
)
def test_the_variables_of_hooks_change_nothing(project, findings, monkeypatch, variable):
    write("deep/Work.java", class_of())
    commit_all()
    add_work("deep/Work.java")
    monkeypatch.setenv(*variable.split("="))
    assert set(findings("--since", "HEAD")) == NEW


@pytest.fixture
def program(tmp_path):
    """A program that must not run."""
    path = write(tmp_path / "program", f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
    path.chmod(0o755)
    yield path
    assert not (tmp_path / "ran").exists()


@on_posix
def test_nothing_that_the_project_configures_runs(project, cli, findings, program, monkeypatch):
    write("Work.java", class_of())
    commit_all()
    os.utime(".git/index", (1, 1))  # Now git doubts every file, and reads it through its filter.
    write(".gitattributes", "*.java filter=x diff=x\nM*.java filter=y.z")
    for hook in ("post-index-change", "reference-transaction", "fsmonitor-watchman"):
        Path(".git/hooks").mkdir(exist_ok=True)
        Path(".git/hooks", hook).symlink_to(program)
    keys = "filter.x.clean filter.x.smudge filter.y.z.process diff.x.textconv diff.x.command diff.external"
    for key in f"{keys} core.fsmonitor core.pager pager.ls-files core.alternateRefsCommand".split():
        git("config", key, program)
    git("config", "filter.x.required", "true")
    Path("git").symlink_to(program)
    monkeypatch.setenv("PATH", f".::{os.environ['PATH']}")
    add_work()
    assert set(findings("--since", "HEAD")) == NEW
    assert cli("dismiss", "--smell", "long-method", "Work.java:2").exit_code == 0
    assert NEW.isdisjoint(findings())


@on_posix
@pytest.mark.parametrize("is_old_git", [False, True])
@pytest.mark.parametrize("lost", ["HEAD~", "HEAD:Work.java"])
def test_a_partial_clone_fetches_nothing(project, cli, program, monkeypatch, lost, is_old_git):
    from smellwise.workspace import git as module

    commit_all()
    write("Work.java", class_of())
    commit_all()
    name = module.git(project, "rev-parse", lost).decode().strip()
    Path(".git/objects", name[:2], name[2:]).unlink()
    for key, value in {"url": project, "promisor": "true", "uploadpack": program}.items():
        git("config", f"remote.origin.{key}", value)
    git("config", "protocol.allow", "always")
    if is_old_git:
        monkeypatch.delitem(module._VARIABLES, "GIT_NO_LAZY_FETCH")
    add_work()
    assert cli("dismiss", "--smell", "long-method", "Work.java:2").exit_code == 0
    result = cli("check", "--since", "HEAD~" if lost == "HEAD~" else "HEAD")
    assert result.exit_code == 2
    assert lost == "HEAD~" or "partial clone" in result.stderr
