"""Simulated developers, each with a plain rule. They are synthetic: nobody's answers went into them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from smellwise.detection.rules.rule import Columns, Flags
from smellwise.detection.smells import SmellName
from smellwise.personal.code import EXEMPT_IDIOM, Code

_SORTS = ("name", "annotation", "supertype", "folder", "uses")
_LEAST_KIND, _MOST_OF_THE_WANTED = 5, 0.5


@dataclass(frozen=True)
class Developer:
    smell: SmellName
    limits: dict[str, float]  # They mind code over these.
    join: Callable[..., Flags] = np.all
    minds_idioms: bool = False  # They also mind what the exemptions hide.
    excuses: str | None = None  # a sort of trait; they are fine with its commonest one among the code over the limits

    def __str__(self) -> str:
        rule = (" and " if self.join is np.all else " or ").join(f"`{n}` > {most}" for n, most in self.limits.items())
        rule += ", idioms too" if self.minds_idioms else ""
        return rule + (f", but for a kind by {self.excuses}" if self.excuses else "")

    def wants(self, metrics: Columns, code: Code) -> Flags:
        """Nothing, if the project has no kind of code for them to excuse."""
        wanted = self.join([metrics[name] > most for name, most in self.limits.items()], axis=0)
        if not self.minds_idioms:
            wanted &= code.depth < EXEMPT_IDIOM
        if not self.excuses:
            return wanted
        sizes = {
            trait: len(rows)
            for trait, rows in code[wanted].rows_by_trait().items()
            if trait.startswith(f"{self.excuses}:") and _LEAST_KIND <= len(rows) <= _MOST_OF_THE_WANTED * wanted.sum()
        }
        return wanted & ~code.has(max(sizes, key=sizes.__getitem__)) if sizes else np.zeros_like(wanted)


_THRESHOLDS: dict[SmellName, list[tuple[str, int]]] = {
    "long-method": [
        ("statements", 15), ("statements", 25), ("statements", 55), ("code_lines", 30), ("code_lines", 80),
        ("cognitive", 10), ("cognitive", 30), ("cyclomatic", 9),
    ],
    "god-class": [
        ("nom", 15), ("nom", 40), ("code_lines", 200), ("code_lines", 600), ("wmc", 47), ("noa", 12),
        ("statements", 300),
    ],
    "data-class": [("noa", 3), ("noa", 6), ("noa", 10), ("noam", 8), ("noam", 16)],
    "feature-envy": [("envied_data", 2), ("envied_data", 3), ("envied_data", 5), ("atfd", 8)],
}  # fmt: skip

WITH_A_THRESHOLD = [
    Developer(smell, {name: most}, minds_idioms=number % 3 == 2)
    for smell, thresholds in _THRESHOLDS.items()
    for number, (name, most) in enumerate(thresholds)
]
WITH_TWO_CONDITIONS = [
    Developer("long-method", {"statements": 20, "nesting": 2}),
    Developer("long-method", {"code_lines": 40, "cognitive": 12}),
    Developer("long-method", {"code_lines": 70, "cognitive": 20}, np.any),
    Developer("long-method", {"statements": 30, "parameters": 6}, np.any),
    Developer("god-class", {"nom": 15, "noa": 6}),
    Developer("god-class", {"code_lines": 250, "cbo": 20}),
    Developer("god-class", {"code_lines": 500, "nom": 35}, np.any),
    Developer("data-class", {"noa": 4, "setters": 2}),
    Developer("data-class", {"noa": 8, "nopa": 1}, np.any),
    Developer("feature-envy", {"envied_data": 2, "atfd": 5}),
    Developer("feature-envy", {"envied_data": 4, "atfd": 12}, np.any),
]
_EXCUSING: list[tuple[SmellName, dict[str, float]]] = [
    ("long-method", {"statements": 22}),
    ("god-class", {"code_lines": 220}),
    ("data-class", {"noa": 4}),
    ("feature-envy", {"envied_data": 2}),
]
WITH_AN_EXCUSED_KIND = [Developer(smell, limits, excuses=sort) for smell, limits in _EXCUSING for sort in _SORTS]
