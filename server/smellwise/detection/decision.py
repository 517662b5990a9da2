"""Turns scores, rules, settings and answers into levels: for `check`, the server and the studies alike."""

from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np
from msgspec import Struct

from smellwise.detection.rules.project import OVER_LIMIT, WITHIN_LIMITS
from smellwise.detection.rules.rule import Columns, Effect, Flags, Matches, Rule, columns
from smellwise.detection.rules.table import RULES, RULES_OF
from smellwise.detection.smells import Level, Smell
from smellwise.metrics.table import Matrix

Sensitivity = Literal["low", "normal", "high"]
Limits = tuple[tuple[str, float], ...]  # metrics, each with the most that is allowed
_NO_RULE = -1
_NUMBERS = {rule: number for number, rule in enumerate(RULES)}


class Policy(Struct, frozen=True):
    """What holds for one smell in one project."""

    high: float  # the base model's thresholds, as its manifest gives them
    normal: float
    sensitivity: Sensitivity = "normal"
    level: Level | None = None  # of every finding
    limits: Limits = ()
    exemptions: bool = True

    @property
    def threshold(self) -> float:
        """The score from which code is reported at this sensitivity."""
        if self.sensitivity == "low":
            return 2 * self.normal / (1 + self.normal)  # twice the odds
        return self.high if self.sensitivity == "high" else self.normal

    def applies(self, effect: Effect) -> bool:
        if effect is Effect.THIN_OUT:
            return self.sensitivity == "low"
        if effect is Effect.SPARE:
            return self.exemptions and self.sensitivity != "high"
        return self.exemptions or effect not in (Effect.LEAVE_OUT, Effect.EXEMPT, Effect.CAP)


class Opinion(Struct):
    """What answers say on each row."""

    scores: Matrix
    insists: Flags | None = None  # They call such code smelly firmly enough to pass over idioms and sizes.
    warns: Flags | None = None  # It is far past the developer's line.
    answers: Mapping[int, bool] = {}  # The rows that were themselves called smelly or fine.


class Decision:
    """For each row: whether it is reported, how loudly, and by which rule."""

    def __init__(self, is_reported: Flags, is_warning: Flags) -> None:
        self.is_reported, self.is_warning = is_reported, is_reported & is_warning
        self.is_exempt = np.zeros_like(is_reported)  # A rule hides it, whatever it scores.
        self._rules = np.full(len(is_reported), _NO_RULE, np.int16)

    def level(self, row: int) -> Level | None:
        if not self.is_reported[row]:
            return None
        return "warning" if self.is_warning[row] else "info"

    def rule(self, row: int) -> Rule | None:
        """None where the score or an answer decided."""
        number: int = self._rules.item(row)
        return None if number == _NO_RULE else RULES[number]

    def settle(self, rows: Flags | int, level: Level | None, rule: Rule | None) -> None:
        self.is_reported[rows] = level is not None
        self.is_warning[rows] = level == "warning"
        self.is_exempt[rows] = level is None and rule is not None
        self._rules[rows] = _NUMBERS[rule] if rule else _NO_RULE


def decide(
    smell: Smell, base_scores: Matrix, metrics: Matrix, matches: Matches, policy: Policy, opinion: Opinion | None = None
) -> Decision:
    """Each step overrides those before it. `matches` need not hold the rules that metrics alone decide."""
    m = columns(smell.kind, metrics)
    # Answers have taken the rules that raise into account, so those cannot bring back what answers hide.
    may_rise = opinion.scores >= policy.threshold if opinion else True
    opinion = opinion or Opinion(base_scores)
    nowhere = np.zeros(len(base_scores), bool)
    insists = nowhere if opinion.insists is None else opinion.insists

    def matching(*effects: Effect) -> Iterator[tuple[Rule, Flags]]:
        """The rule that should be named comes last."""
        for effect in filter(policy.applies, effects):
            for rule in reversed(RULES_OF[smell.name]):
                if rule.effect is effect and (rule.by_metrics or rule in matches):
                    yield rule, rule.by_metrics(m) if rule.by_metrics else matches[rule]

    warns = nowhere if opinion.warns is None else opinion.warns
    decision = Decision(opinion.scores >= policy.threshold, warns)

    for rule, rows in matching(Effect.REPORT):
        decision.settle(rows & may_rise & ~decision.is_reported, "info", rule)
    for rule, rows in matching(Effect.WARN):
        decision.settle(rows & may_rise, "warning", rule)
    for rule, rows in matching(Effect.CAP):
        decision.settle(rows & ~warns & decision.is_warning, "info", rule)
    for rule, rows in matching(Effect.THIN_OUT, Effect.SPARE, Effect.RULE_OUT, Effect.EXEMPT):
        decision.settle(rows & ~insists, None, rule)

    if policy.limits:
        is_over = _is_over(policy.limits, m)
        decision.settle(is_over, "warning", OVER_LIMIT)
        decision.settle(~is_over, None, WITHIN_LIMITS)
    for rule, rows in matching(Effect.LEAVE_OUT):
        decision.settle(rows, None, rule)
    for row, is_smelly in opinion.answers.items():
        decision.settle(row, "warning" if is_smelly else None, None)
    for rule, rows in matching(Effect.SILENCE):
        decision.settle(rows, None, rule)
    if policy.level:
        decision.is_warning = decision.is_reported.copy() if policy.level == "warning" else nowhere
    return decision


def _is_over(limits: Limits, m: Columns) -> Flags:
    return np.asarray(np.any([m[name] > np.float32(most) for name, most in limits], axis=0))
