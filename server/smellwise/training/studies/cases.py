"""Answers on labelled samples that have no project around them, by the product's model, questions and decision."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from smellwise.detection.decision import Policy, decide
from smellwise.detection.rules.rule import Flags, Matches
from smellwise.detection.smells import Smell
from smellwise.metrics.table import Matrix
from smellwise.personal.code import Code
from smellwise.personal.lines import Indices
from smellwise.personal.model import PersonalModel
from smellwise.personal.questions import Questions

Way = Literal["teach", "random", "shown", "dismissals"]


@dataclass(frozen=True)
class Cases:
    """Declarations with what one person says of each."""

    smell: Smell
    policy: Policy
    base_scores: Matrix
    metrics: Matrix
    matches: Matches
    traits: list[str]
    smelly: Flags

    def __getitem__(self, rows: Indices) -> "Cases":
        matches = {rule: flags[rows] for rule, flags in self.matches.items()}
        by_row = self.base_scores[rows], self.metrics[rows], matches, [self.traits[row] for row in rows]
        return Cases(self.smell, self.policy, *by_row, self.smelly[rows])

    @cached_property
    def code(self) -> Code:
        return Code.of(self.smell, self.policy, self.base_scores, self.metrics, self.matches, self.traits)

    def reported(self, model: PersonalModel) -> Flags:
        opinion = model.opinion(self.code) if len(model.smelly) else None
        return decide(self.smell, self.base_scores, self.metrics, self.matches, self.policy, opinion).is_reported

    def models(self, way: Way, random: np.random.Generator) -> Iterator[PersonalModel]:
        """After no answer and after each further one, until there is nothing left to answer on."""
        answered = np.zeros(0, np.intp)
        questions = Questions(self.code) if way == "teach" else None
        while True:
            model = PersonalModel(self.smell, self.policy.threshold, self.code[answered], self.smelly[answered])
            yield model
            is_open = ~np.isin(np.arange(len(self.smelly)), answered)
            if questions and is_open.any():
                best = questions.best(model, is_open[questions.rows])
                is_open = np.arange(len(is_open)) == (questions.rows[best[1]] if best else -1)
            elif way != "random":
                is_open &= self.reported(model) & ~(self.smelly & (way == "dismissals"))
            if not is_open.any():
                return
            answered = np.append(answered, random.choice(np.flatnonzero(is_open)))
