"""Rules on top of any base model's Feature Envy score, which left alone mostly says "long method"."""

import numpy as np
from numpy.typing import NDArray

from smellwise.detection.smells import FEATURE_ENVY, Smell
from smellwise.metrics.table import COLUMN, Matrix

LEAST_ENVIED_DATA = 3
_METHOD = COLUMN["method"]


def has_evidence(smell: Smell, metrics: Matrix) -> NDArray[np.bool_]:
    if smell is FEATURE_ENVY:
        return metrics[:, _METHOD["envied_data"]] >= LEAST_ENVIED_DATA
    return np.ones(len(metrics), bool)


def is_plain_envy(metrics: Matrix) -> NDArray[np.bool_]:
    """A method that does little but read one other object. MLCQ has too few of them to learn from."""
    envied = metrics[:, _METHOD["envied_data"]]
    others = metrics[:, _METHOD["foreign_calls"]] + metrics[:, _METHOD["own_calls"]] - envied
    plain: NDArray[np.bool_] = (
        (envied >= LEAST_ENVIED_DATA)
        & (envied >= 3 * metrics[:, _METHOD["own_data"]])
        & (envied == metrics[:, _METHOD["atfd"]])
        & (others <= 1)
        & (metrics[:, _METHOD["statements"]] <= 4 * envied)
        & (metrics[:, _METHOD["is_constructor"]] == 0)
    )
    return plain


def apply_evidence(smell: Smell, metrics: Matrix, scores: Matrix, info_threshold: float) -> Matrix:
    """Without evidence the score is 0; plain envy scores at least a little over the `info` threshold."""
    if smell is not FEATURE_ENVY:
        return scores
    floor = is_plain_envy(metrics) * np.float32(min(1.5 * info_threshold, (1 + info_threshold) / 2))
    return np.maximum(scores, floor) * has_evidence(smell, metrics)
