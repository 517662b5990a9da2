"""Chooses the declaration whose answer would teach most."""

import numpy as np

from smellwise.metrics.table import Matrix
from smellwise.personal.model import PersonalModel, Points, log_odds, sigmoid

LEAST_SCORE = 0.02  # Below it, the answer is plain without asking.
_ABOVE_THRESHOLD = 0.7  # log-odds; at the threshold itself, most answers are a predictable no


def worth_asking(model: PersonalModel, points: Points, threshold: float | Matrix) -> Matrix:
    """Highest where the verdict could go either way and no earlier answer is about similar code."""
    lean = sigmoid(points.log_odds + model.shift(points) - log_odds(np.array(threshold)) - _ABOVE_THRESHOLD)
    return lean * (1 - lean) * model.doubt(points)
