"""Verdicts as diagnostics, hovers and code actions."""

import re

import msgspec
from lsprotocol import types
from msgspec import Struct

from smellwise.detection.cuts import cuts
from smellwise.detection.findings import Verdict
from smellwise.detection.messages import headline, message, reasons
from smellwise.detection.smells import SMELLS, Smell, SmellName
from smellwise.detection.suppression import suppress
from smellwise.lsp.documents import Snapshot
from smellwise.lsp.positions import Positions
from smellwise.metrics.table import declarations_of
from smellwise.teaching.answering import target_of

SOURCE = "smellwise"
ACCEPT, DISMISS = "smellwise.accept", "smellwise.dismiss"
_CODE_OR_MARKUP = re.compile(r"(`[^`]*`)|([\\*_\[\]<>&$~|#])")


class Subject(Struct):
    """What an answer is about: the data of a diagnostic, and the argument of accept and dismiss."""

    uri: str
    smell: SmellName
    symbol: str
    version: int | None = None
    confirmed: bool = False

    @classmethod
    def of(cls, verdict: Verdict, snapshot: Snapshot) -> "Subject":
        buffer = snapshot.buffer
        return cls(buffer.uri, verdict.smell.name, verdict.entry.symbol, buffer.version, bool(verdict.answer))


def diagnostics(findings: list[Verdict], snapshot: Snapshot, positions: Positions) -> list[types.Diagnostic]:
    java = snapshot.file.java
    declarations = {kind: declarations_of(java, kind) for kind in {finding.smell.kind for finding in findings}}
    return [
        types.Diagnostic(
            range=positions.name_of(finding.entry),
            message=message(finding),
            severity=types.DiagnosticSeverity.Warning if finding.level == "warning" else types.DiagnosticSeverity.Hint,
            code=finding.smell.name,
            source=SOURCE,
            related_information=[
                types.DiagnosticRelatedInformation(
                    types.Location(snapshot.buffer.uri, positions.range(cut.start, cut.end)), cut.message
                )
                for cut in cuts(finding.smell, declarations[finding.smell.kind][finding.row], java.source)
            ],
            data=_plain(Subject.of(finding, snapshot)),
        )
        for finding in findings
    ]


def subject_of(diagnostic: types.Diagnostic) -> Subject | None:
    try:
        return msgspec.convert(diagnostic.data, Subject) if diagnostic.source == SOURCE else None
    except msgspec.ValidationError:
        return None


def hover(verdicts: list[Verdict], name: types.Range) -> types.Hover:
    """A declaration without findings gets a line a smell, since it shares the hover with the Java server."""
    parts = [
        # A finding's first reason is its diagnostic's message, which the editor already shows.
        f"**{headline(verdict)}**\n\n" + "\n".join(f"- {_markdown(reason)}" for reason in reasons(verdict)[1:])
        if verdict.level
        else f"{verdict.smell.title}, score {verdict.score:.2f}. {_markdown(reasons(verdict)[0])}"
        for verdict in sorted(verdicts, key=lambda verdict: verdict.level is None)
    ]
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(parts)), name)


def quick_fixes(
    subject: Subject, diagnostic: types.Diagnostic | None, current: Snapshot | None
) -> list[types.CodeAction]:
    """Suppressing edits the text, so it needs a snapshot of the text as it is now."""
    smell, about = SMELLS[subject.smell], [diagnostic] if diagnostic else None
    actions = [] if subject.confirmed else [_command(f"Yes, {smell.with_article}", ACCEPT, subject, about)]
    actions.append(_command(f"Not {smell.with_article}", DISMISS, subject, about))
    if current and (edits := _suppression(smell, subject.symbol, current)):
        edit = types.WorkspaceEdit(changes={subject.uri: edits})
        title = f"Suppress {smell.title} with @SuppressWarnings"
        actions.append(types.CodeAction(title, types.CodeActionKind.QuickFix, about, edit=edit))
    return actions


def mark_as(verdict: Verdict, snapshot: Snapshot) -> types.CodeAction:
    title = f"Mark as {verdict.smell.title}: {verdict.entry.name}"
    return _command(title, ACCEPT, Subject.of(verdict, snapshot), None)


def _command(title: str, command: str, subject: Subject, about: list[types.Diagnostic] | None) -> types.CodeAction:
    call = types.Command(title=title, command=command, arguments=[_plain(subject)])
    return types.CodeAction(title, types.CodeActionKind.QuickFix, about, command=call)


def _suppression(smell: Smell, symbol: str, snapshot: Snapshot) -> list[types.TextEdit]:
    target, java = target_of(snapshot.file, smell, symbol), snapshot.file.java
    insertions = suppress(smell, declarations_of(java, smell.kind)[target.row], java.source) if target else []
    line_end = "\r\n" if "\r\n" in snapshot.buffer.text else "\n"
    return [
        types.TextEdit(snapshot.positions.range(i.start, i.end), i.message.replace("\n", line_end)) for i in insertions
    ]


def _plain(subject: Subject) -> dict[str, object]:
    return msgspec.structs.asdict(subject)


def _markdown(text: str) -> str:
    return _CODE_OR_MARKUP.sub(lambda match: match[1] or f"\\{match[2]}", text)
