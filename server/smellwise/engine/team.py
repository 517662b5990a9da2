"""Finds a project's exported answers in its checkout."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.smells import SMELLS
from smellwise.engine.judge import Checked
from smellwise.personal.exchange import ProjectExport, SharedAnswer, read_export
from smellwise.personal.matching import has_lapsed, locate, locate_elsewhere
from smellwise.workspace.discovery import discover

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
    answers: Sequence[SharedAnswer], root: Path, measure: Measure, everywhere: bool = False
) -> tuple[list[Found], list[SharedAnswer]]:
    """The answers that were found, and the others. A file that is gone is looked for by its name and in its folder."""
    paths = {root / answer.path for answer in answers}
    gone = {path for path in paths if not path.exists()}
    names, folders = {path.name for path in gone}, {path.parent for path in gone}
    others = discover([root])[0] if gone else []
    moved = {path for path in others if everywhere or path.name in names or path.parent in folders}
    files = {file.path: file for file in measure(sorted(paths - gone | moved))}
    by_mark = _by_name_and_digest(files.values() if gone else ())

    found, missing = [], []
    for answer in answers:
        path = root / answer.path
        if path in gone:
            place = _find_moved(answer, path.name, by_mark[path.name] + by_mark[answer.digest])
        else:
            place = _find(answer, files.get(path))
        if place:
            found.append(place)
        else:
            missing.append(answer)
    return found, missing


def _by_name_and_digest(files: Iterable[Checked]) -> dict[str | int, list[Checked]]:
    index: dict[str | int, list[Checked]] = defaultdict(list)
    for file in files:
        index[file.path.name].append(file)
        for digest in {entry.digest for rows in file.analysis.values() for entry in rows.entries}:
            index[digest].append(file)
    return index


def _find(answer: SharedAnswer, file: Checked | None) -> Found | None:
    kind = SMELLS[answer.smell].kind
    row = locate(kind, file.analysis[kind], answer) if file else None
    return Found(answer, file, row) if file and row is not None else None


def _find_moved(answer: SharedAnswer, name: str, files: Iterable[Checked]) -> Found | None:
    kind = SMELLS[answer.smell].kind
    for file in files:
        row = locate_elsewhere(kind, file.analysis[kind], answer, file.path.name == name)
        if row is not None:
            return Found(answer, file, row)
    return None


def describe(answer: SharedAnswer) -> str:
    return f"{answer.smell} on {answer.symbol} in {answer.path}"
