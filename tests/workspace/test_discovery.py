import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import bean, commit_all, git, on_posix, write
from smellwise.workspace.discovery import discover
from smellwise.workspace.projects import Projects


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    (tmp_path / "root").mkdir()
    monkeypatch.chdir(tmp_path / "root")
    git("init", "-b", "main")


@pytest.fixture(params=["git", "no git", "another owner"])
def any_git(request, monkeypatch):
    """Where git cannot be asked, the ignore files say the same."""
    if request.param == "no git":
        monkeypatch.setenv("PATH", "")
    elif request.param == "another owner":
        monkeypatch.setattr("smellwise.workspace.git._VARIABLES", {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"})


def found(*paths):
    files, skipped = discover(map(Path, paths or ["."]))
    assert skipped == []
    return {file.relative_to(Path.cwd()).as_posix() for file in files}


def create(*paths):
    for path in paths:
        write(path, "")


def test_gitignore_files_apply_from_above_and_below(any_git):
    write(".gitignore", "\ufeff*.tmp.java\r\n/a/old/\r\n[bad\r\n")
    write("a/.gitignore", "!Keep.tmp.java\n")
    create("a/A.java", "a/B.tmp.java", "a/Keep.tmp.java", "a/old/x/C.java", "a/old/D.tmp.java", ".idea/E.java")
    assert found() == found("a") == {"a/A.java", "a/Keep.tmp.java"}
    assert found("a/old", "a/B.tmp.java") == found("a/old/x", "a/B.tmp.java") == {"a/old/x/C.java", "a/B.tmp.java"}


def test_an_allow_list(any_git):
    write(".gitignore", "*\n!*/\n!*.java\nOld*\n")
    create("A.java", "src/shop/B.java", "src/shop/OldB.java")
    assert found() == {"A.java", "src/shop/B.java"}


def test_tracked_files_count_whatever_matches_them():
    create("src/logs/A.java", "src/LocalB.java", "build/Tool.java", "src/Deleted.java", "far/Sparse.java")
    commit_all()
    git("sparse-checkout", "set", "src", "build")
    Path("src/Deleted.java").unlink()
    write(".gitignore", "logs/\nLocal*\nbuild/\n")
    create("src/logs/New.java", "build/classes/Made.java")
    assert found() == {"src/logs/A.java", "src/LocalB.java", "build/Tool.java"}


def test_a_submodule_and_a_nested_checkout_have_their_own_say(monkeypatch):
    write(".gitignore", "*Impl.java\nvendor/\n")
    for name in ("module", "nested", "vendor"):
        with monkeypatch.context() as inside:
            inside.chdir(write(f"{name}/.gitignore", "Own.java").parent)
            create("AImpl.java", "Own.java")
            commit_all()
    git("add", "module")
    assert found() == {"module/AImpl.java", "nested/AImpl.java"}


def test_the_users_own_ignore_file_counts(tmp_path):
    git("config", "core.excludesFile", write(tmp_path / "ignore", "Scratch.java"))
    create("A.java", "Scratch.java")
    assert found() == {"A.java"}


@pytest.mark.parametrize("ignored", ["", "build/\ntarget/\n"])
def test_build_output_is_skipped_but_not_a_package_of_that_name(ignored, any_git):
    write(".gitignore", ignored)
    write("build/generated/com/acme/A.java", "package com.acme;")
    write("module/target/classes/com/acme/build/B.java", "package com.acme.build;")
    write("src/com/acme/build/C.java", "/* Licence */\npackage com.acme.build;")
    write("src/com/acme/target/deep/D.java", "package com.acme.target.deep;")
    assert found() == {"src/com/acme/build/C.java", "src/com/acme/target/deep/D.java"}


@on_posix
def test_links_spaces_and_other_alphabets():
    write("my code/Größe 日本.java", "")
    Path("my code/loop").symlink_to("..")
    Path("my code/Link.java").symlink_to("Größe 日本.java")
    assert found() == found("my code/loop/my code", "my code") == {"my code/Größe 日本.java"}


GLOBS = st.sampled_from(["a", "b", "*", "**", "?", "[ab]", "[^a]", "A.java", "*.java", "B*", r"\a", "a "])
LINES = st.tuples(st.sampled_from(["", "", "!", "/", "!/"]), st.lists(GLOBS, min_size=1, max_size=3), st.booleans())


def test_patterns_mean_what_they_mean_to_git(monkeypatch):
    create(*(f"{folder}{name}.java" for folder in ("", "a/", "b/", "a/b/", "a/b/a/", "b/c/") for name in "AB"))
    program = shutil.which("git")
    monkeypatch.setenv("PATH", "")

    @settings(max_examples=150)
    @given(st.lists(LINES, min_size=1, max_size=4))
    def agree(lines):
        write(".gitignore", "".join(f"{start}{'/'.join(globs)}{'/' * slash}\n" for start, globs, slash in lines))
        listed = subprocess.check_output([program, "ls-files", "-o", "--exclude-standard", "*.java"], text=True)
        assert found() == set(listed.split())

    agree()


def test_a_pattern_of_many_stars_does_not_hang(any_git):
    name, pattern = "AbstractSingletonProxyFactoryBeanDefinitionParserDelegate.java", "*?" * 20 + "x"
    create(name)
    write(".gitignore", pattern)
    write("smellwise.toml", f'exclude = ["{pattern}"]')
    assert found() == {name}
    assert not Projects().of(Path.cwd()).excludes(Path(name).absolute())


@on_posix
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: os.mkfifo(path), "not a regular file"),
        (lambda path: path.symlink_to("/dev/zero"), "not a regular file"),
        (lambda path: path.write_text("a\n" * 600_000), "larger than 1 MB"),
    ],
    ids=["pipe", "device", "huge"],
)
def test_an_endless_ignore_file_is_refused(cli, make, cause):
    make(Path(".gitignore"))
    for result in (cli("check"), cli("check", "--since", "HEAD")):
        assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
        assert cause in result.stderr


TEST_SETS = """test testDebug testFreeDebug testFixtures testlib test-fast itest integrationTest integrationTests
    integration-test e2e-test functional-tests sharedTest androidTest androidTestFreeDebug screenshotTestDebug"""


@pytest.mark.parametrize("source_set", [*TEST_SETS.split(), "main", "latest", "contest", "testimony", "debug"])
def test_test_roots(source_set):
    path = Path(f"app/src/{source_set}/java/shop/Till.java").absolute()
    assert bool(Projects().of_file(path).exemption(path)) == (source_set in TEST_SETS.split())


def test_resources_are_no_source_but_a_package_of_that_name_is(cli, findings):
    template = write("src/main/resources/archetype-resources/src/main/java/App.java", "#set( $a = '$' )\nclass ${b} {")
    write("src/main/java/shop/resources/Shelf.java", bean("Shelf"))
    assert set(findings()) == {("data-class", "Shelf")}
    assert cli("check", template).exit_code == cli("baseline").exit_code == 0
