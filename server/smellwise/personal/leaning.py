"""Which metrics count for more, or less, with one developer than with the base model."""

import numpy as np
from msgspec.structs import replace

from smellwise.detection.rules.rule import Flags
from smellwise.detection.smells import DATA_CLASS, FEATURE_ENVY, Smell
from smellwise.metrics.table import COLUMN, NAMES, Matrix
from smellwise.personal.code import Code
from smellwise.personal.lines import MEASURES, SCORE, sigmoid

_VARIANCE = 3.0  # of all the weights together, in log-odds
_STRICTNESS_VARIANCE = 1.0
_LEAST_SPREAD = 0.35  # or one rare yes-or-no metric would weigh too much
_NEWTON_STEPS = 8
# These grow with a smell's measures, so that a weight against them would make more better.
_GROWING = {
    DATA_CLASS: {"lines", "code_lines", "statements", "wmc", "nom", "rfc", "public_methods", "open_fields"}
    | {"final_fields", "annotated_fields", "jdk_fields", "attribute_fields"},
    FEATURE_ENVY: {"lines", "code_lines", "statements", "syntax_nodes", "calls", "most_used_members"},
}


class Leaning:
    """A logistic regression on what the base model gets wrong. Its weights adjust the base model's log-odds."""

    def __init__(self, smell: Smell, answered: Code, smelly: Flags) -> None:
        measures = {each.name for each in MEASURES[smell.name] if not each.less_is_worse}
        # Where any code adds to the smell, any other metric may move with it, so only the measures get weights.
        names = NAMES[smell.kind] if smell in _GROWING else sorted(measures)
        never_against = np.isin(names, list(measures | _GROWING.get(smell, set())))
        self._columns = [COLUMN[smell.kind][name] for name in names]
        logarithms = np.log1p(answered.metrics[:, self._columns])
        self._mean = logarithms.sum(axis=0) / max(1, len(smelly))
        centred = logarithms - self._mean
        spread = np.maximum(np.sqrt((centred**2).sum(axis=0) / max(1, len(smelly))), _LEAST_SPREAD)
        variances = _VARIANCE / len(NAMES[smell.kind]) / spread**2

        weights, _ = _fit(centred, variances, answered.positions[:, SCORE], smelly)
        is_used = ~(never_against & (weights < 0))
        weights, unseen = _fit(centred * is_used, variances, answered.positions[:, SCORE], smelly)
        self._weights = np.where(never_against, np.maximum(weights, 0), weights)
        # Weights explain the answers that made them too well, so each answer is placed by those of the others.
        self.answered = _shifted(answered, unseen)

    def applied_to(self, code: Code) -> Code:
        return _shifted(code, (np.log1p(code.metrics[:, self._columns]) - self._mean) @ self._weights)


def _fit(values: Matrix, variances: Matrix, log_odds: Matrix, smelly: Flags) -> tuple[Matrix, Matrix]:
    """The weights, and about what they would add to each answer's log-odds had that answer been left out."""
    inputs = np.column_stack([np.ones(len(values)), values])
    penalty = np.diag(1 / np.array([_STRICTNESS_VARIANCE, *variances.tolist()]))
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        errors = smelly - (chances := sigmoid(log_odds + inputs @ weights))
        # A floor under the curvature damps the step where an answer contradicts a confident score.
        curvature = np.maximum(chances * (1 - chances), 0.25 * errors**2)
        hessian = inputs.T * curvature @ inputs + penalty
        step = np.linalg.solve(hessian, inputs.T @ errors - penalty @ weights)
        weights += step
        if np.abs(step).max() < 1e-2:
            break
    pulls = np.linalg.solve(hessian, inputs.T).T
    own_part = pulls * (errors / (1 - curvature * (pulls * inputs).sum(axis=1)))[:, None]
    return weights[1:].astype(np.float32), (values * (weights - own_part)[:, 1:]).sum(axis=1)


def _shifted(code: Code, shifts: Matrix) -> Code:
    positions = code.positions.copy()
    positions[:, SCORE] += shifts
    return replace(code, positions=positions)
