"""Says how a developer's taste differs from the base model's."""

from collections import Counter

import numpy as np
from msgspec import Struct

from smellwise.detection.analysis import telling_word
from smellwise.personal.model import Points, log_odds, sigmoid
from smellwise.personal.taste import Taste

_NOTICEABLE = 0.4  # log-odds
_CURVE = np.linspace(0.02, 0.98, 25, dtype=np.float32)


class Portrait(Struct):
    summary: str
    curve: list[tuple[float, float]]  # base score, personal score
    limits: str | None = None  # the line for `[limits]` that makes this taste the project's rule


def portrait(taste: Taste) -> Portrait:
    """The curve is for code with metrics like the answered code's, whatever it is called."""
    shifts = np.array([_general_shift(taste, score) for score in _CURVE], np.float32)
    curve = list(zip(_CURVE.tolist(), sigmoid(log_odds(_CURVE) + shifts).tolist(), strict=True))
    if not taste.answers:
        return Portrait("No answers yet, so it follows the default.", curve)
    shift = _general_shift(taste, taste.base.manifest.smells[taste.smell.name].normal)
    if abs(shift) < _NOTICEABLE:
        summary = "About as strict as the default"
    else:
        summary = (
            f"{'Much' if abs(shift) > 3 * _NOTICEABLE else 'Somewhat'} {'stricter' if shift > 0 else 'more lenient'}"
        )
        summary += " than the default"
    return Portrait("; ".join([summary, *_kinds(taste)]) + ".", curve)


def _general_shift(taste: Taste, base_score: float) -> float:
    answered = taste.answered[-50:]
    scores = np.full_like(answered.log_odds, base_score)
    shifts = taste.model.shift(Points(log_odds(scores), answered.position, np.zeros_like(answered.traits)))
    return float(shifts.mean()) if len(shifts) else 0.0


def _kinds(taste: Taste) -> list[str]:
    kind = taste.smell.kind
    counts = Counter((telling_word(kind, answer.measured.name), answer.given.smelly) for answer in taste.answers)
    phrases = []
    for (word, smelly), count in counts.most_common():
        if word and count >= 2 and not counts[word, not smelly]:
            named = f"classes named `…{word}`" if kind == "class" else f"methods named `{word}…`"
            phrases.append(f"{named} {'bother you' if smelly else 'are fine'}")
    return phrases[:3]
