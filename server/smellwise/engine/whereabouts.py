"""Finds the declarations that answers belong to, after files have moved and code has changed."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from smellwise.detection.analysis import Entry
from smellwise.detection.hashes import Outline, are_alike
from smellwise.detection.identity import TINY, follow
from smellwise.detection.marks import Present, own_name
from smellwise.detection.smells import SMELLS, Smell
from smellwise.engine.checked import Checked
from smellwise.personal.answers import Given, Past
from smellwise.system import changed_at
from smellwise.workspace.discovery import discover

_FileKey = tuple[str, str, str]  # an answer's root, repository and path
_Clue = str | int | Outline  # a file's name, a declaration's digest, or a file's members
Measure = Callable[[Sequence[Path]], list[Checked]]


class Claim(Protocol):
    """An answer, as far as finding its declaration goes."""

    @property
    def given(self) -> Given: ...
    @property
    def past(self) -> Past: ...


Claimed = TypeVar("Claimed", bound=Claim)


class Place(Struct):
    """Where an answer's declaration is today."""

    file: Checked
    smell: Smell
    row: int
    has_lapsed: bool

    @property
    def entry(self) -> Entry:
        return self.file.analysis[self.smell.kind].entries[self.row]


class AnswerIndex(Generic[Claimed]):
    """The answers on one smell."""

    def __init__(self, smell: Smell, answers: Sequence[Claimed]) -> None:
        self._smell, self.answers = smell, answers
        self._in_file: dict[_FileKey, list[int]] = defaultdict(list)
        self._files_by_clue: dict[_Clue, set[_FileKey]] = defaultdict(set)
        for index, answer in enumerate(answers):
            given, past = answer.given, answer.past
            key = given.root, given.repository, given.path
            self._in_file[key].append(index)
            # A renamed file is known by its code. Tiny code stands in many files, so there its members must tell.
            is_tiny = (past.trace.mark.size or 0) <= TINY
            self._files_by_clue[past.outline if is_tiny else past.trace.mark.digest].add(key)
            self._files_by_clue[_file_name(given.path)].add(key)
        self._files_by_clue.pop((), None)

    def standing(self, file: Checked) -> dict[int, Claimed]:
        """The rows of a file that an answer still settles. Of two on one row, the later in the list wins."""
        return {place.row: self.answers[index] for index, place in self.places(file) if not place.has_lapsed}

    def places(self, file: Checked) -> Iterator[tuple[int, Place]]:
        """Each answer in the file, by its index, in the order of the list."""
        smell, rows = self._smell, file.analysis[self._smell.kind]
        candidates = self._candidates(file) if self.answers else []
        if not candidates:
            return
        unchanged = {(entry.symbol, entry.digest): row for row, entry in enumerate(rows.entries)}
        present: list[Present] = []
        for index, is_its_file in candidates:
            given, past = self.answers[index].given, self.answers[index].past
            row = unchanged.get((past.trace.mark.symbol, past.trace.mark.digest))
            if row is None:
                present = present or file.present(smell.kind)
                row = follow(past.trace, present, is_its_file or are_alike(rows.outline, past.outline))
            if row is not None and (is_its_file or self._has_moved_to(given, past, file, rows.entries[row])):
                yield index, Place(file, smell, row, past.has_lapsed(given.smelly, smell, rows, row))

    def _candidates(self, file: Checked) -> list[tuple[int, bool]]:
        """The answers that may be in the file, and whether each was given there or its own file is gone."""
        rows = file.analysis[self._smell.kind]
        clues: list[_Clue] = [_file_name(file.location.path), rows.outline, *(entry.digest for entry in rows.entries)]
        candidates = []
        for key in set().union(*filter(None, map(self._files_by_clue.get, clues))):
            given = self.answers[self._in_file[key][0]].given
            is_its_file = _is_its_file(given, file)
            if is_its_file or _may_have_moved_to(given, file):
                candidates += [(index, is_its_file) for index in self._in_file[key]]
        return sorted(candidates)

    def _has_moved_to(self, given: Given, past: Past, file: Checked, entry: Entry) -> bool:
        then = past.trace.mark
        is_a_like_file = are_alike(file.analysis[self._smell.kind].outline, past.outline)
        if not given.is_in_project_of(file.location):
            # Outside git, a moved project and a stranger look alike, so only the very same code is taken for moved.
            return entry.digest == then.digest and own_name(entry.symbol) == own_name(then.symbol)
        if entry.digest == then.digest:
            return is_a_like_file or (then.size or 0) > TINY
        # A file that has not been touched since the answer was there all along: it is a namesake.
        return is_a_like_file and _changed_since(given, file.path)


def find_in_checkout(
    answers: Sequence[Claim], root: Path, measure: Measure, everywhere: bool = False
) -> tuple[dict[int, Place], list[int]]:
    """The places that were found, by the answers' indices, and the answers whose code is gone.

    An answer on a file that cannot be read now is neither. A file that is gone is looked for by its name and in its
    folder, or else `everywhere`.
    """
    paths = {root / answer.given.path for answer in answers}
    gone = {path for path in paths if not os.access(path, os.F_OK)}
    names, folders = {path.name for path in gone}, {path.parent for path in gone}
    others = discover([root])[0] if gone else []
    wanted = paths - gone | {path for path in others if everywhere or path.name in names or path.parent in folders}
    files = sorted(measure(sorted(wanted)), key=lambda file: file.path)
    places = dict(_places(answers, files))
    unread = {path.name for path in wanted - {file.path for file in files}}
    missing = [i for i, each in enumerate(answers) if i not in places and _file_name(each.given.path) not in unread]
    return places, missing


def _places(answers: Sequence[Claim], files: Iterable[Checked]) -> Iterator[tuple[int, Place]]:
    for smell in SMELLS.values():
        indices = [index for index, answer in enumerate(answers) if answer.given.smell == smell.name]
        on_smell = AnswerIndex(smell, [answers[index] for index in indices])
        yield from ((indices[number], place) for file in files for number, place in on_smell.places(file))


def _is_its_file(given: Given, file: Checked) -> bool:
    location = file.location
    if given.path == location.path:
        return given.is_in_project_of(location)
    # The project's root may have changed, as with `git init` above it.
    return f"{given.root}/{given.path}".replace(os.sep, "/") == f"{location.root}/{location.path}".replace(os.sep, "/")


def _may_have_moved_to(given: Given, file: Checked) -> bool:
    location = file.location
    if given.is_in_project_of(location):
        return not os.access(f"{location.root}/{given.path}", os.F_OK)
    return not (given.repository or os.access(f"{given.root}/{given.path}", os.F_OK) or location.repository())


def _changed_since(given: Given, path: Path) -> bool:
    try:
        return changed_at(path) > datetime.fromisoformat(given.time).timestamp()
    except OSError:
        return False


def _file_name(path: str) -> str:
    return path.rpartition("/")[2]
