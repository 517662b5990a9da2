"""How well what is reported agrees with people, and how well one threshold on one metric does."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import average_precision_score

from smellwise.detection.manifest import Accuracy
from smellwise.detection.rules.rule import Flags
from smellwise.detection.smells import SMELLS_OF, Smell, SmellName
from smellwise.metrics.table import COLUMN, Matrix
from smellwise.training.data.samples import Samples, folds, others
from smellwise.training.learners.calibration import mcc
from smellwise.training.learners.evaluation import Predictions

PLAIN_METRIC: dict[SmellName, str] = {
    "god-class": "lines",
    "data-class": "accessor_share",
    "long-method": "lines",
    "feature-envy": "envied_data",
}
_BOOTSTRAPS = 1000


def agreement(runs: Sequence[Flags], labels: Flags) -> tuple[float, float, float]:
    """MCC, precision and recall, as means over the runs."""
    hits, flagged = np.array([((run & labels).sum(), run.sum()) for run in runs]).T
    correlation = mcc(hits, flagged, labels.sum(), len(labels)).mean()
    return float(correlation), float(hits.sum() / max(flagged.sum(), 1)), float(hits.mean() / max(labels.sum(), 1))


def best_threshold(samples: Samples, smell: Smell, metric: str) -> float:
    """The least value of a metric that is best called smelly."""
    judging = samples[samples.judging(smell)]
    values, labels = judging.metrics[:, COLUMN[samples.kind][metric]], judging.labels[:, smell.column]
    thresholds = np.unique(values)
    above = values >= thresholds[:, None]
    return float(thresholds[mcc((above & labels).sum(axis=1), above.sum(axis=1), labels.sum(), len(labels)).argmax()])


def one_metric(samples: Samples, smell: Smell, metric: str, seed: int) -> Flags:
    """The trivial baseline: one threshold, the best on the training folds."""
    values = samples.metrics[:, COLUMN[samples.kind][metric]]
    is_flagged = np.zeros(len(values), bool)
    for test in folds(samples, seed):
        is_flagged[test] = values[test] >= best_threshold(samples[others(test, len(values))], smell, metric)
    return is_flagged


def accuracy(samples: Samples, runs: Sequence[Predictions], seeds: Sequence[int]) -> dict[SmellName, Accuracy]:
    """At high sensitivity with exemptions off."""
    return {
        smell.name: accuracy_of(
            samples,
            smell,
            [run.reported(samples, smell, "high", exemptions=False) for run in runs],
            [run.scores[:, smell.column] for run in runs],
            seeds,
        )
        for smell in SMELLS_OF[samples.kind]
    }


def accuracy_of(
    samples: Samples, smell: Smell, reported: Sequence[Flags], scores: Sequence[Matrix], seeds: Sequence[int]
) -> Accuracy:
    """`reported` and `scores` have an array for each seed."""
    rows = samples.judging(smell)
    labels, reported = samples.labels[rows, smell.column], [run[rows] for run in reported]
    correlation, precision, recall = (round(figure, 3) for figure in agreement(reported, labels))

    def baseline(metric: str) -> float:
        return round(agreement([one_metric(samples, smell, metric, seed)[rows] for seed in seeds], labels)[0], 3)

    return Accuracy(
        data="SMAD" if samples.is_candidate[rows].any() else "MLCQ",
        mcc=correlation,
        mcc_interval=_interval(samples[rows], reported, labels),
        precision=precision,
        recall=recall,
        pr_auc=round(float(np.mean([average_precision_score(labels, run[rows]) for run in scores])), 3),
        line_count_mcc=baseline("lines"),
        one_metric_mcc=baseline(PLAIN_METRIC[smell.name]),
    )


def _interval(samples: Samples, runs: Sequence[Flags], labels: Flags) -> tuple[float, float]:
    """It holds the MCC of 95% of resamplings of the repositories."""
    names, repository = np.unique(samples.repositories, return_inverse=True)
    drawn = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), _BOOTSTRAPS)
    weights = drawn[:, repository].astype(np.float32)
    each = [mcc(weights @ (run & labels), weights @ run, weights @ labels, weights.sum(axis=1)) for run in runs]
    low, high = np.percentile(np.mean(each, axis=0), [2.5, 97.5])
    return round(float(low), 3), round(float(high), 3)
