import os
from pathlib import Path

from helpers import SOURCES, class_of, commit_all, git, long_method, write


async def listed(editor, **params):
    report = await editor.request("smellwise/checkWorkspace", **params)
    return {each.name: each for each in report.findings}


def age(folder="."):
    """A file that was written this very moment is always checked again."""
    for file in Path(folder).rglob("*.java"):
        os.utime(file, (1e9, 1e9))


async def test_the_workspace_check_ranks_like_the_command_line(editor, findings):
    report = await editor.request("smellwise/checkWorkspace")
    assert [(each.symbol, each.severity) for each in report.findings] == [
        (each["symbol"], each["severity"]) for each in findings().values()
    ]
    assert editor.progress[-1].done == editor.progress[-1].total == report.files


async def test_checking_again_reads_little_and_misses_nothing(editor, cli):
    commit_all()
    work = write("extra/Work.java", class_of(long_method("first")))
    age()
    assert "first" in await listed(editor)

    changes = [
        lambda: write(work, class_of(long_method("second"))),
        lambda: cli("dismiss", "--smell", "long-method", f"{work}:2"),
        lambda: cli("answers", "undo"),
        lambda: Path("extra").rename("moved"),
        lambda: write(".gitignore", "moved/"),
        lambda: write("smellwise.toml", "smells.long-method = false"),
        lambda: write(SOURCES / "Member.java", "package library;\ninterface Member {}"),
    ]
    for number, change in enumerate(changes):
        change()
        again = await listed(editor, again=True)
        assert number or editor.progress[-1].total < 4
        age()
        assert again == await listed(editor)


async def test_unsaved_text_is_listed_and_located_when_asked_for(editor):
    uri = await editor.open(write("Work.java", class_of(long_method("first"))))
    await editor.save(uri, class_of(long_method("second")))
    assert "first" in await listed(editor)
    finding = (await listed(editor, unsaved=True))["second"]

    editor.type(uri, "\n" * 30 + editor.texts[uri])
    name = await editor.request("smellwise/locate", uri=uri, smell=finding.smell, symbol=finding.symbol)
    assert (name.start.line, name.start.character) == (finding.line + 30, 8)


async def test_only_what_the_branch_changed(editor):
    commit_all()
    git("switch", "-c", "feature")
    write("Work.java", class_of(long_method("first")))
    report = await editor.request("smellwise/checkWorkspace", since="")
    assert (report.since, [(each.name, each.change) for each in report.findings]) == ("main", [("first", "new")])
