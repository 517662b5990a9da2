"""Plays MLCQ's reviewers and SMAD's raters as developers who give answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from smellwise.detection.base_model import DEFAULT_MODEL
from smellwise.detection.decision import Policy
from smellwise.detection.rules.rule import Flags
from smellwise.detection.smells import FEATURE_ENVY, SMELLS_OF, Smell
from smellwise.metrics.table import Kind
from smellwise.personal.lines import log_odds, sigmoid
from smellwise.training.data.samples import Indices, Samples
from smellwise.training.learners.calibration import mcc
from smellwise.training.learners.evaluation import Predictions, cross_validate
from smellwise.training.learners.registry import entry
from smellwise.training.studies.cases import Cases, Way

LEAST_REVIEWS, LEAST_SMELLY = 40, 8
SETTINGS = {
    "high sensitivity, exemptions off": Policy(0, 0, "high", exemptions=False),
    "default settings": Policy(0, 0),
}
Figures = NDArray[np.float64]


@dataclass(frozen=True)
class Reviewer:
    """One person's reviews of one smell, with scores from base models that did not see the repository."""

    id: int
    smell: Smell
    cases: dict[str, Cases]  # under each of the settings

    @classmethod
    def of(cls, id_: int, smell: Smell, data: Samples, base: Predictions, rows: Indices, smelly: Flags) -> "Reviewer":
        scores, high, normal = (each[rows, smell.column] for each in (base.scores, base.high, base.normal))
        own, cases = data[rows], {}
        for name, settings in SETTINGS.items():
            # Each fold's model has thresholds of its own, so its scores are moved to meet the mean ones.
            policy = replace(settings, high=float(high.mean()), normal=float(normal.mean()))
            thresholds = high if policy.sensitivity == "high" else normal
            moved = sigmoid(log_odds(scores) - log_odds(thresholds) + log_odds(thresholds.mean())) * (scores > 0)
            cases[name] = Cases(smell, policy, moved, own.metrics, own.matches(smell), list(own.traits), smelly)
        return cls(id_, smell, cases)

    def halves(self, settings: str, repeat: int) -> tuple[Cases, Cases]:
        """The reviews that may become answers, and those that are scored. Both get half of the smelly ones."""
        cases = self.cases[settings]
        shuffled = np.random.default_rng(repeat // 2).permutation(len(cases.smelly))
        ordered = shuffled[np.argsort(cases.smelly[shuffled], kind="stable")]
        return cases[ordered[repeat % 2 :: 2]], cases[ordered[1 - repeat % 2 :: 2]]

    def learning_curve(self, settings: str, way: Way, repeat: int, counts: Sequence[int]) -> Figures:
        """The MCC after each count of answers. With nothing left to answer on, the last model stays."""
        pool, scored = self.halves(settings, repeat)
        models = list(islice(pool.models(way, np.random.default_rng(repeat)), max(counts) + 1))
        return np.array([agreement(scored.reported(models[min(n, len(models) - 1)]), scored.smelly) for n in counts])


def agreement(reported: Flags, smelly: Flags) -> float:
    return float(mcc((reported & smelly).sum(), reported.sum(), smelly.sum(), len(smelly)))


def prolific(samples: Samples) -> dict[int, list[Smell]]:
    """The reviewers with enough reviews of some smell, by their index in `severities`."""
    reviews, smelly = np.isfinite(samples.severities).sum(axis=0), (samples.severities >= 1).sum(axis=0)
    enough = (reviews >= LEAST_REVIEWS) & (smelly >= LEAST_SMELLY)
    return {
        int(i): [s for s in SMELLS_OF[samples.kind] if enough[s.column, i]] for i in np.flatnonzero(enough.any(axis=0))
    }


def load_reviewers(samples: Mapping[Kind, Samples], on_step: Callable[[], None]) -> list[Reviewer]:
    """MLCQ's. The base models see none of the reviewer's own reviews."""
    reviewers = []
    for data in samples.values():
        for index, smells in prolific(data).items():
            base = cross_validate(entry(DEFAULT_MODEL), data.without_reviewer(index), seed=0)
            for smell in smells:
                severities = data.severities[:, smell.column, index]
                rows = np.flatnonzero(np.isfinite(severities))
                reviewers.append(Reviewer.of(data.reviewers[index], smell, data, base, rows, severities[rows] >= 1))
            on_step()
    return reviewers


def load_raters(methods: Samples, verdicts: Mapping[int, Mapping[int, bool]]) -> list[Reviewer]:
    """SMAD's, from each one's verdict on each sample."""
    base = cross_validate(entry(DEFAULT_MODEL), methods, seed=0)
    raters = []
    for rater, by_sample in sorted(verdicts.items()):
        rows = np.flatnonzero(methods.is_candidate & np.isin(methods.ids, list(by_sample)))
        smelly = np.array([by_sample[sample] for sample in methods.ids[rows]], bool)
        if len(rows) >= LEAST_REVIEWS and min(smelly.sum(), (~smelly).sum()) >= LEAST_SMELLY:
            raters.append(Reviewer.of(rater, FEATURE_ENVY, methods, base, rows, smelly))
    return raters
