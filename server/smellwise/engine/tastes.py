"""Keeps a fitted taste for each smell, from the team's answers and then the developer's own."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import astuple

from smellwise.detection.base_model import BaseModel
from smellwise.detection.smells import SMELLS, Smell
from smellwise.engine.team import Measure, describe, find_in_checkout, read_team_answers
from smellwise.personal.answers import Answer, Given, Measured, latest, timestamp
from smellwise.personal.taste import Taste
from smellwise.workspace.projects import Project


class _Team(Struct):
    files: list[Path]  # the export and the files that it names
    stamps: list[object]
    answers: list[Answer]


class Tastes:
    def __init__(self, measure: Measure, notify: Callable[[str], None]) -> None:
        self.own: list[Answer] = []
        self.revision = 0  # rises whenever the answers change
        self._measure, self._notify = measure, notify
        self._history: list[Answer] = []
        self._teams: dict[Path, _Team] = {}
        self._answers: dict[Path | None, tuple[list[Answer], set[str]]] = {}
        self._tastes: dict[tuple[Path | None, str, str], tuple[list[Answer], Taste]] = {}

    def refresh(self, history: list[Answer]) -> None:
        unchanged = {file: team for file, team in self._teams.items() if team.stamps == stamps(team.files)}
        if len(unchanged) < len(self._teams) or history != self._history:
            self._teams, self._history, self.own = unchanged, history, latest(history)
            self._answers.clear()
            self.revision += 1

    def of(self, project: Project, base: BaseModel, smell: Smell) -> Taste:
        key = (project.settings.answers, base.identity, smell.name)
        answers, _ = self._for(project)
        made_from, taste = self._tastes.get(key, (None, None))
        if taste is None or made_from is not answers:
            on_smell = [answer for answer in answers if answer.given.smell == smell.name]
            taste = taste if taste and taste.answers == on_smell else Taste(smell, base, on_smell, taste)
            self._tastes[key] = answers, taste
        return taste

    def accepted_files(self, project: Project) -> set[str]:
        """The names of the files with an accepted declaration."""
        return self._for(project)[1]

    def team(self, project: Project, file: Path) -> list[Answer]:
        if file not in self._teams:
            self._teams[file] = self._read_team(project, file)
        return self._teams[file].answers

    def _for(self, project: Project) -> tuple[list[Answer], set[str]]:
        file = project.settings.answers
        if file not in self._answers:
            own = set(map(_declaration, self.own)) if file else set()
            team = [answer for answer in self.team(project, file) if _declaration(answer) not in own] if file else []
            answers = team + self.own
            self._answers[file] = answers, {a.given.path.rpartition("/")[2] for a in answers if a.given.smelly}
        return self._answers[file]

    def _read_team(self, project: Project, file: Path) -> _Team:
        shared = read_team_answers(file)
        found, missing = find_in_checkout(shared, project.root, self._measure)
        files = [file, *{project.root / answer.path for answer in shared}, *{each.file.path for each in found}]
        team = _Team(files, stamps(files), [])
        for answer, checked, row in (astuple(each) for each in found if not each.has_lapsed):
            smell, location = SMELLS[answer.smell], checked.location
            measured = Measured.of(smell, checked.analysis[smell.kind], row, checked.scored_by)
            given = Given(
                timestamp(answer.time), smell.name, answer.smelly, "", location.root, "", location.path, 0, 0, ""
            )
            team.answers.append(Answer(None, given, measured))
        if missing:
            self._notify(
                f"{len(missing)} of the answers in {file} were not found, such as {describe(missing[0])}. "
                "Export to it with `smellwise answers export --prune`, which follows moved code and drops the rest."
            )
        return team


def _declaration(answer: Answer) -> tuple[str, str, str]:
    return answer.given.smell, answer.given.path, answer.measured.symbol


def stamps(files: Iterable[Path]) -> list[object]:
    """Differs once any of the files has changed."""
    return [_stamp(file) for file in files]


def _stamp(file: Path) -> object:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
