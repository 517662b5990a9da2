"""Finds where each declaration on record is now."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from smellwise.changes.baseline import Known
from smellwise.changes.marked import MarkedFile
from smellwise.detection.identity import are_akin, match
from smellwise.detection.marks import Present, is_numbered, own_name
from smellwise.detection.smells import SMELLS, SmellName
from smellwise.metrics.table import KINDS, Kind


class Place(NamedTuple):
    """A declaration in today's code."""

    path: Path
    kind: Kind
    row: int


class Former:
    """A declaration on record, with its findings."""

    def __init__(self, path: Path, known: Known) -> None:
        self.path = path  # of its file, or of what became of that
        self.kind = SMELLS[known.smell].kind
        self.mark = known.mark
        self.file_size = known.file_size
        self.findings: dict[SmellName, Known] = {}
        self.now: Place | None = None


def formers_of(known: Mapping[Path, Iterable[Known]]) -> list[Former]:
    formers: dict[tuple[Path, str, int], Former] = {}
    for path, entries in known.items():
        for entry in entries:
            key = path, entry.symbol, entry.digest
            if key not in formers:
                formers[key] = Former(path, entry)
            formers[key].findings[entry.smell] = entry
    return list(formers.values())


class Pairing:
    """Sets each former declaration's `now`, one to one."""

    def __init__(self, files: Mapping[Path, MarkedFile], flagged: Iterable[Place], settled: Iterable[Place]) -> None:
        """`flagged` are findings still to be accounted for, and `settled` those that are on record as they stand."""
        self._files = files
        self._flagged = dict.fromkeys(flagged)
        self._taken = set(settled)

    def present(self, place: Place) -> Present:
        return self._files[place.path].present(place.kind)[place.row]

    def pair(self, formers: Sequence[Former]) -> None:
        self._follow_moved_files([former for former in formers if former.path not in self._files])
        by_file: dict[tuple[Path, Kind], list[Former]] = defaultdict(list)
        for former in formers:
            if former.path in self._files and not former.now:
                by_file[former.path, former.kind].append(former)
        for (path, kind), group in by_file.items():
            self._within(path, kind, group)
        self._across_files(formers)

    def _follow_moved_files(self, orphans: list[Former]) -> None:
        """A file is where one of its declarations is found, or else in a file of its name that has code of it."""
        self._across_files(orphans)
        homes = {former.path: former.now.path for former in orphans if former.now}
        by_name = defaultdict(list)
        for place in self._flagged:
            by_name[place.path.name, place.kind].append(place)
        for former in orphans:
            for place in by_name[former.path.name, former.kind]:
                if former.path not in homes and are_akin(former.mark, self.present(place)):
                    homes[former.path] = place.path
        for former in orphans:
            former.path = homes.get(former.path, former.path)

    def _within(self, path: Path, kind: Kind, formers: list[Former]) -> None:
        places = self._free(Place(path, kind, row) for row in range(len(self._files[path].entries[kind])))
        for old, new in match([former.mark for former in formers], list(map(self.present, places))).items():
            then, now = formers[old].mark, self.present(places[new])
            # Sound code of another name is only a lookalike: the former one may well have moved to another file.
            if (
                places[new] in self._flagged
                or own_name(then.symbol) == own_name(now.symbol)
                or then.digest == now.digest
            ):
                self._settle(formers[old], places[new])
        # One that was written anew under its old signature is still to be compared with what it replaces.
        by_symbol = {self.present(place).symbol: place for place in self._free(places)}
        for former in formers:
            is_told_by_symbol = not (is_numbered(former.mark.symbol) and former.mark.sketch)
            if not former.now and is_told_by_symbol and former.mark.symbol in by_symbol:
                self._settle(former, by_symbol.pop(former.mark.symbol))

    def _across_files(self, formers: Sequence[Former]) -> None:
        for kind in KINDS:
            lost = [former for former in formers if former.kind == kind and not former.now]
            places = self._free(place for place in self._flagged if place.kind == kind)
            marks = [former.mark for former in lost]
            for old, new in match(marks, list(map(self.present, places)), is_same_file=False).items():
                self._settle(lost[old], places[new])

    def _free(self, places: Iterable[Place]) -> list[Place]:
        return [place for place in places if place not in self._taken]

    def _settle(self, former: Former, place: Place) -> None:
        former.now = place
        self._taken.add(place)
