"""The personal model: the chance that one developer calls code smelly, by the vote of the accounts of them."""

from functools import cached_property

import numpy as np
from msgspec.structs import replace

from smellwise.detection.decision import Opinion
from smellwise.detection.rules.rule import Flags
from smellwise.detection.smells import Smell
from smellwise.metrics.table import Matrix
from smellwise.personal.accounts import Panel, weigh
from smellwise.personal.code import Code
from smellwise.personal.dismissals import Dismissals
from smellwise.personal.kinds import LEAST_ANSWERS, REACH, candidates
from smellwise.personal.leaning import Leaning
from smellwise.personal.lines import SHARP, catalogue, log_odds, scaled, sigmoid

NEWEST_ANSWERS = 400  # Tastes drift. Older answers still hold for their own declarations.
_LIKELY = 0.5
_FAR_PAST = 2  # times the line
_OPEN_MINDED = 0.75  # the rigour of the panel that chooses questions
_EXCUSED = 0.1  # what is left of the score of code that dismissals alone excuse
_ENOUGH_ACCEPTS, _ENOUGH_SHARE_OF_ACCEPTS = 6, 0.2  # Either will do.


class PersonalModel:
    def __init__(self, smell: Smell, threshold: float, answered: Code, smelly: Flags) -> None:
        """Code is reported from a score of `threshold`."""
        self.smell, self.threshold = smell, threshold
        self.answered, self.smelly = answered[-NEWEST_ANSWERS:], smelly[-NEWEST_ANSWERS:]
        self._kinds = candidates(self.answered, self.smelly)
        self.trust = _trust(self.smelly)
        self._mildest_accepted = self.answered.size[self.smelly].min(initial=np.inf)
        self._worst_dismissed = self.answered.size[~self.smelly].max(initial=-np.inf)

    @cached_property
    def leaning(self) -> Leaning:
        return Leaning(self.smell, self.answered, self.smelly)

    @cached_property
    def panel(self) -> Panel:
        return weigh(catalogue(self.smell), self.leaning.answered, self.smelly, self._kinds)

    @cached_property
    def open_minded_panel(self) -> Panel:
        """For choosing questions: an unlikely account is still worth a question that could bear it out."""
        return weigh(catalogue(self.smell), self.leaning.answered, self.smelly, self._kinds, _OPEN_MINDED)

    @cached_property
    def dismissals(self) -> Dismissals:
        return Dismissals(self.smell, self.answered[~self.smelly], list(self._kinds))

    def opinion(self, code: Code) -> Opinion:
        scores, warns = code.default_scores, np.zeros(len(code), bool)
        # Answers could not raise the other rows, which are most.
        rows = np.flatnonzero((scores > 0) | (code.size * REACH >= self._mildest_accepted))
        chances = self._chances(code[rows])
        scores[rows] = self._as_scores(chances)
        insists = np.zeros_like(warns)
        insists[rows] = chances >= _LIKELY
        rows = np.flatnonzero(insists & (code.size >= REACH * self._mildest_accepted))
        if len(rows) and self.trust >= _LIKELY:
            warns[rows] = self.vote(code[rows], at_size=1 / _FAR_PAST) >= _LIKELY
        return Opinion(scores, insists, warns)

    def vote(self, code: Code, at_size: float = 1) -> Matrix:
        """The share of the panel that calls each declaration smelly, or would at that many times its size."""
        code = self.leaning.applied_to(code)
        if at_size != 1:
            code = replace(code, positions=scaled(self.smell, code.positions, at_size))
        return self.panel.vote(code)

    def _chances(self, code: Code) -> Matrix:
        default = code.default_scores
        chances = np.zeros_like(default)
        if self.trust < 1:
            chances += (1 - self.trust) * default * np.where(self.dismissals.excuse(code), _EXCUSED, 1)
        if self.trust > 0:
            chances += self.trust * self.vote(code)
        # Answers do not speak for code far outside what was answered.
        chances = np.where(code.size > REACH * self._worst_dismissed, np.maximum(chances, default), chances)
        return np.where(code.size * REACH < self._mildest_accepted, np.minimum(chances, default), chances)

    def _as_scores(self, chances: Matrix) -> Matrix:
        """The threshold suits the base model's doubts. A plain rule holds where it is more likely than not."""
        if not self.trust:
            return chances
        panel = self.panel
        plain = self.trust * float(panel.weights @ (panel.lines.slope[panel.first] == SHARP))
        return sigmoid(log_odds(chances) + plain * log_odds(np.array(self.threshold, np.float32)))


def _trust(smelly: Flags) -> float:
    """How far the panel counts, from 0 to 1. One answer may be a slip, and dismissals alone show no line."""
    answers, accepts = len(smelly), int(smelly.sum())
    by_accepts = max(accepts / _ENOUGH_ACCEPTS, accepts / max(answers, 1) / _ENOUGH_SHARE_OF_ACCEPTS)
    return min(1, answers / LEAST_ANSWERS) ** 2 * min(1, by_accepts)
