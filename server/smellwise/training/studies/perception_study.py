"""Repeats the experiments of Hozano et al. (2017): can a learner pick up one developer's taste from scratch?"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.dummy import DummyClassifier

from smellwise import SmellwiseError
from smellwise.detection.smells import SMELLS, SmellName
from smellwise.training.data import perception
from smellwise.training.data.perception import Panel
from smellwise.training.learners.classic import ClassicLearner
from smellwise.training.learners.learner import Matrix
from smellwise.training.learners.registry import HOZANO_SIX, entry
from smellwise.training.studies.report import plot, print_table

FOLDS = 5
REPEATS = 10
TRIVIAL = "commonest answer"
MODELS = (*HOZANO_SIX, TRIVIAL)
PUBLISHED_KAPPA = {"god-class": 0.308, "data-class": 0.421, "long-method": 0.322, "feature-envy": 0.222}
# The means in the paper's table 3, in the order of HOZANO_SIX.
PUBLISHED_ACCURACY = {
    "god-class": (0.539, 0.612, 0.635, 0.608, 0.437, 0.601),
    "data-class": (0.574, 0.573, 0.630, 0.490, 0.531, 0.580),
    "long-method": (0.517, 0.521, 0.523, 0.576, 0.601, 0.600),
    "feature-envy": (0.555, 0.511, 0.543, 0.555, 0.578, 0.536),
}

Rows = NDArray[np.intp]
Accuracies = NDArray[np.float64]


@dataclass(frozen=True)
class Results:
    """One smell's accuracies, averaged over the repeats. Curves start at one answer."""

    cross_validated: Accuracies  # (developers, models)
    all_rows_curve: Accuracies  # (snippets, models); the paper's protocol, which also scores the training rows.
    held_out_curve: Accuracies  # (snippets - 1, models)


def run(data: Path, out: Path) -> None:
    """Prints the tables as Markdown and writes `out/images/perception-curves.png`."""
    panels = {smell: perception.load(data / folder) for smell, folder in perception.FOLDERS.items()}
    for smell, panel in panels.items():
        if len(panel.answers) < FOLDS:
            raise SmellwiseError(f"{data / perception.FOLDERS[smell]} needs at least {FOLDS} snippets")
    results = {smell: measure(panel) for smell, panel in panels.items()}
    _print_agreement(panels)
    _print_means(results)
    _print_curves(results)
    for smell, panel in panels.items():
        accuracies = zip(panel.developers, results[smell].cross_validated, strict=True)
        print_table(SMELLS[smell].title, ["Developer", *MODELS], [[name, *_cells(row)] for name, row in accuracies])
    _plot(results, out)


def fleiss_kappa(answers: Matrix) -> float:
    """Agreement beyond chance in yes-or-no answers (snippets, developers)."""
    developers = answers.shape[1]
    yes = answers.sum(axis=1)
    disagreement = np.mean(yes * (developers - yes)) / (developers * (developers - 1))
    by_chance = answers.mean() * (1 - answers.mean())
    return float(1 - disagreement / by_chance)


def measure(panel: Panel) -> Results:
    random = np.random.default_rng(0)
    cross_validated, curves = [], []
    for developer, answers in zip(panel.developers, panel.answers.T, strict=True):
        print(developer, file=sys.stderr)
        orders = [random.permutation(len(answers)) for _ in range(REPEATS)]
        runs = [(panel.metrics[order], answers[order], seed) for seed, order in enumerate(orders)]
        cross_validated.append([_cross_validate(*arguments) for arguments in runs])
        curves += [_learn_one_by_one(*arguments) for arguments in runs]
    hit_rate = np.mean(curves, axis=0)  # (training rows - 1, position in the order, models)
    held_out = [hit_rate[size - 1, size:].mean(axis=0) for size in range(1, len(panel.answers))]
    return Results(np.mean(cross_validated, axis=1), hit_rate.mean(axis=1), np.array(held_out))


def _cross_validate(metrics: Matrix, answers: Matrix, seed: int) -> Accuracies:
    hits = [_hits(metrics, answers, train, seed)[test] for train, test in _stratified_folds(answers)]
    accuracies: Accuracies = np.vstack(hits).mean(axis=0)
    return accuracies


