"""Declarations as the personal model sees them."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from smellwise.detection.decision import Policy
from smellwise.detection.rules.rule import Effect, Flags, Matches, Rule, columns
from smellwise.detection.rules.table import RULES_OF
from smellwise.detection.severity import bulk
from smellwise.detection.smells import Smell
from smellwise.metrics.table import Matrix
from smellwise.personal.lines import Indices, log_odds, positions, sigmoid

# How deep the rules bury a declaration.
IN_VIEW, MILD, SPARED_IDIOM, EXEMPT_IDIOM = DEPTHS = range(4)
_HIDING = (Effect.EXEMPT, Effect.RULE_OUT, Effect.SPARE, Effect.THIN_OUT)
_RAISED = {Effect.REPORT: 1.0, Effect.WARN: 2.0}  # the least log-odds over the threshold of what such a rule reports


class Code(Struct):
    """Each field has an item for each declaration."""

    base_scores: Matrix
    metrics: Matrix
    positions: Matrix
    size: Matrix  # what severity is made from
    depth: NDArray[np.int8]
    traits: NDArray[np.object_]  # texts, as detection/traits.py writes them
    rules: dict[str, Flags]  # those that could hide it, as traits

    @classmethod
    def of(
        cls, smell: Smell, policy: Policy, scores: Matrix, metrics: Matrix, matches: Matches, traits: Sequence[str]
    ) -> "Code":
        m = columns(smell.kind, metrics)
        depth, rules = np.zeros(len(scores), np.int8), {}
        for rule in RULES_OF[smell.name]:
            rows = rule.by_metrics(m) if rule.by_metrics else matches.get(rule)
            if rows is None:
                continue
            if rule.effect in _RAISED:
                least = sigmoid(log_odds(np.array(policy.threshold, np.float32)) + _RAISED[rule.effect])
                scores = np.where(rows, np.maximum(scores, least), scores)
            elif rule.effect in _HIDING:
                if _depth(rule) > MILD:
                    rules[f"rule:{rule.name}"] = rows
                if policy.applies(rule.effect):
                    depth[rows] = np.maximum(depth[rows], _depth(rule))
        size = bulk(smell, m)
        return cls(scores, metrics, positions(smell, scores, metrics), size, depth, np.array(traits, object), rules)

    def __len__(self) -> int:
        return len(self.size)

    def __getitem__(self, rows: Indices | Flags | slice) -> "Code":
        rules = {name: flags[rows] for name, flags in self.rules.items()}
        numbers = self.base_scores[rows], self.metrics[rows], self.positions[rows], self.size[rows]
        return Code(*numbers, self.depth[rows], self.traits[rows], rules)

    @property
    def default_scores(self) -> Matrix:
        """What holds without answers: the base model's score, and 0 for what a rule hides."""
        return np.where(self.depth == IN_VIEW, self.base_scores, np.float32(0))

    def has(self, trait: str, among: Flags | None = None) -> Flags:
        found = np.ones(len(self), bool) if among is None else among.copy()
        if trait.startswith("rule:"):
            return found & self.rules.get(trait, False)
        word = f" {trait} "
        found[found] = [word in text for text in self.traits[found].tolist()]
        return found

    def trait_counts(self) -> Counter[str]:
        counts = Counter(chain.from_iterable(set(text.split()) for text in self.traits.tolist()))
        counts.update({name: int(flags.sum()) for name, flags in self.rules.items()})
        return counts

    def rows_by_trait(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {name: np.flatnonzero(flags).tolist() for name, flags in self.rules.items()}
        for row, text in enumerate(self.traits.tolist()):
            for trait in dict.fromkeys(text.split()):
                found.setdefault(trait, []).append(row)
        return found


def _depth(rule: Rule) -> int:
    if rule.effect is Effect.EXEMPT:
        return EXEMPT_IDIOM
    return MILD if rule.by_metrics else SPARED_IDIOM
