"""Says how a declaration has changed, in the numbers that its smell is about."""

from collections.abc import Mapping

from smellwise.detection.findings import Verdict
from smellwise.detection.smells import SmellName

# Metrics with their units, the plainest first.
MEASURES: dict[SmellName, dict[str, str]] = {
    "god-class": {"code_lines": "lines", "nom": "methods", "wmc": "paths through its methods"},
    "data-class": {"noa": "fields", "noam": "getters and setters", "nopa": "public fields"},
    "long-method": {"code_lines": "lines", "statements": "statements", "cognitive": "points of cognitive complexity"},
    "feature-envy": {"envied_data": "pieces of the other object's data"},
}
# Times as severe. Less growth passes, even if it crosses into `warning`. Any feature adds a few methods to a class.
SMALL_EDIT = {"method": 1.05, "class": 1.1}
_TELLING = 1.1  # times


def how_it_changed(then: Mapping[str, int], now: Verdict, has_grown: bool) -> str:
    """Such as "grew from 103 to 303 lines". Empty if no measure has moved that way."""
    units = MEASURES[now.smell.name]
    ratios = {name: (now.metric(name) + 1) / (then[name] + 1) for name in units if name in then}
    moves = {name: ratio if has_grown else 1 / ratio for name, ratio in ratios.items()}
    name = max(moves, key=lambda name: min(moves[name], _TELLING), default=None)
    if name is None or moves[name] <= 1:
        return ""
    return f"{'grew' if has_grown else 'shrank'} from {then[name]:,} to {now.metric(name):,.0f} {units[name]}"
