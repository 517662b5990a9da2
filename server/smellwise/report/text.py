"""Findings for a terminal."""

import sys
from collections import Counter
from pathlib import Path

from smellwise.detection.change import Improvement
from smellwise.detection.findings import Verdict
from smellwise.detection.marks import local_name
from smellwise.detection.messages import message, size_in_words
from smellwise.detection.smells import SMELLS
from smellwise.engine.checker import Checker, Report
from smellwise.report.style import place_of, shown, styled
from smellwise.text import count, printable

_DISMISS = "`smellwise dismiss --smell S FILE:LINE`"
_SUPPRESS = '`@SuppressWarnings("smellwise:S")` for smell S. Your own answers do not count in this run'
_NO_JAVA = "No Java files to check."
_ON_A_TERMINAL = 25  # findings, unless --top says otherwise
_STARTING_POINTS = 3


def text(report: Report, checker: Checker) -> None:
    """A pipe or a file gets every finding. A person gets the worst, and last of all where to start."""
    is_for_a_person = sys.stdout.isatty()
    most = _ON_A_TERMINAL if is_for_a_person and report.top is None else report.top
    listed, improvements = report.findings[:most], report.improved or []
    lines = _lines(listed)
    total = len(report.findings) + len(report.beyond_top)
    if len(listed) < total:
        lines.append(styled(f"... and {total - len(listed):,} milder. `--top {total}` lists them all.", dim=True))
    improved = styled("improved", "green")
    lines += [f"{improved}: {improvement_line(each)}" for each in improvements[:most]]
    if most is not None and len(improvements) > most:
        lines.append(styled(f"... and {len(improvements) - most:,} more improved.", dim=True))
    print(*lines, *([""] if lines else []), summary(report), sep="\n")
    if report.findings:
        way_out = _DISMISS if checker.options.personal else _SUPPRESS
        print(styled(f"Next: `smellwise explain FILE:LINE`, `smellwise fix FILE:LINE`, or {way_out}.", dim=True))
    if is_for_a_person and len(listed) > _STARTING_POINTS:
        print("", styled("Look first at:", bold=True), *map(_in_brief, listed[:_STARTING_POINTS]), sep="\n")


def _lines(findings: list[Verdict]) -> list[str]:
    levels = {"warning": styled("warning", "yellow", bold=True), "info": styled("info", "cyan")}
    tags = {name: styled(f"[{name}]", dim=True) for name in SMELLS}
    return [
        f"{printable(shown(finding.path))}:{finding.entry.line}:{finding.entry.column + 1}: "
        f"{levels[finding.level or 'info']}: {printable(message(finding))} {tags[finding.smell.name]}"
        for finding in findings
    ]


def _in_brief(finding: Verdict) -> str:
    place = printable(place_of(finding.path, finding.entry.line))
    return f"  {styled(finding.entry.name, bold=True)}, {finding.smell.title}, {size_in_words(finding)}: {place}"


def improvement_line(improvement: Improvement, base: Path | None = None) -> str:
    place, name = place_of(improvement.path, improvement.line, base), local_name(improvement.symbol)
    return printable(f"{place}: {improvement.smell.title} {improvement.kind}: `{name}` {improvement.how}.")


def summary(report: Report) -> str:
    findings = report.findings + report.beyond_top
    levels = Counter(finding.level for finding in findings)
    smells = Counter(finding.smell.name for finding in findings)
    found = f"{count(levels['warning'], 'warning')} and {levels['info']:,} info" if levels else "No findings"
    if report.improved is not None:
        found = f"{found} new or worse" if levels else "No findings are new or worse"
    by_smell = ", ".join(f"{smells[name]:,} {smell.title}" for name, smell in SMELLS.items() if smells[name])
    parts = [f"{found} in {count(report.checked, 'file')}{f': {by_smell}' if by_smell else ''}."]
    if not (report.checked or report.left_out or report.skipped):
        parts = [f"No Java file to check has changed since {printable(report.since)}." if report.since else _NO_JAVA]
    if report.improved:
        parts.append(f"Improved: {len(report.improved):,}.")
    if report.known:
        parts.append(f"Known already: {report.known:,}.")
    if report.left_out:
        parts.append(f"Left out: {count(report.left_out, 'test, generated or excluded file')}.")
    if report.skipped:
        parts.append(f"Could not check {count(len(report.skipped), 'path')}.")
    return " ".join(parts)
