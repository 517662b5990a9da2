"""Whatever goes wrong, it is one line, and never the exit code that means findings."""

import subprocess
import sys
from pathlib import Path

import pytest

from helpers import SMELLWISE


@pytest.mark.parametrize(("fault", "words"), [("KeyError", "failed with KeyError at"), ("MemoryError", "memory")])
def test_an_unexpected_failure(project, fault, words):
    program = (
        "from smellwise.__main__ import main; from smellwise.engine.checker import Checker\n"
        f"def fail(*_): raise {fault}('a')\n"
        "Checker.check = fail; main()"
    )
    result = subprocess.run([sys.executable, "-c", program, "check"], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert words in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_a_full_disk(project):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*SMELLWISE, "check"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
