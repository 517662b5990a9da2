"""The default model. Trees follow the steps in size that reviewers react to; the kernel smooths between them."""

from typing import Any, Self

import numpy as np
import onnx
from scipy.special import expit
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression

from smellwise.training.learners import graphs
from smellwise.training.learners.learner import Matrix

TREES = 80
LEAF = 5
CENTRES = 256
_REACH = 0.6  # in standard deviations of the average metric
_LINEAR_SCALE = 0.14  # the prior standard deviation of each metric's weight


class Blend:
    """Both parts learn each sample's share of smelly reviews."""

    def __init__(self, seed: int) -> None:
        self._kernel = _KernelRegression(seed)
        self._seed = seed

    def fit(self, metrics: Matrix, shares: Matrix) -> Self:
        self._kernel.fit(metrics, shares)
        self._forests = [
            ExtraTreesRegressor(TREES, min_samples_leaf=LEAF, max_features=0.4, random_state=self._seed).fit(
                metrics, column
            )
            for column in shares.T
        ]
        return self

    def score(self, metrics: Matrix) -> Matrix:
        trees = np.column_stack([forest.predict(metrics) for forest in self._forests])
        return np.asarray((trees + self._kernel.score(metrics)) / 2, np.float32)

    def to_onnx(self) -> onnx.ModelProto:
        trees = graphs.join_columns([graphs.regressor_graph(forest) for forest in self._forests])
        return graphs.average([trees, self._kernel.to_onnx()])


class _KernelRegression:
    """Logistic regression on the standardised metrics and their closeness to some training rows."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def fit(self, metrics: Matrix, shares: Matrix) -> None:
        self._mean, self._spread = metrics.mean(axis=0), metrics.std(axis=0) + 0.02
        gamma = 0.5 / (_REACH**2 * metrics.shape[1])
        self._closeness = Nystroem(gamma=gamma, n_components=min(CENTRES, len(metrics)), random_state=self._seed)
        self._closeness.fit(self._standardised(metrics))
        features = self._features(metrics)
        fitted = [soft_logistic(features, column) for column in shares.T]
        self._weights = np.column_stack([each.coef_[0] for each in fitted])
        self._bias = np.concatenate([each.intercept_ for each in fitted])

    def score(self, metrics: Matrix) -> Any:
        return expit(self._features(metrics) @ self._weights + self._bias)

    def to_onnx(self) -> onnx.ModelProto:
        closeness, width = self._closeness, len(self._mean)
        standardise = graphs.linear_graph(np.diag(1 / self._spread), -self._mean / self._spread)
        linear = graphs.linear_graph(np.eye(width) * _LINEAR_SCALE, np.zeros(width))
        features = graphs.join_columns([linear, graphs.rbf_graph(closeness.components_, closeness.gamma)])
        weights = np.vstack([self._weights[:width], closeness.normalization_.T @ self._weights[width:]])
        logits = graphs.chain(graphs.chain(standardise, features), graphs.linear_graph(weights, self._bias))
        return graphs.chain(logits, graphs.sigmoid_graph(len(self._bias)))

    def _standardised(self, metrics: Matrix) -> Any:
        return (metrics.astype(np.float64) - self._mean) / self._spread

    def _features(self, metrics: Matrix) -> Any:
        standardised = self._standardised(metrics)
        return np.hstack([standardised * _LINEAR_SCALE, self._closeness.transform(standardised)])


def soft_logistic(features: Any, shares: Any, strength: float = 1) -> Any:
    """Logistic regression on shares: each row counts as smelly by its share and as clean by the rest."""
    twice, labels = np.vstack([features, features]), np.repeat([1, 0], len(shares))
    return LogisticRegression(C=strength, max_iter=500).fit(twice, labels, np.concatenate([shares, 1 - shares]))
