"""Applies settings and answers to base scores, whole arrays at a time."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from smellwise.detection.analysis import Analysis, Rows
from smellwise.detection.exemptions import EXPLICIT, Exemption
from smellwise.detection.findings import Verdict
from smellwise.detection.smells import Level
from smellwise.metrics.table import Matrix
from smellwise.personal.answers import Answer, Location
from smellwise.personal.model import log_odds, sigmoid
from smellwise.personal.taste import Taste
from smellwise.workspace.projects import Project
from smellwise.workspace.settings import SENSITIVITIES, Settings

_LEVELS: tuple[Level | None, ...] = (None, "info", "warning")
# A smell that the base model cannot warn about becomes a warning at this score, if answers raised it this far.
_EARNED_WARNING, _EARNED_RISE = 0.7, 0.1


class Checked(Struct):
    """A file with its base scores."""

    path: Path
    project: Project
    location: Location
    exemption: Exemption  # of the whole file
    analysis: Analysis
    scored_by: str  # the base model's identity


class Judgement:
    """One smell in files that share their settings. `rows` holds the files' rows one after another."""

    def __init__(self, files: Sequence[Checked], rows: Rows, taste: Taste, exempting: bool) -> None:
        self.files, self.rows, self.taste = files, rows, taste
        smell, settings = taste.smell, files[0].project.settings
        counts = [len(file.analysis[smell.kind].entries) for file in files]
        self._starts = [0, *accumulate(counts)]
        self.thresholds = _thresholds(taste, settings)
        self.base_scores = rows.scores[:, smell.column]
        self.scores = taste.scores(self.base_scores, rows.metrics, rows.traits)

        own = rows.exemptions[:, smell.column]
        if settings.include_generated:
            own = own * (own != Exemption.GENERATED)
        is_off = smell.name in settings.smells_off
        of_file = np.repeat([Exemption.SWITCHED_OFF if is_off else file.exemption for file in files], counts)
        self.exemptions = np.where((own == Exemption.SUPPRESSED) | (of_file == Exemption.NONE), own, of_file)
        if not exempting:
            self.exemptions *= np.isin(self.exemptions, EXPLICIT)
        self.levels_without_answers = self._levels(self.base_scores)
        if taste.minds_carriers:
            self.exemptions[self.exemptions == Exemption.CARRIER] = Exemption.NONE
        self.levels = self._levels(self.scores)

        self.answers: dict[int, Answer] = {}
        for file, start in zip(files, self._starts, strict=False):
            for row, answer in taste.standing(file.location, file.analysis[smell.kind]).items():
                if self.exemptions[start + row] not in EXPLICIT:
                    self.answers[start + row] = answer
                    self.levels[start + row] = 2 * answer.given.smelly

    def findings(self, silenced_too: bool = False) -> list[Verdict]:
        """Silenced ones are hidden only by answers on other code."""
        levels = self.levels | self.levels_without_answers if silenced_too else self.levels
        verdicts = map(self.verdict, levels.nonzero()[0].tolist())
        return [verdict for verdict in verdicts if verdict.answer is not False]

    def file_of(self, index: int) -> tuple[Checked, int]:
        """The file of one of `rows`, and its row there."""
        number = bisect_right(self._starts, index) - 1
        return self.files[number], index - self._starts[number]

    def verdict(self, index: int) -> Verdict:
        file, row = self.file_of(index)
        answer = self.answers.get(index)
        latest = answer or next(reversed(self.taste.answers), None)
        return Verdict(
            file.path,
            file.location.path,
            self.taste.smell,
            self.rows.entries[index],
            row,
            self.rows.metrics[index].tolist(),
            self.taste.base.manifest,
            self.thresholds,
            self.base_scores.item(index),
            self.scores.item(index),
            _LEVELS[self.levels.item(index)],
            _LEVELS[self.levels_without_answers.item(index)],
            Exemption(self.exemptions.item(index)),
            answer.given.smelly if answer else None,
            answered_by_team=bool(latest and latest.id is None),
        )

    def _levels(self, scores: Matrix) -> NDArray[np.int64]:
        info, warning = self.thresholds
        earned = (scores >= _EARNED_WARNING) & (scores - self.base_scores >= _EARNED_RISE)
        warns = (scores >= warning if warning else earned) & (self.exemptions == Exemption.NONE)
        levels: NDArray[np.int64] = ((scores >= info) & (self.exemptions <= Exemption.CARRIER)) * (1 + warns)
        return levels


def _thresholds(taste: Taste, settings: Settings) -> tuple[float, float | None]:
    shipped = taste.base.manifest.smells[taste.smell.name]
    if not (move := SENSITIVITIES[settings.sensitivity]):
        return shipped.info, shipped.warning
    info, warning = sigmoid(log_odds(np.array([shipped.info, shipped.warning or 1])) + move).tolist()
    return info, shipped.warning and warning
