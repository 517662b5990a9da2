"""Which files to refactor first: bad code costs most where people keep working on it."""

from collections import defaultdict
from collections.abc import Sequence
from math import hypot, log2
from pathlib import Path

from msgspec import Struct

from smellwise.detection.findings import Verdict
from smellwise.detection.messages import size_in_words
from smellwise.report.record import Record, finding_record
from smellwise.report.style import shown
from smellwise.text import count
from smellwise.workspace.history import History


class Priority(Struct):
    path: Path
    findings: list[Verdict]  # the worst first
    changes: int

    @property
    def value(self) -> float:
        """The worst finding counts most, and each doubling of the changes adds as much as the one before."""
        return hypot(*(finding.severity for finding in self.findings)) * log2(2 + self.changes)

    def reason(self, history: History) -> str:
        worst, *others = self.findings
        smell = f"{worst.smell.verb} {worst.smell.with_article}"
        facts = [f"has {count(len(others), 'more finding')}"] if others else []
        if history.until and self.changes:  # A file with none may be new, from a commit too sweeping to count.
            facts.append(f"changed {count(self.changes, 'time')} in a year")
        about_file = f", and the file {' and '.join(facts)}" if facts else ""
        return f"`{worst.entry.name}` {smell} ({size_in_words(worst)}){about_file}."


def priorities(findings: Sequence[Verdict], history: History) -> list[Priority]:
    """The findings come worst first."""
    by_file = defaultdict(list)
    for finding in findings:
        by_file[finding.path].append(finding)
    files = [Priority(path, found, history.changes[path]) for path, found in by_file.items()]
    return sorted(files, key=lambda file: (-file.value, file.path))


def priority_record(file: Priority, history: History) -> Record:
    return {
        "path": shown(file.path),
        "priority": round(file.value, 3),
        "changes": file.changes,
        "reason": file.reason(history),
        "findings": [finding_record(finding) for finding in file.findings],
    }
