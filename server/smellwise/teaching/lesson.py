"""A round of teaching: questions on a set of files, and what the answers changed."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from enum import Enum
from pathlib import Path

import numpy as np
from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.findings import Verdict
from smellwise.detection.smells import SMELL_NAMES
from smellwise.engine.analyser import Unreadable
from smellwise.engine.checked import Checked, Opened
from smellwise.engine.checker import Checker
from smellwise.engine.judge import Judgement
from smellwise.personal.answers import Answer
from smellwise.personal.questions import Questions
from smellwise.teaching import answering

USUAL_ANSWERS = 15


class Change(Struct):
    fewer: int
    new: int

    def __str__(self) -> str:
        if not self.fewer and not self.new:
            return "No finding changed"
        return f"{self.fewer} fewer {'finding' if self.fewer == 1 else 'findings'}, {self.new} new"


class Ending(Enum):
    """Why a lesson has no further question."""

    DONE = "That was the last question."
    LEARNED = "There is nothing more to ask: further answers would change little here."
    NO_CODE = "There is nothing more to ask about here."


class Question(Struct):
    """Both are about the text as it was when the question came up."""

    verdict: Verdict
    target: answering.Target


class Lesson:
    """The whole loop, for the terminal and the editor alike."""

    def __init__(
        self,
        checker: Checker,
        files: Sequence[Checked],
        smells: Collection[str] = SMELL_NAMES,
        total: int | None = USUAL_ANSWERS,
        open_file: Callable[[Path], Opened] | None = None,
    ) -> None:
        """It ends after `total` answers at the latest. `open_file` may give a file's unsaved text."""
        self.total = total
        self.ending: Ending | None = None
        self._checker, self._open = checker, open_file or checker.open
        self._files = sorted(files, key=lambda file: file.path)
        self._current: Question | None = None
        self._asked: list[Verdict] = []
        self._put_off: list[Verdict] = []  # by an undo; the last comes first
        self._given: list[tuple[Verdict, Answer]] = []
        self._before = self._fingerprints()
        self._topics = [_Topic(judgement, checker) for judgement in checker.judge(self._files, smells)]

    @property
    def count(self) -> int:
        """Of the answers given and not taken back."""
        return len(self._given)

    def question(self) -> Question | None:
        """The same one until it is answered or skipped. With None, `ending` says why."""
        self.ending = Ending.DONE if self.count == self.total else None
        while not self._current and not self.ending:
            if verdict := self._put_off.pop() if self._put_off else self._choose():
                self._current = self._as_it_is_now(verdict)
            else:
                is_learned = self._given and any(topic.has_code_left for topic in self._topics)
                self.ending = Ending.LEARNED if is_learned else Ending.NO_CODE
        return self._current

    def answer(self, smelly: bool) -> Answer:
        """If the answer cannot be saved, the question stays."""
        if self._current is None:
            raise SmellwiseError("The answer was not saved, because no question is open.")
        (answer,) = answering.record(self._checker, [self._current.target], smelly)
        self._given.append((self._current.verdict, answer))
        self._current = None
        return answer

    def skip(self) -> None:
        self._current = None

    def undo(self) -> str:
        """Takes back this lesson's last answer, whatever was answered elsewhere since, and asks its question again."""
        if not self._given:
            return "There is no answer to take back."
        verdict, answer = self._given[-1]
        self._checker.store.remove([answer.id] if answer.id else [])
        self._checker.refresh()
        self._given.pop()
        self._put_off += [self._current.verdict, verdict] if self._current else [verdict]
        self._current = None
        return f"Took back: {answering.in_words(answer)}."

    def _as_it_is_now(self, verdict: Verdict) -> Question | None:
        """None if the declaration or its file is gone, or half-typed."""
        try:
            file = self._open(verdict.path)
        except Unreadable:
            return None
        target = answering.target_of(file, verdict.smell, verdict.entry.symbol)
        if target is None:
            return None
        verdicts = self._checker.verdicts(file.checked, verdict.smell.kind, target.row)
        return Question(verdicts[verdict.smell.column], target)

    def _choose(self) -> Verdict | None:
        """The question that would change most, with a leaning to the smells that were asked about least."""
        asked = Counter(question.smell for question in self._asked)
        offers = [offer for topic in self._topics if (offer := topic.best(self._asked))]
        if not offers:
            return None
        _, question = max(offers, key=lambda offer: offer[0] / (1 + asked[offer[1].smell]))
        self._asked.append(question)
        return question

    def change(self) -> Change:
        after = self._fingerprints()
        return Change(len(self._before - after), len(after - self._before))

    def _fingerprints(self) -> set[tuple[object, ...]]:
        return {(finding.path, finding.smell.name, finding.row) for finding in self._checker.findings(self._files)}


class _Topic:
    """One smell in files that share their settings."""

    def __init__(self, judgement: Judgement, checker: Checker) -> None:
        self._judgement, self._checker = judgement, checker
        rows, code = judgement.teachable()
        self._questions = Questions(code)
        self._rows: list[int] = rows[self._questions.rows].tolist()
        self.has_code_left = True

    def best(self, asked: Sequence[Verdict]) -> tuple[float, Verdict] | None:
        """The best question and its worth. None comes twice, nor does a copy of its code."""
        judgement, smell = self._judgement, self._judgement.taste.smell
        taste = self._checker.tastes.of(judgement.files[0].project, judgement.taste.base, smell)
        seen = {question.entry.digest for question in asked if question.smell is smell}
        seen |= {answer.measured.digest for answer in taste.answers}
        entries = judgement.rows.entries
        is_open = np.array([entries[i].digest not in seen and i not in judgement.answers for i in self._rows], bool)
        self.has_code_left = bool(is_open.any())
        best = self._questions.best(taste.model(judgement.policy), is_open) if self.has_code_left else None
        return (best[0], judgement.verdict(self._rows[best[1]])) if best else None
