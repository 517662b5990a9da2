"""Rules on top of any base model: what a smell needs at least, and the textbook cases that MLCQ has too few of."""

import numpy as np
from numpy.typing import NDArray

from smellwise.detection.smells import DATA_CLASS, FEATURE_ENVY, LONG_METHOD, Smell
from smellwise.metrics.table import NAMES, Matrix

LEAST_ENVIED_DATA, LEAST_FOREIGN_DATA = 2, 3
_LEAST_LENGTH = 14  # lines of code plus statements; most methods are shorter, and need no scoring
Flags = NDArray[np.bool_]


def has_evidence(smell: Smell, metrics: Matrix) -> Flags:
    m = _by_name(smell, metrics)
    if smell is FEATURE_ENVY:  # Left alone, its score mostly says "long method".
        return np.asarray((m["envied_data"] >= LEAST_ENVIED_DATA) & (m["atfd"] >= LEAST_FOREIGN_DATA))
    if smell is LONG_METHOD:
        return np.asarray(m["code_lines"] + m["statements"] >= _LEAST_LENGTH)
    return np.ones(len(metrics), bool)


def is_textbook(smell: Smell, metrics: Matrix) -> Flags:
    m = _by_name(smell, metrics)
    if smell is FEATURE_ENVY:
        return _does_little_but_read_one_object(m)
    if smell is LONG_METHOD:
        return m["statements"] >= 40
    if smell is DATA_CLASS:
        return np.asarray((m["nopa"] >= 3) & (m["working_methods"] == 0))
    return np.zeros(len(metrics), bool)


def apply_evidence(smell: Smell, metrics: Matrix, scores: Matrix, info_threshold: float) -> Matrix:
    """Without evidence the score is 0; a textbook case scores at least a little over the `info` threshold."""
    floor = np.float32(min(1.3 * info_threshold, (1 + info_threshold) / 2))
    return np.maximum(scores, is_textbook(smell, metrics) * floor) * has_evidence(smell, metrics)


def _does_little_but_read_one_object(m: dict[str, Matrix]) -> Flags:
    envied, own = m["envied_data"], m["own_data"]
    other_calls = m["foreign_calls"] - envied
    is_focused = (envied >= np.maximum(LEAST_FOREIGN_DATA, 3 * own)) & (m["is_constructor"] == 0)
    is_short = (m["code_lines"] <= 10) & (m["statements"] <= 2 * envied + 1)
    does_little_else = (4 * envied >= 3 * m["atfd"]) & (m["own_calls"] <= 1) & (other_calls <= 3)
    does_nothing_else = (envied == m["atfd"]) & (own + m["own_calls"] + m["jdk_calls"] == 0) & (other_calls <= 0)
    return np.asarray(is_focused & ((is_short & does_little_else) | (does_nothing_else & (m["statements"] <= 20))))


def _by_name(smell: Smell, metrics: Matrix) -> dict[str, Matrix]:
    return dict(zip(NAMES[smell.kind], metrics.T, strict=True))
