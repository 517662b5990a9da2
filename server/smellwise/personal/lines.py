"""Every line that a developer might draw between fine and smelly code, and how likely each is before any answer."""

from functools import cache
from math import log

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from smellwise.detection.smells import Smell, SmellName
from smellwise.metrics.table import COLUMN, Matrix

Indices = NDArray[np.intp]


class Measure(Struct, frozen=True):
    """A metric that people draw lines on."""

    name: str
    usual: float  # where they tend to draw it; under 1 for a share
    appeal: float = 1  # how often they pick this metric
    less_is_worse: bool = False


MEASURES: dict[SmellName, tuple[Measure, ...]] = {
    "god-class": (
        Measure("code_lines", 400, 4), Measure("nom", 30, 4), Measure("wmc", 70, 2), Measure("noa", 15, 2),
        Measure("statements", 220, 2), Measure("lines", 550), Measure("public_methods", 22), Measure("cbo", 25),
        Measure("working_methods", 22), Measure("cognitive", 70), Measure("rfc", 100, 0.5), Measure("atfd", 15, 0.5),
    ),
    "data-class": (
        Measure("noa", 7, 4), Measure("noam", 10, 3), Measure("getters", 6), Measure("setters", 4), Measure("nopa", 3),
        Measure("accessor_share", 0.7), Measure("woc", 0.3, less_is_worse=True),
        Measure("working_methods", 1, less_is_worse=True),
    ),
    "long-method": (
        Measure("statements", 30, 4), Measure("code_lines", 45, 4), Measure("cognitive", 18, 2),
        Measure("cyclomatic", 12, 1.5), Measure("lines", 55), Measure("nesting", 3), Measure("locals", 10),
        Measure("parameters", 4, 0.5), Measure("calls", 40, 0.5),
    ),
    "feature-envy": (
        Measure("envied_data", 3, 6), Measure("atfd", 6, 2), Measure("most_used_data", 4),
        Measure("foreign_calls", 10, 0.5), Measure("laa", 0.3, 0.5, less_is_worse=True),
        Measure("own_data", 1, 0.5, less_is_worse=True),
    ),
}  # fmt: skip

SCORE = 0  # the column of a position that holds the base model's log-odds; the measures follow
SHARP = 1e4  # the slope of a line that is a plain rule
# How the prior is shared out. A soft line is that of someone whose answers near it go either way.
_SOFT_ON_SCORE, _SHARP_ON_SCORE, _SOFT_ON_METRIC, _SHARP_ON_METRIC, _PAIRS = 0.75, 0.005, 0.08, 0.115, 0.05
_METRIC_SLOPES = (2.5, 5.0)
_SCORE_SPREAD, _METRIC_SPREAD = 1.2, 0.7  # how far lines stray from the usual: in log-odds, and in the logarithm
_FINE_STEP, _PAIR_STEP, _COARSE_STEP = 1.04, 1.13, 1.35  # between the limits of sharp lines, pairs and soft lines
_LOG_ODDS_PER_SIZE = 4  # about what the base model's log-odds gain with the logarithm of size


class Lines(Struct):
    """Each array has an item for each line."""

    column: Indices
    cut: Matrix  # on the scale of positions
    slope: Matrix
    log_prior: Matrix

    def __getitem__(self, which: Indices) -> "Lines":
        return Lines(self.column[which], self.cut[which], self.slope[which], self.log_prior[which])

    def passed(self, positions: Matrix) -> Matrix:
        """How far each line (a row) calls each declaration (a column) smelly, from 0 to 1."""
        past = np.ascontiguousarray(positions.T)[self.column]
        past -= self.cut[:, None]
        past *= self.slope[:, None]
        return sigmoid(past)


class Catalogue(Struct):
    """The single lines, and the pairs of sharp ones, which may join by "and" or by "or"."""

    lines: Lines
    parts: Indices  # the lines that pairs are made of
    first: Indices  # of each pair, among `parts`
    second: Indices
    pair_log_prior: Matrix


def positions(smell: Smell, base_scores: Matrix, metrics: Matrix) -> Matrix:
    """A row for each declaration. In every column, higher is worse."""
    measures = MEASURES[smell.name]
    logarithms = np.log1p(metrics[:, [COLUMN[smell.kind][each.name] for each in measures]])
    signs = np.array([-1 if each.less_is_worse else 1 for each in measures], np.float32)
    return np.column_stack([log_odds(base_scores), logarithms * signs])


