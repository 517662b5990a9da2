"""What an answer is."""

import hashlib
from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from msgspec import Struct

from smellwise.detection.analysis import Rows, size_of
from smellwise.detection.hashes import Outline
from smellwise.detection.smells import Smell, SmellName


class Location(Struct):
    """Where a file is."""

    root: str  # of its project
    path: str  # from the root, with forward slashes
    # What a root's clones and worktrees share; nothing outside git. Asking git takes time, so it comes on demand.
    marks_of: Callable[[str], frozenset[str]]

    def repository(self) -> frozenset[str]:
        return self.marks_of(self.root)


class Measured(Struct, array_like=True, frozen=True):
    """A declaration as this release's extractor sees it."""

    name: str
    symbol: str
    digest: int
    size: int
    is_overloaded: bool
    outline: Outline
    metrics: bytes
    traits: tuple[int, ...]
    idiom: str | int  # the name of the rule that exempts it; 0.1.0 kept a number
    score: tuple[str, float]  # a base model's identity and its score, which spares loading that model

    @classmethod
    def of(cls, smell: Smell, rows: Rows, row: int, scored_by: str = "") -> "Measured":
        entry, metrics = rows.entries[row], rows.metrics[row]
        return cls(
            entry.name,
            entry.symbol,
            entry.digest,
            size_of(smell.kind, metrics),
            sum(other.name == entry.name for other in rows.entries) > 1,
            rows.outline,
            metrics.tobytes(),
            tuple(rows.traits[row].tolist()),
            rows.idiom_at(smell, row),
            (scored_by, rows.scores.item(row, smell.column)),
        )


class Given(Struct, frozen=True):
    """An answer as the developer gave it. With its file's text, any release can measure it."""

    time: str
    smell: SmellName
    smelly: bool
    subject: str  # shared by the answers on one declaration, of which the latest counts
    root: str
    repository: str  # its marks, separated by spaces
    path: str
    line: int  # of the name in the stored text
    column: int
    text_hash: str


class Answer(Struct, frozen=True):
    id: int | None  # None for a team's answer, which is not in the store
    given: Given
    measured: Measured


def now() -> str:
    return timestamp(datetime.now(UTC))


def timestamp(time: datetime) -> str:
    """Sorts as text."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def latest(history: Iterable[Answer]) -> list[Answer]:
    """The answers that count, oldest first."""
    newest_first: dict[tuple[str, str], Answer] = {}
    for answer in sorted(history, key=lambda answer: answer.given.time)[::-1]:
        newest_first.setdefault((answer.given.subject, answer.given.smell), answer)
    return list(newest_first.values())[::-1]
