"""Every trainable model by name. Adding a model is one entry."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from smellwise import SmellwiseError
from smellwise.metrics.table import Kind
from smellwise.training.learners import classic
from smellwise.training.learners.default import DefaultLearner
from smellwise.training.learners.learner import Learner
from smellwise.training.learners.preprocessing import SCALING_ONLY, STANDARD_STEPS, Preprocessed, Steps


@dataclass(frozen=True)
class Entry:
    description: str
    # Takes a seed and gives the learner without its preprocessing. None for the default, which needs a kind too.
    build: Callable[[int], Learner] | None
    steps: Steps = STANDARD_STEPS
    exportable: bool = True
    is_network: bool = False

    def make(self, seed: int, kind: Kind | None = None) -> Learner:
        """An unfitted learner that takes raw metrics: Smellwise's own of that kind, or without one any at all."""
        if self.build:
            return Preprocessed(self.build(seed), self.steps)
        if kind is None:
            raise SmellwiseError("The default model learns from Smellwise's own metrics only.")
        return DefaultLearner(seed, kind)


def _network(description: str, architecture: str, exportable: bool = True) -> Entry:
    def build(seed: int) -> Learner:
        from smellwise.training.learners.networks import NetworkLearner  # torch takes seconds to import.

        return NetworkLearner(architecture, seed)

    return Entry(description, build, exportable=exportable, is_network=True)


def _classic(
    description: str, factory: classic.ClassifierFactory, steps: Steps = STANDARD_STEPS, exportable: bool = True
) -> Entry:
    return Entry(description, partial(classic.ClassicLearner, factory), steps, exportable)


REGISTRY: dict[str, Entry] = {
    "default": Entry("Boosted trees and logistic regression, where more code never scores less", None),
    "sae3": _network("Two-branch CNN-BiLSTM-LSTM", "sae3"),
    "sae2": _network("Convolutional autoencoder with BiLSTM", "sae2"),
    "cnn": _network("One convolutional layer", "cnn", exportable=False),
    "lstm": _network("One LSTM layer", "lstm", exportable=False),
    "knn": _classic("Five nearest neighbours", classic.knn),
    "svm": _classic("Support vector machine with an RBF kernel", classic.rbf_svm),
    "decision-tree": _classic("Unpruned decision tree", classic.decision_tree),
    "sgd": _classic("Linear model fitted by stochastic gradient descent", classic.sgd),
    "logistic-regression": _classic("Logistic regression", classic.logistic_regression),
    "xgboost": _classic("Gradient-boosted trees", classic.xgboost),
    # Hozano et al. neither drop nor transform metrics, so their learners get scaling alone.
    "j48": _classic("Entropy decision tree, after Weka's J48", classic.entropy_tree, SCALING_ONLY),
    "jrip": _classic("RIPPER rules, after Weka's JRip", classic.Ripper, SCALING_ONLY, exportable=False),
    "random-forest": _classic("Random forest of 100 trees", classic.random_forest, SCALING_ONLY),
    "naive-bayes": _classic("Gaussian naive Bayes", classic.naive_bayes, SCALING_ONLY),
    "smo": _classic("Linear support vector machine, after Weka's SMO", classic.linear_svm, SCALING_ONLY),
    "libsvm": _classic("RBF support vector machine, after Weka's LibSVM", classic.rbf_svm, SCALING_ONLY),
}

HOZANO_SIX: tuple[str, ...] = ("j48", "jrip", "random-forest", "naive-bayes", "smo", "libsvm")


def entry(name: str) -> Entry:
    if name not in REGISTRY:
        raise SmellwiseError(f"Unknown model '{name}'. Known models: {', '.join(REGISTRY)}")
    return REGISTRY[name]
