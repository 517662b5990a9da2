"""Changes as a unified diff."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq

_LINE = re.compile(r"[^\n]*\n|[^\n]+")  # as git and patch see lines
_CONTEXT = 3


def diff(label: str, before: str, after: str) -> str:
    """`label` is the file's path, with forward slashes."""
    old, new = _LINE.findall(before), _LINE.findall(after)
    # Comparing is slow, and most of a file stays as it is.
    top = max(_alike(old, new) - _CONTEXT, 0)
    old, new = old[top:], new[top:]
    bottom = max(min(_alike(old[::-1], new[::-1]), len(old) - _CONTEXT, len(new) - _CONTEXT) - _CONTEXT, 0)
    hunks = "".join(_hunks(old[: len(old) - bottom], new[: len(new) - bottom], top))
    return hunks and f"--- a/{label}\n+++ b/{label}\n{hunks}"


def _alike(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))


def _hunks(old: list[str], new: list[str], skipped: int) -> Iterator[str]:
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT):
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        old_lines = f"{skipped + old_start + 1},{old_end - old_start}"
        yield f"@@ -{old_lines} +{skipped + new_start + 1},{new_end - new_start} @@\n"
        for kind, old_from, old_to, new_from, new_to in group:
            yield from _marked(" " if kind == "equal" else "-", old[old_from:old_to])
            yield from _marked("+", [] if kind == "equal" else new[new_from:new_to])


def _marked(mark: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield mark + line if line.endswith("\n") else f"{mark}{line}\n\\ No newline at end of file\n"
