"""Cross-validation in folds grouped by repository, with calibration and thresholds from the training folds alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from sklearn.metrics import average_precision_score

from smellwise.detection.manifest import Accuracy
from smellwise.detection.smells import SMELLS_OF, SmellName
from smellwise.metrics.table import COLUMN, Matrix
from smellwise.training.data.samples import Indices, Samples, folds, others
from smellwise.training.learners.calibration import Calibration, Flags, mcc
from smellwise.training.learners.learner import Learner
from smellwise.training.learners.registry import Entry

SEEDS = 3
_BOOTSTRAPS = 1000


@dataclass(frozen=True)
class Predictions:
    """Out of fold, a column a smell, with the thresholds of each row's fold."""

    raw: Matrix
    scores: Matrix
    info: Matrix
    warning: Matrix

    @property
    def flagged(self) -> Flags:
        return self.scores >= self.info

    @property
    def warned(self) -> Flags:
        return self.scores >= self.warning


def seeds_for(entry: Entry, first: int) -> range:
    return range(first, first + (1 if entry.is_network else SEEDS))


def cross_validate(
    entry: Entry, samples: Samples, seed: int, on_fold: Callable[[], None] = lambda: None
) -> Predictions:
    parts = folds(samples.repositories, seed)

    def outside(*left_out: int) -> Indices:
        rows = others(np.concatenate([parts[fold] for fold in left_out]), len(samples.ids))
        return rows[samples.reviewed[rows]]

    @cache
    def without(*left_out: int) -> Learner:
        training = samples[outside(*left_out)]
        return entry.make(seed).fit(training.metrics, training.shares)

    raw, scores, info, warning = np.zeros((4, *samples.severities.shape[:2]), np.float32)
    for fold, test in enumerate(parts):
        inner = np.zeros_like(raw)
        for other, rows in enumerate(parts):
            # Networks are slow to train and stop before they overfit, so their training scores serve.
            left_out = (fold,) if entry.is_network else sorted({fold, other})
            inner[rows] = without(*left_out).score(samples.metrics[rows])
        calibration = Calibration.fit(samples[outside(fold)], inner[outside(fold)])
        raw[test], info[test], warning[test] = inner[test], calibration.info, calibration.warning
        scores[test] = calibration.scores(raw[test], samples.metrics[test])
        on_fold()
    return Predictions(raw, scores, info, warning)


def line_count(samples: Samples, seed: int) -> Predictions:
    """The trivial baseline: one threshold on lines, the best on the training folds."""
    lines = samples.metrics[:, COLUMN[samples.kind]["lines"], None]
    thresholds = np.zeros_like(samples.shares)
    for test in folds(samples.repositories, seed):
        training = others(test, len(lines))
        candidates, labels = np.unique(lines[training]), samples.labels[training]
        above = (lines[training] >= candidates).T * 1.0
        quality = mcc(above @ labels, above.sum(axis=1, keepdims=True), labels.sum(axis=0), len(training))
        thresholds[test] = candidates[quality.argmax(axis=0)]
    scores = lines.repeat(thresholds.shape[1], axis=1)
    return Predictions(scores, scores, thresholds, thresholds)


def accuracy(samples: Samples, runs: Sequence[Predictions], seeds: Sequence[int]) -> dict[SmellName, Accuracy]:
    """Means over the runs. The interval holds 95% of resamplings of the repositories."""
    names, repository = np.unique(samples.repositories, return_inverse=True)
    drawn = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), _BOOTSTRAPS)
    weights = np.vstack([np.ones(len(repository)), drawn[:, repository]])  # The first row is the data as it is.
    baselines = [line_count(samples, seed) for seed in seeds]
    measured = {}
    for smell in SMELLS_OF[samples.kind]:
        column, labels = smell.column, samples.labels[:, smell.column]
        correlations = _mean_mcc([run.flagged[:, column] for run in runs], labels, weights)
        low, high = np.percentile(correlations[1:], [2.5, 97.5]).round(3).tolist()
        figures = [
            *_precision_and_recall([run.flagged[:, column] for run in runs], labels),
            np.mean([average_precision_score(labels, run.scores[:, column]) for run in runs]),
            *_precision_and_recall([run.warned[:, column] for run in runs], labels),
            _mean_mcc([run.flagged[:, column] for run in baselines], labels, weights[:1])[0],
        ]
        measured[smell.name] = Accuracy(round(correlations.item(0), 3), (low, high), *np.round(figures, 3).tolist())
    return measured


def _mean_mcc(runs: Sequence[Flags], labels: Flags, weights: Matrix) -> Matrix:
    each = [mcc(weights @ (run & labels), weights @ run, weights @ labels, weights.sum(axis=1)) for run in runs]
    return np.asarray(np.mean(each, axis=0))


def _precision_and_recall(runs: Sequence[Flags], labels: Flags) -> tuple[float, float]:
    hits = sum((run & labels).sum() for run in runs)
    return float(hits / max(sum(run.sum() for run in runs), 1)), float(hits / (len(runs) * labels.sum()))
