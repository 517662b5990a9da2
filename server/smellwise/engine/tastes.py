"""Keeps the answers that hold in a project, the team's and then the developer's own, and a taste fitted to them."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from smellwise.detection.base_model import BaseModel
from smellwise.detection.smells import SMELLS, Smell
from smellwise.engine.team import Team
from smellwise.engine.whereabouts import AnswerIndex, Measure
from smellwise.personal.answers import Answer, OwnAnswer, latest
from smellwise.personal.taste import Taste
from smellwise.workspace.projects import Project


class _Answers:
    """Those that hold wherever one team's file does, or none."""

    def __init__(self, team: list[Answer], own: list[OwnAnswer]) -> None:
        root = team[0].given.root if team else None
        overruled = {_declaration(answer) for answer in own if answer.given.root == root}
        answers = [*(answer for answer in team if _declaration(answer) not in overruled), *own]
        self.on = {name: AnswerIndex(s, [a for a in answers if a.given.smell == name]) for name, s in SMELLS.items()}
        # The team's copy of an own answer may know better where its code is now, but must not teach a second time.
        said = {_saying(answer) for answer in own}
        teaching = [answer for answer in answers if isinstance(answer, OwnAnswer) or _saying(answer) not in said]
        self.teaching = {name: [a for a in teaching if a.given.smell == name] for name in SMELLS}
        self.accepts: dict[str, list[Answer]] = defaultdict(list)  # by their files' names
        for answer in answers:
            if answer.given.smelly:
                self.accepts[answer.given.path.rpartition("/")[2]].append(answer)


class Tastes:
    def __init__(self, measure: Measure, notify: Callable[[str], None]) -> None:
        self.own: list[OwnAnswer] = []
        self.revision = 0  # rises whenever the answers change
        self._measure, self._notify = measure, notify
        self._history: list[OwnAnswer] = []
        self._teams: dict[Path, Team] = {}
        self._answers: dict[Path | None, _Answers] = {}
        self._tastes: dict[tuple[Path | None, str, str], tuple[_Answers, Taste]] = {}

    def refresh(self, history: list[OwnAnswer]) -> None:
        current = {file: team for file, team in self._teams.items() if team.is_current}
        if len(current) < len(self._teams) or (history is not self._history and history != self._history):
            self._teams, self._history, self.own = current, history, latest(history)
            self._answers.clear()
            self.revision += 1

    def of(self, project: Project, base: BaseModel, smell: Smell) -> Taste:
        key = (project.settings.answers, base.identity, smell.name)
        answers = self._in(project)
        made_from, taste = self._tastes.get(key, (None, None))
        if taste is None or made_from is not answers:
            on_smell = answers.teaching[smell.name]
            taste = taste if taste and taste.answers == on_smell else Taste(smell, base, on_smell, taste)
            self._tastes[key] = answers, taste
        return taste

    def index(self, project: Project, smell: Smell) -> AnswerIndex[Answer]:
        return self._in(project).on[smell.name]

    def may_hold_an_accept(self, project: Project, path: Path) -> bool:
        accepts = self._in(project).accepts.get(path.name, ())
        return any(each.given.is_in_project_of(project.location(path)) or not each.given.repository for each in accepts)

    def team(self, project: Project) -> list[Answer]:
        file = project.settings.answers
        if file and file not in self._teams:
            self._teams[file] = Team(project, file, self._measure, self._notify)
        return self._teams[file].answers if file else []

    def _in(self, project: Project) -> _Answers:
        file = project.settings.answers
        if file not in self._answers:
            self._answers[file] = _Answers(self.team(project), self.own)
        return self._answers[file]


def _declaration(answer: Answer) -> tuple[str, str, str]:
    return answer.given.smell, answer.given.path, answer.measured.symbol


def _saying(answer: Answer) -> tuple[str, str, bool, int]:
    return answer.given.time, answer.given.smell, answer.given.smelly, answer.past.trace.mark.digest
