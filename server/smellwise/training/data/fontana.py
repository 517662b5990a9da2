"""Loads the ARFF files of Arcelli Fontana et al. (2016)."""

import csv
from pathlib import Path

from smellwise import SmellwiseError
from smellwise.training.data.labelled import Labelled, parse_rows, read_lines

# Numeric, but they name a row instead of measuring it.
_ID_COLUMNS = {"IDType", "IDMethod"}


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
