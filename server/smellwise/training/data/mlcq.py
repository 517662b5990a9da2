"""Reads MLCQ's reviews (Madeyski and Lewowski, EASE 2020)."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from smellwise import SmellwiseError
from smellwise.detection.smells import SmellName
from smellwise.metrics.table import Kind

SEVERITIES = ("none", "minor", "major", "critical")
_SMELLS: dict[str, SmellName] = {
    "blob": "god-class",
    "data class": "data-class",
    "long method": "long-method",
    "feature envy": "feature-envy",
}
Row = TypeVar("Row")


class Review(Struct):
    reviewer_id: int
    sample_id: int
    smell: Literal["blob", "data class", "long method", "feature envy"]
    severity: Literal["none", "minor", "major", "critical"]
    type: Literal["class", "function"]
    repository: Annotated[str, Meta(pattern=r"[:/]\w[\w.-]*/\w[\w.-]*$")]
    commit_hash: Annotated[str, Meta(pattern=r"^[0-9a-f]{40}$")]
    path: str
    start_line: int
    end_line: int

    @property
    def smell_name(self) -> SmellName:
        return _SMELLS[self.smell]

    @property
    def kind(self) -> Kind:
        return "class" if self.type == "class" else "method"

    @property
    def repository_name(self) -> str:
        """`owner/name`."""
        return "/".join(re.split("[:/]", self.repository.removesuffix(".git"))[-2:])


def read_rows(path: Path, row_type: type[Row], delimiter: str) -> Iterator[Row]:
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        reader = csv.DictReader(file, delimiter=delimiter, restkey="surplus")
        for row in reader:
            try:
                yield msgspec.convert(row, row_type, strict=False)
            except msgspec.ValidationError as error:
                raise SmellwiseError(f"{path}, row {reader.line_num}: {error}") from None


def read_reviews(path: Path) -> list[Review]:
    return list(read_rows(path, Review, ";"))
