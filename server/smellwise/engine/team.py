"""A team's exported answers, as they stand in the checkout."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from smellwise.engine.whereabouts import Measure, find_in_checkout
from smellwise.personal.answers import Answer, Given, Measured, Past
from smellwise.personal.exchange import SharedAnswer, read_team_answers
from smellwise.stamps import stamp_of
from smellwise.text import count
from smellwise.workspace.projects import Project


class Shared(Struct):
    """An exported answer in one checkout, which has not been looked for yet."""

    given: Given
    past: Past


def shared_in(project: Project, answers: Sequence[SharedAnswer]) -> list[Shared]:
    root = project.location(project.root).root
    return [Shared(answer.given_in(root), answer.past) for answer in answers]


class Team:
    """An export holds no metrics, so its answers are measured on the code as it is today."""

    def __init__(self, project: Project, file: Path, measure: Measure, notify: Callable[[str], None]) -> None:
        exported = read_team_answers(file)
        shared = shared_in(project, exported)
        places, missing = find_in_checkout(shared, project.root, measure)
        self._files = [file, *{project.root / each.path for each in exported}, *{p.file.path for p in places.values()}]
        self._stamps = list(map(stamp_of, self._files))
        newest: dict[object, Answer] = {}  # A merge may leave two on one declaration.
        for index, place in sorted(places.items()):
            checked, rows = place.file, place.file.analysis[place.smell.kind]
            key = checked.path, place.smell.name, place.row
            newest.pop(key, None)
            if not place.has_lapsed:
                given = replace(shared[index].given, path=checked.location.path, line=place.entry.line)
                measured = Measured.of(place.smell, rows, place.row, shared[index].past, checked.scored_by)
                newest[key] = Answer(None, given, measured)
        self.answers = list(newest.values())
        if missing:
            notify(
                f"The code of {count(len(missing), 'answer')} in {file} was not found, such as {exported[missing[0]]}. "
                "Export to it with `smellwise answers export --prune`, which follows moved code and drops the rest."
            )

    @property
    def is_current(self) -> bool:
        """Whether the export and the files that it names are as they were."""
        return self._stamps == list(map(stamp_of, self._files))
