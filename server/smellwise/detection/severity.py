"""How bad a smell is, apart from how sure we are of it."""

import numpy as np

from smellwise.detection.rules.rule import Columns, columns
from smellwise.detection.smells import Smell, SmellName
from smellwise.metrics.table import Matrix

# How much of each metric adds 1 to the severity. Every term is positive, so more code is never less severe.
UNITS: dict[SmellName, dict[str, float]] = {
    "god-class": {"wmcnamm": 250, "statements": 750, "working_methods": 125, "noa": 125},
    "data-class": {"noa": 40, "noam": 160, "nopa": 80},
    "long-method": {"statements": 120, "cognitive": 100, "code_lines": 240},
    "feature-envy": {"envied_data": 12},
}
_LEAST = 0.01  # keeps it positive when an empty declaration is accepted


def severity(smell: Smell, metrics: Matrix) -> Matrix:
    """One for each row."""
    return severity_by_name(smell, columns(smell.kind, metrics))


def severity_by_name(smell: Smell, m: Columns) -> Matrix:
    return np.asarray(_LEAST + sum(m[name] / unit for name, unit in UNITS[smell.name].items()), np.float32)
