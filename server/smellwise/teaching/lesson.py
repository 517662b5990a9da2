"""A round of teaching: questions on a set of files, and what the answers changed."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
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
from smellwise.personal.questions import LEAST_SCORE, worth_asking
from smellwise.teaching import answering

USUAL_ANSWERS = 15
_MOST_CANDIDATES = 1000
_LIKELY = 100
_SAME_FILE = 0.5  # how much a question on a file that was just shown is worth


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
        self._checker, self._smells, self._open = checker, smells, open_file or checker.open
        self._files = sorted(files, key=lambda file: file.path)
        self._current: Question | None = None
        self._asked: list[Verdict] = []
        self._put_off: list[Verdict] = []  # by an undo; the last comes first
        self._given: list[tuple[Verdict, Answer]] = []
        self._before = self._fingerprints()
        # Each question judges its files again, so only those that hold a likely question stay.
        likely = {
            judgement.file_of(index)[0].path
            for judgement in self._judge(self._files)
            for index in _candidates(judgement)[:_LIKELY]
        }
        self._likely = [file for file in self._files if file.path in likely]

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
                self.ending = Ending.NO_CODE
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
        """The most informative question on the smell that has been asked about least. None comes twice."""
        counts = Counter(question.smell.name for question in self._asked)
        for files in (self._likely, self._files):
            if best := [each for judgement in self._judge(files) if (each := self._best(judgement))]:
                _, question = min(best, key=lambda pair: (counts[pair[1].smell.name], -pair[0]))
                self._asked.append(question)
                return question
        return None

    def change(self) -> Change:
        after = self._fingerprints()
        return Change(len(self._before - after), len(after - self._before))

    def _judge(self, files: Sequence[Checked]) -> Iterator[Judgement]:
        return (judgement for judgement in self._checker.judge(files) if judgement.taste.smell.name in self._smells)

    def _fingerprints(self) -> set[tuple[object, ...]]:
        return {(finding.path, finding.smell.name, finding.row) for finding in self._checker.findings(self._files)}

    def _best(self, judgement: Judgement) -> tuple[float, Verdict] | None:
        rows, taste = judgement.rows, judgement.taste
        # The digest also rules out copies of code that was skipped or answered.
        seen = {question.entry.digest for question in self._asked if question.smell is taste.smell}
        seen |= {answer.measured.digest for answer in taste.answers}
        indices = [index for index in _candidates(judgement) if rows.entries[index].digest not in seen]
        if not indices:
            return None
        points = taste.points(judgement.base_scores[indices], rows.metrics[indices], rows.traits[indices])
        recent = {question.path for question in self._asked[-8:]}
        variety = [_SAME_FILE if judgement.file_of(index)[0].path in recent else 1 for index in indices]
        worth = worth_asking(taste.model, points, judgement.policy.threshold) * variety
        return float(worth.max()), judgement.verdict(indices[worth.argmax()])


def _candidates(judgement: Judgement) -> list[int]:
    """Unanswered and not exempt, nearest the threshold first."""
    is_open = ~judgement.decision.is_exempt & (judgement.base_scores >= LEAST_SCORE)
    is_open[list(judgement.answers)] = False
    indices = is_open.nonzero()[0]
    distance = np.abs(judgement.scores[indices] - judgement.policy.threshold)
    return list(indices[np.argsort(distance, kind="stable")[:_MOST_CANDIDATES]].tolist())
