"""`smellwise report`. Its page is tested in Chromium too, with the editors."""

import json
import re
import sys
from html import unescape
from pathlib import Path

import pytest

from helpers import bean, class_of, commit_all, edit, git, long_method, write

BUSY, WORST = Path("src/a/Busy.java"), Path("src/b/Worst.java")


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "shop" / "pom.xml", "").parent)
    write(BUSY, class_of(long_method("often", 22), name="Busy"))
    write(WORST, class_of(long_method("seldom", 40), name="Worst"))
    for number in range(6):
        write(f"src/c/Fine{number}.java", f"class Fine{number} {{}}\n")


def touch(*paths):
    for path in paths:
        write(path, Path(path).read_text() + "\n")
    commit_all("Touch")


def ranked(cli):
    report = json.loads(cli("report", "--format", "json").stdout)
    assert all(file["findings"] and file["priority"] > 0 for file in report["files"])
    return [(Path(file["path"]).stem, file["changes"]) for file in report["files"]], report["ranked_by"]


def page(cli, *arguments):
    assert cli("report", "-o", "report.html", *arguments).exit_code == 0
    return Path("report.html").read_text(encoding="utf-8")


def text_of(html):
    return unescape(re.sub(r"<(script|style).*?</\1>|<[^>]*>", "", html, flags=re.DOTALL))


def test_without_history_severity_ranks(cli):
    assert ranked(cli) == ([("Worst", 0), ("Busy", 0)], "severity alone, since this is no git checkout")


def test_changes_count_through_renames_but_not_sweeping_commits(cli):
    commit_all()
    touch(BUSY)
    git("mv", BUSY, "src/Moved.java")
    commit_all("Move")
    touch("src/Moved.java")
    touch("src/Moved.java")
    for _ in range(3):
        touch(*Path("src").rglob("*.java"))
    assert ranked(cli) == ([("Moved", 3), ("Worst", 0)], "severity and changes")


def test_changes_from_over_a_year_before_do_not_count(cli, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setenv("GIT_COMMITTER_DATE", "2015-01-01T00:00:00Z")
        commit_all()
        touch(BUSY)
    touch(WORST)
    assert ranked(cli)[0] == [("Worst", 1), ("Busy", 0)]


def test_a_shallow_clone_says_so(cli, tmp_path, monkeypatch):
    commit_all()
    touch(BUSY)
    git("clone", "--depth=1", Path.cwd().as_uri(), tmp_path / "shallow")
    monkeypatch.chdir(tmp_path / "shallow")
    assert "since this clone is shallow" in text_of(page(cli))


def test_it_has_code_and_plans_unless_told_otherwise(cli):
    with_source, without = page(cli), page(cli, "--no-source")
    assert "measure(total, 7)" in text_of(with_source)
    assert "<ins>" in with_source
    assert "This report holds source code" in with_source
    assert "measure(total" not in text_of(without)
    assert "--plan 1 --write" in without


def test_it_names_no_author_and_no_folder_of_the_machine(cli, tmp_path, monkeypatch):
    edit(BUSY, "int total = 0;", "int total = 0; /* @author Secret Name */\n// TODO(secret): go on")
    commit_all()
    monkeypatch.chdir(write(tmp_path / "elsewhere" / "empty", "").parent)
    html = page(cli, tmp_path / "shop")
    assert not re.search("[Ss]ecret|test@example", html)
    assert tmp_path.name not in html


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such names")
def test_source_and_paths_stay_text(cli):
    markup = "</script><img src=x onerror=alert(1)>"
    write(f"src/{markup}/A.java", class_of(long_method("odd", 25).replace("total = 0", f'total = "{markup}".length()')))
    html = page(cli)
    assert "<img" not in html
    assert text_of(html).count(markup) > 2


def test_a_data_class_lists_the_methods_that_work_on_its_data(cli):
    write("smellwise.toml", 'sensitivity = "high"')
    write("src/Parcel.java", bean("Parcel", 8))
    reads = " + ".join(f"parcel.getName{number}Id()" for number in range(4))
    write("src/Label.java", f"class Label {{ String print(Parcel parcel) {{ return {reads}; }} }}")
    assert "Label.print uses 4 pieces" in text_of(page(cli))


def test_it_says_what_got_better_and_worse(cli):
    commit_all()
    write(BUSY, class_of(long_method("often", 45), name="Busy"))
    write(WORST, class_of(long_method("seldom", 2), name="Worst"))
    text = text_of(page(cli, "--since", "HEAD"))
    assert "New or worse: 1" in text
    assert "Better or gone: 1" in text


def test_it_replaces_only_a_report(cli):
    before = BUSY.read_bytes()
    assert cli("report", "-o", BUSY).exit_code == 2
    assert BUSY.read_bytes() == before
