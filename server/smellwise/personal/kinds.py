"""The kinds of code that a developer might make an exception for."""

from collections.abc import Sequence
from math import log
from operator import attrgetter

import numpy as np
from msgspec import Struct

from smellwise.detection.rules.rule import Flags
from smellwise.personal.code import IN_VIEW, Code

# The chance, before any answer, that someone makes an exception for one given trait of each sort.
CHANCES = {
    "rule": 0.1, "name": 0.02, "annotation": 0.02, "supertype": 0.02, "owner": 0.01,
    "folder": 0.008, "under": 0.004, "uses": 0.003,
}  # fmt: skip
LEAST_ANSWERS = 3  # One may be a slip, and two a coincidence.
REACH = 1.5  # Dismissals excuse code up to this many times the size of the largest of them.
_MOST_KINDS = 32


class Kind(Struct, frozen=True):
    """Code with one trait, which the developer finds fine, or minds although a rule hides it."""

    trait: str
    is_fine: bool
    largest: float = float("inf")

    @property
    def log_prior(self) -> float:
        return log(chance_of(self.trait))

    def covers(self, code: Code) -> Flags:
        return code.has(self.trait, among=code.size <= self.largest if self.is_fine else code.depth != IN_VIEW)


class Scope(Struct, frozen=True):
    """The code that a developer holds to their line: down to one depth under the rules, with exceptions."""

    depth: int
    kinds: frozenset[Kind] = frozenset()


def chance_of(trait: str) -> float:
    return CHANCES[trait.partition(":")[0]]


def candidates(answered: Code, smelly: Flags) -> dict[Kind, Flags]:
    """The kinds that enough answers speak for, best supported first, each with the answers that it covers."""
    # A dismissal needs no exception if neither the base model nor the mildest accept would dispute it.
    is_disputed = (answered.depth == IN_VIEW) | (answered.base_scores >= 0.5)
    is_disputed |= answered.size * REACH >= answered.size[smelly].min(initial=np.inf)
    dismissed, accepted = answered[~smelly & is_disputed].trait_counts(), answered[smelly].trait_counts()
    unburied, accepts = answered[smelly & (answered.depth != IN_VIEW)].trait_counts(), smelly.sum()
    support: dict[tuple[str, bool], float] = {}
    for trait, times in dismissed.items():
        # All code is under a project's top folders, so it takes an accept elsewhere to set one apart.
        if times >= _least_answers(trait) and (accepted[trait] < accepts or not trait.startswith("under:")):
            support[trait, True] = times - 3 * accepted[trait]
    for trait, times in unburied.items():
        if times >= _least_answers(trait) and not trait.startswith("under:"):
            support[trait, False] = times - dismissed[trait]
    ranked = sorted((-times - log(chance_of(key[0])), key) for key, times in support.items() if times >= 0)
    found = {}
    for _, (trait, is_fine) in ranked[:_MOST_KINDS]:
        rows = answered.has(trait)
        largest = REACH * float(answered.size[rows & ~smelly].max()) if is_fine else np.inf
        found[Kind(trait, is_fine, largest)] = rows & (answered.size <= largest)
    return found


def _least_answers(trait: str) -> int:
    return LEAST_ANSWERS - 1 if trait.startswith("rule:") else LEAST_ANSWERS


def in_scope(scopes: Sequence[Scope], code: Code, covered: dict[Kind, Flags]) -> Flags:
    """A row for each scope, and a column for each declaration. `covered` keeps what has been looked up."""
    result = code.depth <= np.array([scope.depth for scope in scopes])[:, None]
    for row, scope in enumerate(scopes):
        for kind in sorted(scope.kinds, key=attrgetter("is_fine")):
            if kind not in covered:
                covered[kind] = kind.covers(code)
            result[row][covered[kind]] = not kind.is_fine
    return result
