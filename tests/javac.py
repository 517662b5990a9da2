"""The judge of refactorings. scripts/test puts a JDK 25 on the PATH; with an older one or none, tests are skipped."""

import re
import shutil
import subprocess
from functools import cache

import pytest

_QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


@cache
def _version():
    said = subprocess.run(["javac", "-version"], capture_output=True, text=True) if shutil.which("javac") else None
    return int(re.search(r"\d+", said.stdout + said.stderr)[0]) if said else 0


def compile_java(folder, since=17):
    """Compiles all that is in the folder, into its `classes`."""
    if _version() < since:
        pytest.skip(f"needs javac {since} or later")
    files = [str(path.relative_to(folder)) for path in folder.rglob("*.java")]
    command = ["javac", *(f"-J{flag}" for flag in _QUICK_START), "-nowarn", "-encoding", "UTF-8", "-d", "classes"]
    done = subprocess.run([*command, *files], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def run_java(folder, main):
    command = ["java", *_QUICK_START, "-cp", "classes", main]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
