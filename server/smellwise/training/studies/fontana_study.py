"""Repeats the autoencoder paper's experiment on Fontana's data."""

import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, precision_recall_fscore_support
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from smellwise import SmellwiseError
from smellwise.detection.smells import SMELL_NAMES, SMELLS, SmellName
from smellwise.training.data import fontana
from smellwise.training.data.labelled import Labelled
from smellwise.training.learners.classic import ClassicLearner, ClassifierFactory
from smellwise.training.learners.learner import Learner
from smellwise.training.learners.networks import EARLY_STOPPING, PAPER_SCHEDULE, NetworkLearner, Schedule
from smellwise.training.learners.preprocessing import PAPER_STEPS, Preprocessed, usable_rows
from smellwise.training.learners.registry import entry
from smellwise.training.studies.report import plot, print_table

# The accuracy that the paper reports, in percent, in the order of SMELL_NAMES.
PUBLISHED: dict[str, tuple[float | None, ...]] = {
    "sae3": (97.62, 98.81, 98.81, 98.81),
    "sae2": (97.62, 98.81, 98.81, 98.81),
    "cnn": (95.24, 95.24, 92.86, 92.86),
    "lstm": (92.86, 90.48, 92.86, 92.86),
    "knn": (96.03, None, 90.48, 90.48),
    "svm": (93.65, 95.24, 92.86, 92.86),
    "decision-tree": (94.44, 97.62, 98.81, 98.81),
    "sgd": (94.44, 92.86, 95.24, 95.24),
    "logistic-regression": (94.44, 94.05, 95.24, 95.24),
    "xgboost": (96.83, 97.62, 98.81, 98.81),
}
TRIVIAL: dict[str, ClassifierFactory] = {
    "one threshold": lambda seed: DecisionTreeClassifier(max_depth=1, random_state=seed),
    "commonest label": lambda seed: DummyClassifier(),
}
MODELS = (*PUBLISHED, *TRIVIAL)
MEASURES = ("accuracy", "precision", "recall", "F1")
TEST_SHARE = 0.3
FIXED_SPLIT = 0
FURTHER_SPLITS = (1, 2, 3, 4, 5)


def run(data: Path, out: Path) -> None:
    """Prints the tables as Markdown and writes `out/images/fontana.png`."""
    samples = {smell: _load_clean(data / f"{smell}.arff") for smell in SMELLS}
    fixed = _measure(samples, [FIXED_SPLIT], PAPER_SCHEDULE)
    further = _measure(samples, FURTHER_SPLITS, EARLY_STOPPING)
    _print_data(samples)
    _print_summary(fixed, further)
    for smell in SMELLS:
        _print_smell(smell, fixed, further)
    _plot(fixed, further, out)


def _load_clean(path: Path) -> Labelled:
    """Drops incomplete and repeated rows before any split, so that no test row has a twin among the training rows."""
    sample = fontana.load(path)
    rows = usable_rows(sample.metrics, sample.labels)
    if np.bincount(sample.labels[rows, 0].astype(int), minlength=2).min() < 2:
        raise SmellwiseError(f"{path} needs at least two complete rows of each label")
    return Labelled(sample.metrics[rows], sample.labels[rows])


def _measure(samples: dict[SmellName, Labelled], splits: Sequence[int], schedule: Schedule) -> pd.DataFrame:
    """One row for each smell, split and model. A split's number seeds both the split and the model."""
    records = []
    for smell, sample in samples.items():
        for split in splits:
            print(f"{smell}, split {split}", file=sys.stderr)
            for model in MODELS:
                scores = _evaluate(_learner(model, split, schedule), sample, split)
                records.append({"smell": smell, "model": model, **scores})
    return pd.DataFrame(records)


