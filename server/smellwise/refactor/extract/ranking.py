"""Puts a method's ranges in the order in which a person would choose them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from smellwise.refactor.extract.ranges import Ranges
from smellwise.refactor.extract.weights import WEIGHTS

LARGE = 0.6  # the severity from which a method may well be reported
MOST_OF_IT = 0.75  # the share of a method from which extracting is little more than renaming
_GAIN, _NEARLY_ALL = 4.0, -3.0
_KINDS = ("is_declaration", "is_compound")
_OPENINGS = ("blank_above", "comment_above", "is_like_previous")
_PAIRS = (
    ("first_is_declaration", "last_is_compound"),
    ("first_is_declaration", "outputs"),
    ("outputs", "after_is_leaving"),
    ("outputs", "last_is_declaration"),
    ("is_one_statement", "first_is_compound"),
    ("first_is_outermost", "before_is_edge"),
    ("first_is_outermost", "after_is_edge"),
    ("before_is_edge", "after_is_leaving"),
)


def best_first(ranges: Ranges, weights: dict[str, float] = WEIGHTS) -> list[int]:
    """What people choose; and in a method that is too long, what takes much away without being too long itself."""
    features = features_of(ranges)
    liking = sum(weight * features[name] for name, weight in weights.items())
    need = np.clip(2 * ranges.host_severity / LARGE - 1, 0, 1)
    gain = np.sqrt(np.minimum(ranges.severities / min(0.75 * LARGE, ranges.host_severity / 2), 1))
    worth = _GAIN * gain + _NEARLY_ALL * (ranges.shares > MOST_OF_IT)
    is_large = ranges.severities > LARGE
    order = np.lexsort((-(liking + need * worth), is_large))
    is_worthwhile = (ranges.lines >= 2) & (ranges.facts["size"] < ranges.host_size)
    is_worthwhile &= ~(is_large & (ranges.shares > MOST_OF_IT))
    return [int(index) for index in order[is_worthwhile[order]]]


def features_of(ranges: Ranges) -> dict[str, NDArray[np.float64]]:
    facts, traits, first, last, lines = ranges.facts, ranges.traits, ranges.first, ranges.last, ranges.lines
    breaks = np.cumsum(traits["blank_above"] | traits["comment_above"])
    is_whole = traits["is_edge"][first - 1] & traits["is_edge"][last + 1]
    features = {
        "lines": np.log(np.maximum(lines, 1)),
        "is_tiny": lines <= 2,
        "share": ranges.shares,
        "share_squared": ranges.shares**2,
        "side_by_side": np.log1p(last - first),
        "is_one_statement": first == last,
        "is_one_simple_statement": facts["size"] == 1,
        "is_whole_block": is_whole,
        "is_whole_branch": is_whole * (1 - traits["is_outermost"][first]),
        "inner_breaks": np.log1p(breaks[last] - breaks[first]),
        **{name: np.log1p(facts[name]) for name in ("confined", "complexity", "asides")},
        **{name: facts[name] for name in ("inputs", "outputs", "passes_through", "is_stray")},
        **{name: facts[name] for name in ("returns", "signals", "jumps")},
    }
    for place, rows, names in (
        ("before", first - 1, ("is_edge", *_KINDS)),
        ("first", first, (*_OPENINGS, *_KINDS, "is_outermost", "is_case")),
        ("last", last, (*_KINDS, "is_leaving", "is_loop")),
        ("after", last + 1, (*_OPENINGS, "is_leaving", "is_edge")),
    ):
        features |= {f"{place}_{name}": traits[name][rows] for name in names}
    features |= _combinations(features)
    return {name: np.asarray(column, np.float64) for name, column in features.items()}


def _combinations(features: dict[str, Any]) -> dict[str, Any]:
    """Shapes that people like more, or less, than their parts would say."""
    opens = features["before_is_edge"] | features["first_blank_above"] | features["first_comment_above"]
    closes = features["after_is_edge"] | features["after_blank_above"] | features["after_comment_above"]
    return {
        "is_paragraphs": opens & closes,
        "is_one_paragraph": opens & closes & (features["inner_breaks"] == 0),
        "lines_squared": features["lines"] ** 2,
        "has_no_inputs": features["inputs"] == 0,
        **{f"{one} and {other}": features[one] * features[other] for one, other in _PAIRS},
    }
