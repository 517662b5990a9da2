"""The lesson that is running, in the protocol's terms. It runs on a thread of its own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.messages import question_on
from smellwise.engine.checked import Opened
from smellwise.engine.checker import Checker, Options
from smellwise.lsp.connection import Connection
from smellwise.lsp.records import verdict_record
from smellwise.lsp.threads import Progress
from smellwise.lsp.wire import Json
from smellwise.teaching.lesson import Ending, Lesson
from smellwise.workspace.discovery import discover

Action = Literal["start", "yes", "no", "skip", "undo", "finish"]


class Step(Struct):
    action: Action
    uris: list[str] | None = None


class Lessons:
    def __init__(self, client: Connection) -> None:
        self._client = client
        self._running: tuple[Checker, Lesson] | None = None

    def start(self, options: Options, paths: Sequence[Path], total: int | None, progress: Progress) -> Json:
        self._running = None
        checker = Checker(options, self._client.warn)

        def open_file(path: Path) -> Opened:
            """With what is unsaved, unless the file has been deleted under its editor."""
            return checker.open(path, self._client.texts().get(path) if path.exists() else None)

        files, _ = discover(paths)
        checked = checker.collect(files, progress(len(files))).checked
        self._running = checker, Lesson(checker, checked, total=total, open_file=open_file)
        return {"files": len(checked)}

    def step(self, action: Action) -> Json:
        """A finished lesson is kept, since its last answer can still be taken back."""
        lesson, note = self._lesson(), None
        if action in ("yes", "no"):
            lesson.answer(action == "yes")
        elif action == "skip":
            lesson.skip()
        elif action == "undo":
            note = lesson.undo()
        question = None if action == "finish" else self._question(lesson)
        return {
            "question": question,
            "answers": lesson.count,
            "total": lesson.total,
            "change": None if question else f"{lesson.change()}.",
            "isExhausted": lesson.ending in (Ending.LEARNED, Ending.NO_CODE),
            "note": note,
        }

    def next_question(self) -> Json | None:
        """For a client that answers with the commands."""
        lesson = self._lesson()
        lesson.skip()
        return self._question(lesson)

    def end(self) -> Json:
        change, self._running = self._lesson().change(), None
        return {"fewer": change.fewer, "new": change.new, "message": f"{change}."}

    def _lesson(self) -> Lesson:
        if self._running is None:
            raise SmellwiseError("No lesson is running.")
        checker, lesson = self._running
        checker.refresh()
        return lesson

    def _question(self, lesson: Lesson) -> Json | None:
        question = lesson.question()
        if question is None:
            return None
        return verdict_record(question.verdict, self._client) | {"question": question_on(question.verdict)}
