"""Where a labelled sample's code is, and how the data sets' tables are read."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from smellwise import SmellwiseError
from smellwise.detection.smells import SmellName
from smellwise.metrics.table import Kind

Commit = Annotated[str, Meta(pattern=r"^[0-9a-f]{40}$")]
RepositoryName = Annotated[str, Meta(pattern=r"^\w[\w.-]*/\w[\w.-]*$")]
Row = TypeVar("Row")


class Place(Struct, frozen=True):
    sample_id: int
    kind: Kind
    repository: str  # owner/name
    commit: str
    path: str  # from the repository's root
    start_line: int
    end_line: int


def read_rows(path: Path, row_type: type[Row], delimiter: str = ",") -> Iterator[Row]:
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        reader = csv.DictReader(file, delimiter=delimiter, restkey="surplus")
        for row in reader:
            try:
                yield msgspec.convert(row, row_type, strict=False)
            except msgspec.ValidationError as error:
                raise SmellwiseError(f"{path}, row {reader.line_num}: {error}") from None


class Label(Struct):
    """People's verdict on one sample for one smell."""

    place: Place
    smell: SmellName
    share: float  # from 0 to 1: how smelly they found it
    is_smelly: bool
