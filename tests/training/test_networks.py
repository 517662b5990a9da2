import numpy as np
import pytest
import torch
from sklearn.metrics import roc_auc_score

from smellwise.training.learners.architectures import ARCHITECTURES
from smellwise.training.learners.networks import NetworkLearner, Schedule

METRICS = np.random.default_rng(0).random((64, 5), dtype=np.float32)
SHARES = (METRICS[:, -2:] > 0.5).astype(np.float32)


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_one_network_learns_both_smells(name):
    scores = NetworkLearner(name, 0, Schedule(epochs=120)).fit(METRICS, SHARES).score(METRICS)
    assert roc_auc_score(SHARES, scores, average=None).min() > 0.9


def test_the_decoder_learns_to_reconstruct():
    network = NetworkLearner("sae2", 0, Schedule(epochs=80)).fit(METRICS, SHARES).network
    metrics = torch.from_numpy(METRICS)
    error = network.reconstruction_error(network.encode(metrics), metrics).item()
    assert error < METRICS.var(axis=0).mean() / 2


def test_the_seed_decides_the_result():
    first, again, other = (
        NetworkLearner("sae3", seed, Schedule(epochs=2, patience=1)).fit(METRICS, SHARES).score(METRICS)
        for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_early_stopping_keeps_a_network_from_memorising_noise():
    noise = np.random.default_rng(1).random((64, 60), dtype=np.float32)
    stopped, unstopped = (
        NetworkLearner("cnn", 0, Schedule(epochs=200, patience=patience)).fit(noise, SHARES).score(noise)
        for patience in (5, None)
    )
    assert np.abs(unstopped - SHARES).mean() < 0.2
    assert np.abs(stopped - SHARES).mean() > 0.4
