"""Where the lines of a checked text stand in a later, half-typed one, which cannot be parsed."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, takewhile

from smellwise.detection.analysis import Entry
from smellwise.java.text import normalise_line_ends


class Drift:
    """Its time grows in line with the text. When in doubt, a line counts as gone."""

    def __init__(self, checked: str, edited: str) -> None:
        self._old, self._new = old, new = [normalise_line_ends(text).split("\n") for text in (checked, edited)]
        self.lines = len(new)
        head = _common(old, new)
        tail = _common(reversed(old[head:]), reversed(new[head:]))
        self._now: dict[int, int] = {index: index for index in range(head)}
        self._now |= {len(old) - back: len(new) - back for back in range(1, tail + 1)}
        is_left = [index in self._now for index in range(len(old))]

        later = _lines_by_text(new, range(head, len(new) - tail))
        for text, indices in _lines_by_text(old, range(head, len(old) - tail)).items():
            if len(indices) == len(later[text]):
                self._now.update(zip(indices, later[text], strict=True))
            for index in indices[: len(later[text])]:
                is_left[index] = True
        self._is_in_place = len(old) == len(new)
        self._left_before = [0, *accumulate(is_left)]

    def line(self, line: int) -> int | None:
        index = self._now.get(line - 1)
        return None if index is None else index + 1

    def line_of(self, entry: Entry) -> int | None:
        """Of its name, while that and most of its code are still there."""
        others = entry.end_line - entry.line
        if 2 * (self._left_before[entry.end_line] - self._left_before[entry.line]) < others:
            return None
        index, up_to_name = entry.line - 1, slice(max(entry.column - 80, 0), entry.end_column)
        is_being_edited = self._is_in_place and self._old[index][up_to_name] == self._new[index][up_to_name]
        return self.line(entry.line) or (entry.line if is_being_edited else None)


def _common(these: Iterable[str], those: Iterable[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, these, those)))


def _lines_by_text(lines: list[str], indices: range) -> dict[str, list[int]]:
    found = defaultdict(list)
    for index in indices:
        found[lines[index]].append(index)
    return found
