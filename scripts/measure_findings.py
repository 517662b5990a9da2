"""Counts default findings for each 1,000 lines of code, and finds where known God Classes stand in the list."""

import csv
from pathlib import Path

import click

from smellwise.detection.findings import worst_first
from smellwise.engine.checker import Checker, Options
from smellwise.metrics.table import COLUMN
from smellwise.workspace.discovery import discover

_LINES, _NESTED = COLUMN["class"]["code_lines"], COLUMN["class"]["is_nested"]


@click.command(help=__doc__)
@click.argument("projects", nargs=-1, required=True, type=click.Path(True, path_type=Path, resolve_path=True))
@click.option("--god-classes", type=click.Path(True, path_type=Path), help="A CSV whose `name` is a qualified name.")
@click.option("--jobs", type=int)
def main(projects: list[Path], god_classes: Path | None, jobs: int | None) -> None:
    known = {row["name"] for row in csv.DictReader(god_classes.read_text().splitlines())} if god_classes else set()
    checker = Checker(Options(personal=False, jobs=jobs), click.echo)
    for project in projects:
        files = checker.collect(discover([project])[0]).checked
        findings = sorted(checker.findings(files), key=worst_first)
        classes = [
            (float(metrics[_LINES]), entry.symbol)
            for file in files
            for entry, metrics in zip(file.analysis["class"].entries, file.analysis["class"].metrics, strict=True)
            if not metrics[_NESTED]
        ]
        lines = sum(size for size, _ in classes)
        warnings = sum(finding.level == "warning" for finding in findings)
        click.echo(
            f"{project.name}: {lines:,.0f} lines of code, {warnings} warnings and {len(findings) - warnings} info, "
            f"{1000 * len(findings) / max(lines, 1):.1f} for each 1,000 lines"
        )
        places = {
            finding.entry.symbol: f"{finding.level}, number {number}"
            for number, finding in enumerate(findings, 1)
            if finding.smell.name == "god-class"
        }
        for size, symbol in sorted((each for each in classes if each[1] in known), reverse=True)[:4]:
            click.echo(f"  {symbol}, {size:,.0f} lines of code: {places.get(symbol, 'not reported')}")


if __name__ == "__main__":
    main()
