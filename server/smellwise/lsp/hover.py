"""The reasons behind a declaration's verdicts, on its name."""

from lsprotocol import types

from smellwise.detection.cuts import Cut
from smellwise.detection.findings import Verdict, worst_first
from smellwise.detection.messages import headline, reasons
from smellwise.engine.checked import Opened
from smellwise.lsp.editor import Editor
from smellwise.refactor.details import details_in
from smellwise.refactor.sources import Sources
from smellwise.text import markdown

_MOST_CUTS = 5


def hover(editor: Editor, uri: str, position: types.Position) -> types.Hover | None:
    buffer, file = editor.current(uri)
    if not buffer or not file:
        return None
    positions = editor.client.positions(buffer.text)
    for kind, rows in file.checked.analysis.items():
        for row, entry in enumerate(rows.entries):
            name = positions.name_of(entry) if entry.line == position.line + 1 else None
            if name and name.start <= position <= name.end:
                verdicts = editor.checker.verdicts(file.checked, kind, row)
                findings = sorted((each for each in verdicts if each.level), key=worst_first)
                sources = editor.sources(buffer)
                parts = [_finding(each, file, sources) for each in findings]
                parts += [_not_reported(each) for each in verdicts if not each.level]
                return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(parts)), name)
    return None


def _finding(finding: Verdict, file: Opened, sources: Sources) -> str:
    """A warning's diagnostic stands beside this. VS Code shows a hint's only on the first two letters of the name."""
    message, *others = reasons(finding)
    paragraphs = [f"**{headline(finding)}**"]
    if finding.level == "info":
        paragraphs.append(markdown(message))
        others[:0] = map(_where, details_in(sources, finding, file.java).cuts[:_MOST_CUTS])
    return "\n\n".join([*paragraphs, "\n".join(f"- {markdown(each)}" for each in others)])


def _where(cut: Cut) -> str:
    names_its_line = f"lines {cut.start[0]} " in cut.message
    return f"{cut.message}." if names_its_line else f"Line {cut.start[0]}: {cut.message}."


def _not_reported(verdict: Verdict) -> str:
    """One line, since the hover is shared with the Java server."""
    return f"{verdict.smell.title}, score {verdict.score:.2f}. {markdown(reasons(verdict)[0])}"
