"""The verdict on one declaration for one smell."""

import hashlib
from pathlib import Path

from msgspec import Struct

from smellwise.detection.analysis import Entry
from smellwise.detection.exemptions import Exemption
from smellwise.detection.manifest import Manifest
from smellwise.detection.smells import Level, Smell
from smellwise.metrics.table import COLUMN


class Verdict(Struct, gc=False):
    """With a level, it is a finding."""

    path: Path
    relative_path: str  # from the project's root
    smell: Smell
    entry: Entry
    row: int  # among the file's declarations of that kind
    metrics: list[float]
    manifest: Manifest
    thresholds: tuple[float, float | None]  # of `info` and `warning`, at the project's sensitivity
    base_score: float
    score: float
    level: Level | None
    level_without_answers: Level | None
    exemption: Exemption
    answer: bool | None  # whether the developer called this very declaration smelly
    answered_by_team: bool  # and not by the developer

    def metric(self, name: str) -> float:
        return self.metrics[COLUMN[self.smell.kind][name]]

    @property
    def fingerprint(self) -> str:
        """Holds no line number, so it survives moved code."""
        identity = f"{self.smell.name}\0{self.relative_path}\0{self.entry.symbol}"
        return hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:32]


def worst_first(finding: Verdict) -> tuple[bool, float, str, int, int, str]:
    entry = finding.entry
    return (
        finding.level != "warning",
        -round(finding.score, 3),
        str(finding.path),
        entry.line,
        entry.column,
        finding.smell.name,
    )
