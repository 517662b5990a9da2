"""Logistic regression on the logarithms of the metrics, where a weight can be held to one sign."""

from collections.abc import Sequence
from typing import Any, Literal, Self

import numpy as np
import onnx
from scipy.optimize import minimize
from scipy.special import expit

from smellwise.training.learners import graphs
from smellwise.training.learners.learner import Matrix

# Which way the score may move as a metric grows: up, down, or either.
Direction = Literal[1, -1, 0]
_BOUNDS = {1: (0, None), -1: (None, 0), 0: (None, None)}


def fit_logistic(features: Any, shares: Any, penalties: Any, directions: Sequence[Direction]) -> tuple[Any, float]:
    """The weights and the bias. Each row counts as smelly by its share and as clean by the rest."""
    means = features.mean(axis=0)
    centred = np.column_stack([features - means, np.ones(len(features))])
    penalties = np.append(np.broadcast_to(penalties, len(directions)), 1e-6)

    def loss_and_gradient(weights: Any) -> tuple[float, Any]:
        logits = centred @ weights
        loss = (np.logaddexp(0, logits) - shares * logits).sum() + (penalties * weights**2).sum() / 2
        return loss, centred.T @ (expit(logits) - shares) + penalties * weights

    bounds = [_BOUNDS[direction] for direction in (*directions, 0)]
    fitted = minimize(loss_and_gradient, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return fitted[:-1], float(fitted[-1] - means @ fitted[:-1])


class Linear:
    """Scores one smell. The penalty is on the weights of standardised metrics."""

    def __init__(self, directions: Sequence[Direction], penalty: float) -> None:
        self._directions, self._penalty = directions, penalty

    def fit(self, metrics: Matrix, shares: Matrix, distortions: Any = None) -> Self:
        """`distortions` are columns that sway the labels without being the smell. They are fitted, then dropped."""
        features = np.log1p(metrics.astype(np.float64))
        # A yes-or-no metric that is rarely yes would otherwise be free to take a large weight.
        penalties = self._penalty * np.maximum(features.std(axis=0), 0.5) ** 2
        directions = list(self._directions)
        if distortions is not None:
            features = np.hstack([features, distortions])
            penalties = np.append(penalties, np.full(distortions.shape[1], 0.01))
            directions += [0] * distortions.shape[1]
        weights, bias = fit_logistic(features, shares[:, 0], penalties, directions)
        self._weights, self._bias = weights[: len(self._directions), None], np.array([bias])
        return self

    def score(self, metrics: Matrix) -> Matrix:
        return np.asarray(expit(np.log1p(metrics) @ self._weights + self._bias), np.float32)

    def to_onnx(self) -> onnx.ModelProto:
        logits = graphs.chain(graphs.log1p_graph(len(self._weights)), graphs.linear_graph(self._weights, self._bias))
        return graphs.chain(logits, graphs.sigmoid_graph(1))
