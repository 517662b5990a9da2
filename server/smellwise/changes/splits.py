"""Recognises the pieces of a declaration on record, so that splitting it never counts as making things worse."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from smellwise.changes.marked import MarkedFile
from smellwise.changes.measures import SMALL_EDIT
from smellwise.changes.pairing import Former, Place
from smellwise.detection.identity import is_part_of

_CALL = re.compile(r"(?<![\w$])(?:([\w$]++)\s*+\(|(?<=::)([\w$]++))")
_MOST_COMPARISONS = 100_000  # Beyond them, only calls lead to pieces.
_LEAST_PIECE = 3  # statements that a split takes out
_COST_OF_A_PIECE = 5  # what it adds to its class: a method, a call, and declarations and returns
_LEEWAY = 1.2  # The pieces may be this many times the size of what was taken out.


class Split(Struct):
    former: Former
    taken_out: int  # its size then, less the size of what is left of it
    helpers: set[Place]  # the methods of its file that it now calls, directly or not
    pieces: list[Place] = []  # the findings that hold its code


def find_splits(formers: Sequence[Former], unknown: Collection[Place], files: Mapping[Path, MarkedFile]) -> list[Split]:
    """A piece is called by what is left or has its code, and fits into what was taken out. So a copy is none."""
    splits, left = [], dict.fromkeys(unknown)
    looks_everywhere = len(formers) * len(unknown) <= _MOST_COMPARISONS
    for former in formers:
        size_now = files[former.now.path].present(former.kind)[former.now.row].size if former.now else 0
        if former.mark.size is None or former.mark.size - size_now < _LEAST_PIECE:
            continue
        split = Split(former, former.mark.size - size_now, _helpers(former, files))
        room = _LEEWAY * split.taken_out + _COST_OF_A_PIECE
        called = sorted(place for place in split.helpers if place in left)
        others = [place for place in left if place not in split.helpers] if looks_everywhere else []
        for place in called + others:
            present = files[place.path].present(place.kind)[place.row]
            fits = place.kind == former.kind and present.size <= room
            if fits and (place in split.helpers or is_part_of(present, former.mark)):
                split.pieces.append(place)
                room -= present.size
                del left[place]
        splits.append(split)
    return splits


def classes_grown_by(splits: Sequence[Split], files: Mapping[Path, MarkedFile]) -> set[Place]:
    """The classes around split methods, in files that have gained little but what splitting costs."""
    by_file = defaultdict(list)
    for split in splits:
        if split.helpers and split.former.now:
            by_file[split.former.now.path].append(split)
    classes = set()
    for path, its_splits in by_file.items():
        file = files[path]
        helpers = set().union(*(split.helpers for split in its_splits))
        cost = min(_COST_OF_A_PIECE * len(helpers), sum(split.taken_out for split in its_splits) + _COST_OF_A_PIECE)
        if file.size - cost <= SMALL_EDIT["class"] * (its_splits[0].former.file_size or 0):
            lines = [file.entries["method"][helper.row].line for helper in helpers]
            for row, entry in enumerate(file.entries["class"]):
                if any(entry.start_line <= line <= entry.end_line for line in lines):
                    classes.add(Place(path, "class", row))
    return classes


def _helpers(former: Former, files: Mapping[Path, MarkedFile]) -> set[Place]:
    """If its largest piece was taken for the method itself, the rest is what bears the old symbol and calls that."""
    if not former.now or former.kind != "method":
        return set()
    file, row = files[former.now.path], former.now.row
    entries = file.entries["method"]
    namesake = next((number for number, entry in enumerate(entries) if entry.symbol == former.mark.symbol), row)
    rows = _called_from(namesake, file) | {namesake}
    if row not in rows:
        rows = _called_from(row, file)
    return {Place(file.path, "method", each) for each in rows - {row}}


def _called_from(start: int, file: MarkedFile) -> set[int]:
    entries = file.entries["method"]
    by_name = defaultdict(list)
    for row, entry in enumerate(entries):
        by_name[entry.name].append(row)
    called, waiting = set(), [start]
    while waiting:
        for call, reference in _CALL.findall(file.source().code, *entries[waiting.pop()].span):
            rows = by_name.pop(call or reference, [])
            called.update(rows)
            waiting += rows
    return called
