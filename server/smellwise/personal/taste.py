"""One developer's answers on one smell, ready to move the scores of one base model."""

from collections.abc import Sequence

import numpy as np

from smellwise.detection.base_model import BaseModel
from smellwise.detection.decision import Policy
from smellwise.detection.rules.table import RULES_OF
from smellwise.detection.smells import Smell
from smellwise.detection.traits import folder_traits
from smellwise.metrics.table import NAMES, Matrix
from smellwise.personal.answers import Answer
from smellwise.personal.code import Code
from smellwise.personal.model import NEWEST_ANSWERS, PersonalModel


class Taste:
    def __init__(self, smell: Smell, base: BaseModel, answers: Sequence[Answer], before: "Taste | None" = None) -> None:
        """`before` is the taste that this one replaces; it spares scoring the old answers again."""
        self.smell, self.base, self.answers = smell, base, answers
        self._scores: dict[bytes, float] = before._scores if before else {}
        self._models: dict[Policy, PersonalModel] = {}

    @property
    def base_scores(self) -> Matrix:
        """Of each answer's code."""
        return self._base_scores(self.answers)

    def model(self, policy: Policy) -> PersonalModel:
        """It depends on the settings, since they decide what would be shown without answers."""
        if policy not in self._models:
            newest = self.answers[-NEWEST_ANSWERS:]
            smelly = np.array([answer.given.smelly for answer in newest], bool)
            self._models[policy] = PersonalModel(self.smell, policy.threshold, self._code(newest, policy), smelly)
        return self._models[policy]

    def _code(self, answers: Sequence[Answer], policy: Policy) -> Code:
        metrics = self._matrix([each.measured.metrics for each in answers])
        matches = {
            rule: np.array([rule.name in each.measured.rules for each in answers], bool)
            for rule in RULES_OF[self.smell.name]
            if not rule.by_metrics
        }
        traits = [each.measured.traits + folder_traits(each.given.path) for each in answers]
        return Code.of(self.smell, policy, self._base_scores(answers), metrics, matches, traits)

    def _base_scores(self, answers: Sequence[Answer]) -> Matrix:
        measured = [answer.measured for answer in answers]
        self._scores |= {each.metrics: each.score[1] for each in measured if each.score[0] == self.base.identity}
        if unscored := list({each.metrics for each in measured if each.metrics not in self._scores}):
            scores = self.base.score(self.smell.kind, self._matrix(unscored))[:, self.smell.column]
            self._scores.update(zip(unscored, scores.tolist(), strict=True))
        return np.array([self._scores[each.metrics] for each in measured], np.float32)

    def _matrix(self, rows: list[bytes]) -> Matrix:
        return np.frombuffer(b"".join(rows), np.float32).reshape(-1, len(NAMES[self.smell.kind]))
