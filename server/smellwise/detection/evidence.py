"""Rules on top of any base model. Left alone, a Feature Envy score mostly says "long method"."""

import numpy as np
from numpy.typing import NDArray

from smellwise.detection.smells import FEATURE_ENVY, LONG_METHOD, Smell
from smellwise.metrics.table import COLUMN, Matrix

LEAST_ENVIED_DATA, LEAST_FOREIGN_DATA = 2, 3
_LEAST_LENGTH = 14  # lines of code plus statements; most methods are shorter, and need no scoring
_METHOD = COLUMN["method"]


def has_evidence(smell: Smell, metrics: Matrix) -> NDArray[np.bool_]:
    if smell is FEATURE_ENVY:
        envied, foreign = metrics[:, _METHOD["envied_data"]], metrics[:, _METHOD["atfd"]]
        return np.logical_and(envied >= LEAST_ENVIED_DATA, foreign >= LEAST_FOREIGN_DATA)
    if smell is LONG_METHOD:
        return metrics[:, _METHOD["code_lines"]] + metrics[:, _METHOD["statements"]] >= _LEAST_LENGTH
    return np.ones(len(metrics), bool)


def is_plain_envy(metrics: Matrix) -> NDArray[np.bool_]:
    """A short method that does little but read one other object. MLCQ has too few of them to learn from."""
    envied = metrics[:, _METHOD["envied_data"]]
    others = metrics[:, _METHOD["foreign_calls"]] + metrics[:, _METHOD["own_calls"]] - envied
    plain: NDArray[np.bool_] = (
        (envied >= LEAST_FOREIGN_DATA)
        & (envied >= 3 * metrics[:, _METHOD["own_data"]])
        & (envied == metrics[:, _METHOD["atfd"]])
        & (others <= 1)
        & (metrics[:, _METHOD["statements"]] <= envied * np.where(metrics[:, _METHOD["is_static"]], 1, 2) + 1)
        & (metrics[:, _METHOD["is_constructor"]] == 0)
    )
    return plain


def apply_evidence(smell: Smell, metrics: Matrix, scores: Matrix, info_threshold: float) -> Matrix:
    """Without evidence the score is 0; plain envy scores at least a little over the `info` threshold."""
    if smell is FEATURE_ENVY:
        floor = np.float32(min(1.5 * info_threshold, (1 + info_threshold) / 2))
        scores = np.maximum(scores, is_plain_envy(metrics) * floor)
    return scores * has_evidence(smell, metrics)
