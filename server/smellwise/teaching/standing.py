"""Where the answered declarations are today, and whether each answer still settles its own."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.engine.checker import Checker
from smellwise.engine.whereabouts import Measure, find_in_checkout
from smellwise.personal.answers import Answer
from smellwise.workspace.projects import Project

# `gone` if the declaration is not found, and `unknown` if its file cannot be read now.
Status = Literal["holds", "lapsed", "gone", "unknown"]


class Standing(Struct):
    status: Status
    path: Path  # where it was last known, unless it was found
    line: int


def standings(
    checker: Checker, answers: Sequence[Answer], here: Project, measure: Measure | None = None, everywhere: bool = False
) -> list[Standing]:
    """An answer from another clone of the project `here` is looked for here. `measure` may know unsaved text.

    `everywhere` searches all of `here` for a file that was both moved and renamed, which can take seconds.
    """
    found = [Standing("unknown", Path(each.given.root, each.given.path), each.given.line) for each in answers]
    by_root: dict[Path, list[int]] = defaultdict(list)
    location = here.location(here.root)
    for index, answer in enumerate(answers):
        by_root[here.root if answer.given.is_in_project_of(location) else Path(answer.given.root)].append(index)
    for root, indices in by_root.items():
        with suppress(SmellwiseError):  # Another project's broken settings are for a check there to name.
            some, is_thorough = [answers[index] for index in indices], everywhere and root == here.root
            places, missing = find_in_checkout(some, root, measure or checker.analyser.measure, is_thorough)
            for number, place in places.items():
                status: Status = "lapsed" if place.has_lapsed else "holds"
                found[indices[number]] = Standing(status, place.file.path, place.entry.line)
            for number in missing:
                found[indices[number]].status = "gone"
    return found
