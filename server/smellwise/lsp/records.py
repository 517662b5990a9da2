"""The report's record of a finding, in the protocol's terms: a URI, and lines from 0."""

from pathlib import Path

from smellwise.detection.findings import Verdict
from smellwise.lsp.connection import Connection
from smellwise.lsp.wire import Json
from smellwise.report.record import finding_record

_LINES = {"line": "line", "start_line": "startLine", "end_line": "endLine"}
_LEFT_OUT = ("path", "column", *_LINES)


def verdict_record(verdict: Verdict, client: Connection) -> Json:
    record = finding_record(verdict, Path(verdict.path.anchor))
    return {
        **{name: value for name, value in record.items() if name not in _LEFT_OUT},
        **{ours: record[name] - 1 for name, ours in _LINES.items()},
        "uri": client.uri_of(verdict.path),
        "title": verdict.smell.title,
        "name": verdict.entry.name,
    }
