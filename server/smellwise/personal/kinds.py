"""The kinds of code that a developer might make an exception for."""

from collections.abc import Sequence
from math import log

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
_MOST_KINDS = 48


class Kind(Struct, frozen=True):
    """Code with one trait, which the developer finds fine, or minds although a rule hides it."""

    trait: str
    is_fine: bool
    largest: float = float("inf")

    @property
    def log_prior(self) -> float:
        return log(chance_of(self.trait))

    def covers(self, code: Code) -> Flags:
        return code.has(self.trait) & (code.size <= self.largest)


class Scope(Struct, frozen=True):
    """The code that a developer holds to their line: down to one depth under the rules, with exceptions."""

    depth: int
    kinds: frozenset[Kind] = frozenset()


def chance_of(trait: str) -> float:
    return CHANCES[trait.partition(":")[0]]


def candidates(answered: Code, smelly: Flags) -> list[Kind]:
    """The kinds that enough answers speak for, best supported first."""
    accepts, is_smelly, depths = int(smelly.sum()), smelly.tolist(), answered.depth.tolist()
    found: list[tuple[float, Kind]] = []
    for trait, rows in answered.rows_by_trait().items():
        least = LEAST_ANSWERS - 1 if trait.startswith("rule:") else LEAST_ANSWERS
        if len(rows) < least:
            continue
        dismissed = [row for row in rows if not is_smelly[row]]
        accepted = len(rows) - len(dismissed)
        # All code is under a project's top folders, so it takes an accept elsewhere to set one apart.
        is_set_apart = accepted < accepts or not trait.startswith("under:")
        if len(dismissed) >= max(least, 3 * accepted) and is_set_apart:
            kind = Kind(trait, True, REACH * float(answered.size[dismissed].max()))
            found.append((float(answered.default_scores[dismissed].sum()) - 3 * accepted + kind.log_prior, kind))
        hidden = sum(is_smelly[row] and depths[row] != IN_VIEW for row in rows)
        if hidden >= least and not trait.startswith("under:"):
            kind = Kind(trait, False)
            found.append((hidden - len(dismissed) + kind.log_prior, kind))
    return [kind for _, kind in sorted(found, key=lambda pair: -pair[0])[:_MOST_KINDS]]


def in_scope(scopes: Sequence[Scope], code: Code, covered: dict[Kind, Flags]) -> Flags:
    """A row for each scope, and a column for each declaration. `covered` keeps what has been looked up."""
    result = code.depth <= np.array([scope.depth for scope in scopes])[:, None]
    for row, scope in enumerate(scopes):
        for kind in sorted(scope.kinds, key=lambda kind: kind.is_fine):
            if kind not in covered:
                covered[kind] = kind.covers(code)
            result[row, covered[kind]] = not kind.is_fine
    return result
