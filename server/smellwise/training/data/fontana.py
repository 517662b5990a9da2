"""The data of Arcelli Fontana et al. (2016): their ARFF files, and where the samples' source is."""

import csv
from pathlib import Path

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.smells import SMELLS, SmellName
from smellwise.training.data.labelled import Labelled, parse_rows, read_lines
from smellwise.training.data.places import Commit, Label, Place, RepositoryName, read_rows

# Numeric, but they name a row instead of measuring it.
_ID_COLUMNS = {"IDType", "IDMethod"}


class _Source(Struct):
    smell: SmellName
    smelly: bool
    repository: RepositoryName
    commit: Commit
    path: str
    start_line: int
    end_line: int


def read_fontana(path: Path) -> list[Label]:
    """The labelled samples in `sources.csv`, numbered by their rows."""
    labels = []
    for number, row in enumerate(read_rows(path, _Source), start=1):
        where = (row.repository, row.commit, row.path, row.start_line, row.end_line)
        labels.append(Label(Place(number, SMELLS[row.smell].kind, *where), row.smell, float(row.smelly), row.smelly))
    return labels


def load(path: Path) -> Labelled:
    """The numeric attributes as metrics and the last attribute as the label."""
    is_metric: list[bool] = []
    rows = []
    for row, line in read_lines(path):
        if line.lower().startswith("@attribute"):
            words = line.split(maxsplit=2)
            if len(words) < 3:
                raise SmellwiseError(f"{path}, row {row}: an attribute needs a name and a type")
            is_metric.append(words[2].lower() in ("numeric", "real", "integer") and words[1] not in _ID_COLUMNS)
        elif not line.startswith(("@", "%")):
            rows.append((row, next(csv.reader([line], quotechar="'", escapechar="\\"))))
    return parse_rows(path, rows, len(is_metric), [column for column, wanted in enumerate(is_metric) if wanted])
