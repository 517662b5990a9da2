"""How bad a smell is, apart from how sure we are of it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from smellwise.detection.rules.rule import Columns, columns
from smellwise.detection.smells import GOD_CLASS, Smell, SmellName
from smellwise.metrics.table import Matrix

# How much of each metric adds 1. Every term is positive, so more code is never less severe.
UNITS: dict[SmellName, dict[str, float]] = {
    "god-class": {"code_lines": 2200, "working_methods": 150, "wmcnamm": 400, "noa": 200, "cbo": 400},
    "data-class": {"noa": 60, "noam": 240, "nopa": 120},
    "long-method": {"code_lines": 220, "statements": 180, "cognitive": 75, "locals": 75},
    "feature-envy": {"envied_data": 12},
}
WARNING_SEVERITY = 1.0  # for God Class and Long Method
_LEAST = 0.01  # keeps it positive when an empty declaration is accepted


def severity(smell: Smell, metrics: Matrix) -> Matrix:
    """One for each row."""
    return severity_by_name(smell, columns(smell.kind, metrics))


def in_proportion(smell: Smell, severity: float) -> float:
    """On a scale where twice the code is twice as much, for comparing two versions of it."""
    return severity if smell is GOD_CLASS else max(severity, severity**3)


def bulk(smell: Smell, m: Mapping[str, Any]) -> NDArray[Any]:
    """What severity is made from. It grows in a straight line, so that the parts of a declaration add up."""
    return np.asarray(sum(m[name] / unit for name, unit in UNITS[smell.name].items()))


def severity_by_name(smell: Smell, m: Columns) -> Matrix:
    size = np.asarray(_LEAST + bulk(smell, m), np.float32)
    # A God Class is in the way of all work near it, while the harm of the others stays in one place.
    return size if smell is GOD_CLASS else np.minimum(size, np.cbrt(size))
