"""One developer's answers on one smell, ready to move the scores of one base model."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from smellwise.detection.analysis import TRAITS
from smellwise.detection.base_model import BaseModel
from smellwise.detection.smells import Smell
from smellwise.metrics.table import NAMES, Matrix
from smellwise.personal.answers import Answer
from smellwise.personal.model import OUT_OF_REACH, PersonalModel, Points


class Taste:
    def __init__(self, smell: Smell, base: BaseModel, answers: Sequence[Answer], before: "Taste | None" = None) -> None:
        """`before` is the taste that this one replaces; it spares scoring the old answers again."""
        self.smell, self.base, self.answers = smell, base, answers
        self._scores: dict[bytes, float] = dict(before._scores) if before else {}
        measured = [answer.measured for answer in answers]
        self._scores |= {each.metrics: each.score[1] for each in measured if each.score[0] == base.identity}
        unscored = list({each.metrics for each in measured} - self._scores.keys())
        scores = base.score(smell.kind, self._matrix(unscored))[:, smell.column]
        self._scores.update(zip(unscored, scores.tolist(), strict=True))

        self.base_scores = np.array([self._scores[each.metrics] for each in measured], np.float32)
        traits = np.array([each.traits for each in measured], np.uint32).reshape(-1, TRAITS)
        self.answered = self.points(self.base_scores, self._matrix([each.metrics for each in measured]), traits)
        smelly = np.array([answer.given.smelly for answer in answers], bool)
        has_evidence = self.base_scores > 0
        self.model = PersonalModel(self.answered[has_evidence], smelly[has_evidence])
        on_carriers = smelly[[each.idiom == "carrier" for each in measured]] if answers else smelly
        self.minds_carriers = bool(2 * on_carriers.sum() > len(on_carriers))

    def points(self, scores: Matrix, metrics: Matrix, traits: NDArray[np.uint32]) -> Points:
        return Points.of(self.base.manifest.graphs[self.smell.kind].metrics.values(), scores, metrics, traits)

    def scores(self, base_scores: Matrix, metrics: Matrix, traits: NDArray[np.uint32]) -> Matrix:
        if not self.answers:
            return base_scores
        rows = base_scores > OUT_OF_REACH
        points = self.points(base_scores[rows], metrics[rows], traits[rows])
        scores = base_scores.copy()
        scores[rows] = self.model.scores(points)
        return scores

    def _matrix(self, rows: list[bytes]) -> Matrix:
        return np.frombuffer(b"".join(rows), np.float32).reshape(-1, len(NAMES[self.smell.kind]))
