"""`smellwise check` and `smellwise baseline`."""

import sys
from collections.abc import Container, Sequence
from pathlib import Path
from typing import Any

import click

from smellwise import SmellwiseError
from smellwise.changes.baseline import Baseline, read_baseline
from smellwise.cli import options
from smellwise.cli.terminal import complain_of, progress, say
from smellwise.detection.analysis import Entry
from smellwise.engine.checker import Checker, Report
from smellwise.files import as_json, real_path, write_file
from smellwise.report.formats import FORMATS
from smellwise.text import count
from smellwise.workspace.discovery import discover
from smellwise.workspace.git import changed_lines

_FAILING = {"warning": {"warning"}, "info": {"warning", "info"}, "never": set()}


@click.command()
@options.paths_argument
@click.option("--format", "format_", type=click.Choice(list(FORMATS)), default="text", show_default=True)
@click.option("--fail-on", type=click.Choice(list(_FAILING)), default="warning", show_default=True)
@click.option("--baseline", type=options.FILE, metavar="FILE", help="Hide the findings in FILE. Implies --no-personal.")
@click.option("--since", metavar="GIT_REF", help="Report only declarations that changed since GIT_REF.")
@options.model_option
@options.personal_option
@options.exemptions_option
@options.cache_option
@options.jobs_option
def check(
    paths: Sequence[Path], format_: str, fail_on: str, baseline: Path | None, since: str | None, **chosen: Any
) -> None:
    """Report the smells in files or folders, worst first.

    Exits with 1 if a finding reaches --fail-on, and with 2 if a file could not be checked.
    """
    known = read_baseline(baseline) if baseline else None
    chosen["no_personal"] |= bool(known)
    checker = options.make_checker(**chosen)
    changed = None if since is None else _changes(checker, paths, since)
    report = _run(checker, paths, changed)
    if known and report.findings:
        new = known.new_among(report.findings, checker.projects.of_file(report.findings[0].path).root)
        report.findings, report.known = new, len(report.findings) - len(new)
    if changed is not None:
        report.findings = [finding for finding in report.findings if _overlaps(finding.entry, changed[finding.path])]
    FORMATS[format_](report, checker)
    complain_of(report.skipped)
    sys.stdout.flush()
    sys.exit(2 if report.skipped else any(finding.level in _FAILING[fail_on] for finding in report.findings) * 1)


@click.command()
@options.paths_argument
@click.option("--output", "-o", type=options.FILE, metavar="FILE", default="smellwise-baseline.json", show_default=True)
@options.model_option
@options.exemptions_option
@options.cache_option
@options.jobs_option
def baseline(paths: Sequence[Path], output: Path, **chosen: Any) -> None:
    """Record today's findings, for `check --baseline`. Ignores your own answers."""
    # What a team's answers silence comes back once the answered code is deleted, and must not count as new then.
    report = _run(options.make_checker(no_personal=True, silenced=True, **chosen), paths, None)
    complain_of(report.skipped)
    if report.skipped and (output.exists() or not report.checked):
        raise SmellwiseError(f"{output} was not written, since it would lack what was skipped. Mend or exclude that.")
    write_file(output, as_json(Baseline.of(report.findings)))
    if str(output) != "-":
        say(f"Recorded {count(len(report.findings), 'finding')} in {output}.")
    sys.exit(2 if report.skipped else 0)


def _run(checker: Checker, paths: Sequence[Path], only: Container[Path] | None) -> Report:
    files, skipped = discover(paths)
    files = [file for file in files if only is None or file in only]
    with progress(len(files)) as advance:
        report = checker.check(files, advance)
    report.skipped = sorted(skipped + report.skipped, key=lambda each: each.path)
    return report


def _changes(checker: Checker, paths: Sequence[Path], since: str) -> dict[Path, list[range]]:
    """In the repositories of the paths themselves; a submodule has a history of its own."""
    folders = {path if path.is_dir() else path.parent for path in map(real_path, paths) if path.exists()}
    roots = {checker.projects.of(folder).root for folder in folders}
    return {path: lines for root in roots for path, lines in changed_lines(root, since).items()}


def _overlaps(entry: Entry, hunks: list[range]) -> bool:
    return any(entry.start_line < hunk.stop and hunk.start <= entry.end_line for hunk in hunks)
