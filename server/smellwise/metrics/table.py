"""Measures every declaration of a file."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from smellwise.java.declarations import Class, Declaration, JavaFile, Method
from smellwise.metrics.classes import CLASS_METRICS, ClassProfile
from smellwise.metrics.methods import METHOD_METRICS, MethodProfile
from smellwise.metrics.metric import Metric

Kind = Literal["class", "method"]
Matrix = NDArray[np.float32]

KINDS: tuple[Kind, ...] = ("class", "method")
METRICS: dict[Kind, Sequence[Metric[Any]]] = {"class": CLASS_METRICS, "method": METHOD_METRICS}
NAMES: dict[Kind, list[str]] = {kind: [metric.name for metric in METRICS[kind]] for kind in KINDS}
COLUMN: dict[Kind, dict[str, int]] = {kind: {name: i for i, name in enumerate(NAMES[kind])} for kind in KINDS}


def written_methods(file: JavaFile) -> list[tuple[Method, Class]]:
    """With constructors and initialisers."""
    return [
        (method, class_)
        for class_ in file.classes
        for method in (*class_.methods, *class_.initialisers)
        if not method.implicit
    ]


def with_classes(file: JavaFile, kind: Kind) -> Sequence[tuple[Declaration, Class]]:
    """The declarations in the order of the rows, each with the class that it is or belongs to."""
    return [(class_, class_) for class_ in file.classes] if kind == "class" else written_methods(file)


def declarations_of(file: JavaFile, kind: Kind) -> list[Declaration]:
    return [declaration for declaration, _ in with_classes(file, kind)]


def measure(file: JavaFile, kind: Kind) -> Matrix:
    """A row for each declaration, and a column for each metric."""
    profiles: Sequence[object]
    if kind == "class":
        profiles = list(map(ClassProfile, file.classes))
    else:
        profiles = [MethodProfile(method) for method, _ in written_methods(file)]
    values: list[float] = []
    for metric in METRICS[kind]:
        values += map(metric.measure, profiles)
    return np.fromiter(values, np.float32, len(values)).reshape(len(METRICS[kind]), len(profiles)).T.copy()
