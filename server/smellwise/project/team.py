"""Finds a project's exported answers in its checkout."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from smellwise import SmellwiseError
from smellwise.detection.smells import SMELLS
from smellwise.personal.exchange import ProjectExport, SharedAnswer, read_export
from smellwise.personal.matching import locate
from smellwise.project.judge import Checked


def read_team_answers(file: Path) -> list[SharedAnswer]:
    export = read_export(file)
    if not isinstance(export, ProjectExport):
        raise SmellwiseError(f"{file} holds a whole store. A team needs an export made without --everything.")
    return sorted(export.answers, key=lambda answer: answer.time)


def find_in_checkout(
    answers: Iterable[SharedAnswer], files: Mapping[str, Checked]
) -> tuple[list[tuple[SharedAnswer, Checked, int]], list[SharedAnswer]]:
    """Each answer with its file and row, and the answers that were not found. `files` are by relative path."""
    found, missing = [], []
    for answer in answers:
        kind, file = SMELLS[answer.smell].kind, files.get(answer.path)
        row = locate(kind, file.analysis[kind], answer) if file else None
        if file and row is not None:
            found.append((answer, file, row))
        else:
            missing.append(answer)
    return found, missing


def describe(answer: SharedAnswer) -> str:
    return f"{answer.smell} on {answer.symbol} in {answer.path}"
