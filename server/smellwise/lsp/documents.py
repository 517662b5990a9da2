"""Open documents and what was last made of them."""

from collections import OrderedDict, deque
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from smellwise.detection.findings import Verdict
from smellwise.detection.smells import SmellName
from smellwise.engine.analyser import Contents, Unreadable
from smellwise.engine.checked import Checked, Opened
from smellwise.engine.checker import Checker
from smellwise.java.text import Source
from smellwise.lsp.cuts import Cuts

_KEPT_TEXTS = 2
_KEPT_PARSES = 12


class Buffer(Struct, frozen=True):
    """A document's text at one version."""

    uri: str
    path: Path
    version: int
    text: str


class Subject(Struct):
    """What an answer or a plan is about: the data of a diagnostic, and the argument of the commands."""

    uri: str
    smell: SmellName
    symbol: str
    version: int | None = None
    confirmed: bool = False

    @classmethod
    def of(cls, verdict: Verdict, buffer: Buffer) -> "Subject":
        return cls(buffer.uri, verdict.smell.name, verdict.entry.symbol, buffer.version, bool(verdict.answer))


class Document:
    def __init__(self) -> None:
        self.last_good: Buffer | None = None  # whose findings stay while the text is half-typed
        self.shown: object = None  # what the published diagnostics were made from, or the error that stopped them
        self.cuts = Cuts()
        # An answer may come after further edits, so the texts behind diagnostics and code actions are kept.
        self.published: deque[Buffer] = deque(maxlen=_KEPT_TEXTS)
        self.offered: deque[Buffer] = deque(maxlen=_KEPT_TEXTS)

    def at(self, version: int | None) -> Buffer | None:
        """That version if it is still known, or else the last good one."""
        return next((each for each in (*self.published, *self.offered) if each.version == version), self.last_good)


class Analyses:
    """Parses take most of the server's memory, so only the latest stay. Each document keeps its scores."""

    def __init__(self, checker: Checker) -> None:
        self.checker = checker
        self._recent: OrderedDict[str, dict[object, Opened | Unreadable]] = OrderedDict()
        self._scores: dict[str, tuple[object, Checked]] = {}

    def open(self, buffer: Buffer) -> Opened:
        inputs = self._inputs(buffer)
        known = self._recent.pop(buffer.uri, {})
        if inputs not in known:
            try:
                known = {inputs: self.checker.open(buffer.path, buffer.text)}
            except Unreadable as problem:
                last_good = {key: each for key, each in known.items() if isinstance(each, Opened)}
                known = {**last_good, inputs: problem.with_traceback(None)}
        self._recent[buffer.uri] = known
        if len(self._recent) > _KEPT_PARSES:
            self._recent.popitem(last=False)
        file = known[inputs]
        if isinstance(file, Unreadable):
            raise file.with_traceback(None)
        return file

    def checked(self, buffer: Buffer) -> Checked:
        inputs, kept = self._inputs(buffer), self._scores.get(buffer.uri)
        if kept is None or kept[0] != inputs:
            without_parse = replace(self.open(buffer).checked, source=partial(Source, buffer.text))
            kept = self._scores[buffer.uri] = inputs, without_parse
        return kept[1]

    def forget(self, uri: str) -> None:
        self._recent.pop(uri, None)
        self._scores.pop(uri, None)

    def _inputs(self, buffer: Buffer) -> object:
        project = self.checker.projects.of_file(buffer.path)
        return buffer.text, project.root, project.settings, self.checker.model(project).identity


def as_contents(checker: Checker, texts: Mapping[Path, str]) -> Contents:
    """Open files as they would be on the disk."""
    encoding_of = {path: checker.projects.of_file(path).settings.encoding for path in texts}
    return {path: text.encode(encoding_of[path], errors="replace") for path, text in texts.items()}
