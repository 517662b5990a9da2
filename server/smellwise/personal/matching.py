"""Finds the declaration that an answer belongs to, after the code has moved or changed."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from smellwise.detection.analysis import Rows, size_of
from smellwise.detection.hashes import are_alike
from smellwise.detection.smells import Smell
from smellwise.metrics.table import Kind
from smellwise.personal.answers import Answer, Given, Location, Measured
from smellwise.personal.exchange import SharedAnswer

_SMALL_EDIT = 0.25
_LAPSE_GROWTH = 1.5
_TINY = 3  # statements and members


class AnswerIndex:
    """The answers on one smell; of two on the same declaration, the later in the list wins."""

    def __init__(self, smell: Smell, answers: Sequence[Answer]) -> None:
        self._smell = smell
        self._answers = answers
        self._by_file_name: dict[str, list[int]] = defaultdict(list)
        self._by_digest: dict[int, list[int]] = defaultdict(list)
        for index, answer in enumerate(answers):
            self._by_file_name[_file_name(answer.given.path)].append(index)
            self._by_digest[answer.measured.digest].append(index)

    def in_file(self, location: Location, rows: Rows) -> dict[int, Answer]:
        """Each answered row of a file, with its answer."""
        if not self._answers:
            return {}
        candidates = set(self._by_file_name.get(_file_name(location.path), ()))
        for entry in rows.entries:
            if entry.digest in self._by_digest:
                candidates.update(self._by_digest[entry.digest])
        if not candidates:
            return {}
        answers = [self._answers[index] for index in sorted(candidates)]
        found = ((self._row(answer, location, rows), answer) for answer in answers)
        return {row: answer for row, answer in found if row is not None}

    def _row(self, answer: Answer, location: Location, rows: Rows) -> int | None:
        given, measured = answer.given, answer.measured
        same_name = _file_name(given.path) == _file_name(location.path)
        same_file = same_name and Path(given.root, given.path) == Path(location.root, location.path)
        if same_file or (given.path == location.path and is_same_project(given, location)):
            return locate(self._smell.kind, rows, measured)
        in_project = is_same_project(given, location)
        # Outside git, a moved project and a stranger look alike, so only the very same code is taken for moved.
        if not in_project and (given.repository or location.repository()):
            return None
        if Path(location.root if in_project else given.root, given.path).exists():
            return None
        row = locate_elsewhere(self._smell.kind, rows, measured, same_name)
        if row is None:
            return None
        entry = rows.entries[row]
        if entry.digest == measured.digest:
            return row if in_project or entry.name == measured.name else None
        # A file that has not been touched since the answer was there all along: it is a namesake.
        return row if in_project and _changed_since(given, location) else None


def _changed_since(given: Given, location: Location) -> bool:
    try:
        return Path(location.root, location.path).stat().st_ctime > datetime.fromisoformat(given.time).timestamp()
    except OSError:
        return False


def is_same_project(given: Given, location: Location) -> bool:
    if given.root == location.root:
        return True
    # An answer from before `git init` has no marks, but its folder may have them by now.
    marks = given.repository.split() or location.marks_of(given.root)
    return bool(marks) and not location.repository().isdisjoint(marks)


def locate(kind: Kind, rows: Rows, known: Measured | SharedAnswer) -> int | None:
    """The row with the symbol; or else the only one with the same code, or with the same name and about the size."""
    entries = rows.entries
    same_code = [row for row, entry in enumerate(entries) if entry.digest == known.digest]
    same_symbol = [row for row, entry in enumerate(entries) if entry.symbol == known.symbol]
    # Anonymous classes are numbered, so a new one renames those after it.
    if same_symbol and (same_symbol[0] in same_code or "$" not in known.symbol or len(same_code) != 1):
        return same_symbol[0]
    if len(same_code) == 1:
        return same_code[0]
    name = unqualified(known.symbol, known.is_overloaded)
    namesakes = [row for row, entry in enumerate(entries) if unqualified(entry.symbol, known.is_overloaded) == name]
    if len(namesakes) == 1 and abs(size_of(kind, rows.metrics[namesakes[0]]) - known.size) <= _SMALL_EDIT * known.size:
        return namesakes[0]
    return None


def locate_elsewhere(kind: Kind, rows: Rows, known: Measured | SharedAnswer, has_file_name: bool) -> int | None:
    """Once its own file is gone: the row with the same code, or with edited code in a like file of the same name."""
    row = locate(kind, rows, known)
    if row is None:
        return None
    entry = rows.entries[row]
    if entry.digest != known.digest:
        return row if has_file_name and are_alike(rows.outline, known.outline) else None
    has_its_name = unqualified(entry.symbol, False)[-1] == unqualified(known.symbol, False)[-1]
    return row if has_its_name or (kind == "class" and known.size > _TINY) else None


def has_lapsed(
    smell: Smell, smelly: bool, then: Measured | SharedAnswer, score_then: float, rows: Rows, row: int
) -> bool:
    """A dismissal holds until the code has grown by half, and an accept until the code has been fixed."""
    size = size_of(smell.kind, rows.metrics[row])
    if not smelly:
        return size >= max(_LAPSE_GROWTH * then.size, then.size + _TINY)
    idiom = rows.idiom_at(smell, row)
    is_newly_exempt = idiom not in ("", "carrier") and idiom != getattr(then, "idiom", None)
    has_shrunk = then.size >= max(_LAPSE_GROWTH * size, size + _TINY)
    is_better = has_shrunk or is_newly_exempt or rows.scores[row, smell.column] < score_then / 2
    return bool(is_better and rows.entries[row].digest != then.digest)


def _file_name(path: str) -> str:
    return path.rpartition("/")[2]


def unqualified(symbol: str, with_parameters: bool) -> tuple[str, ...]:
    """A class's name, or a method's with its class's: what a new package leaves alone."""
    if not symbol.endswith(")"):
        return tuple(symbol.split(".")[-1:])
    return tuple((symbol if with_parameters else symbol.rpartition("(")[0]).split(".")[-2:])