def scaled(smell: Smell, positions: Matrix, factor: float) -> Matrix:
    """Where the same code would be if there were `factor` times as much of it."""
    grows = [each.usual >= 1 and not each.less_is_worse for each in MEASURES[smell.name]]
    result = positions.copy()
    result[:, SCORE] += _LOG_ODDS_PER_SIZE * log(factor)
    columns = 1 + np.flatnonzero(grows)
    result[:, columns] = np.log1p(np.expm1(positions[:, columns]) * factor)
    return result


@cache
def catalogue(smell: Smell) -> Catalogue:
    groups: list[Matrix] = []  # each with the rows column, cut, slope, prior, and prior as a part of a pair

    def add(column: int, cuts: Matrix, chances: Matrix, slope: float, prior: float, in_pairs: float = 0) -> None:
        chances = chances / chances.sum()
        groups.append(
            np.array(np.broadcast_arrays(column, cuts, slope, prior * chances, in_pairs * _thinned(cuts, chances)))
        )

    cuts = np.arange(-5, 5.1, 0.25, dtype=np.float32)
    chances = _bell(cuts / _SCORE_SPREAD)
    add(SCORE, cuts, chances, 1, _SOFT_ON_SCORE)
    add(SCORE, cuts, chances, SHARP, _SHARP_ON_SCORE, in_pairs=0.15)

    measures = MEASURES[smell.name]
    for column, measure in enumerate(measures, 1):
        share = measure.appeal / sum(each.appeal for each in measures)
        cuts, chances = _ladder(measure, _FINE_STEP)
        add(column, cuts, chances, SHARP, share * _SHARP_ON_METRIC, in_pairs=share)
        for slope in _METRIC_SLOPES if measure.usual >= 1 else ():
            add(column, *_ladder(measure, _COARSE_STEP), slope, share * _SOFT_ON_METRIC / len(_METRIC_SLOPES))

    column_of, cut, slope_of, prior, in_pairs = np.concatenate(groups, axis=1).astype(np.float32)
    lines = Lines(column_of.astype(np.intp), cut, slope_of, np.log(prior))
    parts = np.flatnonzero(in_pairs > 8e-4)
    first, second = np.nonzero(lines.column[parts, None] < lines.column[parts])
    pair_prior = in_pairs[parts[first]] * in_pairs[parts[second]]
    return Catalogue(lines, parts, first, second, np.log(pair_prior / pair_prior.sum() * (_PAIRS / 2)))


def _ladder(measure: Measure, step: float) -> tuple[Matrix, Matrix]:
    """The cuts on one measure, each `step` times the last or one more, and their chances."""
    if measure.usual < 1:
        limits = np.arange(0.045, 1, 0.05)
        chances = _bell((limits - measure.usual) / 0.25)
    else:
        # Halfway between two counts, so that no declaration is on a line.
        limits = np.unique(np.floor(measure.usual * step ** np.arange(-2.4 / log(step), 2.2 / log(step)))) + 0.5
        spacing = np.gradient(np.log1p(limits))
        chances = _bell((np.log1p(limits) - np.log1p(measure.usual)) / _METRIC_SPREAD) * spacing
    cuts = np.log1p(limits).astype(np.float32)
    return -cuts if measure.less_is_worse else cuts, chances


def _thinned(cuts: Matrix, chances: Matrix) -> Matrix:
    """There are many pairs, so of cuts that lie close together one takes the chances of all."""
    _, firsts, group = np.unique(np.floor(cuts / log(_PAIR_STEP)), return_index=True, return_inverse=True)
    thinned = np.zeros_like(chances)
    thinned[firsts] = np.bincount(group, chances)
    return thinned


def _bell(deviations: NDArray[np.floating]) -> Matrix:
    """Student's t with 6 degrees of freedom, whose wide tails leave room for unusual tastes."""
    return np.asarray((1 + deviations**2 / 6) ** -3.5, np.float32)


def log_odds(scores: Matrix) -> Matrix:
    bounded = np.clip(scores, 1e-3, 1 - 1e-3)
    return np.asarray(np.log(bounded / (1 - bounded)))


def sigmoid(values: NDArray[np.floating]) -> Matrix:
    result = np.tanh(0.5 * values)
    result += 1
    result *= 0.5
    return np.asarray(result)
