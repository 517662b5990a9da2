"""Draws a seeded random sample of default findings for an audit, half warnings and half info, as CSV.

The rows are shuffled. Whoever audits fills in `judgement` (yes, debatable or no) and `reason`.
"""

import csv
import random
import sys
from pathlib import Path

import click

from smellwise.detection.findings import Verdict
from smellwise.detection.messages import message
from smellwise.engine.checker import Checker, Options
from smellwise.workspace.discovery import discover

COLUMNS = ["project", "path", "line", "end_line", "smell", "level", "symbol", "message", "judgement", "reason"]


@click.command(help=__doc__)
@click.argument("projects", nargs=-1, required=True, type=click.Path(True, path_type=Path, resolve_path=True))
@click.option("--size", default=100, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--jobs", type=int)
def main(projects: list[Path], size: int, seed: int, jobs: int | None) -> None:
    checker = Checker(Options(personal=False, jobs=jobs), lambda text: click.echo(text, err=True))
    findings = [(project, each) for project in projects for each in checker.check(discover([project])[0]).findings]
    chance, sample = random.Random(seed), []
    for level in ("warning", "info"):
        pool = [pair for pair in findings if pair[1].level == level]
        sample += chance.sample(pool, min(size // 2, len(pool)))
        click.echo(f"{level}: drawn from {len(pool):,}", err=True)
    chance.shuffle(sample)
    csv.writer(sys.stdout, lineterminator="\n").writerows([COLUMNS, *(_row(*pair) for pair in sample)])


def _row(project: Path, finding: Verdict) -> list[object]:
    entry, path = finding.entry, finding.path.relative_to(project).as_posix()
    what = [finding.smell.name, finding.level, entry.symbol, message(finding)]
    return [project.name, path, entry.line, entry.end_line, *what, "", ""]


if __name__ == "__main__":
    main()
