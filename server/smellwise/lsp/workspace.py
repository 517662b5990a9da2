"""What the server does with whole folders. It runs on a thread of its own, so saves need not wait for it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from smellwise import SmellwiseError
from smellwise.detection.findings import Verdict
from smellwise.detection.messages import message, question_on
from smellwise.detection.smells import SMELLS
from smellwise.engine.checker import Advance, Checker
from smellwise.personal.portrait import portrait
from smellwise.personal.taste import Taste
from smellwise.teaching.lesson import Lesson
from smellwise.workspace.discovery import discover

Json = dict[str, Any]
Progress = Callable[[int], Advance]  # takes the number of files


class Workspace:
    def __init__(self, uri_of: Callable[[Path], str]) -> None:
        self._uri_of = uri_of
        self._lesson: tuple[Checker, Lesson] | None = None

    def check(self, checker: Checker, paths: Sequence[Path], progress: Progress) -> Json:
        files, skipped = discover(paths)
        report = checker.check(files, progress(len(files)))
        return {
            "files": report.checked,
            "findings": [self._describe(finding) | {"message": message(finding)} for finding in report.findings],
            "skipped": [{"uri": self._uri_of(each.path), "reason": each.reason} for each in skipped + report.skipped],
        }

    def start_lesson(self, checker: Checker, paths: Sequence[Path], progress: Progress) -> Json:
        files, _ = discover(paths)
        checked = checker.collect(files, progress(len(files))).checked
        self._lesson = checker, Lesson(checker, checked, total=None)
        return {"files": len(checked)}

    def question(self) -> Json | None:
        lesson = self._running()
        lesson.skip()
        question = lesson.question()
        return self._describe(question.verdict) | {"question": question_on(question.verdict)} if question else None

    def end_lesson(self) -> Json:
        change, self._lesson = self._running().change(), None
        return {"fewer": change.fewer, "new": change.new, "message": f"{change}."}

    def _running(self) -> Lesson:
        if self._lesson is None:
            raise SmellwiseError("No lesson is running.")
        checker, lesson = self._lesson
        checker.refresh()
        return lesson

    def _describe(self, verdict: Verdict) -> Json:
        entry = verdict.entry
        return {
            "uri": self._uri_of(verdict.path),
            "smell": verdict.smell.name,
            "title": verdict.smell.title,
            "symbol": entry.symbol,
            "name": entry.name,
            "line": entry.line - 1,
            "startLine": entry.start_line - 1,
            "endLine": entry.end_line - 1,
            "level": verdict.level,
            "score": round(verdict.score, 3),
            "confirmed": bool(verdict.answer),
        }

    def taste(self, checker: Checker, folder: Path) -> Json:
        project = checker.projects.of(folder)
        model = checker.model(project)
        tastes = [checker.tastes.of(project, model, smell) for smell in SMELLS.values()]
        return {"model": model.manifest.name, "smells": list(map(self._taste, tastes))}

    def _taste(self, taste: Taste) -> Json:
        described = portrait(taste)
        answers = [
            {
                "id": answer.id,
                "smelly": answer.given.smelly,
                "name": answer.measured.name,
                "symbol": answer.measured.symbol,
                "uri": self._uri_of(Path(answer.given.root, answer.given.path)),
                "line": max(answer.given.line - 1, 0),
                "time": answer.given.time,
                "baseScore": round(score, 3),
            }
            for answer, score in zip(taste.answers, taste.base_scores.tolist(), strict=True)
        ]
        return {
            "smell": taste.smell.name,
            "title": taste.smell.title,
            "summary": described.summary,
            "threshold": taste.base.manifest.smells[taste.smell.name].normal,
            "curve": described.curve,
            "answers": answers[::-1],
        }
