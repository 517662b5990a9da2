"""Loads the per-developer labels of Oliveira et al. (2022): a folder for each smell, a CSV file for each developer."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from smellwise import SmellwiseError
from smellwise.detection.smells import SmellName
from smellwise.metrics.table import Matrix
from smellwise.training.data.labelled import Labelled, parse_rows, read_lines

FOLDERS: dict[SmellName, str] = {"god-class": "GC", "data-class": "DCL", "long-method": "LM", "feature-envy": "FE"}


@dataclass(frozen=True)
class Panel:
    """Several developers' answers on the same snippets."""

    developers: list[str]
    metrics: Matrix  # (snippets, metrics)
    answers: Matrix  # (snippets, developers); 1 for smelly.


def load(folder: Path) -> Panel:
    # Names such as "GC - 9" and "GC - 13" differ only in a number, so the shorter comes first.
    paths = sorted(folder.glob("*.csv"), key=lambda path: (len(path.name), path.name))
    if len(paths) < 2:
        raise SmellwiseError(f"{folder} needs the CSV files of at least two developers")
    samples = [_load_file(path) for path in paths]
    for path, sample in zip(paths, samples, strict=True):
        if not np.array_equal(sample.metrics, samples[0].metrics):
            raise SmellwiseError(f"{path} does not hold the same snippets as {paths[0]}")
    return Panel([path.stem for path in paths], samples[0].metrics, np.hstack([sample.labels for sample in samples]))


def _load_file(path: Path) -> Labelled:
    rows = [(row, next(csv.reader([line]))) for row, line in read_lines(path)]
    width = len(rows.pop(0)[1]) if rows else 0
    sample = parse_rows(path, rows, width, range(width - 1))
    for (row, _), metrics in zip(rows, sample.metrics, strict=True):
        if not np.isfinite(metrics).all():
            raise SmellwiseError(f"{path}, row {row}: a metric is missing")
    return sample
