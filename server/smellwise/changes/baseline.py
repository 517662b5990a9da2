"""A record of a project's findings, to compare later ones with. `--since` makes one of the merge base."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from smellwise import SmellwiseError
from smellwise.changes.marked import MarkedFile
from smellwise.changes.measures import MEASURES, SMALL_EDIT
from smellwise.detection.findings import Verdict
from smellwise.detection.marks import Mark
from smellwise.detection.severity import WARNING_SEVERITY
from smellwise.detection.smells import GOD_CLASS, LONG_METHOD, Level, SmellName
from smellwise.engine.checked import Checked
from smellwise.engine.checker import Checker
from smellwise.engine.judge import Judgement
from smellwise.files import FileKind, read_text

BASELINE_VERSION = 2
# The JSON report serves as a baseline, and one with git's conflict markers needs writing anew. A formatter
# that sorts keys puts `borderline` first.
BASELINE_FILE = FileKind("a baseline", rb'\A\W*(?:HEAD\W*)?(?:"version": *\d+,\s*)?"(?:findings|borderline)": *\[')
_LAYOUT = b'{\n  "version": %d,\n  "findings": [%b\n  ],\n  "borderline": [%b\n  ]\n}\n'
_MOST_MEGABYTES = 100
_Count = Annotated[int, Meta(ge=0, lt=2**31)]


class Known(Struct, omit_defaults=True):
    """A finding on record. Version 1 has nothing after `content_hash`, and the JSON report has only some of it."""

    path: Annotated[str, Meta(pattern=r"\A[^\x00]{1,4096}\Z")]
    smell: SmellName
    symbol: str
    fingerprint: str
    content_hash: Annotated[str, Meta(pattern=r"\A(?:[0-9a-f]{8})?\Z")] = ""
    level: Level | None = None  # None if the team's answers on similar code hid it
    severity: Annotated[float, Meta(ge=0, lt=1e9)] | None = None
    size: _Count | None = None
    measures: dict[str, _Count] = {}  # a few metrics, to say how it has changed
    file_size: _Count | None = None  # of the classes around a method, to tell splitting it from growth
    sketch: Annotated[str, Meta(pattern=r"\A(?:[0-9a-f]{8}){0,256}\Z")] = ""
    is_borderline: bool = False  # no finding, but so large that a small edit could make it a warning

    @property
    def digest(self) -> int:
        return int(self.content_hash, 16) if self.content_hash else -1

    @property
    def mark(self) -> Mark:
        return Mark(self.symbol, self.digest, self.size, bytes.fromhex(self.sketch))


class _Versioned(Struct):
    version: int = 1


class _Baseline(Struct):
    findings: list[Known]
    borderline: list[Known] = []


def record(checker: Checker, files: Sequence[Checked]) -> dict[Path, list[Known]]:
    """What answers on similar code hide is recorded too: it comes back once the answered code is deleted."""
    verdicts = defaultdict(list)
    for judgement in checker.judge(files):
        for finding in judgement.findings(silenced_too=True):
            verdicts[finding.path].append((finding, False))
        for verdict in _borderline(judgement):
            verdicts[verdict.path].append((verdict, True))
    marked = (MarkedFile(file) for file in files if file.path in verdicts)
    return {file.path: [_known(file, *each) for each in verdicts[file.path]] for file in marked}


def as_file(known: dict[Path, list[Known]]) -> bytes:
    """A line for each finding, in a fixed order, so that git merges and shows changes well."""
    entries = [entry for entries in known.values() for entry in entries]
    entries.sort(key=lambda entry: (entry.path, entry.smell, entry.symbol, entry.content_hash))
    findings = _lines(entry for entry in entries if not entry.is_borderline)
    borderline = _lines(entry for entry in entries if entry.is_borderline)
    return _LAYOUT % (BASELINE_VERSION, findings, borderline)


def read_baseline(path: Path) -> list[Known]:
    try:
        text = read_text(path, _MOST_MEGABYTES)
    except SmellwiseError as error:
        raise SmellwiseError(f"{error} `smellwise baseline` writes a baseline.") from None
    try:
        if msgspec.json.decode(text, type=_Versioned).version > BASELINE_VERSION:
            raise SmellwiseError(f"{path} was written by a newer Smellwise. Upgrade Smellwise to read it.")
        baseline = msgspec.json.decode(text, type=_Baseline)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = "it holds git's conflict markers; take either side" if "\n=======" in text else error
        raise SmellwiseError(f"{path} is not a baseline in UTF-8: {cause}.") from None
    return baseline.findings + baseline.borderline


def _borderline(judgement: Judgement) -> list[Verdict]:
    """A team's own limits hold to the letter, and so does what it has suppressed or answered."""
    if judgement.taste.smell not in (GOD_CLASS, LONG_METHOD) or judgement.policy.limits:
        return []
    is_large = judgement.severities >= WARNING_SEVERITY / SMALL_EDIT[judgement.taste.smell.kind]
    is_reported = judgement.decision.is_reported | judgement.without_answers.is_reported
    verdicts = map(judgement.verdict, (is_large & ~is_reported).nonzero()[0].tolist())
    return [verdict for verdict in verdicts if verdict.answer is None and not verdict.is_silenced]


def _lines(entries: Iterable[Known]) -> bytes:
    return b",".join(b"\n    " + msgspec.json.format(msgspec.json.encode(entry), indent=0) for entry in entries)


def _known(file: MarkedFile, finding: Verdict, is_borderline: bool) -> Known:
    smell = finding.smell
    mark = file.present(smell.kind)[finding.row].mark()
    return Known(
        finding.relative_path,
        smell.name,
        mark.symbol,
        finding.fingerprint,
        f"{mark.digest:08x}",
        finding.level,
        round(finding.severity, 3),
        mark.size,
        {name: round(finding.metric(name)) for name in MEASURES[smell.name]},
        file.size if smell.kind == "method" else None,
        mark.sketch.hex(),
        is_borderline,
    )
