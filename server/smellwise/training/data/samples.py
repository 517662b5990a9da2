"""MLCQ's measured samples with their reviews."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from smellwise import SmellwiseError
from smellwise.detection.smells import SMELLS, SMELLS_OF
from smellwise.metrics.table import KINDS, Kind, Matrix
from smellwise.training.data.measurements import Measurement, read_table
from smellwise.training.data.mlcq import SEVERITIES, Review, read_reviews

FOLDS = 5
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Samples:
    """Samples of one kind that were reviewed for both of its smells."""

    kind: Kind
    ids: NDArray[np.int64]
    repositories: NDArray[np.str_]
    metrics: Matrix
    traits: NDArray[np.uint32]
    reviewers: list[int]
    severities: Matrix  # (samples, smells, reviewers), from 0 for none to 3 for critical; NaN for no review

    def __getitem__(self, rows: Any) -> "Samples":
        columns = (self.ids, self.repositories, self.metrics, self.traits)
        ids, repositories, metrics, traits = (column[rows] for column in columns)
        return Samples(self.kind, ids, repositories, metrics, traits, self.reviewers, self.severities[rows])

    @cached_property
    def reviewed(self) -> NDArray[np.bool_]:
        return np.asarray(np.isfinite(self.severities).sum(axis=2).all(axis=1))

    @cached_property
    def labels(self) -> NDArray[np.bool_]:
        """Whether the median severity is minor or above."""
        return np.asarray(np.nanmedian(self.severities, axis=2) >= 1)

    @cached_property
    def shares(self) -> Matrix:
        """The share of the reviews that call each sample smelly."""
        return np.asarray(np.nanmean(np.minimum(self.severities, 1), axis=2))

    def without_reviewer(self, index: int) -> "Samples":
        """The same rows, some of which are then no longer `reviewed`."""
        severities = self.severities.copy()
        severities[:, :, index] = np.nan
        return replace(self, severities=severities)


def load_samples(mlcq: Path, table: Path) -> dict[Kind, Samples]:
    reviews, measurements = read_reviews(mlcq), read_table(table)
    samples = {kind: _join(kind, reviews, measurements) for kind in KINDS}
    for each in samples.values():
        if len(set(each.repositories)) < FOLDS or not each.labels.any(axis=0).all():
            raise SmellwiseError(
                f"{mlcq} has too few of the samples in {table}: each smell needs smelly ones, and {FOLDS} repositories."
            )
    return samples


def folds(repositories: NDArray[np.str_], seed: int) -> list[Indices]:
    """The test rows of each fold. No repository is in two, and the folds are about the same size."""
    names, of_row, sizes = np.unique(repositories, return_inverse=True, return_counts=True)
    totals, fold_of = np.zeros(FOLDS), np.zeros(len(names), int)
    for repository in np.random.default_rng(seed).permutation(len(names)):
        fold_of[repository] = totals.argmin()
        totals[fold_of[repository]] += sizes[repository]
    return [rows for fold in range(FOLDS) if len(rows := np.flatnonzero(fold_of[of_row] == fold))]


def others(rows: Indices, total: int) -> Indices:
    return np.setdiff1d(np.arange(total), rows)


def _join(kind: Kind, reviews: Iterable[Review], measurements: Sequence[Measurement]) -> Samples:
    by_sample: dict[int, list[Review]] = defaultdict(list)
    for review in reviews:
        if SMELLS[review.smell_name].kind == kind:
            by_sample[review.sample_id].append(review)
    reviewers = sorted({review.reviewer_id for group in by_sample.values() for review in group})
    smells = len(SMELLS_OF[kind])
    kept = [m for m in measurements if m.kind == kind and len({r.smell for r in by_sample[m.sample_id]}) == smells]
    severities = np.full((len(kept), smells, len(reviewers)), np.nan, np.float32)
    for row, measurement in enumerate(kept):
        for review in by_sample[measurement.sample_id]:
            place = row, SMELLS[review.smell_name].column, reviewers.index(review.reviewer_id)
            severities[place] = SEVERITIES.index(review.severity)
    return Samples(
        kind,
        np.array([each.sample_id for each in kept]),
        np.array([each.repository for each in kept]),
        np.array([each.metrics for each in kept], np.float32),
        np.array([each.traits for each in kept], np.uint32),
        reviewers,
        severities,
    )
