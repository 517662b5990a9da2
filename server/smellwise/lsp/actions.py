"""The code actions at a place: answers, plans and Suppress."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import msgspec
from lsprotocol import types
from lsprotocol.types import CodeAction, CodeActionKind, CodeActionTriggerKind

from smellwise.detection import suppression
from smellwise.detection.analysis import Entry, innermost
from smellwise.detection.findings import Verdict
from smellwise.detection.smells import SMELLS, Smell
from smellwise.lsp.diagnostics import subject_of
from smellwise.lsp.documents import Subject
from smellwise.lsp.editor import Editor
from smellwise.lsp.edits import Outdated
from smellwise.lsp.plans import REFACTORINGS, Offers, plan_actions
from smellwise.metrics.table import KINDS, declarations_of
from smellwise.refactor.plan import Change, Edit
from smellwise.teaching.answering import target_of

ACCEPT, DISMISS = "smellwise.accept", "smellwise.dismiss"
KINDS_OFFERED = [CodeActionKind.QuickFix, *(kind for _, kind in REFACTORINGS.values())]


def actions(editor: Editor, offers: Offers, params: types.CodeActionParams) -> list[CodeAction]:
    context = params.context
    shown = [(subject, each) for each in context.diagnostics if (subject := subject_of(each))]
    if context.trigger_kind == CodeActionTriggerKind.Automatic and not shown:
        return []  # Anything here would put a lightbulb on every line.
    is_invoked = context.trigger_kind == CodeActionTriggerKind.Invoked
    menu = _Menu(editor, offers, params.text_document.uri, params.range.start.line + 1)
    found = list(menu.quick_fixes(shown, is_invoked)) if _is_wanted(CodeActionKind.QuickFix, context) else []
    if is_invoked or context.only:
        found += menu.refactorings(context)
    if found and menu.buffer and menu.file:
        editor.offered(menu.buffer)
    return found


class _Menu:
    """Without a `file`, the text is half-typed, and only answers on the shown findings are offered."""

    def __init__(self, editor: Editor, offers: Offers, uri: str, line: int) -> None:
        self._editor, self._offers, self._line = editor, offers, line
        self.buffer, self.file = editor.current(uri)
        self._planned: set[tuple[str, str]] = set()

    def quick_fixes(self, shown: list[tuple[Subject, types.Diagnostic]], is_invoked: bool) -> Iterator[CodeAction]:
        for subject, diagnostic in shown:
            for action in self._on_finding(subject):
                action.diagnostics = [diagnostic]
                yield action
        offered = {(subject.smell, subject.symbol) for subject, _ in shown}
        for verdict in self._around:
            assert self.buffer
            subject, is_on_its_line = Subject.of(verdict, self.buffer), verdict.entry.line == self._line
            if (subject.smell, subject.symbol) in offered or verdict.is_silenced:
                continue
            if verdict.level and is_on_its_line and subject.smell not in {smell for smell, _ in offered}:
                yield from self._on_finding(subject)
            elif not verdict.level and (is_invoked or (is_on_its_line and not shown)):
                yield _answer(f"Mark as {verdict.smell.title}: {verdict.entry.name}", ACCEPT, subject)

    def refactorings(self, context: types.CodeActionContext) -> Iterator[CodeAction]:
        """For the method around the cursor, flagged or not, unless they are among its quick fixes."""
        for verdict in self._around:
            if self.buffer and verdict.smell.name in REFACTORINGS:
                _, kind = REFACTORINGS[verdict.smell.name]
                if _is_wanted(kind, context):
                    yield from self._plans(Subject.of(verdict, self.buffer), verdict.entry, kind)

    @cached_property
    def _around(self) -> list[Verdict]:
        """On the innermost method and class."""
        verdicts = []
        for kind in reversed(KINDS):
            if self.file and (row := innermost(self.file.checked.analysis[kind].entries, self._line)) is not None:
                verdicts += self._editor.checker.verdicts(self.file.checked, kind, row)
        return verdicts

    def _on_finding(self, subject: Subject) -> Iterator[CodeAction]:
        smell = SMELLS[subject.smell]
        if not subject.confirmed:
            yield _answer(f"Yes, {smell.with_article}", ACCEPT, subject)
        yield _answer(f"Not {smell.with_article}", DISMISS, subject)
        if self.buffer and self.file and (target := target_of(self.file, smell, subject.symbol)):
            if smell.name in REFACTORINGS:
                method = self.file.checked.analysis[smell.kind].entries[target.row]
                yield from self._plans(subject, method, CodeActionKind.QuickFix)
            yield from self._suppression(smell, target.row)

    def _plans(self, subject: Subject, method: Entry, kind: CodeActionKind) -> list[CodeAction]:
        if not self.buffer or (subject.smell, subject.symbol) in self._planned:
            return []
        self._planned.add((subject.smell, subject.symbol))
        offer = self._offers.offer(self.buffer, method, subject.smell)
        return plan_actions(offer, subject, kind, self._editor.client.protocol.abilities)

    def _suppression(self, smell: Smell, row: int) -> Iterator[CodeAction]:
        assert self.buffer and self.file
        text, java = self.buffer.text, self.file.java
        offset, line_end = self._editor.client.positions(text).offset, "\r\n" if "\r\n" in text else "\n"
        insertions = suppression.suppress(smell, declarations_of(java, smell.kind)[row], java.source)
        if edits := [Edit(offset(i.start), offset(i.end), i.message.replace("\n", line_end)) for i in insertions]:
            with suppress(Outdated):  # The user has typed on, and the editor will ask again.
                edit = self._editor.edits.offer([Change(self.buffer.path, text, edits)])
                yield CodeAction(f"Suppress {smell.title} with @SuppressWarnings", CodeActionKind.QuickFix, edit=edit)


def _answer(title: str, command: str, subject: Subject) -> CodeAction:
    call = types.Command(title=title, command=command, arguments=[msgspec.structs.asdict(subject)])
    return CodeAction(title, CodeActionKind.QuickFix, command=call)


def _is_wanted(kind: CodeActionKind, context: types.CodeActionContext) -> bool:
    """Asking for `refactor` asks for `refactor.extract` too."""
    return not context.only or any(not each or f"{kind.value}.".startswith(each + ".") for each in context.only)
