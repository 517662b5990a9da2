"""What the server does with open documents. All of it runs on one worker thread."""

from pathlib import Path

from lsprotocol import types

from smellwise import SmellwiseError
from smellwise.detection.analysis import innermost
from smellwise.detection.findings import worst_first
from smellwise.detection.smells import SMELLS
from smellwise.engine.checker import Checker, Options
from smellwise.lsp import features
from smellwise.lsp.connection import Connection
from smellwise.lsp.documents import Document, Snapshot
from smellwise.lsp.features import Subject
from smellwise.lsp.positions import Positions
from smellwise.metrics.table import KINDS
from smellwise.teaching import answering


class Editor:
    def __init__(self, client: Connection) -> None:
        self.checker = Checker(Options(), client.warn)
        self._client = client
        self._documents: dict[str, Document] = {}
        self._revision = self.checker.tastes.revision
        self._settings: dict[Path, object] = {}

    def use_model(self, name: str | None) -> None:
        if name != self.checker.options.model:
            try:
                self.checker = Checker(Options(model=name), self._client.warn)
            except SmellwiseError as error:
                self._client.warn(f"{error} The project's model is used instead.")
                self.checker = Checker(Options(), self._client.warn)
            self._revision = -1
            self.catch_up()

    def check(self, uri: str) -> None:
        self.checker.refresh()
        if buffer := self._client.buffers.get(uri):
            self._settings.setdefault(buffer.path.parent, self._settings_in(buffer.path.parent))
        self._publish(uri, always=True)
        self._follow_answers()

    def close(self, uri: str) -> None:
        self._documents.pop(uri, None)

    def catch_up(self) -> None:
        """Follows what other windows and the command line did to the answers and the settings."""
        self.checker.refresh()
        self._follow_answers()
        folders = {buffer.path.parent for buffer in list(self._client.buffers.values())}
        before, self._settings = self._settings, {folder: self._settings_in(folder) for folder in folders}
        if any(before.get(folder, settings) != settings for folder, settings in self._settings.items()):
            self._publish_all()
        for uri, document in self._documents.items():
            if isinstance(document.shown, str):  # Whatever was wrong may have been mended.
                self._publish(uri, always=False)

    def answer(self, subject: Subject, smelly: bool) -> str:
        smell, document = SMELLS[subject.smell], self._documents.get(subject.uri)
        if subject.version is None:
            self._current(subject.uri)
        file = document.file_at(subject.version, self.checker) if document else None
        target = answering.target_of(
            file or self.checker.open(self._client.path_of(subject.uri)), smell, subject.symbol
        )
        if target is None:
            raise SmellwiseError(f"The answer was not saved, because {subject.symbol} is no longer in that file.")
        (answer,) = answering.record(self.checker, [target], smelly)
        self._follow_answers()
        return f"Saved: {answering.in_words(answer)}."

    def take_back(self, id_: int | None) -> str:
        outcome = answering.take_back(self.checker, id_)
        self._follow_answers()
        return outcome

    def hover(self, uri: str, position: types.Position) -> types.Hover | None:
        snapshot = self._current(uri)
        for kind, rows in snapshot.file.checked.analysis.items() if snapshot else ():
            for row, entry in enumerate(rows.entries):
                name = snapshot.positions.name_of(entry) if snapshot and entry.line == position.line + 1 else None
                if snapshot and name and name.start <= position <= name.end:
                    return features.hover(self.checker.verdicts(snapshot.file.checked, kind, row), name)
        return None

    def actions(self, uri: str, line: int, context: types.CodeActionContext) -> list[types.CodeAction]:
        shown = [(subject, each) for each in context.diagnostics if (subject := features.subject_of(each))]
        is_invoked = context.trigger_kind == types.CodeActionTriggerKind.Invoked
        if context.trigger_kind == types.CodeActionTriggerKind.Automatic and not shown:
            return []  # Anything here would put a lightbulb on every line.
        snapshot = self._current(uri)
        actions = [action for subject, each in shown for action in features.quick_fixes(subject, each, snapshot)]
        offered = {(subject.smell, subject.symbol) for subject, _ in shown}
        for kind in reversed(KINDS) if snapshot else ():
            assert snapshot
            row = innermost(snapshot.file.checked.analysis[kind].entries, line)
            for verdict in self.checker.verdicts(snapshot.file.checked, kind, row) if row is not None else ():
                on_its_line = verdict.entry.line == line
                if (verdict.smell.name, verdict.entry.symbol) in offered or verdict.is_silenced:
                    continue
                if verdict.level and on_its_line and verdict.smell.name not in {smell for smell, _ in offered}:
                    actions += features.quick_fixes(Subject.of(verdict, snapshot), None, snapshot)
                elif not verdict.level and (is_invoked or (on_its_line and not shown)):
                    actions.append(features.mark_as(verdict, snapshot))
        if snapshot and actions:
            self._documents[uri].offered.append(snapshot.buffer)
        return actions

    def _current(self, uri: str) -> Snapshot | None:
        buffer, document = self._client.buffers.get(uri), self._documents.get(uri)
        return document.last_good if buffer and document and not document.analyse(buffer, self.checker) else None

    def _settings_in(self, folder: Path) -> object:
        try:
            return self.checker.projects.of(folder).settings
        except SmellwiseError as error:
            return str(error)

    def _follow_answers(self) -> None:
        if self._revision != self.checker.tastes.revision:
            self._revision = self.checker.tastes.revision
            self._publish_all()
            self._client.answers_changed()

    def _publish_all(self) -> None:
        for uri in self._documents:
            self._publish(uri, always=False)

    def _publish(self, uri: str, always: bool) -> None:
        buffer = self._client.buffers.get(uri)
        if buffer is None:
            return
        document = self._documents.setdefault(uri, Document(self._client.encoding))
        try:
            problem = document.analyse(buffer, self.checker)
            snapshot = document.last_good
            findings = sorted(self.checker.findings([snapshot.file.checked]), key=worst_first) if snapshot else []
        except SmellwiseError as error:  # The settings, the model or the team's answers are wrong.
            if always or document.shown != str(error):
                document.shown = str(error)
                self._client.warn(str(error))
                self._client.publish(buffer, [], str(error))
            return
        # Publishing closes an open quick-fix menu in some editors, so what has not changed is not sent again.
        shown = [
            (f.smell.name, f.entry.symbol, f.level, f.level_without_answers, f.answer, f.manifest.name)
            for f in findings
        ]
        if shown == document.shown and not always:
            return
        document.shown, diagnostics = shown, []
        if snapshot:
            if snapshot.buffer not in document.published:
                document.published.append(snapshot.buffer)
            moved = Positions(snapshot.buffer.text, self._client.encoding, buffer.text) if problem else None
            diagnostics = features.diagnostics(findings, snapshot, moved or snapshot.positions)
        if problem and not (problem.is_half_typed or problem.is_exempt):
            self._client.warn(str(problem))
        self._client.publish(buffer, diagnostics, problem.reason if problem and not problem.is_exempt else None)
