"""Weighs accounts of a developer by Bayes' rule. An account is one line, or two, and the scope that they hold in."""

from math import log

import numpy as np
from msgspec import Struct

from smellwise.detection.rules.rule import Flags
from smellwise.metrics.table import Matrix
from smellwise.personal.code import DEPTHS, Code
from smellwise.personal.kinds import Kind, Scope, in_scope
from smellwise.personal.lines import SHARP, Catalogue, Indices, Lines

SLIP = 0.025  # the chance of an answer that the developer did not mean
_DEPTH_CHANCES = (0.3, 0.52, 0.12, 0.06)
_PANEL_SIZE = 256
_NEXT_TO_NONE = 0.03  # of the panel
_PROMISING_KINDS, _MOST_WIDENINGS = 14, 8
_SCOPES_FOR_LINES, _SCOPES_FOR_PAIRS = 32, 4
_HOPELESS = 6  # how far a scope's evidence may lag behind the best one's, in its logarithm


class Panel(Struct):
    """The likeliest accounts. Each array has an item for each."""

    lines: Lines
    scopes: list[Scope]
    first: Indices  # among `lines`
    second: Indices  # the same as `first` for a single line
    is_either: Flags  # Passing one of the two lines is enough.
    scope: Indices  # among `scopes`
    weights: Matrix  # sum to 1

    def over_the_line(self, positions: Matrix) -> Matrix:
        """A row for each account and a column for each declaration, from 0 to 1."""
        passed = self.lines.passed(positions)
        result = passed[self.first]
        for join, rows in ((np.maximum, self.is_either), (np.minimum, ~self.is_either & (self.first != self.second))):
            result[rows] = join(result[rows], passed[self.second[rows]])
        return result

    def in_scope(self, code: Code) -> Flags:
        return in_scope(self.scopes, code, {})[self.scope]

    def vote(self, code: Code) -> Matrix:
        """The share of the panel that calls each declaration smelly."""
        over, shares = self.over_the_line(code.positions), np.zeros(len(code), np.float32)
        rows = np.flatnonzero(self.weights @ over > _NEXT_TO_NONE)  # Looking up kinds takes most of the time.
        shares[rows] = self.weights @ (over[:, rows] * self.in_scope(code[rows]))
        return shares


class Evidence:
    """How well each account explains some answers, as a logarithm, prior included."""

    def __init__(self, catalogue: Catalogue, answered: Code, smelly: Flags, kinds: dict[Kind, Flags]) -> None:
        self._catalogue, self._answered, self._covered = catalogue, answered, kinds
        # Each answer's gain is over an account that calls it fine, as every account does outside its scope.
        self._sharp_gains = np.where(smelly, 1, -1).astype(np.float32) * log((1 - SLIP) / SLIP)
        passed = catalogue.lines.passed(answered.positions)
        self._parts, self._gains = passed[catalogue.parts], passed * self._sharp_gains
        is_soft = catalogue.lines.slope < SHARP
        self._gains[is_soft] = np.log1p(passed[is_soft] * np.expm1(self._sharp_gains))

    def of_lines(self, scopes: list[Scope]) -> Matrix:
        """A row for each scope, and a column for each line."""
        inside = in_scope(scopes, self._answered, self._covered).astype(np.float32)
        priors = np.array([_log_prior(scope) for scope in scopes], np.float32)
        return np.asarray(inside @ self._gains.T + self._catalogue.lines.log_prior + priors[:, None])

    def of_pairs(self, scope: Scope) -> Matrix:
        """A row for "and" and one for "or", and a column for each pair."""
        first, second = self._catalogue.first, self._catalogue.second
        gains = self._sharp_gains * in_scope([scope], self._answered, self._covered)[0]
        alone, both = self._parts @ gains, ((self._parts * gains) @ self._parts.T)[first, second]
        prior = self._catalogue.pair_log_prior + _log_prior(scope)
        return np.asarray(np.array([both, alone[first] + alone[second] - both]) + prior)


