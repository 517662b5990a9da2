"""`smellwise check` and `smellwise baseline`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from smellwise import SmellwiseError
from smellwise.changes.baseline import BASELINE_FILE, as_file, record
from smellwise.changes.gate import check_paths
from smellwise.cli import options
from smellwise.cli.terminal import complain_of, complain_of_no_java, discover_or_complain, progress, say
from smellwise.engine.checker import Checker, Report
from smellwise.files import check_replaceable, write_file
from smellwise.report.formats import FORMATS
from smellwise.text import count

_FAILING = {"warning": {"warning"}, "info": {"warning", "info"}, "never": set()}


@click.command()
@options.paths_argument
@click.option("--format", "format_", type=click.Choice(list(FORMATS)), default="text", show_default=True)
@click.option("--fail-on", type=click.Choice(list(_FAILING)), default="warning", show_default=True)
@click.option("--smell", "smells", type=options.SMELL, multiple=True, help="Report only this smell. May be repeated.")
@click.option("--top", type=click.IntRange(min=0), metavar="N", help="Print only the N worst. Keeps the exit code.")
@options.baseline_option
@options.since_option
@options.checker_options
def check(
    paths: Sequence[Path], format_: str, fail_on: str, smells: Sequence[str], top: int | None, **chosen: Any
) -> None:
    """Report the smells in files or folders, worst first.

    Exits with 1 if a finding reaches --fail-on, and with 2 if a file could not be checked.
    """
    checker, report = _gated_report(paths, **chosen)
    if smells:
        _keep_only(smells, report)
    fails = any(finding.level in _FAILING[fail_on] for finding in report.findings)
    if top is not None:
        report.top, report.findings, report.beyond_top = top, report.findings[:top], report.findings[top:]
    FORMATS[format_](report, checker)
    complain_of(report.skipped)
    sys.stdout.flush()
    sys.exit(2 if report.skipped else int(fails))


@click.command()
@options.paths_argument
@click.option("--output", "-o", type=options.FILE, metavar="FILE", default="smellwise-baseline.json", show_default=True)
@options.model_option
@options.exemptions_option
@options.cache_option
@options.jobs_option
def baseline(paths: Sequence[Path], output: Path, **chosen: Any) -> None:
    """Record today's findings, for `check --baseline`. Ignores your own answers."""
    checker = options.make_checker(no_personal=True, **chosen)
    root = checker.projects.of(Path.cwd()).root
    check_replaceable(output, BASELINE_FILE, root)
    files, skipped = discover_or_complain(paths)
    with progress(len(files)) as advance:
        measured = checker.collect(files, advance)
    skipped += measured.skipped
    complain_of(skipped)
    if output.exists() and not files and not skipped:
        raise SmellwiseError(f"{output} is left as it is.")
    if skipped and (output.exists() or not measured.checked):
        raise SmellwiseError(f"{output} was not written, since it would lack what was skipped. Mend or exclude that.")
    known = record(checker, measured.checked)
    write_file(output, as_file(known), BASELINE_FILE, root)
    if str(output) != "-":
        findings = sum(not entry.is_borderline for entries in known.values() for entry in entries)
        say(f"Recorded {count(findings, 'finding')} in {output}.")
    sys.stdout.flush()
    sys.exit(2 if skipped else 0)


def _gated_report(
    paths: Sequence[Path], baseline: Path | None, since: str | None, no_personal: bool = False, **chosen: Any
) -> tuple[Checker, Report]:
    """A baseline is shared, so personal answers do not count against it."""
    checker = options.make_checker(no_personal=no_personal or baseline is not None, **chosen)
    report = check_paths(checker, paths, baseline, since, progress)
    if since is None and not (report.checked or report.left_out or report.skipped):
        complain_of_no_java(paths)
    return checker, report


def _keep_only(smells: Sequence[str], report: Report) -> None:
    report.findings = [finding for finding in report.findings if finding.smell.name in smells]
    if report.improved:
        report.improved = [each for each in report.improved if each.smell.name in smells]
