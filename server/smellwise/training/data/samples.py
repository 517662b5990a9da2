"""Measured samples with what people said of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from smellwise import SmellwiseError
from smellwise.detection.rules.rule import Flags, Matches
from smellwise.detection.rules.table import RULE_NAMED, RuleSets, packed, unpacked
from smellwise.detection.smells import SMELLS, SMELLS_OF, Smell
from smellwise.metrics.table import KINDS, NAMES, Kind, Matrix
from smellwise.training.data.measurements import SMAD_TABLE, Measurement, read_table
from smellwise.training.data.mlcq import SEVERITIES, Review, read_reviews
from smellwise.training.data.places import Label
from smellwise.training.data.smad import read_smad

FOLDS = 5
Indices = NDArray[np.intp]
_BY_ROW = ("ids", "repositories", "metrics", "traits", "rules", "shares", "labels", "is_candidate", "severities")


@dataclass(frozen=True)
class Samples:
    """Samples of one kind, a row each. `rules`, `shares` and `labels` have a column for each of its smells."""

    kind: Kind
    ids: NDArray[np.int64]  # in their own data set
    repositories: NDArray[np.str_]
    metrics: Matrix
    traits: NDArray[np.object_]
    rules: RuleSets
    shares: Matrix  # how smelly people found it, from 0 to 1; NaN if nobody rated it
    labels: Flags
    is_candidate: Flags  # Tools proposed it to the raters, where MLCQ drew its samples at random.
    reviewers: list[int]  # MLCQ's
    severities: Matrix  # (samples, smells, reviewers), from 0 for none to 3 for critical; NaN for no review

    def __getitem__(self, rows: Any) -> "Samples":
        return replace(self, **{name: getattr(self, name)[rows] for name in _BY_ROW})

    def __add__(self, other: "Samples") -> "Samples":
        joined: dict[str, Any] = {n: np.concatenate([getattr(self, n), getattr(other, n)]) for n in _BY_ROW}
        return replace(self, **joined)

    @property
    def reviewed(self) -> Flags:
        return np.asarray(np.isfinite(self.shares).any(axis=1))

    def rated_for(self, smell: Smell) -> Flags:
        return np.asarray(np.isfinite(self.shares[:, smell.column]))

    def judging(self, smell: Smell) -> Flags:
        """The rows that a smell's thresholds and accuracy come from: its candidates if it has any, or else all."""
        candidates = self.rated_for(smell) & self.is_candidate
        return candidates if candidates.any() else self.rated_for(smell)

    def matches(self, smell: Smell) -> Matches:
        """As `decide` takes them."""
        return unpacked(smell, self.rules[:, smell.column])

    def with_severities(self, severities: Matrix) -> "Samples":
        """An MLCQ sample counts if it was reviewed for both smells, and is smelly if its median is minor or above."""
        shares, labels = self.shares.copy(), self.labels.copy()
        shares[~self.is_candidate], labels[~self.is_candidate] = np.nan, False
        rows = np.isfinite(severities).sum(axis=2).all(axis=1)
        shares[rows] = np.nanmean(np.minimum(severities[rows], 1), axis=2)
        labels[rows] = np.nanmedian(severities[rows], axis=2) >= 1
        return replace(self, shares=shares, labels=labels, severities=severities)

    def without_reviewer(self, index: int) -> "Samples":
        """The same rows, some of which are then no longer `reviewed`."""
        severities = self.severities.copy()
        severities[:, :, index] = np.nan
        return self.with_severities(severities)


def load_samples(
    mlcq: Path, table: Path, smad: Path | None = None, smad_table: Path = SMAD_TABLE
) -> dict[Kind, Samples]:
    """MLCQ's samples, with SMAD's methods after them if its ratings are given."""
    reviews, measurements = read_reviews(mlcq), read_table(table)
    samples = {kind: _reviewed_samples(kind, reviews, measurements) for kind in KINDS}
    for each in samples.values():
        if len(set(each.repositories)) < FOLDS or not each.labels.any(axis=0).all():
            raise SmellwiseError(
                f"{mlcq} has too few of the samples in {table}: each smell needs smelly ones, and {FOLDS} repositories."
            )
    if smad:
        methods = labelled_samples("method", read_smad(smad), read_table(smad_table), samples["method"].reviewers)
        if not methods.labels.any():
            raise SmellwiseError(f"{smad} calls none of the methods in {smad_table} smelly.")
        samples["method"] += replace(methods, is_candidate=np.ones(len(methods.ids), bool))
    return samples


