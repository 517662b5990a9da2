"""Rows of metrics that end in a true or false label, as both papers' data files have them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from smellwise import SmellwiseError
from smellwise.metrics.table import Matrix

MISSING = "?"
_LABELS = {"false": 0.0, "true": 1.0}


@dataclass(frozen=True)
class Labelled:
    metrics: Matrix  # (rows, metrics); NaN where a value is missing.
    labels: Matrix  # (rows, 1); 1 for smelly.


def read_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, each with its row number."""
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise SmellwiseError(f"Cannot read {path}: {error.strerror}") from error
    return [(row, line.strip()) for row, line in enumerate(text.split("\n"), start=1) if line.strip()]


def parse_rows(
    path: Path, rows: Sequence[tuple[int, Sequence[str]]], width: int, metric_columns: Sequence[int]
) -> Labelled:
    """Parses numbered rows of `width` cells. `path` is for the error messages."""
    if not rows or not metric_columns:
        raise SmellwiseError(f"{path} has no rows of metrics")
    metrics, labels = [], []
    for row, cells in rows:
        try:
            if len(cells) != width:
                raise ValueError(f"expected {width} values, found {len(cells)}")
            metrics.append([_metric(cells[column].strip()) for column in metric_columns])
            labels.append([_label(cells[-1].strip())])
        except ValueError as error:
            raise SmellwiseError(f"{path}, row {row}: {error}") from error
    return Labelled(np.array(metrics, dtype=np.float32), np.array(labels, dtype=np.float32))


def _metric(cell: str) -> float:
    try:
        return math.nan if cell == MISSING else float(cell)
    except ValueError:
        raise ValueError(f"'{cell}' is not a number") from None


def _label(cell: str) -> float:
    if cell.lower() not in _LABELS:
        raise ValueError(f"the label '{cell}' is neither true nor false")
    return _LABELS[cell.lower()]
