"""Turns a learner's scores into chances, and chooses the thresholds for `info` and `warning`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from scipy.special import expit, logit

from smellwise.detection.evidence import apply_evidence, has_evidence
from smellwise.detection.smells import SMELLS_OF
from smellwise.metrics.table import Kind, Matrix
from smellwise.training.data.samples import Samples
from smellwise.training.learners.blend import soft_logistic
from smellwise.training.learners.graphs import calibration_graph

_MARGIN = 1e-3
# Warnings go as far down as they stay this precise, and at least far enough to catch this share of smelly samples.
_WARNING_PRECISION, _WARNING_RECALL = 0.95, 0.32
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Calibration:
    """Each array has a value for each smell of the kind."""

    kind: Kind
    slopes: Matrix
    offsets: Matrix
    info: Matrix
    warning: Matrix

    @classmethod
    def fit(cls, samples: Samples, raw: Matrix) -> "Calibration":
        """`raw` should come from learners that did not see those samples."""
        columns = []
        for smell in SMELLS_OF[samples.kind]:
            labels, scores = samples.labels[:, smell.column], raw[:, smell.column]
            evidence = has_evidence(smell, samples.metrics)
            fitted = soft_logistic(_log_odds(scores)[:, None], labels * 1.0, strength=100)
            slope, offset = max(fitted.coef_.item(), 0.01), fitted.intercept_.item()
            columns.append((slope, offset, *_thresholds(expit(slope * _log_odds(scores) + offset), evidence, labels)))
        return cls(samples.kind, *np.array(columns, np.float32).T)

    def chances(self, raw: Matrix) -> Matrix:
        return np.asarray(expit(self.slopes * _log_odds(raw) + self.offsets), np.float32)

    def scores(self, raw: Matrix, metrics: Matrix) -> Matrix:
        """As the product gives them."""
        chances = self.chances(raw)
        smells = SMELLS_OF[self.kind]
        return np.column_stack(
            [apply_evidence(s, metrics, chances[:, s.column], self.info.item(s.column)) for s in smells]
        )

    def to_onnx(self) -> onnx.ModelProto:
        return calibration_graph(self.slopes, self.offsets, _MARGIN)


def mcc(hits: Any, flagged: Any, smelly: Any, total: Any) -> Any:
    """Matthews correlation from counts; 0 where it is undefined."""
    spread = np.maximum(1.0 * flagged * smelly * (total - flagged) * (total - smelly), 1e-9)
    return (total * hits - flagged * smelly) / np.sqrt(spread)


def _thresholds(chances: Any, evidence: Flags, labels: Flags) -> tuple[float, float]:
    """Judged by the hits that the chances predict, which vary far less between samples than the actual hits do."""
    values, counts = (part[::-1] for part in np.unique(chances[evidence].round(5), return_counts=True))
    if len(values) < 2 or not labels.any():
        return 0.5, 0.7
    flagged, hits = counts.cumsum()[:-1], (values * counts).cumsum()[:-1]
    between = (values[:-1] + values[1:]) / 2
    smelly = chances[evidence].sum() + labels[~evidence].sum()
    info = mcc(hits, flagged, smelly, len(labels)).argmax()
    precise = between[min((hits >= _WARNING_PRECISION * flagged).sum(), info)]
    thorough = np.quantile((chances * evidence)[labels], 1 - _WARNING_RECALL)
    return between[info], max(between[info], min(precise, thorough))


def _log_odds(raw: Any) -> Any:
    return logit(np.clip(raw.astype(np.float64), _MARGIN, 1 - _MARGIN))
