import ctypes
import subprocess
import sys
import time
from pathlib import Path

import pytest

from helpers import LIBRARY, write
from smellwise.detection.base_model import BaseModel
from smellwise.system import changed_at

SERVER = """
import subprocess, sys
from smellwise.system import take_standard_streams

reader, writer = take_standard_streams()
print("stray", flush=True)
subprocess.run([sys.executable, "-c", "import sys; print('stray'); sys.exit(len(sys.stdin.read()))"], check=True)
writer.write(reader.read().upper())
writer.flush()
"""


def test_children_and_stray_output_stay_off_the_servers_streams():
    result = subprocess.run([sys.executable, "-c", SERVER], input=b"one\r\ntwo\n", capture_output=True, check=True)
    assert result.stdout == b"ONE\r\nTWO\n"


@pytest.mark.parametrize("change", ["write", "move"])
def test_writing_or_moving_a_file_changes_it(change, tmp_path):
    path = write(tmp_path / "A.java", "class A { }")
    before = changed_at(path)
    assert before == pytest.approx(time.time(), abs=600)
    time.sleep(0.05)
    path = write(path, "class B { }") if change == "write" else path.rename(tmp_path / "B.java")
    assert changed_at(path) > before


@pytest.fixture(params=["mapped drive", "lower case"])
def other_spelling(request, project, monkeypatch):
    """Of the project's folder, on Windows."""
    if sys.platform != "win32":
        pytest.skip("needs Windows")
    if request.param == "lower case":
        yield str(project).lower()
        return
    define, remove = ctypes.windll.kernel32.DefineDosDeviceW, 2
    if Path("Q:/").exists() or not define(0, "Q:", str(project)) or not Path("Q:/").exists():
        pytest.skip("needs a free drive letter, and Wine maps none")
    yield "Q:/"
    monkeypatch.chdir(project)
    define(remove, "Q:", None)


def test_paths_are_relative_when_the_current_folder_is_no_real_path(other_spelling, findings, monkeypatch):
    monkeypatch.chdir(other_spelling)
    assert LIBRARY.as_posix() in {finding["path"] for finding in findings().values()}


def test_a_failed_import_of_onnxruntime_is_no_damaged_model(project, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr("smellwise.engine.outcomes._load_model", lambda folder, _: BaseModel(Path(folder)))
    result = cli("check")
    assert result.exit_code == 2
    assert "Cannot load onnxruntime" in result.stderr
    assert "damaged" not in result.stderr