def weigh(catalogue: Catalogue, answered: Code, smelly: Flags, kinds: dict[Kind, Flags], rigour: float = 1) -> Panel:
    """With a `rigour` under 1, less likely accounts get more of a say."""
    evidence = Evidence(catalogue, answered, smelly, kinds)
    scopes = _likeliest_scopes(evidence, list(kinds))[:_SCOPES_FOR_LINES]
    of_lines = evidence.of_lines(scopes)
    of_pairs = np.array([evidence.of_pairs(scope) for scope in scopes[:_SCOPES_FOR_PAIRS]])
    drawn, shares = _draw(rigour * np.concatenate([of_lines.ravel(), of_pairs.ravel()]))

    is_single = drawn < of_lines.size
    scope, line = np.unravel_index(drawn[is_single], of_lines.shape)
    pair_scope, is_either, pair = np.unravel_index(drawn[~is_single] - of_lines.size, of_pairs.shape)
    ends = [np.concatenate([line, catalogue.parts[end[pair]]]) for end in (catalogue.first, catalogue.second)]
    used_lines, (first, second) = np.unique(ends, return_inverse=True)
    used_scopes, scope = np.unique(np.concatenate([scope, pair_scope]), return_inverse=True)
    either = np.concatenate([np.zeros(len(line), bool), is_either == 1])
    return Panel(catalogue.lines[used_lines], [scopes[i] for i in used_scopes], first, second, either, scope, shares)


def _likeliest_scopes(evidence: Evidence, kinds: list[Kind]) -> list[Scope]:
    """There are too many to try them all, so the best so far gets each further kind in turn."""
    totals: dict[Scope, float] = {}

    def try_out(scopes: list[Scope]) -> None:
        if new := [scope for scope in scopes if scope not in totals]:
            by_line = evidence.of_lines(new)
            best = by_line.max(axis=1)
            totals.update(zip(new, (best + np.log(_exp(by_line - best[:, None]).sum(axis=1))).tolist(), strict=True))

    def widen(scope: Scope, by: list[Kind]) -> list[Scope]:
        widened.add(scope)
        try_out(wider := [Scope(scope.depth, scope.kinds | {kind}) for kind in by])
        return wider

    widened: set[Scope] = set()
    try_out(plain := [Scope(depth) for depth in DEPTHS])
    alone = np.max([[totals[each] for each in widen(scope, kinds)] for scope in plain], axis=0)
    promising = [kinds[index] for index in np.argsort(-alone, kind="stable")[:_PROMISING_KINDS]]
    for _ in range(_MOST_WIDENINGS):
        scope = max((each for each in totals if each not in widened), key=totals.__getitem__, default=None)
        if scope is None or totals[scope] < max(totals.values()) - _HOPELESS:
            break
        widen(scope, promising)
    return sorted(totals, key=lambda scope: -totals[scope])


def _log_prior(scope: Scope) -> float:
    return log(_DEPTH_CHANCES[scope.depth]) + sum(sorted(kind.log_prior for kind in scope.kinds))


def _draw(evidence: Matrix) -> tuple[Indices, Matrix]:
    """Takes accounts at even steps through the posterior, so the same answers always give the same panel."""
    plausible = np.flatnonzero(evidence > evidence.max() - 14)
    running = np.cumsum(np.exp(evidence[plausible] - evidence.max()), dtype=np.float64)
    steps = (np.arange(_PANEL_SIZE) + 0.5) / _PANEL_SIZE * running[-1]
    drawn, times = np.unique(plausible[np.searchsorted(running, steps)], return_counts=True)
    return drawn, (times / _PANEL_SIZE).astype(np.float32)


def _exp(logarithms: Matrix) -> Matrix:
    """Numbers too small for a float would make it slow."""
    return np.asarray(np.exp(np.maximum(logarithms, -40)))
