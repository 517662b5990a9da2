"""Measures every declaration of a file."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from msgspec import Struct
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


class Table(Struct):
    """Declarations of one kind, each with the class that it is or belongs to, and a row of metrics."""

    declarations: Sequence[Declaration]
    classes: list[Class]
    metrics: Matrix


def written_methods(file: JavaFile) -> list[tuple[Method, Class]]:
    return [(method, class_) for class_ in file.classes for method in class_.methods if not method.implicit]


def declarations_of(file: JavaFile, kind: Kind) -> Sequence[Declaration]:
    """In the order of the rows."""
    return file.classes if kind == "class" else [method for method, _ in written_methods(file)]


def measure(file: JavaFile) -> dict[Kind, Table]:
    methods = [MethodProfile(method, class_) for method, class_ in written_methods(file)]
    return {
        "class": Table(file.classes, file.classes, _matrix("class", list(map(ClassProfile, file.classes)))),
        "method": Table([p.method for p in methods], [p.owner for p in methods], _matrix("method", methods)),
    }


def _matrix(kind: Kind, profiles: Sequence[object]) -> Matrix:
    values: list[float] = []
    for metric in METRICS[kind]:
        values += map(metric.measure, profiles)
    return np.fromiter(values, np.float32, len(values)).reshape(len(METRICS[kind]), len(profiles)).T.copy()
