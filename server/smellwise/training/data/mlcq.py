"""Reads MLCQ's reviews (Madeyski and Lewowski, EASE 2020)."""

import re
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from smellwise.detection.smells import SmellName
from smellwise.metrics.table import Kind
from smellwise.training.data.places import Commit, Place, read_rows

SEVERITIES = ("none", "minor", "major", "critical")
_SMELLS: dict[str, SmellName] = {
    "blob": "god-class",
    "data class": "data-class",
    "long method": "long-method",
    "feature envy": "feature-envy",
}


class Review(Struct):
    reviewer_id: int
    sample_id: int
    smell: Literal["blob", "data class", "long method", "feature envy"]
    severity: Literal["none", "minor", "major", "critical"]
    type: Literal["class", "function"]
    repository: Annotated[str, Meta(pattern=r"[:/]\w[\w.-]*/\w[\w.-]*$")]
    commit_hash: Commit
    path: str
    start_line: int
    end_line: int

    @property
    def smell_name(self) -> SmellName:
        return _SMELLS[self.smell]

    @property
    def place(self) -> Place:
        kind: Kind = "class" if self.type == "class" else "method"
        repository = "/".join(re.split("[:/]", self.repository.removesuffix(".git"))[-2:])
        path = self.path.lstrip("/")
        return Place(self.sample_id, kind, repository, self.commit_hash, path, self.start_line, self.end_line)


def read_reviews(path: Path) -> list[Review]:
    return list(read_rows(path, Review, ";"))
