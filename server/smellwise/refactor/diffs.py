"""Changes as a unified diff."""

import re
from collections.abc import Iterator
from difflib import unified_diff

_LINE = re.compile(r"[^\n]*\n|[^\n]+")  # as git and patch see lines


def diff(label: str, before: str, after: str) -> str:
    """`label` is the file's path, with forward slashes."""
    return "".join(_lines(label, before, after))


def _lines(label: str, before: str, after: str) -> Iterator[str]:
    for line in unified_diff(_LINE.findall(before), _LINE.findall(after), f"a/{label}", f"b/{label}"):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
