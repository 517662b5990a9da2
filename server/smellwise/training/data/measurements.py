"""The table of metrics for MLCQ's samples. It holds no labels and no code."""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.analysis import Rows, analyse
from smellwise.engine.outcomes import decode
from smellwise.java.reader import parse_java
from smellwise.metrics import EXTRACTOR_VERSION
from smellwise.metrics.table import KINDS, NAMES, Kind
from smellwise.training.data.mlcq import Review

TABLE = Path(__file__).parents[4] / "data" / "mlcq-measurements.csv"
_KEYS = ("sample_id", "kind", "repository", "extractor_version", "traits")
_METRICS = list(dict.fromkeys(name for kind in KINDS for name in NAMES[kind]))
_LINE_TOLERANCE = 2


class Measurement(Struct):
    sample_id: int
    kind: Kind
    repository: str  # the name it is cloned from, which some repositories share
    traits: list[int]
    metrics: list[float]


def find_sample(review: Review, rows: Rows) -> int | None:
    """The row of the declaration that ends nearest the sample's last line."""
    near = [
        (abs(entry.end_line - review.end_line), abs(entry.start_line - review.start_line), row)
        for row, entry in enumerate(rows.entries)
        if abs(entry.end_line - review.end_line) <= _LINE_TOLERANCE
    ]
    return min(near)[2] if near else None


def read_sample(review: Review, file: Path) -> tuple[Rows, int] | None:
    rows = analyse(parse_java(decode(file.read_bytes(), "utf-8")), None)[review.kind]
    row = find_sample(review, rows)
    return None if row is None else (rows, row)


def measure_sample(review: Review, file: Path, repository: str) -> Measurement | None:
    if not (found := read_sample(review, file)):
        return None
    rows, row = found
    return Measurement(review.sample_id, review.kind, repository, rows.traits[row].tolist(), rows.metrics[row].tolist())


def write_table(path: Path, measurements: Iterable[Measurement]) -> None:
    partial = path.with_suffix(".part")
    with partial.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*_KEYS, *_METRICS], lineterminator="\n")
        writer.writeheader()
        for each in sorted(measurements, key=lambda each: each.sample_id):
            keys = (each.sample_id, each.kind, each.repository, EXTRACTOR_VERSION, " ".join(map(str, each.traits)))
            values = [np.format_float_positional(np.float32(value), trim="-") for value in each.metrics]
            writer.writerow(dict(zip([*_KEYS, *NAMES[each.kind]], [*keys, *values], strict=True)))
    partial.replace(path)


def read_table(path: Path) -> list[Measurement]:
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        reader = csv.DictReader(file)
        try:
            return [_measurement(row) for row in reader]
        except (KeyError, TypeError, ValueError) as error:
            cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
            raise SmellwiseError(f"{path}, row {reader.line_num}: {cause}") from None


def _measurement(row: Mapping[str, Any]) -> Measurement:
    if int(row["extractor_version"]) != EXTRACTOR_VERSION:
        raise ValueError("it was measured by another extractor version; run scripts/prepare_mlcq.py again")
    metrics = [float(row[name]) for name in NAMES[row["kind"]]]
    if not all(0 <= value < 1e9 for value in metrics):
        raise ValueError("a metric is out of range")
    return Measurement(
        int(row["sample_id"]), row["kind"], row["repository"], list(map(int, row["traits"].split())), metrics
    )
