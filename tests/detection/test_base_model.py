import os
import shutil
import subprocess
import sys

import pytest

from helpers import REPOSITORY, SMELLWISE, class_of, edit, long_method, write
from smellwise.detection.base_model import model_folder


@pytest.fixture
def folder(project):
    return shutil.copytree(model_folder("default"), project / "mine")


def test_an_exported_folder_scores_like_its_installed_twin(folder, findings):
    assert findings("--model", folder) == findings()


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda folder: write(folder / "class.onnx", b"junk"), "class.onnx is damaged"),
        (lambda folder: (folder / "method.onnx").unlink(), "method.onnx is damaged"),
        (lambda folder: write(folder / "manifest.json", "{"), "manifest.json is damaged"),
        (lambda folder: edit(folder / "manifest.json", '"lcom"', '"other"'), "export_models.py"),
        (
            lambda folder: edit(folder / "manifest.json", '"extractor_version": ', '"extractor_version": 9'),
            "export_models.py",
        ),
        (shutil.rmtree, "default, sae2, sae3"),
    ],
)
def test_an_unusable_model_gets_one_line(folder, cli, damage, said):
    damage(folder)
    result = cli("check", "--model", folder)
    assert result.exit_code == 2
    assert said in result.stderr
    assert result.stderr.count("\n") == 1


WATCHER = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] in ("onnxruntime", "torch", "sklearn"):
        os.write(2, f"imported {arguments[0]} {os.environ.get('ORT_DISABLE_TELEMETRY')} {os.getpid()}\\n".encode())

sys.addaudithook(watch)
"""
WITH_A_THREAD = "import threading, time; threading.Thread(target=time.sleep, args=[60], daemon=True).start();"


@pytest.mark.parametrize(
    ("command", "jobs"),
    [
        (SMELLWISE, 1),
        (SMELLWISE, 2),
        ([sys.executable, "-c", WITH_A_THREAD + "import smellwise.__main__ as m; m.main()"], 2),
    ],
    ids=["alone", "forked workers", "spawned workers"],
)
def test_telemetry_is_off_before_onnxruntime_loads_and_nothing_heavier_does(project, command, jobs):
    for number in range(30):
        write(f"Work{number}.java", class_of(*(long_method(f"f{i}") for i in range(50))))
    write("watcher/sitecustomize.py", WATCHER)
    path = os.pathsep.join([str(project / "watcher"), str(REPOSITORY / "server")])
    environment = os.environ | {"PYTHONPATH": path, "ORT_DISABLE_TELEMETRY": "0"}
    run = subprocess.Popen(
        [*command, "check", "--jobs", str(jobs)],
        env=environment,
        stderr=subprocess.PIPE,
        text=True,
        stdout=subprocess.DEVNULL,
    )
    imports = [line.split()[1:] for line in run.communicate()[1].splitlines() if line.startswith("imported")]
    assert {(module, switch) for module, switch, _ in imports} == {("onnxruntime", "1")}
    assert any(int(process) != run.pid for _, _, process in imports) == (jobs > 1)
