"""What every trainable model offers."""

from typing import Protocol, Self

import numpy as np
import onnx
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


class Learner(Protocol):
    """Scores one kind of declaration for one or more smells at once."""

    def fit(self, metrics: Matrix, shares: Matrix) -> Self:
        """Learns from raw metrics (rows, metrics) and each row's share of smelly reviews (rows, smells).

        A share is NaN where nobody rated the row for that smell.
        """

    def score(self, metrics: Matrix) -> Matrix:
        """Scores from 0 to 1 (rows, smells)."""

    def to_onnx(self) -> onnx.ModelProto:
        """A graph from raw `metrics` to `scores`, preprocessing included, for any number of rows."""
