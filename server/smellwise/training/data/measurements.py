"""The tables of metrics for the data sets' samples. They hold no labels and no code."""

import csv
import re
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.analysis import Analysis, Rows, analyse
from smellwise.detection.generated import looks_generated
from smellwise.detection.rules.project import GENERATED
from smellwise.detection.smells import SMELLS_OF
from smellwise.files import decode
from smellwise.java.reader import parse_java
from smellwise.metrics import EXTRACTOR_VERSION
from smellwise.metrics.table import KINDS, NAMES, Kind
from smellwise.training.data.places import Place

TABLE, SMAD_TABLE, FONTANA_TABLE = (
    Path(__file__).parents[4] / "data" / f"{name}-measurements.csv" for name in ("mlcq", "smad", "fontana")
)
_KEYS = ("sample_id", "kind", "repository", "extractor_version", "traits", "rules")
_METRICS = list(dict.fromkeys(name for kind in KINDS for name in NAMES[kind]))
_LINE_TOLERANCE = 2


class Measurement(Struct):
    sample_id: int
    kind: Kind
    repository: str  # the name it is cloned from, which some repositories share
    traits: str  # with a hash for each word, so that no name from the code is kept
    metrics: list[float]
    rules: list[str] = []  # as SMELL:RULE, those that its file's text matches and its metrics cannot tell


def find_sample(place: Place, rows: Rows) -> int | None:
    """The row of the declaration that ends nearest the sample's last line."""
    near = [
        (abs(entry.end_line - place.end_line), abs(entry.start_line - place.start_line), row)
        for row, entry in enumerate(rows.entries)
        if abs(entry.end_line - place.end_line) <= _LINE_TOLERANCE
    ]
    return min(near)[2] if near else None


def read_sample(place: Place, file: Path) -> tuple[Rows, int] | None:
    rows = _read(file)[0][place.kind]
    row = find_sample(place, rows)
    return None if row is None else (rows, row)


def measure_sample(place: Place, file: Path) -> Measurement | None:
    if not (found := read_sample(place, file)):
        return None
    rows, row = found
    of_file = [GENERATED] if _read(file)[1] else []
    rules = {
        f"{smell.name}:{rule.name}"
        for smell in SMELLS_OF[place.kind]
        for rule in (*of_file, *rows.rules_at(smell, row))
        if not rule.by_metrics
    }
    traits, metrics = _hashed(rows.traits[row]), rows.metrics[row].tolist()
    return Measurement(place.sample_id, place.kind, place.repository, traits, metrics, sorted(rules))


def _hashed(traits: str) -> str:
    return re.sub(r"(?<=:)\S+", lambda word: f"{zlib.crc32(word[0].encode(errors='replace')) >> 8:x}", traits)


@lru_cache(maxsize=1)
def _read(file: Path) -> tuple[Analysis, bool]:
    """The file's analysis, and whether it is generated."""
    text = decode(file.read_bytes(), "utf-8")
    return analyse(parse_java(text), None), looks_generated(text)


def write_table(path: Path, measurements: Iterable[Measurement]) -> None:
    partial = path.with_suffix(".part")
    with partial.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*_KEYS, *_METRICS], lineterminator="\n")
        writer.writeheader()
        for each in sorted(measurements, key=lambda each: each.sample_id):
            lists = (each.traits.strip(), " ".join(each.rules))
            keys = (each.sample_id, each.kind, each.repository, EXTRACTOR_VERSION, *lists)
            values = [np.format_float_positional(np.float32(value), trim="-") for value in each.metrics]
            writer.writerow(dict(zip([*_KEYS, *NAMES[each.kind]], [*keys, *values], strict=True)))
    partial.replace(path)


def read_table(path: Path) -> list[Measurement]:
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        reader = csv.DictReader(file)
        try:
            return [_measurement(row) for row in reader]
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
            raise SmellwiseError(f"{path}, row {reader.line_num}: {cause}") from None


def _measurement(row: Mapping[str, Any]) -> Measurement:
    if int(row["extractor_version"]) != EXTRACTOR_VERSION:
        raise ValueError("it was measured by another extractor version; run its scripts/prepare_*.py again")
    metrics = [float(row[name]) for name in NAMES[row["kind"]]]
    if not all(0 <= value < 1e9 for value in metrics):
        raise ValueError("a metric is out of range")
    traits = f" {row['traits']} "
    return Measurement(int(row["sample_id"]), row["kind"], row["repository"], traits, metrics, row["rules"].split())
