"""Patterns as in `.gitignore`, for the `exclude` setting and for where git cannot be asked.

They are matched a name at a time by `fnmatch`, which never backtracks: as one regular expression, a line of a dozen
stars would take hours.
"""

import fnmatch
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from smellwise.files import read_text

_MOST_MEGABYTES = 1
_ESCAPE = re.compile(r"\\(.)")
_TRAILING_SPACES = re.compile(r"(?<![\\ ]) +$")
_LONGEST_PATTERN = 1000  # No path is that long.


def read_ignore_file(file: Path) -> list[str]:
    """Also called before git is asked, which would wait for ever on a pipe."""
    return read_text(file, _MOST_MEGABYTES).splitlines() if os.access(file, os.R_OK) else []


class Patterns:
    def __init__(self, lines: Iterable[str]) -> None:
        lines = [_TRAILING_SPACES.sub("", line) for line in lines if len(line) <= _LONGEST_PATTERN]
        self._last_first = [_Pattern(line) for line in reversed(lines) if line.strip("!/") and line[0] != "#"]

    def ignores(self, names: Sequence[str], is_folder: bool) -> bool | None:
        """What the last pattern says that matches this very path, given as its names. None if none does."""
        return next((not each.is_negated for each in self._last_first if each.matches(names, is_folder)), None)


class _Pattern:
    def __init__(self, line: str) -> None:
        self.is_negated, self._needs_folder = line.startswith("!"), line.endswith("/")
        path = line.removeprefix("!").removesuffix("/")
        self._is_anchored = "/" in path
        globs = path.removeprefix("/").split("/")
        if self._is_anchored and globs[-1] == "**":
            globs.append("*")  # `a/**` matches what is inside `a`, and not `a`.
        self._steps = [None if glob == "**" and self._is_anchored else _compiled(glob) for glob in globs]

    def matches(self, names: Sequence[str], is_folder: bool) -> bool:
        if self._needs_folder and not is_folder:
            return False
        names = names if self._is_anchored else names[-1:]
        reached = [0]  # how many names the steps so far can have used up
        for step in self._steps:
            if step:
                reached = [used + 1 for used in reached if used < len(names) and step.match(names[used])]
            else:
                reached = list(range(reached[0], len(names) + 1))
            if not reached:
                return False
        return reached[-1] == len(names)


def _compiled(glob: str) -> re.Pattern[str]:
    glob = _ESCAPE.sub(lambda match: f"[{match[1]}]" if match[1] in "*?[" else match[1], glob.replace("[^", "[!"))
    return re.compile(fnmatch.translate(glob))
