"""What dismissals say while there is hardly an accept beside them.

People dismiss what annoys them and seldom confirm the rest. "Everything is fine" explains such answers best, and is
wrong. So they speak only of code that is like the dismissed code.
"""

from math import log

import numpy as np

from smellwise.detection.rules.rule import Flags
from smellwise.detection.smells import FEATURE_ENVY, Smell
from smellwise.personal.code import Code
from smellwise.personal.kinds import LEAST_ANSWERS, REACH, Kind
from smellwise.personal.lines import scaled

# The share of findings that have one given trait by chance. Folders and libraries take in much.
_BY_CHANCE = {"folder": 0.2, "owner": 0.25, "uses": 0.12}
_OTHERS_BY_CHANCE = 0.08
_TOO_WIDE = ("under:", "rule:")  # Most findings may have these.
_OUTDONE_BY = 0.4  # of the dismissals
_ABOUT_AS_LARGE = 1.1


class Dismissals:
    def __init__(self, smell: Smell, dismissed: Code, candidates: list[Kind]) -> None:
        self._bounds = scaled(smell, dismissed.positions, _ABOUT_AS_LARGE)
        # How much a method reads of another object says little on whether that is in order.
        self._goes_by_size = smell is not FEATURE_ENVY
        self._members = _recurring(dismissed, [kind for kind in candidates if kind.is_fine])
        self.kinds = list(self._members)

    def excuse(self, code: Code) -> Flags:
        """Code that several dismissals outdo on every measure, and code of a kind that keeps being dismissed."""
        outdoes = np.ones((len(self._bounds), len(code)), bool)
        for theirs, ours in zip(self._bounds.T, code.positions.T, strict=True):
            outdoes &= theirs[:, None] >= ours
        is_excused = (outdoes.sum(axis=0) >= max(LEAST_ANSWERS, _OUTDONE_BY * len(outdoes))) & self._goes_by_size
        for kind, members in self._members.items():
            covered = kind.covers(code)
            # A name says what code is for. Half a project may share an annotation or a type by chance.
            if not kind.trait.startswith("name:"):
                covered &= (code.positions <= self._bounds[members].max(axis=0)).all(axis=1)
            is_excused |= covered
        return np.asarray(is_excused)


def _recurring(dismissed: Code, candidates: list[Kind]) -> dict[Kind, Flags]:
    """The kinds that are too common among the dismissals for chance, with those dismissals. Each speaks for one."""
    members = {kind: dismissed.has(kind.trait) for kind in candidates if not kind.trait.startswith(_TOO_WIDE)}
    left, found = np.ones(len(dismissed), bool), {}
    while members:
        odds = {kind: _log_odds(kind, int((rows & left).sum()), int(left.sum())) for kind, rows in members.items()}
        best = max(odds, key=odds.__getitem__)
        if odds[best] <= 0:
            break
        rows = members.pop(best)
        found[Kind(best.trait, True, REACH * float(np.median(dismissed.size[rows])))] = rows
        left &= ~rows
    return found


def _log_odds(kind: Kind, having: int, total: int) -> float:
    """That the kind is why `having` of `total` dismissals have its trait."""
    by_chance = _BY_CHANCE.get(kind.trait.partition(":")[0], _OTHERS_BY_CHANCE)
    if having < LEAST_ANSWERS or having <= by_chance * total:
        return kind.log_prior
    share, others = having / total, total - having
    against = others * log((1 - share) / (1 - by_chance)) if others else 0
    return kind.log_prior + having * log(share / by_chance) + against
