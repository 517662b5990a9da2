"""A finding as plain data. The JSON report, the language server and the HTML report all take it from here."""

from pathlib import Path
from typing import Any

from smellwise.detection.analysis import size_of
from smellwise.detection.change import Improvement
from smellwise.detection.findings import Verdict
from smellwise.detection.marks import local_name
from smellwise.detection.messages import message
from smellwise.engine.checker import Report
from smellwise.report.style import shown

Record = dict[str, Any]


def finding_record(finding: Verdict, base: Path | None = None) -> Record:
    """Its path is relative to the base, or else to the current folder."""
    entry = finding.entry
    record = {
        "path": shown(finding.path, base),
        "smell": finding.smell.name,
        "symbol": entry.symbol,
        "line": entry.line,
        "column": entry.column + 1,
        "start_line": entry.start_line,
        "end_line": entry.end_line,
        "level": finding.level,
        "score": round(finding.score, 3),
        "severity": round(finding.severity, 3),
        "rule": finding.rule.name if finding.rule else None,
        "confirmed": bool(finding.answer),
        "message": message(finding),
        "fingerprint": finding.fingerprint,
        "content_hash": f"{entry.digest:08x}",
        "size": size_of(finding.smell.kind, finding.metrics),
    }
    return record | {"change": finding.change.kind} if finding.change else record


def improvement_record(improvement: Improvement, base: Path | None = None) -> Record:
    return {
        "path": shown(improvement.path, base),
        "smell": improvement.smell.name,
        "symbol": improvement.symbol,
        "line": improvement.line,
        "change": improvement.kind,
        "message": f"`{local_name(improvement.symbol)}` {improvement.how}.",
    }


def report_record(report: Report) -> Record:
    record = {"findings": list(map(finding_record, report.findings))}
    if report.improved is not None:
        record["improved"] = list(map(improvement_record, report.improved))
    return record | {"skipped": [{"path": shown(each.path), "reason": each.reason} for each in report.skipped]}
