import numpy as np
import pytest

from smellwise import SmellwiseError
from smellwise.training.learners.preprocessing import PAPER_STEPS, SCALING_ONLY, Preprocessed, Scaler, usable_rows

# The second metric doubles the first, and the third is constant.
METRICS = np.float32([[0, 0, 7, 3], [1, 2, 7, 0], [3, 6, 7, 8], [15, 30, 7, 1]])


def test_incomplete_and_repeated_rows_are_dropped():
    metrics = np.float32([[5, 2], [1, np.nan], [5, 2], [5, 2], [3, 4]])
    shares = np.float32([[0], [0], [0], [1], [0]])
    assert usable_rows(metrics, shares).tolist() == [0, 3, 4]
    assert usable_rows(metrics, shares, drop_duplicates=False).tolist() == [0, 2, 3, 4]


def test_constant_and_correlated_metrics_are_dropped():
    assert Scaler(METRICS, PAPER_STEPS).columns.tolist() == [0, 3]
    assert Scaler(METRICS, SCALING_ONLY).columns.tolist() == [0, 1, 3]


def test_new_rows_are_scaled_by_the_training_range():
    assert Scaler(METRICS, PAPER_STEPS).transform(np.float32([[30, 0, 0, 2]])).tolist() == [[2, 0.25]]


def test_the_logarithm_comes_before_scaling():
    assert Scaler(METRICS).transform(METRICS)[:, 0] == pytest.approx([0, 0.25, 0.5, 1])


def test_data_without_a_complete_row_is_refused():
    with pytest.raises(SmellwiseError, match="no complete row"):
        Preprocessed(learner=None).fit(np.float32([[np.nan]]), np.float32([[1]]))
