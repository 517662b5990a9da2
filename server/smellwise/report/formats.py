"""The formats of `smellwise check`."""

import sys
from collections.abc import Callable
from pathlib import Path

from smellwise.detection.findings import Verdict
from smellwise.detection.messages import message
from smellwise.engine.checker import Checker, Report
from smellwise.files import as_json
from smellwise.report.record import report_record
from smellwise.report.style import shown
from smellwise.report.text import summary, text
from smellwise.text import printable


def json(report: Report, _checker: Checker) -> None:
    sys.stdout.buffer.write(as_json(report_record(report)))


def sarif(report: Report, checker: Checker) -> None:
    from smellwise.report.sarif import sarif_log

    sys.stdout.buffer.write(as_json(sarif_log(report, checker, _checkout())))


def github(report: Report, _checker: Checker) -> None:
    checkout = _checkout()
    for finding in report.findings:
        print(_annotation(finding, checkout))
    for each in report.skipped:
        print(f"::error file={_property(shown(each.path, checkout))},title=Not checked::{_data(each.reason)}")
    print(summary(report))


FORMATS: dict[str, Callable[[Report, Checker], None]] = {"text": text, "json": json, "sarif": sarif, "github": github}


def _checkout() -> Path:
    """CI services want paths from the top of the repository, wherever the command ran."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)


def _annotation(finding: Verdict, checkout: Path) -> str:
    entry = finding.entry
    return (
        f"::{'warning' if finding.level == 'warning' else 'notice'} file={_property(shown(finding.path, checkout))},"
        f"line={entry.line},col={entry.column + 1},endColumn={entry.end_column + 1},title={finding.smell.title}"
        f"::{_data(message(finding))}"
    )


def _data(value: str) -> str:
    return printable(value.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(value: str) -> str:
    return _data(value).replace(":", "%3A").replace(",", "%2C")
