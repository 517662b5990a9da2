"""A report as SARIF 2.1.0."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from smellwise import __version__
from smellwise.detection.cuts import Cut
from smellwise.detection.findings import Verdict
from smellwise.detection.messages import message
from smellwise.detection.smells import SMELL_NAMES, SMELLS
from smellwise.engine.checker import Checker, Report
from smellwise.refactor.details import cuts_of

Json = dict[str, Any]
_LINK_BRACKET = re.compile(r"[\[\]\\]")


def sarif_log(report: Report, checker: Checker, checkout: Path) -> Json:
    rules = [
        {
            "id": smell.name,
            "name": smell.title.replace(" ", ""),
            "shortDescription": {"text": smell.title},
            "fullDescription": {"text": smell.meaning},
            "help": {"text": smell.remedy},
        }
        for smell in SMELLS.values()
    ]
    notifications = [
        {
            "level": "error",
            "message": _text(each.reason),
            "locations": [{"physicalLocation": _file(each.path, checkout)}],
        }
        for each in report.skipped
    ]
    cuts = cuts_of(checker, report.findings)
    run = {
        "tool": {"driver": {"name": "Smellwise", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [
            _result(finding, its_cuts, checkout) for finding, its_cuts in zip(report.findings, cuts, strict=True)
        ],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(finding: Verdict, cuts: list[Cut], checkout: Path) -> Json:
    entry, file = finding.entry, _file(finding.path, checkout)
    name = _region((entry.line, entry.column), (entry.line, entry.end_column))
    return {
        "ruleId": finding.smell.name,
        "ruleIndex": SMELL_NAMES.index(finding.smell.name),
        "level": "warning" if finding.level == "warning" else "note",
        "message": _text(message(finding)),
        "locations": [{"physicalLocation": file | name, "logicalLocations": [{"fullyQualifiedName": entry.symbol}]}],
        "relatedLocations": [
            {"id": number, "physicalLocation": file | _region(cut.start, cut.end), "message": _text(cut.message)}
            for number, cut in enumerate(cuts)
        ],
        "partialFingerprints": {"smellwise/v1": finding.fingerprint},
        "properties": {"score": round(finding.score, 3)},
    }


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
    return {"text": _LINK_BRACKET.sub(r"\\\g<0>", text)}
