"""An answer belongs to its declaration."""

import shutil
from pathlib import Path

import pytest

from helpers import bean, class_of, commit_all, edit, git, long_method, place, write

WORK = Path("src/a/Work.java")
TEXT = "package a;\n" + class_of(long_method("settle"), long_method("settle", 22, "String name"))


@pytest.fixture
def dismissed(project, cli):
    """The lines of the dismissed declarations in a file."""
    write(WORK, TEXT)
    commit_all()
    cli("dismiss", "--smell", "long-method", place(WORK, "settle(int"))

    def lines(path=WORK):
        starts = [line for line, text in enumerate(Path(path).read_text().split("\n"), 1) if "total = 0" in text]
        return [
            index for index, line in enumerate(starts) if "was dismissed" in cli("explain", f"{path}:{line}").stdout
        ]

    return lines


def test_overloads_are_told_apart(dismissed):
    assert dismissed() == [0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("class Work {", "// Note\n\nclass Work {\n    int added;"),
        (") {\n", ")\n{\n"),
        ("part3 > 9", "part3 > 10"),
        ("settle(int", "finish(int"),
    ],
    ids=["moved lines", "reformatted", "small edit", "renamed"],
)
def test_it_survives(dismissed, old, new):
    edit(WORK, old, new)
    assert dismissed() == [0]


def test_it_survives_a_new_parameter(dismissed, cli):
    cli("dismiss", "--smell", "long-method", place(write(WORK, class_of(long_method("single"))), "single"))
    edit(WORK, "int limit", "int limit, long more")
    assert dismissed() == [0]


def test_it_follows_a_moved_and_edited_file_but_not_a_copy(dismissed):
    moved = write("src/b/Work.java", TEXT.replace("package a", "package b").replace("part3 > 9", "part3 > 10"))
    assert dismissed(moved) == []
    WORK.unlink()
    assert dismissed(moved) == [0]


def test_it_does_not_pass_to_the_overload_of_a_deleted_method(dismissed):
    write(WORK, "package a;\n" + class_of(long_method("settle", 22, "String name")))
    assert dismissed() == []


def test_it_holds_in_a_clone_and_a_worktree(dismissed, tmp_path):
    git("clone", ".", tmp_path / "clone")
    git("worktree", "add", tmp_path / "tree")
    assert dismissed(tmp_path / "clone" / WORK) == dismissed(tmp_path / "tree" / WORK) == [0]


@pytest.mark.parametrize("in_git", [True, False])
def test_it_does_not_silence_a_namesake_in_another_project(dismissed, findings, tmp_path, monkeypatch, in_git):
    monkeypatch.chdir(write(tmp_path / "other" / WORK, TEXT).parents[2])
    if in_git:
        commit_all("Another start")
    assert ("long-method", "settle") in findings()
    assert dismissed() == []


def test_outside_git_it_follows_a_renamed_project(project, cli, findings, monkeypatch):
    cli("accept", "--smell", "long-method", place(write(WORK, TEXT), "settle(String"))
    monkeypatch.chdir(project.parent)  # Windows does not rename the current folder.
    monkeypatch.chdir(shutil.move(project, project.with_name("renamed")))
    assert "Confirmed" in cli("explain", place(WORK, "settle(String")).stdout


def test_a_dismissal_lapses_once_the_code_has_grown_by_half(dismissed):
    write(WORK, "package a;\n" + class_of(long_method("settle", 29)))
    assert dismissed() == [0]
    write(WORK, "package a;\n" + class_of(long_method("settle", 31)))
    assert dismissed() == []


@pytest.mark.parametrize(
    ("smell", "before", "after"),
    [
        ("long-method", class_of(long_method("settle")), class_of(long_method("settle", 2))),
        ("data-class", bean("Work", 3), "record Work(String a, String b, String c, int d, int e) {}\n"),
    ],
    ids=["shortened", "made a record"],
)
def test_an_accepted_finding_goes_once_the_code_is_fixed(project, cli, findings, smell, before, after):
    cli("accept", "--smell", smell, f"{write(WORK, before)}:2")
    write(WORK, before.replace("return", "return  /* same */ ").replace("total = 0", "total = 1"))
    assert [finding["confirmed"] for finding in findings(WORK).values()] == [True]
    write(WORK, after)
    assert findings(WORK) == {}


def test_it_follows_a_class_that_is_renamed_with_its_file(project, cli):
    text = bean("Staff").replace("{", "{ Staff() {}", 1)
    cli("accept", "--smell", "god-class", f"{write('Staff.java', text)}:1")
    Path("Staff.java").unlink()
    assert "Confirmed" in cli("explain", f"{write('Crew.java', text.replace('Staff', 'Crew'))}:1").stdout


def test_it_does_not_jump_to_a_namesake_that_was_always_there(project, cli):
    mine, other = (write(f"{name}/Book.java", f"package {name}; " + bean("Book", stem=name)) for name in ("one", "two"))
    cli("accept", "--smell", "god-class", f"{mine}:1")
    mine.unlink()
    assert "Confirmed" not in cli("explain", f"{other}:1").stdout


