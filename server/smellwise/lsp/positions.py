"""The one place where places in a text become a client's positions."""

from bisect import bisect_right
from itertools import accumulate

import numpy as np
from lsprotocol.types import Position, Range

from smellwise.detection.analysis import Entry

Place = tuple[int, int]  # line from 1, column in characters from 0
# The code points from which a character takes one more of the encoding's units.
_WIDER_FROM = {"utf-8": (0x80, 0x800, 0x10000), "utf-16": (0x10000,), "utf-32": ()}


class Positions:
    """Each position takes the same time, however long its line."""

    def __init__(self, text: str, encoding: str) -> None:
        self._text = text
        lines = text.replace("\r\n", " \n").replace("\r", "\n").split("\n")  # Each keeps its length.
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]
        self._units_before = None
        if not text.isascii():
            points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
            widths = 1 + np.searchsorted(_WIDER_FROM[encoding], points, side="right")
            self._units_before = np.concatenate(([0], widths.cumsum()))

    def offset(self, place: Place) -> int:
        """A column past the end of its line means that end."""
        line, column = place
        start, end = self._starts[line - 1], self._starts[line] - 1
        return min(start + column, end - 1 if self._text.startswith("\r\n", max(end - 1, start)) else end)

    def span(self, start: int, end: int) -> Range:
        return Range(self._position(min(start, end)), self._position(max(start, end)))

    def range(self, start: Place, end: Place) -> Range:
        return self.span(self.offset(start), self.offset(end))

    def name_of(self, entry: Entry) -> Range:
        return self.range((entry.line, entry.column), (entry.line, entry.end_column))

    def _position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset) - 1
        start, units = self._starts[line], self._units_before
        return Position(line, offset - start if units is None else int(units[offset] - units[start]))
