"""Keeps the open documents' diagnostics up to date. It, and all that takes it, runs on one thread."""

import gc
from contextlib import suppress
from pathlib import Path

from lsprotocol import types

from smellwise import SmellwiseError
from smellwise.detection.findings import Verdict, worst_first
from smellwise.detection.smells import SMELLS
from smellwise.engine.analyser import Unreadable
from smellwise.engine.checked import Opened
from smellwise.engine.checker import Checker, Options
from smellwise.files import read_java
from smellwise.lsp.connection import Connection
from smellwise.lsp.diagnostics import diagnostics
from smellwise.lsp.documents import Analyses, Buffer, Document, Subject
from smellwise.lsp.edits import Edits
from smellwise.lsp.settings_files import SettingsFiles
from smellwise.lsp.wire import Json
from smellwise.refactor.sources import Sources

# How long planning where to cut may hold up diagnostics. The save of a large text does not wait: its cuts follow.
_OPENING_SECONDS, _IDLE_SECONDS = 0.5, 0.1
_QUICK_TO_PLAN = 12_000  # characters


class Editor:
    def __init__(self, client: Connection) -> None:
        self.client = client
        self.edits = Edits(client)
        self._settings_files = SettingsFiles(client)
        self._analyses = self._analyses_with(None)
        self._documents: dict[str, Document] = {}
        self._revision = self.checker.tastes.revision
        self._settings: dict[Path, object] = {}
        self._turn = 0

    @property
    def checker(self) -> Checker:
        return self._analyses.checker

    def use_model(self, name: str | None) -> None:
        if name != self.checker.options.model:
            try:
                self._analyses = self._analyses_with(name)
            except SmellwiseError as error:
                self.client.warn(f"{error} The project's model is used instead.")
                self._analyses = self._analyses_with(None)
            self._revision = -1
            self.catch_up()

    def check(self, uri: str) -> Json | None:
        """Returns the document's status."""
        self.checker.refresh()
        if buffer := self.client.buffers.get(uri):
            self._settings.setdefault(buffer.path.parent, self.checker.projects.of_file(buffer.path).settings)
        status = self._publish(uri, always=True)
        self.follow_answers()
        return status

    def check_unless_typed(self, uri: str) -> None:
        """Typing waits for a save. An edit of ours, its undo and a reload from the disk do not."""
        buffer = self.client.buffers.get(uri)
        if buffer and (self.edits.explain(buffer.text) or self._is_as_on_disk(buffer)):
            self.check(uri)

    def close(self, uri: str) -> None:
        self._documents.pop(uri, None)
        self._analyses.forget(uri)

    def catch_up(self) -> None:
        """Follows what other windows and programs did to the answers, the settings and the project's other files."""
        self.checker.refresh()
        self._settings_files.catch_up()
        self.follow_answers()
        folders = {*self.client.folder_paths(), *(each.path.parent for each in list(self.client.buffers.values()))}
        before, self._settings = self._settings, {each: self.checker.projects.of(each).settings for each in folders}
        if any(before.get(folder, settings) != settings for folder, settings in self._settings.items()):
            self._publish_all()
        self._revisit()
        gc.collect(0)  # Plans leave cycles behind, which would otherwise be collected during a save.

    def follow_answers(self) -> None:
        if self._revision != self.checker.tastes.revision:
            self._revision = self.checker.tastes.revision
            self._publish_all()
            self.client.answers_changed()

    def current(self, uri: str) -> tuple[Buffer | None, Opened | None]:
        """An open document as it is now, with its analysis unless it cannot be checked."""
        buffer = self.client.buffers.get(uri)
        with suppress(Unreadable):
            return buffer, self._analyses.open(buffer) if buffer else None
        return buffer, None

    def as_seen(self, uri: str, version: int | None) -> Opened:
        """The text that the user had at that version, or else has now, be it open or not."""
        document = self._documents.get(uri)
        if version is None and (file := self.current(uri)[1]):
            return file
        buffer = (document.at(version) if document else None) or self.client.buffers.get(uri)
        path = self.client.path_of(uri)  # It may be open under another spelling of its address.
        return self._analyses.open(buffer) if buffer else self.checker.open(path, self.client.texts().get(path))

    def locate(self, subject: Subject) -> types.Range | None:
        """The declaration's name in the text as it is now."""
        file = self.current(subject.uri)[1] if subject.uri in self.client.buffers else self.as_seen(subject.uri, None)
        entries = file.checked.analysis[SMELLS[subject.smell].kind].entries if file else []
        entry = next((each for each in entries if each.symbol == subject.symbol), None)
        return self.client.positions(file.text).name_of(entry) if file and entry else None

    def offered(self, buffer: Buffer) -> None:
        document = self._documents.get(buffer.uri)
        if document and buffer not in document.offered:
            document.offered.append(buffer)

    def sources(self, buffer: Buffer) -> Sources:
        return Sources(self.checker, self.client.texts() | {buffer.path: buffer.text})

    def _analyses_with(self, model: str | None) -> Analyses:
        return Analyses(Checker(Options(model=model, lasting=True), self.client.warn, self._settings_files.read))

    def _is_as_on_disk(self, buffer: Buffer) -> bool:
        """The editor may have chosen other line ends and another encoding, so only visible ASCII is compared."""
        try:
            on_disk = read_java(buffer.path, self.checker.projects.of_file(buffer.path).settings.encoding)
        except OSError:
            return False
        this, that = (text.encode("ascii", "ignore").rstrip().splitlines() for text in (buffer.text, on_disk))
        return this == that

    def _revisit(self) -> None:
        """Envy depends on other files, which nothing watches, so the documents take turns at being judged again."""
        untyped = [uri for uri, each in self._documents.items() if each.last_good is self.client.buffers.get(uri)]
        unplanned = [uri for uri in untyped if not self._documents[uri].cuts.is_complete]
        failed = [uri for uri, each in self._documents.items() if isinstance(each.shown, str)]  # It may be mended.
        self._turn += 1
        waiting = unplanned or untyped
        for uri in [*failed, waiting[self._turn % len(waiting)]] if waiting else failed:
            self._publish(uri, is_idle=True)

    def _publish_all(self) -> None:
        for uri in self._documents:
            self._publish(uri)

    def _publish(self, uri: str, always: bool = False, is_idle: bool = False) -> Json | None:
        buffer = self.client.buffers.get(uri)
        if buffer is None:
            return None
        document = self._documents.setdefault(uri, Document())
        try:
            findings, status = self._judge(buffer, document)
        except SmellwiseError as error:  # The model or the team's answers are wrong.
            status = {"uri": uri, "problem": str(error), "exempt": None}
            if always or document.shown != str(error):
                document.shown = str(error)
                self.client.warn(str(error))
                self.client.publish(buffer, [], status)
            return status
        # Publishing closes an open quick-fix menu in some editors, so what has not changed is not sent again.
        shown = status, list(map(_gist, findings))
        if always or shown != document.shown:
            is_large = len(buffer.text) > _QUICK_TO_PLAN and document.shown is not None
            document.shown = shown
            made = self._diagnostics(findings, document, buffer, 0 if is_large else _OPENING_SECONDS)
            self.client.publish(buffer, made, status)
        elif is_idle and not document.cuts.is_complete:
            made = self._diagnostics(findings, document, buffer, _IDLE_SECONDS)
            if document.cuts.is_complete:
                self.client.publish(buffer, made, status)
        return status

    def _diagnostics(
        self, findings: list[Verdict], document: Document, buffer: Buffer, seconds: float
    ) -> list[types.Diagnostic]:
        checked = document.last_good
        if checked and checked not in document.published:
            document.published.append(checked)
        if not (checked and findings):
            document.cuts.is_complete = True
            return []
        cuts = document.cuts.of(findings, self._analyses.open(checked), self.sources(checked), seconds)
        return diagnostics(list(zip(findings, cuts, strict=True)), checked, buffer, self.client.encoding)

    def _judge(self, buffer: Buffer, document: Document) -> tuple[list[Verdict], Json]:
        status: Json = {"uri": buffer.uri, "problem": None, "exempt": None}
        try:
            exemption = self._analyses.checked(buffer).exemption
            document.last_good, status["exempt"] = buffer, exemption.reason if exemption else None
        except Unreadable as problem:
            if problem.is_exempt:
                status["exempt"] = "it is test, generated or excluded code"
            else:
                status["problem"] = problem.reason
            if not problem.is_half_typed:
                document.last_good = None
                if not problem.is_exempt:
                    self.client.warn(str(problem))
        files = [self._analyses.checked(document.last_good)] if document.last_good else []
        return sorted(self.checker.findings(files), key=worst_first), status


def _gist(finding: Verdict) -> object:
    levels = finding.level, finding.level_without_answers
    return finding.smell.name, finding.entry.symbol, levels, finding.rule, finding.answer, finding.manifest.name
