"""The one place where places in a text become a client's positions."""

import re
from bisect import bisect_right

import numpy as np
from lsprotocol.types import Position, Range

from smellwise.detection.analysis import Entry

Place = tuple[int, int]  # line from 1, column in characters from 0
_LINE_END = re.compile(r"\r\n?|\n")
# The code points from which a character takes one more of the encoding's units.
_WIDER_FROM = {"utf-8": (0x80, 0x800, 0x10000), "utf-16": (0x10000,), "utf-32": ()}


class Positions:
    """Each position takes the same time, however long its line."""

    def __init__(self, text: str, encoding: str) -> None:
        line_ends = [each.span() for each in _LINE_END.finditer(text)]
        self._starts = [0, *(end for _, end in line_ends)]
        self._ends = [*(start for start, _ in line_ends), len(text)]
        self._units_before = None
        if not text.isascii():
            points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
            widths = 1 + np.searchsorted(_WIDER_FROM[encoding], points, side="right")
            self._units_before = np.concatenate(([0], widths.cumsum()))

    def offset(self, place: Place) -> int:
        line, column = place
        return min(self._starts[line - 1] + column, self._ends[line - 1])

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
