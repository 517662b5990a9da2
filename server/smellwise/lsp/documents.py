"""Open documents and what was last made of them."""

from collections import deque
from pathlib import Path

from msgspec import Struct

from smellwise.engine.checker import Checker, Opened, Unreadable
from smellwise.lsp.positions import Positions

_KEPT_TEXTS = 4


class Buffer(Struct, frozen=True):
    """A document's text at one version."""

    uri: str
    path: Path
    version: int
    text: str


class Snapshot(Struct):
    buffer: Buffer
    file: Opened
    positions: Positions


class Document:
    def __init__(self, encoding: str) -> None:
        self.last_good: Snapshot | None = None
        self.shown: object = None  # what the published diagnostics were made from, or the error that stopped them
        self._encoding = encoding
        self._seen: tuple[tuple[object, ...], Unreadable | None] = ((), None)
        # An answer may come after further edits, so the texts behind diagnostics and code actions are kept.
        self.published: deque[Buffer] = deque(maxlen=_KEPT_TEXTS)
        self.offered: deque[Buffer] = deque(maxlen=_KEPT_TEXTS)

    def analyse(self, buffer: Buffer, checker: Checker) -> Unreadable | None:
        """Makes the buffer the last good snapshot, or returns why it cannot be."""
        project = checker.projects.of_file(buffer.path)
        inputs = (buffer, project.root, project.settings, checker.model(project).identity)
        if inputs != self._seen[0]:
            try:
                file = checker.open(buffer.path, buffer.text)
                self.last_good = Snapshot(buffer, file, Positions(buffer.text, self._encoding))
                self._seen = inputs, None
            except Unreadable as problem:
                earlier = self.last_good.buffer if self.last_good and problem.is_half_typed else None
                if earlier is None:
                    self.last_good = None
                elif inputs[1:] != self._seen[0][1:]:
                    self.analyse(earlier, checker)
                self._seen = inputs, problem.with_traceback(None)
        return self._seen[1]

    def file_at(self, version: int | None, checker: Checker) -> Opened | None:
        """The analysis of that version if it is still known, or else the last good one."""
        buffer = next((each for each in (*self.published, *self.offered) if each.version == version), None)
        if buffer and not (self.last_good and self.last_good.buffer is buffer):
            return checker.open(buffer.path, buffer.text)
        return self.last_good.file if self.last_good else None
