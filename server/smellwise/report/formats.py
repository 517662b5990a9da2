"""The formats of `smellwise check`."""

import sys
from collections.abc import Callable
from pathlib import Path

from smellwise.detection.findings import Verdict
from smellwise.detection.messages import message
from smellwise.engine.checker import Checker, Report
from smellwise.files import as_json
from smellwise.report.markdown import markdown_summary
from smellwise.report.record import report_record
from smellwise.report.style import shown
from smellwise.report.text import improvement_line, summary, text
from smellwise.text import printable
from smellwise.workspace.git import checkout_of


def json(report: Report, _checker: Checker) -> None:
    sys.stdout.buffer.write(as_json(report_record(report)))


def markdown(report: Report, _checker: Checker) -> None:
    print(markdown_summary(report, _checkout()))


def sarif(report: Report, checker: Checker) -> None:
    from smellwise.report.sarif import sarif_log

    sys.stdout.buffer.write(as_json(sarif_log(report, checker, _checkout())))


def github(report: Report, _checker: Checker) -> None:
    """GitHub shows ten annotations of a level, and of the rest only the message in the log, so that says where."""
    checkout = _checkout()
    for finding in report.findings:
        print(_annotation(finding, checkout))
    for each in report.skipped:
        path = shown(each.path, checkout)
        print(f"::error file={_property(path)},title=Not checked::{_data(f'{path}: {each.reason}')}")
    for improvement in report.improved or ():  # Outside a command, GitHub would obey its older form, `##[…]`.
        print(f"Improved: {improvement_line(improvement, checkout)}".replace("##[", "## ["))
    print(summary(report))


def gitlab(report: Report, _checker: Checker) -> None:
    checkout = _checkout()
    issues = [
        {
            "description": message(finding),
            "check_name": finding.smell.name,
            "fingerprint": finding.fingerprint,
            "severity": "major" if finding.level == "warning" else "info",
            "location": {"path": shown(finding.path, checkout), "lines": {"begin": finding.entry.line}},
        }
        for finding in report.findings
    ]
    sys.stdout.buffer.write(as_json(issues))


FORMATS: dict[str, Callable[[Report, Checker], None]] = {
    each.__name__: each for each in (text, json, markdown, sarif, github, gitlab)
}


def _checkout() -> Path:
    """CI services want paths from the top of the repository, wherever the command ran."""
    return checkout_of(Path.cwd()) or Path.cwd()


def _annotation(finding: Verdict, checkout: Path) -> str:
    entry, path = finding.entry, shown(finding.path, checkout)
    return (
        f"::{'warning' if finding.level == 'warning' else 'notice'} file={_property(path)},"
        f"line={entry.line},col={entry.column + 1},endColumn={entry.end_column + 1},title={finding.smell.title}"
        f"::{_data(f'{path}:{entry.line}: {message(finding)}')}"
    )


def _data(value: str) -> str:
    return printable(value.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(value: str) -> str:
    return _data(value).replace(":", "%3A").replace(",", "%2C")
