"""How well the product learns a developer who has a rule: its own lesson, store and decision, on whole projects."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import numpy as np

from smellwise.detection.findings import Verdict
from smellwise.detection.rules.rule import Flags, columns
from smellwise.detection.smells import SMELLS
from smellwise.engine.checker import Checker, Options
from smellwise.engine.judge import Judgement
from smellwise.personal.store import Store
from smellwise.teaching import answering
from smellwise.teaching.lesson import Lesson
from smellwise.training.studies.developers import (
    WITH_A_THRESHOLD,
    WITH_AN_EXCUSED_KIND,
    WITH_TWO_CONDITIONS,
    Developer,
)
from smellwise.training.studies.report import print_table
from smellwise.workspace.discovery import discover

LEAST_WANTED = 10  # A developer who minds less than this in a project is left out there.


@dataclass(frozen=True)
class Trial:
    title: str
    developers: list[Developer]
    way: Literal["teach", "worst first", "at random", "dismissals"]
    counts: tuple[int, ...]  # of answers, after which it is scored
    has_a_slip: bool = False


TRIALS = (
    Trial("One threshold, `teach`", WITH_A_THRESHOLD, "teach", (15,)),
    Trial("The same with one wrong answer", WITH_A_THRESHOLD, "teach", (15,), has_a_slip=True),
    Trial("Two conditions, `teach`", WITH_TWO_CONDITIONS, "teach", (25,)),
    Trial("A threshold with an excused kind, `teach`", WITH_AN_EXCUSED_KIND, "teach", (25,)),
    Trial("One threshold, shown findings at random", WITH_A_THRESHOLD, "at random", (15,)),
    Trial("One threshold, shown findings worst first", WITH_A_THRESHOLD, "worst first", (15,)),
    Trial("One threshold, dismissals only", WITH_A_THRESHOLD, "dismissals", (15, 50)),
)


class Project:
    """Analysed once, for any number of developers. Their answers go to a store of its own."""

    def __init__(self, folder: Path, store: Path) -> None:
        self.checker = Checker(Options(jobs=1), print)
        self.checker.store = Store(print, store)
        self.checker.refresh()
        self.files = sorted(self.checker.collect(discover([folder])[0]).checked, key=lambda file: file.path)
        # Nested settings would split a smell's rows over several judgements; the largest part stands for the project.
        largest = max((each.files for each in self.checker.judge(self.files)), key=len)
        self.files = list(largest)
        self._teachable = {each.taste.smell.name: (each, *each.teachable()) for each in self.checker.judge(self.files)}

    def wanted_by(self, developer: Developer) -> Flags:
        judgement, rows, code = self._teachable[developer.smell]
        wanted = np.zeros(len(judgement.base_scores), bool)
        wanted[rows] = developer.wants(columns(SMELLS[developer.smell].kind, judgement.rows.metrics[rows]), code)
        return wanted

    def judge(self, developer: Developer) -> Judgement:
        return next(self.checker.judge(self.files, [developer.smell]))

    def play(self, trial: Trial, developer: Developer, seed: str) -> list[float] | None:
        """The F1 of what is reported before any answer and after each count, and then how many answers it took."""
        wanted = self.wanted_by(developer)
        if wanted.sum() < LEAST_WANTED:
            return None
        chance = random.Random(seed)
        if trial.way == "teach":
            answers = self._take_a_lesson(trial, developer, wanted, chance)
        else:
            answers = self._answer_findings(trial, developer, wanted, chance)
        scores, given = [_f1(self.judge(developer).decision.is_reported, wanted)], 0
        for count in trial.counts:
            given += len(list(islice(answers, count - given)))
            scores.append(_f1(self.judge(developer).decision.is_reported, wanted))
        self.checker.store.remove(answer.id for answer in self.checker.store.history())
        self.checker.refresh()
        return [*scores, given]

    def _take_a_lesson(
        self, trial: Trial, developer: Developer, wanted: Flags, chance: random.Random
    ) -> Iterator[None]:
        judgement = self._teachable[developer.smell][0]
        smelly = {_place(judgement.verdict(index)) for index in np.flatnonzero(wanted).tolist()}
        # Early enough that a lesson which stops before its end still meets it.
        slip = chance.randrange(10) if trial.has_a_slip else None
        lesson = Lesson(self.checker, self.files, [developer.smell], trial.counts[-1])
        while question := lesson.question():
            lesson.answer((_place(question.verdict) in smelly) != (lesson.count == slip))
            yield

    def _answer_findings(
        self, trial: Trial, developer: Developer, wanted: Flags, chance: random.Random
    ) -> Iterator[None]:
        while True:
            judgement = self.judge(developer)
            is_open = judgement.decision.is_reported & ~(wanted & (trial.way == "dismissals"))
            shown = [index for index in np.flatnonzero(is_open).tolist() if index not in judgement.answers]
            if not shown:
                return
            index = max(shown, key=judgement.severities.item) if trial.way == "worst first" else chance.choice(shown)
            file, row = judgement.file_of(index)
            target = answering.Target(self.checker.open(file.path), judgement.taste.smell, row)
            answering.record(self.checker, [target], bool(wanted[index]))
            yield


def run(folders: Sequence[Path], on_step: Callable[[], None]) -> None:
    """Prints the table as Markdown. Takes a step for each project and trial."""
    results: dict[str, list[tuple[Developer, list[float]]]] = {trial.title: [] for trial in TRIALS}
    for folder in folders:
        with TemporaryDirectory() as temporary:
            project = Project(folder, Path(temporary, "answers.sqlite"))
            for trial in TRIALS:
                played = [(each, project.play(trial, each, f"{folder.name} {each}")) for each in trial.developers]
                results[trial.title] += [(developer, scores) for developer, scores in played if scores]
                on_step()
    header = ["Developers", "Answers", "Runs", "No answers", "Mean F1", "Worst tenth"]
    rows = [row for trial in TRIALS if results[trial.title] for row in _rows(trial, results[trial.title])]
    print_table("Simulated developers", [*header, *(smell.title for smell in SMELLS.values())], rows)


def _rows(trial: Trial, results: list[tuple[Developer, list[float]]]) -> Iterator[list[object]]:
    scores, smells = np.array([each for _, each in results]), np.array([each.smell for each, _ in results])
    for column, count in enumerate(trial.counts, 1):
        before, after = scores[:, 0], scores[:, column]
        answers = f"{count} ({np.minimum(scores[:, -1], count).mean():.0f} given)"
        overall = [f"{each:.2f}" for each in (before.mean(), after.mean(), np.quantile(after, 0.1))]
        groups = [smells == name for name in SMELLS]
        by_smell = [f"{before[it].mean():.2f} → {after[it].mean():.2f}" if it.any() else "" for it in groups]
        yield [trial.title, answers, len(results), *overall, *by_smell]


def _place(verdict: Verdict) -> tuple[Path, int]:
    return verdict.path, verdict.row


def _f1(reported: Flags, wanted: Flags) -> float:
    return float(2 * (reported & wanted).sum() / (reported.sum() + wanted.sum()))