def _learner(model: str, seed: int, schedule: Schedule) -> Learner:
    if model in TRIVIAL:
        return Preprocessed(ClassicLearner(TRIVIAL[model], seed), PAPER_STEPS)
    if entry(model).is_network:
        return Preprocessed(NetworkLearner(model, seed, schedule), PAPER_STEPS)
    return replace(entry(model), steps=PAPER_STEPS).make(seed)


def _evaluate(learner: Learner, sample: Labelled, split: int) -> dict[str, float]:
    train, test = train_test_split(
        np.arange(len(sample.labels)), test_size=TEST_SHARE, stratify=sample.labels, random_state=split
    )
    start = time.process_time()
    learner.fit(sample.metrics[train], sample.labels[train])
    seconds = time.process_time() - start
    truth, verdicts = sample.labels[test, 0] == 1, learner.score(sample.metrics[test])[:, 0] >= 0.5
    precision, recall, f1, _ = precision_recall_fscore_support(truth, verdicts, average="binary", zero_division=0)
    percentages = 100 * np.array([accuracy_score(truth, verdicts), precision, recall, f1])
    return {**dict(zip(MEASURES, percentages, strict=True)), "seconds": seconds}


def _print_data(samples: dict[SmellName, Labelled]) -> None:
    rows = [[SMELLS[smell].title, *sample.metrics.shape, int(sample.labels.sum())] for smell, sample in samples.items()]
    print_table("Data after cleaning", ["Smell", "Rows", "Metrics", "Smelly rows"], rows)


def _print_summary(fixed: pd.DataFrame, further: pd.DataFrame) -> None:
    once, repeated = (results.groupby("model")["accuracy"].mean() for results in (fixed, further))
    rows = [[model, f"{once[model]:.1f}", f"{repeated[model]:.1f}"] for model in repeated.sort_values().index[::-1]]
    print_table("Accuracy over the four smells", ["Model", "Fixed split", "Further splits"], rows)


def _print_smell(smell: SmellName, fixed: pd.DataFrame, further: pd.DataFrame) -> None:
    rows = []
    for model in MODELS:
        published = _published(model, smell)
        once, repeated = _runs(fixed, smell, model).iloc[0], _runs(further, smell, model)
        rows.append(
            [
                model,
                "" if published is None else published,
                *(f"{once[m]:.1f} / {repeated[m].mean():.1f} ± {repeated[m].std():.1f}" for m in MEASURES),
                f"{once['seconds']:.2f} / {repeated['seconds'].mean():.2f}",
            ]
        )
    header = ["Model", "Paper's accuracy", *(measure.capitalize() for measure in MEASURES), "Training, CPU s"]
    print_table(SMELLS[smell].title, header, rows)


def _plot(fixed: pd.DataFrame, further: pd.DataFrame, out: Path) -> None:
    # The commonest label lies so far left that it would squeeze the others together.
    models = [model for model in reversed(MODELS) if model != "commonest label"]
    with plot(out, "fontana", rows=1, columns=len(SMELLS), panel_height=4) as axes:
        for panel, smell in zip(axes.flat, SMELLS, strict=True):
            repeated = np.array([_runs(further, smell, model)["accuracy"] for model in models])
            spread = repeated.std(axis=1, ddof=1)
            panel.errorbar(repeated.mean(axis=1), models, xerr=spread, fmt="o", label="Further splits: mean ± SD")
            once = [_runs(fixed, smell, model)["accuracy"].item() for model in models]
            panel.plot(once, models, "x", label="Fixed split, 200 epochs")
            published = np.array([_published(model, smell) for model in models], dtype=float)
            panel.plot(published, models, "D", color="black", fillstyle="none", label="Paper")
            panel.set(title=SMELLS[smell].title, xlabel="Accuracy, %")


def _runs(results: pd.DataFrame, smell: SmellName, model: str) -> pd.DataFrame:
    return results[(results["smell"] == smell) & (results["model"] == model)]


def _published(model: str, smell: SmellName) -> float | None:
    return PUBLISHED[model][SMELL_NAMES.index(smell)] if model in PUBLISHED else None
