"""What a metric is."""

from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

Subject = TypeVar("Subject")


class Metric(Struct, Generic[Subject]):
    name: str
    label: str  # plain words that follow the value: "12 <label>"
    measure: Callable[[Subject], float]


def ratio(part: float, whole: float, of_nothing: float = 0) -> float:
    return part / whole if whole else of_nothing
