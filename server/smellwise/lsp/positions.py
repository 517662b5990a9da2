"""The one place where lines and characters become a client's positions, and back."""

from collections.abc import Iterable
from itertools import takewhile

from lsprotocol.types import Position, Range

from smellwise.detection.analysis import Entry
from smellwise.java.text import normalise_line_ends

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
Place = tuple[int, int]  # line from 1, column in characters from 0


class Positions:
    def __init__(self, text: str, encoding: str, edited: str | None = None) -> None:
        """With an `edited` text, places in `text` are given where their lines stand in the edited one."""
        self._codec, self._width = _UNITS[encoding]
        self._lines = normalise_line_ends(text).split("\n")
        self._edited = self._lines if edited is None else normalise_line_ends(edited).split("\n")
        self._same_head = len(self._lines) if edited is None else _common(self._lines, self._edited)
        self._same_tail = 0 if edited is None else _common(reversed(self._lines), reversed(self._edited))

    def range(self, start: Place, end: Place) -> Range:
        return Range(*sorted([self._position(start), self._position(end)]))

    def name_of(self, entry: Entry) -> Range:
        return self.range((entry.line, entry.column), (entry.line, entry.end_column))

    def _position(self, place: Place) -> Position:
        index = place[0] - 1
        before = self._lines[index][: place[1]]
        return Position(self._moved(index), len(before.encode(self._codec, "surrogatepass")) // self._width)

    def _moved(self, index: int) -> int:
        if index < self._same_head:
            return index
        if index >= len(self._lines) - self._same_tail:
            return index + len(self._edited) - len(self._lines)
        twins = [other for other, line in enumerate(self._edited) if line == self._lines[index]]
        return min(twins, key=lambda other: abs(other - index), default=min(index, len(self._edited) - 1))


def _common(these: Iterable[str], those: Iterable[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, these, those)))
