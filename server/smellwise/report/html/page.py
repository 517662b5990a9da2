"""Gathers what the report shows, and fills in its template."""

import base64
import hashlib
import os
import shlex
from collections import Counter
from collections.abc import Sequence
from datetime import date
from importlib.resources import files
from pathlib import Path

import jinja2
import msgspec
from msgspec import Struct

from smellwise import __version__
from smellwise.detection.cuts import Cut
from smellwise.detection.findings import Verdict
from smellwise.detection.marks import local_name
from smellwise.detection.messages import message
from smellwise.detection.severity import WARNING_SEVERITY
from smellwise.detection.smells import DATA_CLASS, SMELLS
from smellwise.engine.analyser import Batch
from smellwise.engine.checked import Checked
from smellwise.engine.checker import Checker, Report
from smellwise.engine.clients import Client, Clients
from smellwise.files import FileKind
from smellwise.metrics.table import COLUMN
from smellwise.refactor.details import Fix, cuts_of, fixes_of
from smellwise.report.html import treemap
from smellwise.report.html.excerpts import Excerpt, excerpts_of, shown_line
from smellwise.report.priorities import Priority
from smellwise.report.style import shown
from smellwise.text import count, printable
from smellwise.workspace.history import SWEEPING_FILES, History

HTML_REPORT = FileKind("a Smellwise report", rb'<meta name="generator" content="Smellwise')
FIRST_FILES = 10
MOST_DETAILED = 500  # findings with code and plans, so that the file can still be mailed
_MOST_DIFF_LINES = 160


class Details(Struct):
    cuts: list[Cut] = []
    fixes: list[Fix] = []
    clients: list[Client] = []
    excerpt: Excerpt | None = None


class Survey(Struct):
    """A project as a report sees it."""

    measured: Batch
    findings: list[Verdict]  # the worst first
    files: list[Priority]
    history: History
    compared: Report | None  # with a baseline or a commit
    compared_with: str


def page(survey: Survey, checker: Checker, with_source: bool) -> bytes:
    checked = survey.measured.checked
    base = _base(checked)
    numbers = {id(finding): number for number, finding in enumerate(survey.findings, 1)}
    leading = [file.findings[0] for file in survey.files[:FIRST_FILES]]
    detailed = list({id(each): each for each in (*leading, *survey.findings[:MOST_DETAILED])}.values())
    details = dict(zip(map(id, detailed), _details(detailed, checked, checker, with_source), strict=True))
    script = _asset("script.js")

    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {
        "count": count,
        "path": lambda path: printable(shown(path, base)),
        "pieces": lambda text: printable(text).split("`"),
        "message": message,
        "quoted": shlex.quote,
        "local_name": local_name,
        "number": lambda finding: numbers[id(finding)],
        "details": lambda finding: details.get(id(finding)),
        "first_step": lambda finding: _first_step(finding, details[id(finding)]),
        "diff_lines": _diff_lines,
        "thousands": "{:,}".format,
    }
    html = environment.from_string(_asset("page.html")).render(
        survey=survey,
        project=printable(base.name),
        today=date.today(),
        version=__version__,
        lines=sum(map(_code_lines, checked)),
        levels=Counter(finding.level for finding in survey.findings),
        smells=Counter(finding.smell.name for finding in survey.findings),
        smell_table=SMELLS,
        first=survey.files[:FIRST_FILES],
        with_source=with_source,
        sweeping=SWEEPING_FILES,
        most_detailed=MOST_DETAILED,
        views=msgspec.json.encode(_views(survey, base)).decode().replace("<", "\\u003c"),
        size=(treemap.WIDTH, treemap.HEIGHT),
        style=_asset("style.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return html.encode(errors="replace")


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _base(checked: Sequence[Checked]) -> Path:
    """Paths start here, so that the report does not say whose folder the project is in."""
    roots = {file.project.root for file in checked}
    return Path(os.path.commonpath(roots)) if roots else Path.cwd()


def _details(findings: list[Verdict], checked: Sequence[Checked], checker: Checker, with_source: bool) -> list[Details]:
    details = [Details(fixes=fixes) for fixes in fixes_of(checker, findings)]
    on_classes = [index for index, finding in enumerate(findings) if finding.smell.kind == "class"]
    clients = Clients(checked, checker.types)
    for index, cuts in zip(on_classes, cuts_of(checker, [findings[index] for index in on_classes]), strict=True):
        details[index].cuts = cuts
        details[index].clients = clients.of(findings[index]) if findings[index].smell is DATA_CLASS else []
    if with_source:
        file_at = {file.path: file for file in checked}
        excerpts = excerpts_of([(finding, file_at[finding.path]) for finding in findings], checker.options)
        for each, excerpt in zip(details, excerpts, strict=True):
            each.excerpt = excerpt
    return details


def _first_step(finding: Verdict, details: Details) -> str:
    if details.fixes:
        return f"{details.fixes[0].title}."
    if details.cuts and details.cuts[0].step:
        return f"{details.cuts[0].step}."
    if details.clients:
        return f"Move `{local_name(details.clients[0].symbol)}` into it."
    return finding.smell.remedy


def _diff_lines(diff: str) -> list[str]:
    """A file's header gives its name alone."""
    lines = [line.rstrip("\r") for line in diff.split("\n")[:-1] if not line.startswith("--- a/")]
    lines = [f"@@ {line.rpartition('/')[2]}" if line.startswith("+++ b/") else shown_line(line) for line in lines]
    rest = len(lines) - _MOST_DIFF_LINES
    return lines if rest <= 0 else [*lines[:_MOST_DIFF_LINES], f"@@ {count(rest, 'more line')}"]


def _views(survey: Survey, base: Path) -> list[tuple[str, list[treemap.Area]]]:
    found = {file.path: file.findings for file in survey.files}
    nodes = [
        treemap.Node(printable(shown(file.path, base)), _code_lines(file), _health(findings), len(findings))
        for file in survey.measured.checked
        for findings in [found.get(file.path, [])]
    ]
    return list(treemap.views(nodes).items())


def _health(findings: list[Verdict]) -> int:
    if not any(finding.level == "warning" for finding in findings):
        return 1 if findings else 0
    return 3 if findings[0].severity >= 1.5 * WARNING_SEVERITY else 2


def _code_lines(file: Checked) -> int:
    """Of its outermost classes."""
    rows, lines, end = file.analysis["class"], 0, -1
    for entry, code_lines in zip(rows.entries, rows.metrics[:, COLUMN["class"]["code_lines"]].tolist(), strict=True):
        if entry.span[0] > end:
            lines, end = lines + int(code_lines), entry.span[1]
    return lines