def _stratified_folds(answers: Matrix) -> Iterator[tuple[Rows, Rows]]:
    """Deals the rows out in order of their answer, which works even when one answer is rarer than the folds."""
    rows = np.argsort(answers, kind="stable")
    for fold in range(FOLDS):
        test = rows[fold::FOLDS]
        yield np.setdiff1d(rows, test), test


def _learn_one_by_one(metrics: Matrix, answers: Matrix, seed: int) -> list[NDArray[np.bool_]]:
    return [_hits(metrics, answers, np.arange(size), seed) for size in range(1, len(answers) + 1)]


def _hits(metrics: Matrix, answers: Matrix, train: Rows, seed: int) -> NDArray[np.bool_]:
    """Whether each model, fitted on the `train` rows, gets each row right (rows, models)."""
    learners = [*(entry(name).make(seed) for name in HOZANO_SIX), ClassicLearner(lambda _: DummyClassifier(), seed)]
    scores = np.hstack([learner.fit(metrics[train], answers[train, None]).score(metrics) for learner in learners])
    hits: NDArray[np.bool_] = (scores >= 0.5) == (answers[:, None] == 1)
    return hits


def _print_agreement(panels: dict[SmellName, Panel]) -> None:
    rows = []
    for smell, panel in panels.items():
        yes = panel.answers.mean(axis=0)
        kappa, lean = fleiss_kappa(panel.answers), np.maximum(yes, 1 - yes).mean()
        rows.append([SMELLS[smell].title, *panel.answers.shape, f"{kappa:.3f}", PUBLISHED_KAPPA[smell], f"{lean:.2f}"])
    header = ["Smell", "Snippets", "Developers", "Fleiss' kappa", "Paper's kappa", "Share of the commonest answer"]
    print_table("Agreement", header, rows)


def _print_means(results: dict[SmellName, Results]) -> None:
    rows = []
    for smell, result in results.items():
        accuracies = result.cross_validated
        spreads = zip(accuracies.mean(axis=0), accuracies.std(axis=0, ddof=1), strict=True)
        rows.append([SMELLS[smell].title, *(f"{mean:.2f} ± {spread:.2f}" for mean, spread in spreads)])
        rows.append(["*paper*", *(f"*{mean:.3f}*" for mean in PUBLISHED_ACCURACY[smell]), ""])
    print_table("Accuracy, mean ± SD over developers", ["Smell", *MODELS], rows)


def _print_curves(results: dict[SmellName, Results]) -> None:
    longest = min(len(result.held_out_curve) for result in results.values())
    all_rows = np.mean([result.all_rows_curve[:longest] for result in results.values()], axis=0)
    held_out = np.mean([result.held_out_curve[:longest] for result in results.values()], axis=0)
    rows = [
        [size, *map(" / ".join, zip(_cells(all_rows[size - 1]), _cells(held_out[size - 1]), strict=True))]
        for size in sorted({1, *range(5, longest, 5), longest})
    ]
    print_table("Accuracy over the four smells: all rows / held-out rows", ["Answers", *MODELS], rows)


def _plot(results: dict[SmellName, Results], out: Path) -> None:
    with plot(out, "perception-curves", rows=2, columns=len(results)) as axes:
        for (top, bottom), (smell, result) in zip(axes.T, results.items(), strict=True):
            for axis, curves in ((top, result.all_rows_curve), (bottom, result.held_out_curve)):
                for model, curve in zip(MODELS, curves.T, strict=True):
                    axis.plot(range(1, len(curve) + 1), curve, "k--" if model == TRIVIAL else "-", label=model)
            top.set_title(SMELLS[smell].title)
            bottom.set_xlabel("Answers learned from")
        axes[0, 0].set_ylabel("Accuracy, training rows included\n(the paper's protocol)")
        axes[1, 0].set_ylabel("Accuracy on held-out rows")


def _cells(accuracies: Accuracies) -> list[str]:
    return [f"{accuracy:.2f}" for accuracy in accuracies]
