import json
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


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows has drives.")
def test_paths_are_relative_on_a_mapped_drive(project, cli, monkeypatch):
    import ctypes

    define, remove = ctypes.windll.kernel32.DefineDosDeviceW, 2
    assert define(0, "Q:", str(project))
    try:
        monkeypatch.chdir("Q:\\")
        paths = {finding["path"] for finding in json.loads(cli("check", "--format", "json").stdout)["findings"]}
    finally:
        monkeypatch.chdir(project)
        define(remove, "Q:", None)
    assert LIBRARY.as_posix() in paths


def test_a_failed_import_of_onnxruntime_is_no_damaged_model(project, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr("smellwise.engine.outcomes._load_model", lambda folder, _: BaseModel(Path(folder)))
    result = cli("check")
    assert result.exit_code == 2
    assert "Cannot load onnxruntime" in result.stderr
    assert "damaged" not in result.stderr
