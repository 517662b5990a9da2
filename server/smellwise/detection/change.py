"""How a finding differs from a baseline or from an earlier commit."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from smellwise.detection.smells import Smell


class Change(Struct, frozen=True):
    kind: Literal["new", "worse"]
    how: str = ""  # of a worse one, such as "grew from 103 to 303 lines"


class Improvement(Struct, frozen=True):
    """An earlier finding that has become clearly milder, or is no finding any more."""

    kind: Literal["better", "gone"]
    path: Path
    smell: Smell
    symbol: str
    line: int | None  # None if the declaration was deleted
    how: str  # such as "shrank from 303 to 103 lines"
