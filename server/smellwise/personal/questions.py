"""Chooses the declaration whose answer would change most of what a project shows."""

import numpy as np

from smellwise.detection.rules.rule import Flags
from smellwise.metrics.table import Matrix
from smellwise.personal.accounts import SLIP
from smellwise.personal.code import IN_VIEW, MILD, Code
from smellwise.personal.kinds import chance_of
from smellwise.personal.lines import SCORE, Indices
from smellwise.personal.model import PersonalModel

_SAMPLE = 1500
_FAMILIES, _LEAST_FAMILY = 300, 4
_FEW = 3  # findings; it keeps a list that is next to empty from weighing too much
_FAMILY_WORTH = 0.3  # beside the line's, since it takes further answers to confirm an exception
_SURELY_NOT = 0.1
_SETTLED = 0.002  # A question that would put right a smaller share of the findings is not worth asking.


class Questions:
    """On one smell in one project. A large project is judged by a sample, which has all of its worst code."""

    def __init__(self, code: Code) -> None:
        self.rows, self._stands_for = _sample(code)
        self._code = code[self.rows]
        self._traits, self._members = _families(self._code, self._stands_for)
        self._last: tuple[PersonalModel, Matrix] | None = None

    def best(self, model: PersonalModel, is_open: Flags) -> tuple[float, int] | None:
        """About how many findings the answer would put right, and which of `rows` to ask about."""
        if self._last is None or self._last[0] is not model:
            self._last = model, self._worth(model)
        shares = self._last[1] * is_open
        if shares.max() <= _SETTLED:
            shares = self._overdue(model) * is_open
        if shares.max() <= _SETTLED:
            return None
        shown = self._stands_for @ (self._code.default_scores >= model.threshold)
        return float(shares.max() * (shown + _FEW)), int(shares.argmax())

    def _overdue(self, model: PersonalModel) -> Matrix:
        """Where the panel is sure, but no answer is near enough to act on that. The farthest code comes first."""
        code = self._code
        voted = model.vote(code)
        is_shown = model.opinion(code).scores >= model.threshold
        too_many, too_few = is_shown & (voted < _SURELY_NOT), ~is_shown & (voted > 1 - _SURELY_NOT)
        share = self._stands_for @ (too_many | too_few) / (self._stands_for @ (is_shown | too_few) + _FEW)
        distance = np.where(too_many, 1 + code.size, too_few / (1 + code.size))
        return np.asarray(share * distance / distance.max(initial=1))

    def _worth(self, model: PersonalModel) -> Matrix:
        """For each question, about the share of the findings that its answer would put right."""
        panel = model.open_minded_panel
        over = panel.over_the_line(model.leaning.applied_to(self._code).positions)
        votes = over * panel.in_scope(self._code)
        chances = panel.weights @ votes
        # What a mistake on each declaration costs: more in a short list of findings than in a long one.
        lengths = votes @ self._stands_for + _FEW
        stakes = self._stands_for * (chances + 1e-6) / ((panel.weights * lengths) @ votes + 1e-6 * lengths.max())

        # Someone who does not mind even mild code that the rules hide will hardly mind the idioms.
        looks_deeper = panel.weights @ (np.array([scope.depth for scope in panel.scopes])[panel.scope] > IN_VIEW)
        buried = (panel.weights @ over - chances) * (self._code.depth > MILD) * looks_deeper
        may_be_fine, may_be_minded = self._doubts(model)
        for_kinds = self._for_kinds(may_be_fine, chances, stakes) + self._for_kinds(may_be_minded, buried, stakes)
        return np.asarray(_for_the_line(panel.weights, votes, stakes) + _FAMILY_WORTH * for_kinds)

    def _doubts(self, model: PersonalModel) -> tuple[Matrix, Matrix]:
        """For each family, the chances that it is an exception which too few answers have met to be in the panel."""
        panel, answered = model.open_minded_panel, model.leaning.answered
        over = panel.over_the_line(answered.positions)
        expected = panel.weights @ (over * panel.in_scope(answered))
        members = np.zeros((len(self._traits), len(answered)), np.float32)
        for row, trait in enumerate(self._traits):
            members[row] = answered.has(trait)

        def log_likelihoods(chances: Matrix) -> Matrix:
            return np.asarray(np.log(np.where(model.smelly, _with_slips(chances), 1 - _with_slips(chances))))

        def doubt(priors: Matrix, expected_then: Matrix) -> Matrix:
            evidence = members @ (log_likelihoods(expected_then) - log_likelihoods(expected))
            odds = priors * np.exp(np.clip(evidence, -20, 20))
            return np.asarray(np.minimum(odds / (1 + odds), 0.5))

        priors = np.array([chance_of(trait) for trait in self._traits], np.float32)
        is_idiom = np.array([trait.startswith("rule:") for trait in self._traits], bool)
        return doubt(priors, np.zeros_like(expected)), doubt(priors * is_idiom, panel.weights @ over)

    def _for_kinds(self, doubts: Matrix, would_change: Matrix, stakes: Matrix) -> Matrix:
        """A question tests each family that its code is in, if the exception would surely change the answer."""
        by_family = doubts * (self._members @ (would_change * stakes))
        return np.asarray(by_family @ self._members * would_change**2)


def _for_the_line(weights: Matrix, votes: Matrix, stakes: Matrix) -> Matrix:
    """The squared error that an answer removes: it moves each chance by their covariance over the accounts."""
    chances = weights @ votes
    deviations = votes - chances
    weighted, yes = deviations * weights[:, None], _with_slips(chances)
    # Account by account, which is far less work than declaration by declaration.
    agreement = deviations * stakes @ deviations.T
    return np.asarray((agreement @ weighted * weighted).sum(axis=0) / (yes * (1 - yes)))


def _with_slips(chances: Matrix) -> Matrix:
    return np.asarray(SLIP + (1 - 2 * SLIP) * chances, np.float32)


def _sample(code: Code) -> tuple[Indices, Matrix]:
    """The rows, and how many each stands for. The nearer the top by any measure, the likelier a row is taken."""
    if len(code) <= _SAMPLE:
        return np.arange(len(code)), np.ones(len(code), np.float32)
    ranks = [len(code) - np.searchsorted(np.sort(column), column) for column in code.positions.T]
    rank = np.min(ranks, axis=0).astype(np.float32)
    rank[code.depth == IN_VIEW] = np.minimum(rank, ranks[SCORE] / 4)[code.depth == IN_VIEW]
    scale = 1.0
    for _ in range(12):  # until the chances add up to the sample's size
        scale *= _SAMPLE / np.minimum(1, scale / rank**1.5).sum()
    chances = np.minimum(1, scale / rank**1.5)
    rows = np.flatnonzero(np.random.default_rng(0).random(len(code)) < chances)
    return rows, (1 / chances[rows]).astype(np.float32)


def _families(code: Code, stands_for: Matrix) -> tuple[list[str], Matrix]:
    """The traits that most is at stake on, and a row for each that marks the code with it."""
    by_trait = {trait: rows for trait, rows in code.rows_by_trait().items() if len(rows) >= _LEAST_FAMILY}
    at_stake = stands_for * code.base_scores
    traits = sorted(by_trait, key=lambda trait: -chance_of(trait) * at_stake[by_trait[trait]].sum())[:_FAMILIES]
    members = np.zeros((len(traits), len(code)), np.float32)
    for row, trait in enumerate(traits):
        members[row, by_trait[trait]] = 1
    return traits, members
