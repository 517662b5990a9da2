"""The personal model: a Gaussian process on what the base model's log-odds get wrong for one developer."""

from collections.abc import Collection

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from smellwise.detection.manifest import Usual
from smellwise.metrics.table import Matrix

# Fitting is cubic in the answers, and tastes drift. Older answers still hold for their own declarations.
NEWEST_ANSWERS = 400
# Much code scores this low for a smell. No taste lifts it to a finding, so it is spared the work.
OUT_OF_REACH = 0.01
_LEAST_SPREAD = 0.25  # or one rare yes-or-no metric would set like code far apart
# How far "similar" goes, without and with a shared trait, in standard deviations of the average metric.
_REACH, _TRAIT_REACH = 0.42, 0.65
_TRAIT_ALONE = 0.2  # what is left of a shared trait between code that is otherwise unlike
_MOST_ROOM = 3.4
_MANY_DISMISSALS = 50
_NEWTON_STEPS = 20
Flags = NDArray[np.bool_]


class Prior(Struct, frozen=True):
    """Variances of the ways in which a developer may differ from the base model, in log-odds."""

    strictness: float = 0.3  # the same for all code
    slope: float = 0.05  # trust in the base model
    metrics: float = 1.5  # a weight on each metric
    shape: float = 1.5  # code with similar metrics
    traits: tuple[float, float, float] = (1.5, 0.3, 0.2)  # similar code with the same name, annotations or supertype


PRIOR = Prior()


class Points(Struct):
    """Declarations as the personal model sees them."""

    log_odds: Matrix
    position: Matrix  # standardised metrics, scaled so that distances do not depend on how many there are
    traits: NDArray[np.uint32]

    @classmethod
    def of(cls, usual: Collection[Usual], scores: Matrix, metrics: Matrix, traits: NDArray[np.uint32]) -> "Points":
        mean, spread = np.array([(metric.log_mean, metric.log_spread) for metric in usual], np.float32).T
        scale = np.maximum(spread, _LEAST_SPREAD) * len(usual) ** 0.5
        return cls(log_odds(scores), (np.log1p(metrics) - mean) / scale, traits)

    def __getitem__(self, rows: slice | Flags | NDArray[np.intp]) -> "Points":
        return Points(self.log_odds[rows], self.position[rows], self.traits[rows])


class PersonalModel:
    """Fitted by Laplace's method. With no answers, every shift is 0."""

    def __init__(self, answered: Points, smelly: Flags, prior: Prior = PRIOR) -> None:
        self._answered, smelly = answered[-NEWEST_ANSWERS:], smelly[-NEWEST_ANSWERS:]
        self._prior = prior
        # People dismiss what annoys them and seldom confirm the rest. So until there are many, dismissals alone
        # speak only of their own kind of code.
        accepted = float(smelly.mean()) if len(smelly) else 1.0
        self._generality = min(1.0, 4 * accepted + (len(smelly) / _MANY_DISMISSALS) ** 2)
        # One answer may be a slip; it takes three to make a kind of code.
        self._locality = min(1.0, len(smelly) / 3) ** 3
        kernel = self._kernel(self._answered).astype(np.float64)
        weights = np.zeros(len(smelly))
        for _ in range(_NEWTON_STEPS):
            shift = kernel @ weights
            chance = sigmoid(self._answered.log_odds + shift)
            # A floor under the curvature damps the step where an answer contradicts a confident score.
            curvature = np.maximum(chance * (1 - chance), 0.25 * np.abs(smelly - chance) ** 2 + 1e-6)
            self._system = kernel + np.diag(1 / curvature)
            weights, before = np.linalg.solve(self._system, shift + (smelly - chance) / curvature), weights
            if np.abs(weights - before).max(initial=0) < 1e-3:
                break
        self._weights = weights.astype(np.float32)

    def shift(self, points: Points) -> Matrix:
        """What to add to the base log-odds."""
        return self._kernel(points) @ self._weights

    def scores(self, points: Points) -> Matrix:
        return sigmoid(points.log_odds + self.shift(points))

    def doubt(self, points: Points) -> Matrix:
        """The share of its prior variance that each shift still has."""
        prior = self._prior
        general = prior.strictness + prior.slope * points.log_odds**2 + prior.metrics * (points.position**2).sum(axis=1)
        local = prior.shape + (points.traits != 0) @ np.array(prior.traits)
        kernel = self._kernel(points)
        explained = (kernel @ np.linalg.inv(self._system) * kernel).sum(axis=1)
        return np.asarray(1 - explained / (self._generality * general + self._locality * _room(points) ** 2 * local))

    def _kernel(self, points: Points) -> Matrix:
        prior, answered = self._prior, self._answered
        products = points.position @ answered.position.T
        slopes = np.outer(points.log_odds, answered.log_odds)
        general = prior.strictness + prior.slope * slopes + prior.metrics * products

        nearness = products - 0.5 * ((points.position**2).sum(axis=1)[:, None] + (answered.position**2).sum(axis=1))
        shared = np.zeros_like(nearness)
        for ours, theirs, variance in zip(points.traits.T, answered.traits.T, prior.traits, strict=True):
            shared += (ours[:, None] == theirs) * np.float32(variance * (theirs != 0))
        local = prior.shape * np.exp(nearness / _REACH**2) + shared * (
            _TRAIT_ALONE + (1 - _TRAIT_ALONE) * np.exp(nearness / _TRAIT_REACH**2)
        )
        return np.asarray(
            self._generality * general + np.outer(_room(points), self._locality * _room(answered)) * local
        )


def _room(points: Points) -> Matrix:
    """The surer the base model, the further a score has to fall if the developer is fine with that kind of code."""
    return np.clip(1 + points.log_odds, 1, _MOST_ROOM)


def log_odds(scores: Matrix) -> Matrix:
    bounded = np.clip(scores, 1e-3, 1 - 1e-3)
    return np.asarray(np.log(bounded / (1 - bounded)))


def sigmoid(values: NDArray[np.floating]) -> Matrix:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * values))
