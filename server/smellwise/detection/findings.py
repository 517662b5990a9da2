"""The verdict on one declaration for one smell."""

import hashlib
from pathlib import Path

from msgspec import Struct

from smellwise.detection.analysis import Entry
from smellwise.detection.change import Change
from smellwise.detection.decision import Policy
from smellwise.detection.manifest import Manifest
from smellwise.detection.rules.rule import Effect, Rule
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
    policy: Policy
    base_score: float
    score: float  # how sure we are
    severity: float  # how bad it is
    level: Level | None
    level_without_answers: Level | None
    rule: Rule | None  # the one that decided the level, if neither the score nor an answer did
    answer: bool | None  # whether the developer called this very declaration smelly
    answered_by_team: bool  # and not by the developer
    change: Change | None = None  # since a baseline or an earlier commit

    @property
    def is_silenced(self) -> bool:
        """The project asked for it to be hidden, so not even an answer shows it."""
        return self.rule is not None and self.rule.effect is Effect.SILENCE

    def metric(self, name: str) -> float:
        return self.metrics[COLUMN[self.smell.kind][name]]

    @property
    def fingerprint(self) -> str:
        """Holds no line number, so it survives moved code."""
        identity = f"{self.smell.name}\0{self.relative_path}\0{self.entry.symbol}"
        return hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:32]


def worst_first(finding: Verdict) -> tuple[float, str, int, int, str]:
    entry = finding.entry
    return -finding.severity, str(finding.path), entry.line, entry.column, finding.smell.name
