"""A round of teaching: questions on a set of files, and what the answers changed."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from msgspec import Struct

from smellwise.detection.findings import Verdict
from smellwise.detection.smells import SMELL_NAMES
from smellwise.engine.checker import Checker
from smellwise.engine.judge import Checked, Judgement
from smellwise.personal.questions import LEAST_SCORE, worth_asking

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


class Lesson:
    def __init__(self, checker: Checker, files: Sequence[Checked], smells: Collection[str] = SMELL_NAMES) -> None:
        self._checker, self._smells = checker, smells
        self._files = sorted(files, key=lambda file: file.path)
        self._asked: list[Verdict] = []
        self._before = self._fingerprints()
        # Each question judges its files again, so only those that hold a likely question stay.
        likely = {
            judgement.file_of(index)[0].path
            for judgement in self._judge(self._files)
            for index in _candidates(judgement)[:_LIKELY]
        }
        self._likely = [file for file in self._files if file.path in likely]

    def question(self) -> Verdict | None:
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
        worth = worth_asking(taste.model, points, judgement.thresholds[0]) * variety
        return float(worth.max()), judgement.verdict(indices[worth.argmax()])


def _candidates(judgement: Judgement) -> list[int]:
    """Unanswered and not exempt, nearest the threshold first."""
    is_open = ~judgement.decision.is_exempt & (judgement.base_scores >= LEAST_SCORE)
    is_open[list(judgement.answers)] = False
    indices = is_open.nonzero()[0]
    distance = np.abs(judgement.scores[indices] - judgement.thresholds[0])
    return list(indices[np.argsort(distance, kind="stable")[:_MOST_CANDIDATES]].tolist())
