"""What a rule is."""

from collections.abc import Callable, Mapping
from enum import Enum

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from smellwise.detection.smells import Smell
from smellwise.java.declarations import Class, Method
from smellwise.metrics.envy import Envy
from smellwise.metrics.table import NAMES, Kind, Matrix

Flags = NDArray[np.bool_]  # one for each declaration
Columns = Mapping[str, Matrix]  # each metric's values, by its name


class Effect(Enum):
    """From the strongest to the weakest."""

    SILENCE = "hides it, whatever else holds"
    LEAVE_OUT = "hides it, unless it is accepted or exemptions are off"
    EXEMPT = "hides it, unless answers insist or exemptions are off"
    RULE_OUT = "hides it, unless answers insist"
    SPARE = "hides it, unless answers insist, exemptions are off or sensitivity is high"
    THIN_OUT = "hides it at low sensitivity, unless answers insist"
    CAP = "keeps it at `info`"
    WARN = "makes it a warning"
    REPORT = "makes it `info` at least"


class Envious(Struct):
    """A method that uses another object's data more than its own class's."""

    method: Method
    owner: Class
    envy: Envy
    is_in_the_same_file: bool  # the other object's type


class Rule(Struct, frozen=True, eq=False):
    """A rule has at most one test. One without depends on settings or other files, and the engine matches it."""

    name: str
    smell: Smell | None  # None for all four
    effect: Effect
    reason: str  # follows "because"
    by_metrics: Callable[[Columns], Flags] | None = None
    by_class: Callable[[Class], bool] | None = None
    by_envy: Callable[[Envious], bool] | None = None


Matches = dict[Rule, Flags]  # a rule that is missing matches nothing


def columns(kind: Kind, metrics: Matrix) -> Columns:
    return dict(zip(NAMES[kind], metrics.T, strict=True))
