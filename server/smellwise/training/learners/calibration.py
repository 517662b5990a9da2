"""Turns a learner's scores into chances, and chooses the thresholds for high and normal sensitivity."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from scipy.special import expit, logit

from smellwise.detection.base_model import is_worth_scoring
from smellwise.detection.rules.rule import Flags
from smellwise.detection.smells import DATA_CLASS, SMELLS_OF, Smell
from smellwise.metrics.table import Kind, Matrix
from smellwise.training.data.samples import Samples
from smellwise.training.learners.graphs import calibration_graph
from smellwise.training.learners.linear import fit_logistic

_MARGIN = 1e-3
# Normal sensitivity shows a Data Class only if reviewers more likely than not would. Rules thin out the other smells.
_LIKELY_DATA_CLASS = 0.5


@dataclass(frozen=True)
class Calibration:
    """Each array has a value for each smell of the kind."""

    kind: Kind
    slopes: Matrix
    offsets: Matrix
    high: Matrix
    normal: Matrix

    @classmethod
    def fit(cls, samples: Samples, raw: Matrix) -> "Calibration":
        """`raw` should come from learners that did not see those samples."""
        columns = [_fit_one(smell, samples, _log_odds(raw[:, smell.column])) for smell in SMELLS_OF[samples.kind]]
        return cls(samples.kind, *np.array(columns, np.float32).T)

    def chances(self, raw: Matrix) -> Matrix:
        return np.asarray(expit(self.slopes * _log_odds(raw) + self.offsets), np.float32)

    def scores(self, raw: Matrix, metrics: Matrix) -> Matrix:
        """As the product gives them."""
        return np.where(is_worth_scoring(self.kind, metrics), self.chances(raw), np.float32(0))

    def to_onnx(self) -> onnx.ModelProto:
        return calibration_graph(self.slopes, self.offsets, _MARGIN)


def mcc(hits: Any, flagged: Any, smelly: Any, total: Any) -> Any:
    """Matthews correlation from counts; 0 where it is undefined."""
    spread = np.maximum(1.0 * flagged * smelly * (total - flagged) * (total - smelly), 1e-9)
    return (total * hits - flagged * smelly) / np.sqrt(spread)


def _fit_one(smell: Smell, samples: Samples, log_odds: Any) -> tuple[float, float, float, float]:
    """The chances are fitted to all rated samples, so that candidates alone do not make them too high for the rest."""
    labels, rated, judging = samples.labels[:, smell.column], samples.rated_for(smell), samples.judging(smell)
    slope, offset = _line(log_odds[rated], labels[rated])
    is_scored = is_worth_scoring(samples.kind, samples.metrics)[:, smell.column]
    high = expit(slope * _best_threshold(log_odds[judging], is_scored[judging], labels[judging]) + offset)
    return slope, offset, high, max(high, _LIKELY_DATA_CLASS) if smell is DATA_CLASS else high


def _line(log_odds: Any, labels: Flags) -> tuple[float, float]:
    """The slope and the offset that turn a learner's log-odds into those of the labels."""
    (slope,), offset = fit_logistic(log_odds[:, None], labels, penalties=0.01, directions=[1])
    return max(slope, 0.01), offset


def _best_threshold(log_odds: Any, is_scored: Flags, labels: Flags) -> float:
    """The best MCC, by the hits that the chances predict: those vary far less between samples than actual hits."""
    values, counts = (part[::-1] for part in np.unique(log_odds[is_scored].round(4), return_counts=True))
    if len(values) < 2 or not labels.any():
        return 0
    slope, offset = _line(log_odds[is_scored], labels[is_scored])
    flagged, hits = counts.cumsum(), (expit(slope * values + offset) * counts).cumsum()
    best = mcc(hits[:-1], flagged[:-1], hits[-1] + labels[~is_scored].sum(), len(labels)).argmax()
    return float(values[best] + values[best + 1]) / 2


def _log_odds(raw: Any) -> Any:
    return logit(np.clip(raw.astype(np.float64), _MARGIN, 1 - _MARGIN))
