"""Reads SMAD's ratings of Feature Envy (Barbez, Khomh and Guéhéneuc)."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Annotated

from msgspec import Meta, Struct

from smellwise.training.data.places import Commit, Label, Place, RepositoryName, read_rows

_HIGHEST = 3


class _Rating(Struct):
    """One person on one candidate: a method and a class that it may envy."""

    repository: RepositoryName
    commit: Commit
    path: str
    line: int
    end_line: int
    candidate: int
    rating: Annotated[int, Meta(ge=0, le=_HIGHEST)]


class _RatingByRater(_Rating):
    rater: int


def read_smad(path: Path) -> list[Label]:
    """A label for each method. It is as smelly as its best candidate, and smelly if that rates above the middle."""
    methods: dict[tuple[str, str, str, int, int], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row in read_rows(path, _Rating):
        methods[row.repository, row.commit, row.path, row.line, row.end_line][row.candidate].append(row.rating)
    labels = []
    for where, candidates in methods.items():
        share = max(map(fmean, candidates.values())) / _HIGHEST
        labels.append(Label(Place(min(candidates), "method", *where), "feature-envy", share, share > 0.5))
    return labels


def read_verdicts(path: Path) -> dict[int, dict[int, bool]]:
    """For each rater and each sample that they rated, whether they approved of one of its candidates."""
    samples = {(each.place.path, each.place.start_line): each.place.sample_id for each in read_smad(path)}
    verdicts: dict[int, dict[int, bool]] = defaultdict(lambda: defaultdict(bool))
    for row in read_rows(path, _RatingByRater):
        verdicts[row.rater][samples[row.path, row.line]] |= row.rating > _HIGHEST / 2
    return verdicts
