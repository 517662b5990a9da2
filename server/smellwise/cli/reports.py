"""The formats of `smellwise check`."""

import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from smellwise.cli.terminal import as_json, shown, styled
from smellwise.detection.findings import Verdict
from smellwise.detection.messages import message
from smellwise.detection.smells import SMELLS
from smellwise.project.checker import Checker, Report
from smellwise.text import count, printable

_DISMISS = "`smellwise dismiss --smell S FILE:LINE`"
_SUPPRESS = '`@SuppressWarnings("smellwise:S")` for smell S. Your own answers do not count in this run'


def text(report: Report, checker: Checker) -> None:
    levels = {"warning": styled("warning", "yellow", bold=True), "info": styled("info", "cyan")}
    tags = {name: styled(f"[{name}]", dim=True) for name in SMELLS}
    lines = [
        f"{printable(shown(finding.path))}:{finding.entry.line}:{finding.entry.column + 1}: "
        f"{levels[finding.level or 'info']}: {printable(message(finding))} {tags[finding.smell.name]}"
        for finding in report.findings
    ]
    print(*lines, *([""] if lines else []), _summary(report), sep="\n")
    if report.findings:
        way_out = _DISMISS if checker.options.personal else _SUPPRESS
        print(styled(f"Next: `smellwise explain FILE:LINE`, or {way_out}.", dim=True))


def json(report: Report, _checker: Checker) -> None:
    findings = [
        {
            "path": shown(finding.path),
            "smell": finding.smell.name,
            "symbol": finding.entry.symbol,
            "line": finding.entry.line,
            "column": finding.entry.column + 1,
            "start_line": finding.entry.start_line,
            "end_line": finding.entry.end_line,
            "level": finding.level,
            "score": round(finding.score, 3),
            "confirmed": bool(finding.answer),
            "message": message(finding),
            "fingerprint": finding.fingerprint,
        }
        for finding in report.findings
    ]
    skipped = [{"path": shown(each.path), "reason": each.reason} for each in report.skipped]
    sys.stdout.buffer.write(as_json({"findings": findings, "skipped": skipped}))


def sarif(report: Report, checker: Checker) -> None:
    from smellwise.cli.sarif import sarif_log

    sys.stdout.buffer.write(as_json(sarif_log(report, checker, _checkout())))


def github(report: Report, _checker: Checker) -> None:
    checkout = _checkout()
    for finding in report.findings:
        print(_annotation(finding, checkout))
    for each in report.skipped:
        print(f"::error file={_property(shown(each.path, checkout))},title=Not checked::{_data(each.reason)}")
    print(_summary(report))


FORMATS: dict[str, Callable[[Report, Checker], None]] = {"text": text, "json": json, "sarif": sarif, "github": github}


def _summary(report: Report) -> str:
    levels = Counter(finding.level for finding in report.findings)
    smells = Counter(finding.smell.name for finding in report.findings)
    found = f"{count(levels['warning'], 'warning')} and {levels['info']:,} info" if levels else "No findings"
    by_smell = ", ".join(f"{smells[name]:,} {smell.title}" for name, smell in SMELLS.items() if smells[name])
    parts = [f"{found} in {count(report.checked, 'file')}{f': {by_smell}' if by_smell else ''}."]
    if report.known:
        parts.append(f"The baseline hides {report.known:,}.")
    if report.left_out:
        parts.append(f"Left out: {count(report.left_out, 'test, generated or excluded file')}.")
    if report.skipped:
        parts.append(f"Could not check {count(len(report.skipped), 'path')}.")
    return " ".join(parts)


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
