"""Finds a project's exported answers in its checkout."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.smells import SMELLS
from smellwise.personal.exchange import ProjectExport, SharedAnswer, read_export
from smellwise.personal.matching import has_lapsed, locate
from smellwise.project.discovery import discover
from smellwise.project.judge import Checked

Measure = Callable[[Sequence[Path]], list[Checked]]
# An export does not say what accepted code scored. If it has changed and now scores under half of this, it was fixed.
_ASSUMED_SCORE = 0.1


class Found(Struct):
    answer: SharedAnswer
    file: Checked
    row: int

    @property
    def has_lapsed(self) -> bool:
        smell = SMELLS[self.answer.smell]
        return has_lapsed(
            smell, self.answer.smelly, self.answer, _ASSUMED_SCORE, self.file.analysis[smell.kind], self.row
        )


def read_team_answers(file: Path) -> list[SharedAnswer]:
    export = read_export(file)
    if not isinstance(export, ProjectExport):
        raise SmellwiseError(f"{file} holds a whole store. A team needs an export made without --everything.")
    return sorted(export.answers, key=lambda answer: answer.time)


def find_in_checkout(
    answers: Sequence[SharedAnswer], root: Path, measure: Measure
) -> tuple[list[Found], list[SharedAnswer]]:
    """The answers that were found, and the others. A file that is gone is looked for under its name."""
    paths = {root / answer.path for answer in answers}
    gone = {path for path in paths if not path.exists()}
    names = {path.name for path in gone}
    moved = {path for path in discover([root])[0] if path.name in names} if gone else set()
    files = {file.path: file for file in measure(sorted(paths - gone | moved))}
    by_name = defaultdict(list)
    for file in files.values():
        by_name[file.path.name].append(file)

    found, missing = [], []
    for answer in answers:
        path = root / answer.path
        places = (_find(answer, file, path in gone) for file in by_name[path.name] if path in gone or file.path == path)
        if place := next(filter(None, places), None):
            found.append(place)
        else:
            missing.append(answer)
    return found, missing


def _find(answer: SharedAnswer, file: Checked, has_moved: bool) -> Found | None:
    kind = SMELLS[answer.smell].kind
    row = locate(kind, file.analysis[kind], answer)
    if row is None:
        return None
    entry = file.analysis[kind].entries[row]
    is_stranger = has_moved and entry.symbol != answer.symbol and entry.digest != answer.digest
    return None if is_stranger else Found(answer, file, row)


def describe(answer: SharedAnswer) -> str:
    return f"{answer.smell} on {answer.symbol} in {answer.path}"
