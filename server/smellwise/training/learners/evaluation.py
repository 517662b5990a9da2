"""Cross-validation in folds grouped by repository, with calibration and thresholds from the training folds alone."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from smellwise.detection.decision import Policy, Sensitivity, decide
from smellwise.detection.rules.rule import Flags
from smellwise.detection.smells import Smell
from smellwise.metrics.table import Matrix
from smellwise.training.data.samples import Indices, Samples, folds, others
from smellwise.training.learners.calibration import Calibration
from smellwise.training.learners.learner import Learner
from smellwise.training.learners.registry import Entry

SEEDS = 3


@dataclass(frozen=True)
class Predictions:
    """A row a sample and a column a smell, with the thresholds of the model that scored each row."""

    raw: Matrix
    scores: Matrix
    high: Matrix
    normal: Matrix

    def reported(self, samples: Samples, smell: Smell, sensitivity: Sensitivity, exemptions: bool) -> Flags:
        """The samples that `check` would report with these settings."""
        scores, high, normal = (each[:, smell.column] for each in (self.scores, self.high, self.normal))
        is_reported = np.zeros(len(scores), bool)
        for thresholds in set(zip(high.tolist(), normal.tolist(), strict=True)):
            policy = Policy(*thresholds, sensitivity=sensitivity, exemptions=exemptions)
            decision = decide(smell, scores, samples.metrics, samples.matches(smell), policy)
            is_reported |= decision.is_reported & (high == thresholds[0]) & (normal == thresholds[1])
        return is_reported


def seeds_for(entry: Entry, first: int) -> range:
    return range(first, first + (1 if entry.is_network else SEEDS))


def cross_validate(
    entry: Entry, samples: Samples, seed: int, on_fold: Callable[[], None] = lambda: None
) -> Predictions:
    parts = folds(samples, seed)

    def outside(*left_out: int) -> Indices:
        rows = others(np.concatenate([parts[fold] for fold in left_out]), len(samples.ids))
        return rows[samples.reviewed[rows]]

    @cache
    def without(*left_out: int) -> Learner:
        training = samples[outside(*left_out)]
        return entry.make(seed, samples.kind).fit(training.metrics, training.shares)

    raw, scores, high, normal = np.zeros((4, *samples.shares.shape), np.float32)
    for fold, test in enumerate(parts):
        inner = np.zeros_like(raw)
        for other, rows in enumerate(parts):
            # Networks are slow to train and stop before they overfit, so their training scores serve.
            left_out = (fold,) if entry.is_network else sorted({fold, other})
            inner[rows] = without(*left_out).score(samples.metrics[rows])
        calibration = Calibration.fit(samples[outside(fold)], inner[outside(fold)])
        raw[test], high[test], normal[test] = inner[test], calibration.high, calibration.normal
        scores[test] = calibration.scores(raw[test], samples.metrics[test])
        on_fold()
    return Predictions(raw, scores, high, normal)
