"""Measures stored answers from their files' texts, after an import or an upgrade."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from smellwise import SmellwiseError
from smellwise.detection.analysis import analyse
from smellwise.detection.base_model import DEFAULT_MODEL, BaseModel, model_folder
from smellwise.detection.identity import trace_of
from smellwise.detection.marks import present_in
from smellwise.detection.smells import SMELLS
from smellwise.files import read_text
from smellwise.java.reader import parse_java
from smellwise.personal.answers import Measured, Past, Recorded, text_hash


def measure_in(text: str, answers: Sequence[Recorded]) -> list[Measured | None]:
    """With one parse for them all."""
    file, model = parse_java(text), _default_model()
    analysis = analyse(file, model)
    present = {kind: present_in(kind, rows, lambda: file.source) for kind, rows in analysis.items()}
    named_at = {(kind, e.line, e.column): row for kind in analysis for row, e in enumerate(analysis[kind].entries)}

    def measure(given: Recorded) -> Measured | None:
        smell = SMELLS[given.smell]
        rows, row = analysis[smell.kind], named_at.get((smell.kind, given.line, given.column))
        if row is None:
            return None
        past = Past.of(smell, rows, row, trace_of(row, present[smell.kind]))
        return Measured.of(smell, rows, row, past, model.identity)

    return list(map(measure, answers))


def text_on_disk(given: Recorded) -> str | None:
    """Stands in for a text that the store lost, if the file is still the same."""
    with suppress(SmellwiseError, ValueError):
        text = read_text(Path(given.root, given.path), megabytes=3)
        return text if text_hash(text) == given.text_hash else None
    return None


@cache
def _default_model() -> BaseModel:
    return BaseModel(model_folder(DEFAULT_MODEL))
