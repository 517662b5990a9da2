"""Gives answers and takes them back."""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.identity import trace_of
from smellwise.detection.smells import SMELLS, Smell
from smellwise.engine.checked import Opened
from smellwise.engine.checker import Checker
from smellwise.personal.answers import Answer, Measured, OwnAnswer, Past, Recorded, now, text_hash, timestamp
from smellwise.personal.exchange import read_team_answers
from smellwise.personal.store import Removed


class Target(Struct):
    """A declaration to answer on."""

    file: Opened
    smell: Smell
    row: int


class TakenBack(Struct):
    """What `restore` takes."""

    answer: OwnAnswer
    removed: Removed


def target_of(file: Opened, smell: Smell, symbol: str) -> Target | None:
    entries = file.checked.analysis[smell.kind].entries
    return next((Target(file, smell, row) for row, entry in enumerate(entries) if entry.symbol == symbol), None)


def record(checker: Checker, targets: Sequence[Target], smelly: bool) -> list[OwnAnswer]:
    """Once this returns, the answers are on disk and the checker applies them. Saying it twice makes one answer."""
    checker.refresh()
    recorder = Recorder(checker)
    given = [recorder.add(target, smelly) for target in targets]
    recorder.save()
    stored = {answer.given: answer for answer in checker.store.history()}
    return [stored[each] for each in given if each in stored]


class Recorder:
    """Collects new answers, and does once what they share: the work on each file, and the writing."""

    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._answers: list[tuple[Recorded, Measured | None]] = []
        self._texts: dict[str, str] = {}
        self._files: dict[tuple[int, str], _Answered] = {}

    def add(self, target: Target, smelly: bool, time: str | None = None) -> Recorded:
        """The answer as it will be stored, or the one that says the same already. An import gives its `time`."""
        smell, checked = target.smell, target.file.checked
        if (id(target.file), smell.name) not in self._files:
            self._files[id(target.file), smell.name] = _Answered(self._checker, target.file, smell)
        file, rows = self._files[id(target.file), smell.name], checked.analysis[smell.kind]
        entry, earlier = rows.entries[target.row], file.answers.get(target.row, [])
        own = next((answer for answer in reversed(earlier) if isinstance(answer, OwnAnswer)), None)
        latest_time = max((answer.given.time for answer in earlier), default="")
        is_repeated = own and (own.given.smelly, own.measured.digest) == (smelly, entry.digest)
        if own and is_repeated and own.given.time == (time or latest_time):
            return own.given

        location = checked.location
        given = Recorded(
            time or _later_than(latest_time),
            smell.name,
            smelly,
            location.root,
            " ".join(sorted(location.repository())),
            location.path,
            entry.line,
            entry.column,
            own.given.subject if own else os.urandom(12).hex(),
            file.text_hash,
        )
        past = Past.of(smell, rows, target.row, trace_of(target.row, file.present))
        self._answers.append((given, Measured.of(smell, rows, target.row, past, checked.scored_by)))
        self._texts[file.text_hash] = target.file.text
        return given

    def save(self) -> int:
        """How many answers were new."""
        new = self._checker.store.add(self._answers, self._texts) if self._answers else 0
        self._checker.refresh()
        return new


class _Answered:
    """A file with the answers that it has on one smell, lapsed ones and the team's too."""

    def __init__(self, checker: Checker, file: Opened, smell: Smell) -> None:
        self.present, self.text_hash = file.checked.present(smell.kind), text_hash(file.text)
        self.answers: dict[int, list[Answer]] = {}
        index = checker.tastes.index(file.checked.project, smell)
        for number, place in index.places(file.checked):
            self.answers.setdefault(place.row, []).append(index.answers[number])


def _later_than(time: str) -> str:
    """A new answer must count as the later one, even if a clock was wrong."""
    return max(now(), timestamp(datetime.fromisoformat(time) + timedelta(milliseconds=1)) if time else "")


def undo(checker: Checker, id_: int | None = None) -> TakenBack | None:
    """Takes back an answer, by default the last; one that it replaced counts again. None if it is gone already."""
    answer = next((each for each in reversed(checker.store.history()) if id_ in (None, each.id)), None)
    return _remove(checker, answer, [answer.id]) if answer else None


def forget(checker: Checker, id_: int) -> TakenBack | None:
    """Removes an answer together with those that it replaced. None if it is gone already."""
    history = checker.store.history()
    answer = next((answer for answer in history if answer.id == id_), None)
    if answer is None:
        return None
    key = answer.given.subject, answer.given.smell
    return _remove(checker, answer, [each.id for each in history if (each.given.subject, each.given.smell) == key])


def restore(checker: Checker, taken: TakenBack) -> None:
    checker.store.restore(taken.removed)
    checker.refresh()


def take_back(checker: Checker, id_: int | None) -> str:
    """Undoes the last answer or forgets the one with an id, and says what came of it."""
    taken = undo(checker) if id_ is None else forget(checker, id_)
    if taken is None and id_ is not None:
        raise SmellwiseError(f"There is no answer {id_}.")
    return took_back(checker, taken.answer) if taken else "There is no answer to take back."


def took_back(checker: Checker, answer: Answer) -> str:
    file = _team_file_with(checker, answer)
    note = f" It still counts through {file}: delete it there, or answer anew and export." if file else ""
    return f"Took back: {in_words(answer)}.{note}"


def in_words(answer: Answer) -> str:
    smell = SMELLS[answer.given.smell]
    negation = "" if answer.given.smelly else " no" if smell.verb == "has" else " not"
    return f"`{answer.measured.name}` {smell.verb}{negation} {smell.with_article}"


def _remove(checker: Checker, answer: OwnAnswer, ids: list[int]) -> TakenBack:
    checker.refresh()  # Or else removing an answer that was just given elsewhere would look like no change.
    removed = checker.store.remove(ids)
    checker.refresh()
    return TakenBack(answer, removed)


def _team_file_with(checker: Checker, answer: Answer) -> Path | None:
    with suppress(SmellwiseError):  # The answer is gone either way, and the next check names what is wrong.
        file = checker.projects.of_file(Path(answer.given.root, answer.given.path)).settings.answers
        own = datetime.fromisoformat(answer.given.time), answer.measured.digest
        if file and any((each.time, each.past.trace.mark.digest) == own for each in read_team_answers(file)):
            return file
    return None
