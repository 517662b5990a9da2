"""Gives answers and takes them back."""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.smells import SMELLS, Smell
from smellwise.engine.checker import Checker, Opened
from smellwise.engine.team import read_team_answers
from smellwise.personal.answers import Answer, Given, Measured, now, text_hash, timestamp
from smellwise.personal.exchange import SharedAnswer


class Target(Struct):
    """A declaration to answer on."""

    file: Opened
    smell: Smell
    row: int


def target_of(file: Opened, smell: Smell, symbol: str) -> Target | None:
    entries = file.checked.analysis[smell.kind].entries
    return next((Target(file, smell, row) for row, entry in enumerate(entries) if entry.symbol == symbol), None)


def record(checker: Checker, targets: Sequence[Target], smelly: bool) -> list[Answer]:
    """Once this returns, the answers are on disk and the checker applies them."""
    checker.refresh()
    answers = []
    for target in targets:
        earlier = earlier_answer(checker, target)
        # The new answer must count as the later one even if the clock has been set back.
        after = timestamp(datetime.fromisoformat(earlier.given.time) + timedelta(milliseconds=1)) if earlier else ""
        answers.append(make_answer(target, smelly, max(now(), after), earlier))
    checker.store.add(answers, {text_hash(target.file.text): target.file.text for target in targets})
    checker.refresh()
    given = {each for each, _ in answers}
    return [answer for answer in checker.store.history() if answer.given in given]


def undo(checker: Checker, answer: Answer | None = None) -> Answer | None:
    """Takes back an answer, by default the last one. An answer that it replaced counts again."""
    answer = answer or next(reversed(checker.store.history()), None)
    if answer and answer.id:
        checker.store.remove([answer.id])
        checker.refresh()
    return answer


def take_back(checker: Checker, id_: int | None) -> str:
    """Undoes the last answer or forgets the one with an id, and says what came of it."""
    answer = undo(checker) if id_ is None else _forget(checker, id_)
    if answer is None:
        return "There is no answer to take back."
    file = _team_file_with(checker, answer)
    note = f" It still counts through {file}: delete it there, or answer anew and export." if file else ""
    return f"Took back: {in_words(answer)}.{note}"


def _team_file_with(checker: Checker, answer: Answer) -> Path | None:
    with suppress(SmellwiseError):  # The answer is gone either way, and the next check names what is wrong.
        file = checker.projects.of_file(Path(answer.given.root, answer.given.path)).settings.answers
        own = SharedAnswer.of(answer)
        if file and any((each.time, each.digest) == (own.time, own.digest) for each in read_team_answers(file)):
            return file
    return None


def _forget(checker: Checker, id_: int) -> Answer:
    """Removes an answer together with those that it replaced."""
    history = checker.store.history()
    answer = next((answer for answer in history if answer.id == id_), None)
    if answer is None:
        raise SmellwiseError(f"There is no answer {id_}.")
    key = answer.given.subject, answer.given.smell
    checker.store.remove([each.id for each in history if each.id and (each.given.subject, each.given.smell) == key])
    checker.refresh()
    return answer


def in_words(answer: Answer) -> str:
    smell = SMELLS[answer.given.smell]
    verb = "has" if smell.name == "feature-envy" else "is"
    negation = "" if answer.given.smelly else " no" if verb == "has" else " not"
    return f"`{answer.measured.name}` {verb}{negation} {smell.with_article}"


def earlier_answer(checker: Checker, target: Target) -> Answer | None:
    file = target.file.checked
    taste = checker.tastes.of(file.project, checker.model(file.project), target.smell)
    answer = taste.index.in_file(file.location, file.analysis[target.smell.kind]).get(target.row)
    return answer if answer and answer.id else None


def make_answer(target: Target, smelly: bool, time: str, earlier: Answer | None) -> tuple[Given, Measured]:
    location, rows = target.file.checked.location, target.file.checked.analysis[target.smell.kind]
    entry = rows.entries[target.row]
    given = Given(
        time,
        target.smell.name,
        smelly,
        earlier.given.subject if earlier else os.urandom(12).hex(),
        location.root,
        " ".join(sorted(location.repository())),
        location.path,
        entry.line,
        entry.column,
        text_hash(target.file.text),
    )
    return given, Measured.of(target.smell, rows, target.row, target.file.checked.scored_by)
