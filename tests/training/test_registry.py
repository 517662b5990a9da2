"""What every registered model must do."""

import subprocess
import sys

import numpy as np
import onnx
import pytest
from sklearn.metrics import roc_auc_score

from smellwise import SmellwiseError
from smellwise.training.learners.networks import NetworkLearner, Schedule
from smellwise.training.learners.preprocessing import Preprocessed
from smellwise.training.learners.registry import HOZANO_SIX, REGISTRY, entry

EXPORTABLE = [name for name, model in REGISTRY.items() if model.exportable and name != "default"]
BASELINES = ["knn", "svm", "decision-tree", "sgd", "logistic-regression", "xgboost"]


def sample(rows, seed=0):
    """Heavy-tailed counts; each smell follows one of them."""
    metrics = np.random.default_rng(seed).lognormal(3, 1, (rows, 7)).round().astype(np.float32)
    return metrics, (metrics[:, :2] / (metrics[:, :2] + 30)).astype(np.float32)


def quick(name):
    if entry(name).is_network:
        return Preprocessed(NetworkLearner(name, 0, Schedule(epochs=3)))
    return entry(name).make(0)


def assert_graph_matches(learner, metrics):
    import onnxruntime  # After smellwise, which turns its telemetry off.

    graph = learner.to_onnx()
    onnx.checker.check_model(graph, full_check=True)
    session = onnxruntime.InferenceSession(graph.SerializeToString())
    for rows in (1, 2, 7, len(metrics)):
        (scores,) = session.run(["scores"], {"metrics": metrics[:rows]})
        np.testing.assert_allclose(scores, learner.score(metrics[:rows]), atol=1e-4, strict=True)


@pytest.mark.parametrize("name", EXPORTABLE)
def test_the_exported_graph_scores_like_the_model(name):
    metrics, shares = sample(80)
    assert_graph_matches(quick(name).fit(metrics, shares), np.vstack([sample(100, seed=1)[0], metrics]))


@pytest.mark.parametrize("name", ["xgboost", "cnn"])
def test_a_row_that_is_rated_for_one_smell_says_nothing_on_the_other(name):
    metrics, shares = sample(200)
    shares[:, 0], shares[20:, 0] = 1, np.nan
    scores = entry(name).make(0).fit(metrics, shares).score(metrics)
    assert scores[:, 0].min() > 0.5
    assert roc_auc_score(shares[:, 1] > 0.5, scores[:, 1]) > 0.8


def test_a_smell_without_smelly_rows_exports():
    metrics, shares = sample(30)
    shares[:, 0] = 0
    assert_graph_matches(quick("svm").fit(metrics, shares), metrics)


@pytest.mark.parametrize("name", [*BASELINES, *HOZANO_SIX])
def test_a_classic_model_learns_each_smell(name):
    metrics, shares = sample(100, seed=1)
    scores = quick(name).fit(*sample(120)).score(metrics)
    assert roc_auc_score(shares >= 0.5, scores, average=None).min() > 0.8


@pytest.mark.parametrize("name", [*BASELINES, *HOZANO_SIX])
@pytest.mark.parametrize("labels", [[1], [0, 1], [1, 1, 0], [1] + [0] * 14])
def test_a_classic_model_survives_a_tiny_training_set(name, labels):
    learner = quick(name).fit(sample(len(labels))[0], np.float32(labels)[:, None])
    scores = learner.score(sample(9, seed=1)[0])
    assert scores.shape == (9, 1)
    assert ((scores >= 0) & (scores <= 1)).all()


@pytest.mark.parametrize("name", HOZANO_SIX)
@pytest.mark.parametrize("label", [0, 1])
def test_one_sided_labels_give_that_label(name, label):
    learner = quick(name).fit(sample(15)[0], np.full((15, 1), label, np.float32))
    assert (learner.score(sample(9, seed=1)[0]) == label).all()


def test_identical_rows_give_their_share_of_smelly_labels():
    learner = quick("naive-bayes").fit(np.ones((4, 7), np.float32), np.float32([[1], [0], [0], [0]]))
    assert (learner.score(sample(3)[0]) == 0.25).all()


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(SmellwiseError, match=r"'sae4'.*sae3, sae2.*random-forest"):
        entry("sae4")


def test_only_a_network_imports_torch():
    script = (
        "import sys; from smellwise.training.learners.registry import entry;"
        "entry('knn').make(0); assert 'torch' not in sys.modules;"
        "entry('sae2').make(0); assert 'torch' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
