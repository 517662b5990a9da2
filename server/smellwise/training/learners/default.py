"""The default model: a small one for each smell, on the metrics that the smell is about."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
import onnx
from scipy.special import expit

from smellwise.detection.smells import DATA_CLASS, FEATURE_ENVY, GOD_CLASS, LONG_METHOD, SMELLS_OF, Smell
from smellwise.metrics.table import COLUMN, NAMES, Kind
from smellwise.training.learners import graphs
from smellwise.training.learners.learner import Learner, Matrix
from smellwise.training.learners.linear import Direction, Linear

# More is never better. None of these counts can fall when statements or members are added, as a ratio could.
_CLASS_SIZES = (
    "code_lines", "statements", "wmc", "wmcnamm", "cognitive", "nom", "noa", "constants", "working_methods",
    "working_statements", "longest_method", "inner_classes", "private_methods", "static_methods",
)  # fmt: skip
_METHOD_SIZES = (
    "lines", "code_lines", "statements", "syntax_nodes", "cyclomatic", "cognitive", "nesting", "locals", "loops",
    "conditions", "cases", "catches", "returns", "lambdas", "creations", "assignments", "strings", "calls",
    "longest_chain",
)  # fmt: skip
DIRECTIONS: dict[Smell, Mapping[str, Direction]] = {
    GOD_CLASS: dict.fromkeys(_CLASS_SIZES, 1),
    DATA_CLASS: dict.fromkeys(NAMES["class"], 0),
    LONG_METHOD: dict.fromkeys(_METHOD_SIZES, 1),
    FEATURE_ENVY: {"envied_data": 1, "own_data": -1, "own_calls": -1},
}


class DefaultLearner:
    def __init__(self, seed: int, kind: Kind) -> None:
        self._seed, self._kind = seed, kind

    def fit(self, metrics: Matrix, shares: Matrix) -> Self:
        self._parts = {smell: self._fit_one(smell, metrics, shares) for smell in SMELLS_OF[self._kind]}
        return self

    def score(self, metrics: Matrix) -> Matrix:
        return np.hstack([part.score(metrics[:, _columns(smell)]) for smell, part in self._parts.items()])

    def to_onnx(self) -> onnx.ModelProto:
        inputs = len(NAMES[self._kind])
        return graphs.join_columns(
            [
                graphs.chain(graphs.columns_graph(_columns(smell), inputs), part.to_onnx())
                for smell, part in self._parts.items()
            ]
        )

    def _fit_one(self, smell: Smell, metrics: Matrix, shares: Matrix) -> Learner:
        rated = np.isfinite(shares[:, smell.column])
        chosen, own_shares = metrics[rated][:, _columns(smell)], shares[rated][:, [smell.column]]
        directions = list(DIRECTIONS[smell].values())
        if smell is FEATURE_ENVY:  # It has too few smelly samples for trees.
            return Linear(directions, penalty=4).fit(chosen, own_shares, _mlcq_bias(metrics[rated], shares[rated]))
        if smell is DATA_CLASS:
            return _Blend(directions, self._seed, depth=4, trees_weight=0.5).fit(chosen, own_shares)
        return _Blend(directions, self._seed, depth=2, trees_weight=0.75).fit(chosen, own_shares)


def _columns(smell: Smell) -> list[int]:
    return [COLUMN[smell.kind][name] for name in DIRECTIONS[smell]]


def _mlcq_bias(metrics: Matrix, shares: Matrix) -> Matrix:
    """MLCQ's methods, which alone are rated for Long Method too, differ in two ways from candidates for envy.

    They were drawn at random, so far fewer are smelly; and their reviewers saw envy wherever a method was long.
    """
    is_mlcq = np.isfinite(shares[:, LONG_METHOD.column])
    length = np.log1p(metrics[:, COLUMN["method"]["statements"]])
    return np.column_stack([is_mlcq, np.where(is_mlcq, length, 0)])


class _Blend:
    """Boosted trees follow the steps in size that reviewers react to; a line goes on rising past the largest sample."""

    def __init__(self, directions: Sequence[Direction], seed: int, depth: int, trees_weight: float) -> None:
        from xgboost import XGBRegressor

        self._weights = np.array([[trees_weight], [1 - trees_weight]], np.float32)
        self._line = Linear(directions, penalty=15)
        self._trees = XGBRegressor(
            objective="binary:logitraw",  # The converter to ONNX would leave out a sigmoid.
            base_score=-2,
            monotone_constraints=tuple(directions),
            n_estimators=120,
            learning_rate=0.05,
            max_depth=depth,
            min_child_weight=2,
            subsample=0.6,
            colsample_bynode=0.25,
            max_bin=48,
            n_jobs=1,
            random_state=seed,
        )

    def fit(self, metrics: Matrix, shares: Matrix) -> Self:
        self._trees.fit(metrics, shares[:, 0])
        self._line.fit(metrics, shares)
        return self

    def score(self, metrics: Matrix) -> Matrix:
        return np.column_stack([expit(self._trees.predict(metrics)), self._line.score(metrics)]) @ self._weights

    def to_onnx(self) -> onnx.ModelProto:
        trees = graphs.chain(graphs.regressor_graph(self._trees), graphs.sigmoid_graph(1))
        both = graphs.join_columns([trees, self._line.to_onnx()])
        return graphs.chain(both, graphs.linear_graph(self._weights, np.zeros(1)))
