"""Changes as a unified diff."""

import re
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from itertools import takewhile
from operator import eq

_LINE = re.compile(r"[^\n]*\n|[^\n]+")  # as git and patch see lines


def diff(label: str, before: str, after: str) -> str:
    """`label` is the file's path, with forward slashes."""
    hunks = "".join(_hunks(_LINE.findall(before), _LINE.findall(after)))
    return hunks and f"--- a/{label}\n+++ b/{label}\n{hunks}"


def patch(label: str, before: bytes, after: bytes) -> bytes:
    """In the file's own bytes, since `git apply` knows no encodings and no byte-order marks."""
    old, new = (content.decode(errors="surrogateescape") for content in (before, after))
    return diff(label, old, new).encode(errors="surrogateescape")


class _Comparison(SequenceMatcher[str]):
    """Comparing is slow, so it passes over the start and the end of a file for as long as they stay the same."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        top = _alike(old, new)
        bottom = _alike(old[top:][::-1], new[top:][::-1])
        super().__init__(None, old[top : len(old) - bottom], new[top : len(new) - bottom])
        middle = [Match(top + a, top + b, size) for a, b, size in super().get_matching_blocks()]
        blocks = [Match(0, 0, top), *middle, Match(len(old) - bottom, len(new) - bottom, bottom)]
        self._blocks = [*(block for block in blocks if block.size), Match(len(old), len(new), 0)]

    def get_matching_blocks(self) -> list[Match]:
        return self._blocks


def _alike(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    for group in _Comparison(old, new).get_grouped_opcodes():
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        yield f"@@ -{old_start + 1},{old_end - old_start} +{new_start + 1},{new_end - new_start} @@\n"
        for kind, old_from, old_to, new_from, new_to in group:
            yield from _marked(" " if kind == "equal" else "-", old[old_from:old_to])
            yield from _marked("+", [] if kind == "equal" else new[new_from:new_to])


def _marked(mark: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield mark + line if line.endswith("\n") else f"{mark}{line}\n\\ No newline at end of file\n"
