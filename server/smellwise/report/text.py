"""Findings for a terminal."""

from collections import Counter

from smellwise.detection.messages import message
from smellwise.detection.smells import SMELLS
from smellwise.engine.checker import Checker, Report
from smellwise.report.style import shown, styled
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
    print(*lines, *([""] if lines else []), summary(report), sep="\n")
    if report.findings:
        way_out = _DISMISS if checker.options.personal else _SUPPRESS
        print(styled(f"Next: `smellwise explain FILE:LINE`, or {way_out}.", dim=True))


def summary(report: Report) -> str:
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
