"""Java text and projects for tests."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[1]
EXAMPLE = REPOSITORY / "examples" / "library"
SOURCES = Path("src/main/java/library")
LIBRARY, MEMBER, ENVELOPE = (SOURCES / f"{name}.java" for name in ("Library", "Member", "Envelope"))
SMELLWISE = (
    [os.environ["SMELLWISE_PROGRAM"]] if "SMELLWISE_PROGRAM" in os.environ else [sys.executable, "-m", "smellwise"]
)

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes, signals, file modes or a shell")


def line_of(path, text):
    return next(
        number for number, line in enumerate(Path(path).read_text(encoding="utf-8").split("\n"), 1) if text in line
    )


def place(path, text):
    return f"{path}:{line_of(path, text)}"


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    write(path, text.replace(old, new))


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text.encode() if isinstance(text, str) else text)
    return Path(path)


def git(*arguments):
    if not shutil.which("git"):
        pytest.skip("needs git")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *map(str, arguments)], check=True, capture_output=True)


def commit_all(message="Start"):
    git("init", "-b", "main")
    git("add", "-A")
    git("commit", "-m", message)


def bean(name, fields=6, header="", stem="name"):
    members = "".join(
        f"    private String {stem}{i}Id;\n"
        f"    public String get{stem.title()}{i}Id() {{\n        return {stem}{i}Id;\n    }}\n"
        f"    public void set{stem.title()}{i}Id(String value) {{\n        this.{stem}{i}Id = value;\n    }}\n"
        for i in range(fields)
    )
    return f"{header}public class {name} {{\n{members}}}\n"


def long_method(name, steps=20, parameters="int limit"):
    body = "".join(
        f"        int part{i} = measure(total, {i});\n"
        f"        if (part{i} > 9) {{\n            total += part{i};\n        }}\n"
        for i in range(steps)
    )
    return f"    int {name}({parameters}) {{\n        int total = 0;\n{body}        return total;\n    }}\n"


def class_of(*members, name="Work"):
    return f"class {name} {{\n{''.join(members)}}}\n"
