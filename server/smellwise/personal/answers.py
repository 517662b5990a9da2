"""What an answer is."""

import hashlib
import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from msgspec import Struct

from smellwise.detection.analysis import Rows, size_of
from smellwise.detection.hashes import Outline
from smellwise.detection.identity import Gauge, has_outgrown, is_mended
from smellwise.detection.marks import Trace
from smellwise.detection.severity import in_proportion, severity
from smellwise.detection.smells import Smell, SmellName

_TIMESTAMP = re.compile(r"[1-8]\d\d\d-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}\+00:00", re.ASCII)


class Location(Struct):
    """Where a file is."""

    root: str  # of its project
    path: str  # from the root, with forward slashes
    # What a root's clones and worktrees share; nothing outside git. Asking git takes time, so it comes on demand.
    marks_of: Callable[[str], frozenset[str]]

    def repository(self) -> frozenset[str]:
        return self.marks_of(self.root)


class Given(Struct, frozen=True, gc=False):
    """What was said, when, and on code in which place."""

    time: str
    smell: SmellName
    smelly: bool
    root: str
    repository: str  # its marks, separated by spaces
    path: str
    line: int  # of the name

    def is_in_project_of(self, location: Location) -> bool:
        if self.root == location.root:
            return True
        # An answer from before `git init` has no marks, but its folder may have them by now.
        marks = self.repository.split() or location.marks_of(self.root)
        return bool(marks) and not location.repository().isdisjoint(marks)


class Recorded(Given, frozen=True, gc=False):
    """An answer as the store keeps it. With its file's text, any release can measure it."""

    column: int
    subject: str  # shared by the answers on one declaration, of which the latest counts
    text_hash: str


class Past(Struct, array_like=True, frozen=True, gc=False):
    """A declaration as it was when it was answered. Exports by 0.1.0 have no severity and no idiom."""

    trace: Trace
    outline: Outline  # of its file
    severity: float | None
    idiom: str | None

    @classmethod
    def of(cls, smell: Smell, rows: Rows, row: int, trace: Trace) -> "Past":
        return cls(trace, rows.outline, _gauge(smell, rows, row).severity, rows.idiom_at(smell, row))

    def has_lapsed(self, smelly: bool, smell: Smell, rows: Rows, row: int) -> bool:
        """A dismissal holds until the code has grown by half, and an accept until the code has been fixed."""
        if rows.entries[row].digest == self.trace.mark.digest:
            return False
        then, now = Gauge(self.trace.mark.size or 0, self.severity), _gauge(smell, rows, row)
        if not smelly:
            return has_outgrown(then, now)
        return is_mended(then, now) or (self.idiom == "" and bool(rows.idiom_at(smell, row)))


class Measured(Struct, array_like=True, frozen=True, gc=False):
    """A declaration as this release's extractor sees it."""

    past: Past
    name: str
    symbol: str
    digest: int
    metrics: bytes
    traits: str
    rules: tuple[str, ...]  # the names of those that its code matches
    idiom: str  # the name of the rule that exempts it, if any
    score: tuple[str, float]  # a base model's identity and its score, which spares loading that model

    @classmethod
    def of(cls, smell: Smell, rows: Rows, row: int, past: Past, scored_by: str) -> "Measured":
        entry = rows.entries[row]
        return cls(
            past,
            entry.name,
            entry.symbol,
            entry.digest,
            rows.metrics[row].tobytes(),
            rows.traits[row],
            tuple(rule.name for rule in rows.rules_at(smell, row) if not rule.by_metrics),
            rows.idiom_at(smell, row) if past.idiom is None else past.idiom,
            (scored_by, rows.scores.item(row, smell.column)),
        )


class Answer(Struct, frozen=True, gc=False):
    """The team's or the developer's own."""

    id: int | None  # None for the team's, which are not in the store
    given: Given
    measured: Measured

    @property
    def past(self) -> Past:
        return self.measured.past


class OwnAnswer(Answer, frozen=True, gc=False):
    id: int
    given: Recorded


def now() -> str:
    return timestamp(datetime.now(UTC))


def timestamp(time: datetime) -> str:
    """Sorts as text."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def is_timestamp(text: str) -> bool:
    try:
        return bool(_TIMESTAMP.fullmatch(text) and datetime.fromisoformat(text))
    except ValueError:
        return False


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def latest(history: Iterable[OwnAnswer]) -> list[OwnAnswer]:
    """The answers that were not replaced, oldest first."""
    newest_first: dict[tuple[str, str], OwnAnswer] = {}
    for answer in sorted(history, key=lambda answer: answer.given.time)[::-1]:
        newest_first.setdefault((answer.given.subject, answer.given.smell), answer)
    return list(newest_first.values())[::-1]


def _gauge(smell: Smell, rows: Rows, row: int) -> Gauge:
    how_bad = in_proportion(smell, severity(smell, rows.metrics[row : row + 1]).item())
    return Gauge(size_of(smell.kind, rows.metrics[row]), round(how_bad, 3))
