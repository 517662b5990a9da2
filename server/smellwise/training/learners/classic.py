"""The classic learners of both papers, from libraries, with one binary classifier a smell."""

import warnings
from collections.abc import Callable
from typing import Any, Self

import numpy as np
import onnx
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from smellwise.training.learners.graphs import chain, classifier_graph, join_columns, linear_graph, sigmoid_graph
from smellwise.training.learners.learner import Matrix

SMELLY_SHARE = 0.5
Labels = NDArray[np.int64]
# Takes a seed and gives an unfitted classifier in scikit-learn's style.
ClassifierFactory = Callable[[int], Any]


class ClassicLearner:
    """Fits a classifier to each smell's majority verdict."""

    def __init__(self, factory: ClassifierFactory, seed: int) -> None:
        self._factory = factory
        self._seed = seed

    def fit(self, metrics: Matrix, shares: Matrix) -> Self:
        self._inputs = metrics.shape[1]
        self._classifiers = [self._fit_one(metrics, column) for column in shares.T]
        return self

    def score(self, metrics: Matrix) -> Matrix:
        return np.column_stack([_score(classifier, metrics) for classifier in self._classifiers]).astype(np.float32)

    def to_onnx(self) -> onnx.ModelProto:
        return join_columns([self._graph(classifier) for classifier in self._classifiers])

    def _fit_one(self, metrics: Matrix, shares: Matrix) -> Any:
        rated = np.isfinite(shares)
        metrics, labels = metrics[rated], (shares[rated] > SMELLY_SHARE).astype(np.int64)
        if np.ptp(labels) == 0 or not np.ptp(metrics, axis=0).any():
            # Nothing tells the rows apart, which most libraries refuse.
            return DummyClassifier().fit(np.zeros((2, 1)), [0, 1], sample_weight=[1 - labels.mean(), labels.mean()])
        classifier = self._factory(self._seed)
        if isinstance(classifier, KNeighborsClassifier):
            classifier.n_neighbors = min(classifier.n_neighbors, len(labels))
        return classifier.fit(metrics, labels)

    def _graph(self, classifier: Any) -> onnx.ModelProto:
        if isinstance(classifier, DummyClassifier):
            return linear_graph(np.zeros((self._inputs, 1)), classifier.class_prior_[1:])
        graph = classifier_graph(classifier)
        return graph if hasattr(classifier, "predict_proba") else chain(graph, sigmoid_graph(1))


def _score(classifier: Any, metrics: Matrix) -> Any:
    if hasattr(classifier, "predict_proba"):
        return classifier.predict_proba(metrics)[:, 1]
    # Calibrating a margin needs more rows than a small training set has. The sigmoid keeps the boundary at 0.5.
    return expit(classifier.decision_function(metrics))


class Ripper:
    """wittgenstein's RIPPER, learning rules for the rarer class as Weka's JRip does.

    JRip compares metrics with thresholds, but wittgenstein only tests for equality, which on a few rows memorises
    them. So it is given, for each metric, whether the value lies above that metric's most informative threshold.
    """

    def __init__(self, seed: int) -> None:
        from wittgenstein import RIPPER

        self._rules = RIPPER(random_state=seed)

    def fit(self, metrics: Matrix, labels: Labels) -> Self:
        self._rarer = int(labels.mean() <= 0.5)
        stump = DecisionTreeClassifier(criterion="entropy", max_depth=1)
        self._thresholds = np.array([stump.fit(column[:, None], labels).tree_.threshold[0] for column in metrics.T])
        # Each condition costs wittgenstein a pandas query, and on a few rows many conditions coincide.
        self._distinct = np.sort(np.unique(metrics > self._thresholds, axis=1, return_index=True)[1])
        # It warns whenever a small set yields no rule, and overrides filters, so the warnings are recorded away.
        with warnings.catch_warnings(record=True):
            self._rules.fit(self._conditions(metrics), labels, pos_class=self._rarer)
        return self

    def predict_proba(self, metrics: Matrix) -> Matrix:
        with warnings.catch_warnings(record=True):
            smelly = np.array(self._rules.predict(self._conditions(metrics)), dtype=bool) == bool(self._rarer)
        return np.column_stack([~smelly, smelly]).astype(np.float32)

    def _conditions(self, metrics: Matrix) -> Labels:
        above: Labels = (metrics > self._thresholds).astype(np.int64)
        return above[:, self._distinct]


def knn(seed: int) -> Any:
    return KNeighborsClassifier()


def rbf_svm(seed: int) -> Any:
    return SVC()


def linear_svm(seed: int) -> Any:
    return SVC(kernel="linear")


def decision_tree(seed: int) -> Any:
    return DecisionTreeClassifier(random_state=seed)


def entropy_tree(seed: int) -> Any:
    return DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=seed)


def random_forest(seed: int) -> Any:
    return RandomForestClassifier(criterion="entropy", max_features="log2", random_state=seed)


def sgd(seed: int) -> Any:
    return SGDClassifier(loss="log_loss", random_state=seed)


def logistic_regression(seed: int) -> Any:
    return LogisticRegression(max_iter=1000)


def naive_bayes(seed: int) -> Any:
    # Weka also puts a floor under the variance. Without one, a metric that is constant in a class decides alone.
    return GaussianNB(var_smoothing=1e-3)


def xgboost(seed: int) -> Any:
    from xgboost import XGBClassifier

    return XGBClassifier(n_jobs=1, random_state=seed)
