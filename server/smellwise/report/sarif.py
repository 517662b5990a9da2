"""A report as SARIF 2.1.0."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from smellwise import __version__
from smellwise.detection.cuts import Cut
from smellwise.detection.findings import Verdict, worst_first
from smellwise.detection.messages import message
from smellwise.detection.smells import SMELL_NAMES, SMELLS
from smellwise.engine.checker import Checker, Report
from smellwise.refactor.details import cuts_of

Json = dict[str, Any]
_MOST_RESULTS = 25_000  # GitHub refuses a run with more.
_STATES = {"new": "new", "worse": "updated"}
_LINK_BRACKET = re.compile(r"[\[\]\\]")


def sarif_log(report: Report, checker: Checker, checkout: Path) -> Json:
    rules = [
        {
            "id": smell.name,
            "name": smell.title.replace(" ", ""),
            "shortDescription": {"text": smell.title},
            "fullDescription": {"text": smell.meaning},
            "help": {"text": smell.remedy},
            "properties": {"tags": ["maintainability"]},
        }
        for smell in SMELLS.values()
    ]
    # An error here would say that the run failed, and GitHub would then refuse all of it.
    notifications = [
        {
            "level": "warning",
            "message": _text(each.reason),
            "locations": [{"physicalLocation": _file(each.path, checkout)}],
        }
        for each in report.skipped
    ]
    findings = _most_urgent(report.findings)
    if len(findings) < len(report.findings):
        left_off = f"Only the worst {len(findings):,} of {len(report.findings):,} findings are listed."
        notifications.append({"level": "warning", "message": _text(left_off)})
    cuts = cuts_of(checker, findings)
    run = {
        "tool": {"driver": {"name": "Smellwise", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(finding, its_cuts, checkout) for finding, its_cuts in zip(findings, cuts, strict=True)],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _most_urgent(findings: list[Verdict]) -> list[Verdict]:
    if len(findings) <= _MOST_RESULTS:
        return findings
    return sorted(sorted(findings, key=lambda finding: finding.level != "warning")[:_MOST_RESULTS], key=worst_first)


def _result(finding: Verdict, cuts: list[Cut], checkout: Path) -> Json:
    entry, file = finding.entry, _file(finding.path, checkout)
    name = _region((entry.line, entry.column), (entry.line, entry.end_column))
    # GitHub shows a related location only where the message links it.
    links = [f"[{_escaped(cut.message)}]({number})" for number, cut in enumerate(cuts)]
    result = {
        "ruleId": finding.smell.name,
        "ruleIndex": SMELL_NAMES.index(finding.smell.name),
        "level": "warning" if finding.level == "warning" else "note",
        "message": {"text": "\n".join([_escaped(message(finding)), *links])},
        "locations": [{"physicalLocation": file | name, "logicalLocations": [{"fullyQualifiedName": entry.symbol}]}],
        "relatedLocations": [
            {"id": number, "physicalLocation": file | _region(cut.start, cut.end), "message": _text(cut.message)}
            for number, cut in enumerate(cuts)
        ],
        "partialFingerprints": {"smellwise/v1": finding.fingerprint, "primaryLocationLineHash": finding.fingerprint},
        "properties": {"score": round(finding.score, 3), "severity": round(finding.severity, 3)},
    }
    return result | {"baselineState": _STATES[finding.change.kind]} if finding.change else result


@cache
def _file(path: Path, checkout: Path) -> Json:
    inside = path.is_relative_to(checkout)
    return {
        "artifactLocation": {
            "uri": quote(os.fsencode(path.relative_to(checkout).as_posix())) if inside else path.as_uri()
        }
    }


def _region(start: tuple[int, int], end: tuple[int, int]) -> Json:
    return {"region": {"startLine": start[0], "startColumn": start[1] + 1, "endLine": end[0], "endColumn": end[1] + 1}}


def _text(text: str) -> Json:
    return {"text": _escaped(text)}


def _escaped(text: str) -> str:
    return _LINK_BRACKET.sub(r"\\\g<0>", text)
