"""Open documents and what was last made of them."""

from pathlib import Path

from msgspec import Struct

from smellwise.lsp.positions import Positions
from smellwise.project.checker import Checker, Opened, Unreadable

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
        self.shown: object = None  # what the published diagnostics were made from
        self._encoding = encoding
        self._seen: tuple[object, Unreadable | None] = (None, None)
        self._offered: dict[int, Buffer] = {}

    def analyse(self, buffer: Buffer, checker: Checker) -> Unreadable | None:
        """Makes the buffer the last good snapshot, or returns why it cannot be."""
        project = checker.projects.of(buffer.path.parent)
        inputs = (buffer, project.root, project.settings, checker.model(project).identity)
        if inputs != self._seen[0]:
            try:
                file = checker.open(buffer.path, buffer.text)
                self.last_good = Snapshot(buffer, file, Positions(buffer.text, self._encoding))
                self._seen = inputs, None
            except Unreadable as problem:
                self.last_good = self.last_good if problem.is_half_typed else None
                self._seen = inputs, problem.with_traceback(None)
        return self._seen[1]

    def offer(self, buffer: Buffer) -> None:
        """Keeps a text that findings were shown for, since an answer may come after further edits."""
        self._offered[buffer.version] = buffer
        if len(self._offered) > _KEPT_TEXTS:
            del self._offered[next(iter(self._offered))]

    def file_at(self, version: int | None, checker: Checker) -> Opened | None:
        """The analysis of that version if it is still known, or else the last good one."""
        buffer = self._offered.get(version) if version is not None else None
        if buffer and not (self.last_good and self.last_good.buffer is buffer):
            return checker.open(buffer.path, buffer.text)
        return self.last_good.file if self.last_good else None