def test_an_answer_from_before_git_init_holds_in_a_worktree(project, cli, tmp_path):
    cli("dismiss", "--smell", "long-method", place(write(WORK, TEXT), "settle(int"))
    commit_all()
    git("worktree", "add", tmp_path / "tree")
    assert "was dismissed" in cli("explain", place(tmp_path / "tree" / WORK, "settle(int")).stdout


def test_it_does_not_pass_to_a_later_namesake_with_other_members(project, cli):
    mine = write("shop/Item.java", "package shop; " + bean("Item", 3, stem="price"))
    cli("dismiss", "--smell", "data-class", f"{mine}:1")
    text = mine.read_text()
    mine.unlink()
    other = write("menu/Item.java", "package menu; " + bean("Item", 3, stem="label"))
    assert "was dismissed" not in cli("explain", f"{other}:1").stdout
    cli("accept", "--smell", "data-class", f"{other}:1")
    assert "was dismissed" in cli("explain", f"{write(mine, text)}:1").stdout


@pytest.mark.parametrize(("old", "new"), [("Name", "Label"), ("Label", "Name")])
def test_a_class_is_followed_when_its_name_is_part_of_a_members(project, cli, old, new):
    cli("dismiss", "--smell", "data-class", f"{write(f'{old}.java', bean(old))}:1")
    Path(f"{old}.java").unlink()
    assert "was dismissed" in cli("explain", f"{write(f'{new}.java', bean(new))}:1").stdout


@pytest.mark.parametrize("order", [1, -1])
def test_it_survives_an_edit_and_a_rename_in_either_order(dismissed, order):
    for old, new in [("part3 > 9", "part3 > 8"), ("settle(int", "finish(int")][::order]:
        edit(WORK, old, new)
        assert dismissed() == [0]


def test_it_follows_a_recursive_method_that_is_renamed(dismissed, cli):
    write(WORK, class_of(long_method("walk").replace("measure(", "walk(")))
    cli("dismiss", "--smell", "long-method", place(WORK, "int walk"))
    edit(WORK, "walk(", "visit(")
    assert dismissed() == [0]


def test_it_goes_with_the_code_when_a_delegate_keeps_the_old_parameters(dismissed):
    edit(WORK, "int settle(int limit)", "int settle(int limit) { return settle(limit, 0); }\nint settle(int a, long b)")
    assert dismissed() == [0]


@pytest.mark.parametrize("twins", [1, 12])
@pytest.mark.parametrize("as_team", [False, True])
def test_a_twin_does_not_inherit_it(dismissed, cli, home, twins, as_team):
    others = [long_method(f"twin{number}", 25) for number in range(twins)]
    cli("dismiss", "--smell", "long-method", place(write(WORK, class_of(long_method("one", 25), *others)), "int one"))
    if as_team:
        cli("answers", "export", "team.json")
        write("smellwise.toml", 'answers = "team.json"')
        shutil.rmtree(home)
    write(WORK, class_of(others[-1]))
    assert dismissed() == []


def test_an_accept_ends_with_a_split_but_not_with_a_small_deletion(project, cli, findings):
    write(WORK, class_of(long_method("large", 24), long_method("small", 4, "").replace("measure", "weigh")))
    cli("accept", "--smell", "long-method", place(WORK, "int large"), place(WORK, "int small"))
    small = long_method("small", 4, "").replace("measure", "weigh").replace("            total += part1;\n", "")
    write(WORK, class_of(long_method("large", 17), small.replace("            total += part2;\n", "")))
    assert {name for (_, name), finding in findings(WORK).items() if finding["confirmed"]} == {"small"}
    assert [("lapsed" in line) for line in cli("answers", "list").stdout.split("\n") if " yes " in line] == [
        True,
        False,
    ]


def test_a_teams_accept_on_exempt_code_holds_through_an_edit(project, cli, findings, home):
    cli("accept", "--smell", "data-class", f"{write(WORK, bean('Work', header='@Entity '))}:1")
    cli("answers", "export", "team.json")
    write("smellwise.toml", 'answers = "team.json"')
    shutil.rmtree(home)
    edit(WORK, "name1Id", "label")
    assert findings(WORK)["data-class", "Work"]["confirmed"]


@pytest.mark.parametrize("in_git", [True, False])
def test_an_accept_elsewhere_does_not_make_a_broken_test_file_count(project, cli, tmp_path, monkeypatch, in_git):
    cli("accept", "--smell", "long-method", place(write("Util.java", class_of(long_method("one"))), "int one"))
    monkeypatch.chdir(write(tmp_path / "other/src/test/java/Util.java", "class Util {").parents[3])
    write("src/main/java/Fine.java", "class Fine {}")
    if in_git:
        commit_all()
    assert cli("check").exit_code == 0


def test_the_list_finds_a_class_that_was_moved_and_renamed(project, cli):
    cli("dismiss", "--smell", "data-class", f"{write('src/a/Staff.java', bean('Staff'))}:1")
    Path("src/a/Staff.java").unlink()
    write("src/b/Crew.java", bean("Crew"))
    assert "src/b/Crew.java:1\n" in cli("answers", "list").stdout
