"""Plays MLCQ's reviewers as developers who give answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from smellwise.detection.base_model import DEFAULT_MODEL
from smellwise.detection.smells import SMELLS_OF, Smell
from smellwise.metrics.table import Kind, Matrix
from smellwise.personal.model import OUT_OF_REACH, Flags, PersonalModel, Points, Prior
from smellwise.personal.questions import LEAST_SCORE, worth_asking
from smellwise.training.data.samples import Indices, Samples
from smellwise.training.export import usual
from smellwise.training.learners.calibration import mcc
from smellwise.training.learners.evaluation import cross_validate
from smellwise.training.learners.registry import entry

LEAST_REVIEWS, LEAST_SMELLY = 40, 8
WAYS = ("teach", "random", "shown", "dismissals")
MEASURES = ("MCC", "Accuracy", "Brier score")
Figures = NDArray[np.float64]


@dataclass(frozen=True)
class Reviewer:
    """One reviewer's reviews of one smell, with scores from base models that saw neither them nor the repository."""

    id: int
    smell: Smell
    smelly: Flags
    metrics: Matrix
    base_scores: Matrix
    thresholds: Matrix
    points: Points

    def halves(self, repeat: int) -> tuple[Indices, Indices]:
        """The reviews that may become answers, and those that are scored. Both get half of the smelly ones."""
        shuffled = np.random.default_rng(repeat).permutation(len(self.smelly))
        ordered = shuffled[np.argsort(self.smelly[shuffled], kind="stable")]
        return ordered[repeat % 2 :: 2], ordered[1 - repeat % 2 :: 2]

    def measure(self, rows: Indices, scores: Matrix, flagged: Flags) -> Figures:
        truth = self.smelly[rows]
        correlation = mcc((flagged & truth).sum(), flagged.sum(), truth.sum(), len(truth))
        return np.array([correlation, (flagged == truth).mean(), ((scores - truth) ** 2).mean()])

    def learning_curve(self, way: str, prior: Prior, repeat: int, counts: Sequence[int]) -> Figures:
        """The measures after each count of answers. With nothing left to answer on, the last model stays."""
        pool, scored = self.halves(repeat)
        models = list(islice(self._models(way, prior, pool, np.random.default_rng(repeat)), max(counts) + 1))
        scores = [self._scores(models[min(count, len(models) - 1)], scored) for count in counts]
        return np.array([self.measure(scored, each, each >= self.thresholds[scored]) for each in scores])

    def _scores(self, model: PersonalModel, rows: Indices) -> Matrix:
        base = self.base_scores[rows]
        return np.where(base > OUT_OF_REACH, model.scores(self.points[rows]), base)

    def _models(self, way: str, prior: Prior, pool: Indices, random: np.random.Generator) -> Iterator[PersonalModel]:
        answered = pool[:0]
        while True:
            used = answered[self.base_scores[answered] > 0]
            model = PersonalModel(self.points[used], self.smelly[used], prior)
            yield model
            rows = np.setdiff1d(pool, answered)
            if way == "teach":
                rows = rows[self.base_scores[rows] >= LEAST_SCORE]
            elif way != "random":
                is_shown = self._scores(model, rows) >= self.thresholds[rows]
                rows = rows[is_shown & ~self.smelly[rows] if way == "dismissals" else is_shown]
            if not len(rows):
                return
            worth = worth_asking(model, self.points[rows], self.thresholds[rows]) if way == "teach" else None
            answered = np.append(answered, random.choice(rows) if worth is None else rows[worth.argmax()])


def prolific(samples: Samples) -> dict[int, list[Smell]]:
    """The reviewers with enough reviews of some smell, by their index in `severities`."""
    reviews, smelly = np.isfinite(samples.severities).sum(axis=0), (samples.severities >= 1).sum(axis=0)
    enough = (reviews >= LEAST_REVIEWS) & (smelly >= LEAST_SMELLY)
    return {
        int(i): [s for s in SMELLS_OF[samples.kind] if enough[s.column, i]] for i in np.flatnonzero(enough.any(axis=0))
    }


def load_reviewers(samples: Mapping[Kind, Samples], on_step: Callable[[], None]) -> list[Reviewer]:
    reviewers = []
    for data in samples.values():
        for index, smells in prolific(data).items():
            base = cross_validate(entry(DEFAULT_MODEL), data.without_reviewer(index), seed=0)
            for smell in smells:
                severities = data.severities[:, smell.column, index]
                own = np.isfinite(severities)
                scores, metrics = base.scores[own, smell.column], data.metrics[own]
                points = Points.of(list(map(usual, data.metrics[~own].T)), scores, metrics, data.traits[own])
                thresholds = base.high[own, smell.column]
                reviewers.append(
                    Reviewer(data.reviewers[index], smell, severities[own] >= 1, metrics, scores, thresholds, points)
                )
            on_step()
    return reviewers
