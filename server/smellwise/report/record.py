"""A finding as plain data. The JSON report, the language server and the HTML report all take it from here."""

from pathlib import Path
from typing import Any

from smellwise.detection.findings import Verdict
from smellwise.detection.messages import message
from smellwise.engine.checker import Report
from smellwise.report.style import shown

Record = dict[str, Any]


def finding_record(finding: Verdict, base: Path | None = None) -> Record:
    """Its path is relative to the base, or else to the current folder."""
    entry = finding.entry
    return {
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
    }


def report_record(report: Report) -> Record:
    return {
        "findings": list(map(finding_record, report.findings)),
        "skipped": [{"path": shown(each.path), "reason": each.reason} for each in report.skipped],
    }