def labelled_samples(
    kind: Kind, labels: Iterable[Label], measurements: Iterable[Measurement], reviewers: Sequence[int] = ()
) -> Samples:
    """For a data set that rates each sample for one smell."""
    by_id = {label.place.sample_id: label for label in labels if label.place.kind == kind}
    samples = _unrated(kind, [each for each in measurements if each.sample_id in by_id], reviewers)
    for row, sample_id in enumerate(samples.ids):
        label = by_id[sample_id]
        cell = row, SMELLS[label.smell].column
        samples.shares[cell], samples.labels[cell] = label.share, label.is_smelly
    return samples


def folds(samples: Samples, seed: int) -> list[Indices]:
    """The test rows of each fold. No repository is in two, and each has about as many of MLCQ's samples."""
    names, of_row = np.unique(samples.repositories, return_inverse=True)
    sizes, candidates = (np.bincount(of_row, rows) for rows in (~samples.is_candidate, samples.is_candidate))
    totals, fold_of = np.zeros(FOLDS), np.zeros(len(names), int)
    # The few projects with candidates are held out in turn.
    for turn, repository in enumerate(np.flatnonzero(candidates)):
        fold_of[repository] = turn % FOLDS
        totals[turn % FOLDS] += sizes[repository]
    for repository in np.random.default_rng(seed).permutation(np.flatnonzero(candidates == 0)):
        fold_of[repository] = totals.argmin()
        totals[fold_of[repository]] += sizes[repository]
    return [rows for fold in range(FOLDS) if len(rows := np.flatnonzero(fold_of[of_row] == fold))]


def others(rows: Indices, total: int) -> Indices:
    return np.setdiff1d(np.arange(total), rows)


def _reviewed_samples(kind: Kind, reviews: Iterable[Review], measurements: Iterable[Measurement]) -> Samples:
    by_sample: dict[int, list[Review]] = defaultdict(list)
    for review in reviews:
        if SMELLS[review.smell_name].kind == kind:
            by_sample[review.sample_id].append(review)
    reviewers = sorted({review.reviewer_id for group in by_sample.values() for review in group})
    samples = _unrated(kind, [each for each in measurements if each.kind == kind], reviewers)
    for row, sample_id in enumerate(samples.ids):
        for review in by_sample[sample_id]:
            cell = row, SMELLS[review.smell_name].column, reviewers.index(review.reviewer_id)
            samples.severities[cell] = SEVERITIES.index(review.severity)
    samples = samples.with_severities(samples.severities)
    return samples[samples.reviewed]


def _unrated(kind: Kind, measurements: Sequence[Measurement], reviewers: Sequence[int]) -> Samples:
    smells = SMELLS_OF[kind]
    shape = len(measurements), len(smells)
    return Samples(
        kind,
        np.array([each.sample_id for each in measurements]),
        np.array([each.repository for each in measurements]),
        np.array([each.metrics for each in measurements], np.float32).reshape(-1, len(NAMES[kind])),
        np.array([each.traits for each in measurements], object),
        np.array([[_rule_set(smell, each) for smell in smells] for each in measurements], np.uint32).reshape(shape),
        np.full(shape, np.nan, np.float32),
        np.zeros(shape, bool),
        np.zeros(len(measurements), bool),
        list(reviewers),
        np.full((*shape, len(reviewers)), np.nan, np.float32),
    )


def _rule_set(smell: Smell, measurement: Measurement) -> int:
    """A rule that has been removed since the table was made matches nothing."""
    names = [each.removeprefix(f"{smell.name}:") for each in measurement.rules]
    return packed(smell, [RULE_NAMED[name] for name in names if name in RULE_NAMED])
