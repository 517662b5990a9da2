"""How much of one reviewer's taste the personal model learns from a few answers."""

from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from smellwise.detection.smells import SMELLS
from smellwise.personal.model import PRIOR, Prior
from smellwise.training.learners.registry import HOZANO_SIX, entry
from smellwise.training.studies.report import plot, print_table
from smellwise.training.studies.reviewers import MEASURES, WAYS, Figures, Reviewer

REPEATS = 10
HEADLINE = 15
COUNTS = (0, 1, 3, 5, 10, 15, 20, 30, 50)
SCRATCH_COUNTS = (5, 15, 50)
PRIORS = [
    replace(PRIOR, strictness=strictness, metrics=metrics, shape=shape)
    for strictness, metrics, shape in product((0.3, 1.0), (0.5, 1.5), (1.5, 3.0))
]
_TITLES = {
    "teach": "chosen by teach",
    "random": "at random",
    "shown": "on shown findings",
    "dismissals": "dismissals only",
}
_TRIVIAL = "commonest answer"


def run(reviewers: Sequence[Reviewer], out: Path, on_step: Callable[[], None]) -> None:
    """Prints the tables as Markdown and writes `out/images/personal.png`. Takes two steps a reviewer."""
    fit = np.array([_fit_of_priors(reviewer, on_step) for reviewer in reviewers])
    ids = np.array([reviewer.id for reviewer in reviewers])
    results: dict[str, list[Figures]] = {name: [] for name in (*WAYS, *HOZANO_SIX, _TRIVIAL)}
    for reviewer in reviewers:
        prior = PRIORS[fit[ids != reviewer.id].sum(axis=0).argmax()]
        for way in WAYS:
            results[way].append(_curve(reviewer, way, prior, COUNTS))
        for name in (*HOZANO_SIX, _TRIVIAL):
            results[name].append(np.mean([_from_scratch(reviewer, name, repeat) for repeat in range(REPEATS)], axis=0))
        on_step()
    curves = {name: np.array(each) for name, each in results.items()}  # (reviewers, counts, measures)
    print(f"{len(reviewers)} pairs of {len(set(ids))} reviewers. Best on all: {PRIORS[fit.sum(axis=0).argmax()]}\n")
    _print_tables(reviewers, curves)
    _plot(reviewers, curves, out)


def _curve(reviewer: Reviewer, way: str, prior: Prior, counts: Sequence[int]) -> Figures:
    return np.asarray(
        np.mean([reviewer.learning_curve(way, prior, repeat, counts) for repeat in range(REPEATS)], axis=0)
    )


def _fit_of_priors(reviewer: Reviewer, on_step: Callable[[], None]) -> list[float]:
    fit = [sum(_curve(reviewer, way, prior, [HEADLINE])[0, 0] for way in ("teach", "shown")) for prior in PRIORS]
    on_step()
    return fit


def _from_scratch(reviewer: Reviewer, name: str, repeat: int) -> Figures:
    pool, scored = reviewer.halves(repeat)
    order = np.random.default_rng(repeat).permutation(pool)
    figures = []
    for count in SCRATCH_COUNTS:
        metrics, smelly = reviewer.metrics[order[:count]], reviewer.smelly[order[:count], None].astype(np.float32)
        if name == _TRIVIAL:
            scores = np.full(len(scored), smelly.mean())
        else:
            scores = entry(name).make(repeat).fit(metrics, smelly).score(reviewer.metrics[scored])[:, 0]
        figures.append(reviewer.measure(scored, scores, scores >= 0.5))
    return np.array(figures)


def _print_tables(reviewers: Sequence[Reviewer], curves: dict[str, Figures]) -> None:
    none = curves["teach"][:, 0]
    rows = {"No answers": none}
    rows |= {f"{HEADLINE} {_TITLES[way]}": curves[way][:, COUNTS.index(HEADLINE)] for way in WAYS}
    rows |= {
        f"{name}, from scratch": curves[name][:, SCRATCH_COUNTS.index(HEADLINE)] for name in (*HOZANO_SIX, _TRIVIAL)
    }
    ids = np.array([reviewer.id for reviewer in reviewers])
    groups = {"Mean": np.ones(len(ids), bool)}
    groups |= {smell.title: np.array([reviewer.smell is smell for reviewer in reviewers]) for smell in SMELLS.values()}

    def cells(values: Figures) -> list[str]:
        return [_with_interval(values[group], ids[group]) for group in groups.values()]

    for index, measure in enumerate(MEASURES):
        print_table(measure, ["Answers", *groups], [[name, *cells(each[:, index])] for name, each in rows.items()])
    gains = [[name, *cells(each[:, 0] - none[:, 0])] for name, each in list(rows.items())[1 : 1 + len(WAYS)]]
    print_table("Gain in MCC over no answers", ["Answers", *groups], gains)


def _with_interval(values: Figures, ids: Figures) -> str:
    """The mean, and where 95% of means fall when the reviewers are resampled."""
    if not len(values):
        return ""
    names, reviewer = np.unique(ids, return_inverse=True)
    weights = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), 2000)[:, reviewer]
    low, high = np.percentile(weights @ values / weights.sum(axis=1), [2.5, 97.5])
    return f"{values.mean():.3f} ({low:.2f} to {high:.2f})"


def _plot(reviewers: Sequence[Reviewer], curves: dict[str, Figures], out: Path) -> None:
    with plot(out, "personal", rows=1, columns=len(SMELLS)) as axes:
        for panel, smell in zip(axes.flat, SMELLS.values(), strict=True):
            group = [reviewer.smell is smell for reviewer in reviewers]
            for way in WAYS if any(group) else ():
                panel.plot(COUNTS, curves[way][group, :, 0].mean(axis=0), label=_TITLES[way].capitalize())
            if any(group):
                best = np.max([curves[name][group, :, 0].mean(axis=0) for name in HOZANO_SIX], axis=0)
                panel.plot(SCRATCH_COUNTS, best, "o--", color="grey", label="Best of six from scratch")
            panel.set(title=smell.title, xlabel="Answers")
        axes[0, 0].set(ylabel="MCC")
