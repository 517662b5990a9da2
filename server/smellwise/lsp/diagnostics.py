"""Findings as diagnostics."""

import msgspec
from lsprotocol import types

from smellwise.detection.cuts import Cut
from smellwise.detection.findings import Verdict
from smellwise.detection.messages import message
from smellwise.lsp.cuts import moved
from smellwise.lsp.documents import Buffer, Subject
from smellwise.lsp.drift import Drift
from smellwise.lsp.positions import Positions
from smellwise.lsp.wire import SOURCE
from smellwise.lsp.wording import plain


def diagnostics(
    findings: list[tuple[Verdict, list[Cut]]], checked: Buffer, current: Buffer, encoding: str
) -> list[types.Diagnostic]:
    """The findings of the checked text, where their code stands in the current one."""
    if not findings:
        return []
    positions = Positions(current.text, encoding)
    drift = Drift(checked.text, current.text) if checked.text != current.text else None
    made = []
    for finding, cuts in findings:
        entry = finding.entry
        if line := drift.line_of(entry) if drift else entry.line:
            name = positions.range((line, entry.column), (line, entry.end_column))
            related = [_related(cut, checked.uri, positions) for cut in (_drifted(cuts, drift) if drift else cuts)]
            made.append(_diagnostic(finding, Subject.of(finding, checked), name, related))
    return made


def subject_of(diagnostic: types.Diagnostic) -> Subject | None:
    try:
        return msgspec.convert(diagnostic.data, Subject)
    except msgspec.ValidationError:
        return None


def _diagnostic(
    finding: Verdict, subject: Subject, name: types.Range, related: list[types.DiagnosticRelatedInformation]
) -> types.Diagnostic:
    return types.Diagnostic(
        range=name,
        message=plain(message(finding)),
        severity=types.DiagnosticSeverity.Warning if finding.level == "warning" else types.DiagnosticSeverity.Hint,
        code=finding.smell.name,
        source=SOURCE,
        related_information=related,
        data=msgspec.structs.asdict(subject),
    )


def _related(cut: Cut, uri: str, positions: Positions) -> types.DiagnosticRelatedInformation:
    return types.DiagnosticRelatedInformation(
        types.Location(uri, positions.range(cut.start, cut.end)), plain(cut.message)
    )


def _drifted(cuts: list[Cut], drift: Drift) -> list[Cut]:
    """A last line is often a bare brace, which cannot be told from the others, so it goes with the first."""
    placed = [(cut, first) for cut in cuts if (first := drift.line(cut.start[0]))]
    ends = [drift.line(cut.end[0]) or min(first + cut.end[0] - cut.start[0], drift.lines) for cut, first in placed]
    return [moved(cut, first, last) for (cut, first), last in zip(placed, ends, strict=True)]
