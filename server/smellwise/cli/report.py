"""`smellwise report`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from smellwise.changes.gate import check_paths
from smellwise.cli import options
from smellwise.cli.terminal import complain, complain_of, discover_or_complain, progress
from smellwise.detection.findings import worst_first
from smellwise.files import FileKind, as_json, check_replaceable, write_file
from smellwise.report.html.page import HTML_REPORT, Survey, page
from smellwise.report.priorities import priorities, priority_record
from smellwise.report.record import report_record
from smellwise.report.style import shown
from smellwise.text import count
from smellwise.workspace.history import history_of

_JSON_REPORT = FileKind("a Smellwise report in JSON", rb'\A\{\s*"ranked_by"')


@click.command()
@options.paths_argument
@click.option(
    "--output",
    "-o",
    type=options.FILE,
    metavar="FILE",
    help="By default smellwise-report.html, or for JSON standard output.",
)
@click.option("--format", "format_", type=click.Choice(["html", "json"]), default="html", show_default=True)
@click.option("--no-source", is_flag=True, help="Leave the source code out.")
@options.baseline_option
@options.since_option
@options.checker_options
def report(
    paths: Sequence[Path],
    output: Path | None,
    format_: str,
    no_source: bool,
    baseline: Path | None,
    since: str | None,
    **chosen: Any,
) -> None:
    """Write one HTML file that says what to refactor first, and why.

    With --baseline or --since, it also says what got better and worse.
    """
    chosen["no_personal"] |= baseline is not None
    checker = options.make_checker(**chosen)
    output = output or Path("-" if format_ == "json" else "smellwise-report.html")
    kind, root = _JSON_REPORT if format_ == "json" else HTML_REPORT, checker.projects.of(Path.cwd()).root
    check_replaceable(output, kind, root)

    files, skipped = discover_or_complain(paths)
    with progress(len(files)) as advance:
        measured = checker.collect(files, advance)
    measured.skipped += skipped
    complain_of(measured.skipped)
    if measured.skipped and not measured.checked:
        sys.exit(2)
    findings = sorted(checker.findings(measured.checked), key=worst_first)
    history = history_of({file.project.root for file in measured.checked} or {root})
    compared = check_paths(checker, paths, baseline, since) if baseline or since is not None else None
    compared_with = "the baseline" if baseline else f"`{since}`"
    survey = Survey(measured, findings, priorities(findings, history), history, compared, compared_with)

    write_file(output, _as_json(survey) if format_ == "json" else page(survey, checker, not no_source), kind, root)
    if str(output) != "-":
        source = " It holds source code; --no-source leaves that out." if format_ == "html" and not no_source else ""
        complain(f"wrote {count(len(findings), 'finding')} to {output}.{source}")
    sys.stdout.flush()
    sys.exit(2 if measured.skipped else 0)


def _as_json(survey: Survey) -> bytes:
    history = survey.history
    record = {
        "ranked_by": "severity and changes" if history.until else f"severity alone, since {history.lack}",
        "files": [priority_record(file, history) for file in survey.files],
        "skipped": [{"path": shown(each.path), "reason": each.reason} for each in survey.measured.skipped],
    }
    if survey.compared:
        compared = report_record(survey.compared)
        record |= {"new_or_worse": compared["findings"], "improved": compared["improved"]}
    return as_json(record)
