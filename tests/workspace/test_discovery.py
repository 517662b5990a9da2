from pathlib import Path

import pytest

from helpers import write
from smellwise.workspace.discovery import discover


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    (tmp_path / "root" / ".git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "root")


def found(*paths):
    files, skipped = discover(map(Path, paths or ["."]))
    assert skipped == []
    return {file.relative_to(Path.cwd()).as_posix() for file in files}


def test_gitignore_files_apply_from_above_and_below():
    write(".gitignore", "\ufeff*.tmp.java\r\n/a/old/\r\n[bad\r\n")
    write("a/.gitignore", "!Keep.tmp.java\n")
    for path in ("a/A.java", "a/B.tmp.java", "a/Keep.tmp.java", "a/old/C.java", "a/old/D.tmp.java", ".idea/E.java"):
        write(path, "")
    assert found() == found("a") == {"a/A.java", "a/Keep.tmp.java"}
    assert found("a/old", "a/B.tmp.java") == {"a/old/C.java", "a/B.tmp.java"}


@pytest.mark.parametrize("ignored", ["", "build/\ntarget/\n"])
def test_build_output_is_skipped_but_not_a_package_of_that_name(ignored):
    write(".gitignore", ignored)
    write("build/generated/com/acme/A.java", "package com.acme;")
    write("module/target/classes/com/acme/build/B.java", "package com.acme.build;")
    write("src/com/acme/build/C.java", "/* Licence */\npackage com.acme.build;")
    write("src/com/acme/target/deep/D.java", "package com.acme.target.deep;")
    assert found() == {"src/com/acme/build/C.java", "src/com/acme/target/deep/D.java"}


def test_links_spaces_and_other_alphabets():
    write("my code/Größe 日本.java", "")
    Path("my code/loop").symlink_to("..")
    Path("my code/Link.java").symlink_to("Größe 日本.java")
    assert found() == found("my code/loop/my code", "my code") == {"my code/Größe 日本.java"}
