"""Cleans and scales metrics. Everything is fitted on training rows and goes into the exported graph."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper

from smellwise import SmellwiseError
from smellwise.training.learners.graphs import INPUT, OUTPUT, build_graph, chain
from smellwise.training.learners.learner import Learner, Matrix


@dataclass(frozen=True)
class Steps:
    """The optional steps. Incomplete rows and constant metrics are always dropped, and the rest min-max scaled."""

    drop_duplicates: bool = True
    logarithm: bool = True
    max_correlation: float | None = 0.95


# Counts are heavy-tailed: without the logarithm, one huge class squeezes all the others against zero.
STANDARD_STEPS = Steps()
PAPER_STEPS = Steps(logarithm=False)
SCALING_ONLY = Steps(drop_duplicates=False, logarithm=False, max_correlation=None)


def usable_rows(metrics: Matrix, shares: Matrix, drop_duplicates: bool = True) -> NDArray[np.intp]:
    """The indices of the complete rows, optionally without those that repeat an earlier row, labels included."""
    table = np.hstack([metrics, np.nan_to_num(shares, nan=-1)])
    rows = np.flatnonzero(np.isfinite(metrics).all(axis=1))
    if drop_duplicates:
        rows = rows[np.sort(np.unique(table[rows], axis=0, return_index=True)[1])]
    return rows


class Scaler:
    """Chooses metrics and maps their training range to 0..1.

    It works in double precision, here and in the graph. In single precision the two logarithms differ in the
    last bit, which is enough to send a row down the other branch of a tree.
    """

    def __init__(self, metrics: Matrix, steps: Steps = STANDARD_STEPS) -> None:
        self._logarithm = steps.logarithm
        self._inputs = metrics.shape[1]
        values = self._compress(metrics)
        self.columns = _informative_columns(values, steps.max_correlation)
        self._lowest = values[:, self.columns].min(axis=0)
        span = np.ptp(values[:, self.columns], axis=0)
        self._span = np.where(span > 0, span, 1.0)

    def transform(self, metrics: Matrix) -> Matrix:
        scaled: NDArray[np.float64] = (self._compress(metrics[:, self.columns]) - self._lowest) / self._span
        return scaled.astype(np.float32)

    def to_onnx(self) -> onnx.ModelProto:
        constants = {"columns": self.columns.astype(np.int64), "lowest": self._lowest, "span": self._span}
        nodes = [
            helper.make_node("Gather", [INPUT, "columns"], ["chosen"], axis=1),
            helper.make_node("Cast", ["chosen"], ["values"], to=TensorProto.DOUBLE),
        ]
        if self._logarithm:
            constants |= {"zero": np.array(0.0), "one": np.array(1.0)}
            nodes += [
                helper.make_node("Max", ["values", "zero"], ["counts"]),
                helper.make_node("Add", ["counts", "one"], ["positive"]),
                helper.make_node("Log", ["positive"], ["logarithms"]),
            ]
        nodes += [
            helper.make_node("Sub", [nodes[-1].output[0], "lowest"], ["shifted"]),
            helper.make_node("Div", ["shifted", "span"], ["scaled"]),
            helper.make_node("Cast", ["scaled"], [OUTPUT], to=TensorProto.FLOAT),
        ]
        return build_graph(nodes, constants, self._inputs, len(self.columns))

    def _compress(self, metrics: Matrix) -> NDArray[np.float64]:
        values = metrics.astype(np.float64)
        return np.log(np.maximum(values, 0) + 1) if self._logarithm else values


class Preprocessed:
    """Lets a learner that expects clean, scaled metrics take raw ones."""

    def __init__(self, learner: Learner, steps: Steps = STANDARD_STEPS) -> None:
        self.learner = learner
        self._steps = steps

    def fit(self, metrics: Matrix, shares: Matrix) -> Self:
        rows = usable_rows(metrics, shares, self._steps.drop_duplicates)
        if not len(rows):
            raise SmellwiseError("The training data has no complete row")
        self.scaler = Scaler(metrics[rows], self._steps)
        self.learner.fit(self.scaler.transform(metrics[rows]), shares[rows])
        return self

    def score(self, metrics: Matrix) -> Matrix:
        return self.learner.score(self.scaler.transform(metrics))

    def to_onnx(self) -> onnx.ModelProto:
        return chain(self.scaler.to_onnx(), self.learner.to_onnx())


def _informative_columns(values: NDArray[np.float64], max_correlation: float | None) -> NDArray[np.intp]:
    """The columns that vary, less each one that correlates too well with an earlier one that was kept."""
    varying = np.flatnonzero(np.ptp(values, axis=0) > 0)
    if len(varying) == 0:
        return np.array([0])  # Learners need a column, even a useless one.
    if len(varying) == 1 or max_correlation is None:
        return varying
    correlation = np.abs(np.corrcoef(values[:, varying], rowvar=False))
    kept: list[int] = []
    for column in range(len(varying)):
        if (correlation[column, kept] <= max_correlation).all():
            kept.append(column)
    return varying[kept]
