"""How much of one real person's taste the personal model learns from a few answers."""

from collections.abc import Callable, Sequence

import numpy as np

from smellwise.detection.smells import SMELLS
from smellwise.training.learners.registry import entry
from smellwise.training.studies.cases import Way
from smellwise.training.studies.report import print_table
from smellwise.training.studies.reviewers import SETTINGS, Figures, Reviewer, agreement

ANSWERS = 15
_WAYS: dict[Way, tuple[str, tuple[int, ...]]] = {
    "teach": ("chosen by `teach`", (ANSWERS,)),
    "random": ("at random", (ANSWERS,)),
    "shown": ("on shown findings", (ANSWERS,)),
    "dismissals": ("dismissals only", (ANSWERS, 50)),
}
_FROM_SCRATCH = "random-forest"  # the best of the six learners of Hozano et al. on these reviewers
_NONE = "No answers"


def run(title: str, reviewers: Sequence[Reviewer], repeats: int, on_step: Callable[[], None]) -> None:
    """Prints the tables as Markdown. Takes a step for each reviewer and each of the settings."""
    ids = np.array([reviewer.id for reviewer in reviewers])
    groups = {smell.title: np.array([each.smell is smell for each in reviewers]) for smell in SMELLS.values()}
    groups = {name: group for name, group in groups.items() if group.any() and not group.all()}
    print(f"{title}: {len(reviewers)} pairs of person and smell, from {len(set(ids))} people.\n")
    for number, settings in enumerate(SETTINGS):
        results = []
        for reviewer in reviewers:
            results.append(_measure(reviewer, settings, repeats, from_scratch=number == 0))
            on_step()
        figures = {name: np.array([each[name] for each in results]) for name in results[0]}
        rows = [
            [name, f"{values.mean():.3f}", _gain(values - figures[_NONE], ids)]
            + [f"{values[group].mean():.3f}" for group in groups.values()]
            for name, values in figures.items()
        ]
        print_table(f"{title}, {settings}", ["Answers", "Mean MCC", "Gain", *groups], rows)


def _measure(reviewer: Reviewer, settings: str, repeats: int, from_scratch: bool) -> dict[str, float]:
    figures = {}
    for way, (words, counts) in _WAYS.items():
        curves = [reviewer.learning_curve(settings, way, repeat, (0, *counts)) for repeat in range(repeats)]
        figures[_NONE], *after = np.mean(curves, axis=0)
        figures |= {f"{count} {words}": each for count, each in zip(counts, after, strict=True)}
    if from_scratch:
        scratch = np.mean([_from_scratch(reviewer, settings, repeat) for repeat in range(repeats)])
        figures[f"A random forest on {ANSWERS} answers alone"] = scratch
    return figures


def _from_scratch(reviewer: Reviewer, settings: str, repeat: int) -> float:
    pool, scored = reviewer.halves(settings, repeat)
    answered = pool[np.random.default_rng(repeat).permutation(len(pool.smelly))[:ANSWERS]]
    learner = entry(_FROM_SCRATCH).make(repeat).fit(answered.metrics, answered.smelly[:, None].astype(np.float32))
    return agreement(learner.score(scored.metrics)[:, 0] >= 0.5, scored.smelly)


def _gain(gains: Figures, ids: Figures) -> str:
    """The mean, and where 95% of means fall when the people are resampled."""
    if not gains.any():
        return ""
    names, person = np.unique(ids, return_inverse=True)
    weights = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), 2000)[:, person]
    low, high = np.percentile(weights @ gains / weights.sum(axis=1), [2.5, 97.5])
    return f"{gains.mean():+.3f} ({low:+.2f} to {high:+.2f})"
