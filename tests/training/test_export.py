import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from helpers import MEMBER, REPOSITORY, place, write
from smellwise import SmellwiseError
from smellwise.detection.base_model import BaseModel
from smellwise.training import export
from smellwise.training.data.samples import folds, load_samples
from smellwise.training.learners import evaluation, networks
from smellwise.training.learners.calibration import mcc
from smellwise.training.learners.registry import REGISTRY

SCRIPT = REPOSITORY / "scripts" / "export_models.py"


@pytest.fixture(scope="module")
def samples(small_mlcq):
    return load_samples(*small_mlcq)


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.delenv("SMELLWISE_SMAD", raising=False)
    monkeypatch.setattr(evaluation, "SEEDS", 1)
    monkeypatch.setattr(networks.NetworkLearner.__init__, "__defaults__", (networks.Schedule(epochs=2),))


@pytest.fixture
def script(monkeypatch):
    """Runs export_models.py, and gives what it said went wrong."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["export_models.py", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            runpy.run_path(str(SCRIPT), run_name="__main__")
        return exit_.value.code

    return run


# test_registry.py compares every other learner with its graph.
@pytest.mark.parametrize("name", ["default", "xgboost", "sae2", "svm"])
def test_a_model_exports_and_loads_in_the_product(samples, tmp_path, name):
    export.write_folder(tmp_path / name, export.train(name, samples, seed=0))
    model, classes = BaseModel(tmp_path / name), samples["class"]
    scores = model.score("class", classes.metrics)[:, 0]
    assert ((scores >= 0) & (scores <= 1)).all()
    assert model.manifest.samples == 120
    if not REGISTRY[name].is_network:  # Two epochs teach a network little.
        assert scores[classes.labels[:, 0]].mean() > scores[~classes.labels[:, 0]].mean() + 0.3


def test_a_graph_that_scores_otherwise_is_refused(samples, monkeypatch):
    monkeypatch.setattr(export.Calibration, "chances", lambda self, raw: 1 - raw)
    with pytest.raises(SmellwiseError, match="differ"):
        export.train("decision-tree", samples, seed=0)


def test_a_failed_write_leaves_the_old_model(tmp_path, monkeypatch):
    old = write(tmp_path / "out" / "model" / "manifest.json", "old")
    monkeypatch.setattr(Path, "write_bytes", lambda path, content: (_ for _ in ()).throw(OSError(28, "No space")))
    with pytest.raises(OSError, match="No space"):
        export.write_folder(old.parent, {"manifest.json": b"new"})
    assert [path.read_text() for path in (tmp_path / "out").glob("*/*")] == ["old"]


def test_a_folder_with_other_files_is_not_replaced(tmp_path):
    with pytest.raises(SmellwiseError, match=r"notes\.txt"):
        export.write_folder(write(tmp_path / "notes.txt", "mine").parent, {})


def test_folds_never_split_a_repository(samples):
    repositories = samples["class"].repositories
    parts = folds(samples["class"], seed=3)
    assert sorted(np.concatenate(parts)) == list(range(len(repositories)))
    assert sum(len(set(repositories[part])) for part in parts) == len(set(repositories))


def test_a_folds_own_labels_reach_neither_its_scores_nor_its_thresholds(samples):
    data, model = samples["class"], REGISTRY["logistic-regression"]
    test, severities = folds(data, 0)[0], data.severities.copy()
    severities[test] = 3 - severities[test]
    altered = data.with_severities(severities)
    before, after = (evaluation.cross_validate(model, each, 0) for each in (data, altered))
    assert (before.scores[test] == after.scores[test]).all()
    assert (before.high[test] == after.high[test]).all()
    assert (before.scores != after.scores).any()


def test_mcc_from_counts():
    assert mcc(hits=6, flagged=7, smelly=8, total=12) == pytest.approx(16 / (7 * 8 * 5 * 4) ** 0.5)
    assert mcc(hits=0, flagged=0, smelly=8, total=12) == 0


def test_the_script_trains_on_a_teams_answers(small_mlcq, project, cli, findings, script):
    cli("accept", "--smell", "data-class", place(MEMBER, "class Member"))
    cli("answers", "export", "team.json")
    options = ["--model", "decision-tree", "--mlcq", small_mlcq[0], "--table", small_mlcq[1]]
    assert script(*options, "--out", "team", "--answers", "team.json") == 0
    assert "1 team answer" in BaseModel(project / "team").manifest.data
    assert ("data-class", "Member") in findings("--model", "team", "--no-personal")


def test_the_script_names_what_is_wrong(small_mlcq, tmp_path, script):
    reviews, table = small_mlcq
    broken = write(tmp_path / "broken.csv", reviews.read_text().replace("none", "maybe", 1))
    options = ["--out", tmp_path / "out", "--table", table, "--mlcq"]
    assert "Known models: default, sae3" in script(*options, reviews, "--model", "gpt")
    assert f"{broken}, row " in script(*options, broken)
    without = f"import runpy, sys; sys.modules['onnx'] = None; runpy.run_path({str(SCRIPT)!r}, run_name='__main__')"
    bare = subprocess.run([sys.executable, "-c", without, *options, reviews], capture_output=True, text=True)
    assert "pip install '.[train]'" in bare.stderr
    assert not (tmp_path / "out").exists()
