"""A summary for a pull request or a CI job."""

import re
from pathlib import Path

from smellwise.detection.change import Improvement
from smellwise.detection.findings import Verdict
from smellwise.detection.marks import local_name
from smellwise.detection.messages import message
from smellwise.engine.checker import Report
from smellwise.report.style import place_of, shown
from smellwise.report.text import summary
from smellwise.text import markdown, printable

_MOST_ITEMS = 25  # in a section, unless --top says otherwise. GitHub refuses a comment of over 65,536 characters.


def markdown_summary(report: Report, checkout: Path) -> str:
    def items(kind: str | None) -> list[str]:
        return [_finding(each, checkout) for each in report.findings if (each.change and each.change.kind) == kind]

    most = _MOST_ITEMS if report.top is None else report.top
    skipped = [f"{_code(shown(each.path, checkout))}: {markdown(printable(each.reason))}" for each in report.skipped]
    parts = [
        "## Smellwise",
        markdown(summary(report)),
        _section("Findings", items(None), most),
        _section("New", items("new"), most),
        _section("Worse", items("worse"), most),
        _section("Improved", [_improvement(each, checkout) for each in report.improved or ()], _MOST_ITEMS),
        _section("Not checked", skipped, _MOST_ITEMS),
    ]
    return "\n\n".join(filter(None, parts))


def _section(title: str, items: list[str], most: int) -> str:
    rest = [f"and {len(items) - most:,} more"] if len(items) > most else []
    return f"### {title}\n\n" + "\n".join(f"- {item}" for item in items[:most] + rest) if items else ""


def _finding(finding: Verdict, checkout: Path) -> str:
    place = _code(place_of(finding.path, finding.entry.line, checkout))
    return f"**{finding.smell.title}** ({finding.level}) at {place}  \n  {markdown(printable(message(finding)))}"


def _improvement(improvement: Improvement, checkout: Path) -> str:
    place = _code(place_of(improvement.path, improvement.line, checkout))
    name = _code(local_name(improvement.symbol))
    return f"**{improvement.smell.title}** ({improvement.kind}) at {place}  \n  {name} {improvement.how}."


def _code(text: str) -> str:
    """Nothing in a code span is markup, a link or a mention, if its fence is longer than any backticks inside."""
    text = printable(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"`{text}`" if fence == "`" else f"{fence} {text} {fence}"
