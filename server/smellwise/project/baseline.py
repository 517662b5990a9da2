"""A record of a project's findings, so that only new ones are reported."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.findings import Verdict

BASELINE_VERSION = 1


class Known(Struct):
    path: str
    smell: str
    symbol: str
    fingerprint: str
    content_hash: str = ""  # The JSON report serves as a baseline too, and has none.


class Baseline(Struct, kw_only=True):
    version: int = BASELINE_VERSION
    findings: list[Known]

    @classmethod
    def of(cls, findings: Iterable[Verdict]) -> "Baseline":
        known = [Known(f.relative_path, f.smell.name, f.entry.symbol, f.fingerprint, _hash(f)) for f in findings]
        return cls(findings=sorted(known, key=msgspec.structs.astuple))

    def new_among(self, findings: list[Verdict], root: Path) -> list[Verdict]:
        """A known finding stays known when it is renamed with the same code, or when its file moves."""
        known = {entry.fingerprint for entry in self.findings}
        present = {finding.fingerprint for finding in findings}
        gone = [entry for entry in self.findings if entry.fingerprint not in present]
        renamed = {(entry.smell, entry.content_hash, entry.path) for entry in gone}
        moved = [entry for entry in gone if not (root / entry.path).exists()]
        elsewhere = {(entry.smell, mark) for entry in moved for mark in (entry.symbol, entry.content_hash)}
        return [
            finding
            for finding in findings
            if finding.fingerprint not in known
            and (finding.smell.name, _hash(finding), finding.relative_path) not in renamed
            and elsewhere.isdisjoint([(finding.smell.name, finding.entry.symbol), (finding.smell.name, _hash(finding))])
        ]


def read_baseline(path: Path) -> Baseline:
    try:
        baseline = msgspec.json.decode(path.read_text(encoding="utf-8-sig", errors="replace"), type=Baseline)
    except OSError as error:
        raise SmellwiseError(f"Cannot read {path}: {error.strerror}. `smellwise baseline` writes one.") from None
    except msgspec.DecodeError as error:
        raise SmellwiseError(f"{path} is not a baseline in UTF-8: {error}.") from None
    if baseline.version > BASELINE_VERSION:
        raise SmellwiseError(f"{path} was written by a newer Smellwise. Upgrade Smellwise to read it.")
    return baseline


def _hash(finding: Verdict) -> str:
    return f"{finding.entry.digest:08x}"
