"""`smellwise metrics`."""

import csv
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from smellwise.cli import options
from smellwise.cli.terminal import complain, complain_of, progress
from smellwise.engine.checked import Checked
from smellwise.metrics.table import KINDS, NAMES, Matrix
from smellwise.report.style import shown
from smellwise.text import count, printable
from smellwise.workspace.discovery import discover

_PLACE = ("path", "kind", "name", "symbol", "line", "start_line", "end_line")
_ALL_NAMES = list(dict.fromkeys(name for kind in KINDS for name in NAMES[kind]))
_Row = tuple[tuple[Any, ...], dict[str, float]]


@click.command()
@options.paths_argument
@click.option("--format", "format_", type=click.Choice(["json", "csv"]), default="json", show_default=True)
@options.cache_option
@options.jobs_option
def metrics(paths: Sequence[Path], format_: str, **chosen: Any) -> None:
    """Print every declaration with its metrics, test and generated code included."""
    files, skipped = discover(paths)
    checker = options.make_checker(no_personal=True, **chosen)
    with progress(len(files)) as advance:
        measured = checker.collect(files, advance, everything=True)
    skipped += measured.skipped
    rows = (row for file in sorted(measured.checked, key=lambda file: str(file.path)) for row in _rows(file))
    (_write_json if format_ == "json" else _write_csv)(rows)
    complain_of(skipped)
    if measured.left_out:
        complain(f"Left out: {count(measured.left_out, 'file')} in resources, or excluded by smellwise.toml.")
    sys.stdout.flush()
    sys.exit(2 if skipped else 0)


def _rows(file: Checked) -> list[_Row]:
    path = shown(file.path)
    rows = [
        ((path, kind, e.name, e.symbol, e.line, e.start_line, e.end_line), dict(zip(NAMES[kind], values, strict=True)))
        for kind, table in file.analysis.items()
        for e, values in zip(table.entries, _numbers(table.metrics), strict=True)
    ]
    return sorted(rows, key=lambda row: row[0][5])


def _numbers(matrix: Matrix) -> Any:
    """Whole numbers without a decimal point, the others to four places."""
    numbers = matrix.astype(int).astype(object)
    fractions = matrix % 1 != 0
    numbers[fractions] = matrix[fractions].astype(float).round(4)
    return numbers.tolist()


def _write_json(rows: Iterator[_Row]) -> None:
    write, separator = sys.stdout.buffer.write, b"\n"
    write(b"[")
    for place, values in rows:
        write(separator + msgspec.json.encode(dict(zip(_PLACE, place, strict=True), metrics=values)))
        separator = b",\n"
    write(b"\n]\n")


def _write_csv(rows: Iterator[_Row]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow([*_PLACE, *_ALL_NAMES])
    for (path, kind, name, symbol, *lines), values in rows:
        # A spreadsheet would run a cell that starts like a formula.
        path = f"./{path}" if path[0] in "=+-@ " else path
        writer.writerow(
            [printable(path), kind, printable(name), printable(symbol), *lines, *map(values.get, _ALL_NAMES)]
        )
