"""A record of a project's findings, so that only new ones are reported."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.findings import Verdict
from smellwise.personal.matching import unqualified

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
        """A known finding that is gone stands for one with its code or its name, in its file or wherever that went."""
        known = {entry.fingerprint for entry in self.findings}
        present = {finding.fingerprint for finding in findings}
        heirs: dict[tuple[str, str | None, object], Known] = {}
        for entry in self.findings:
            if entry.fingerprint not in present:
                path = entry.path if (root / entry.path).exists() else None
                heirs |= {(entry.smell, path, mark): entry for mark in _marks(entry.symbol, entry.content_hash)}
        new, taken = [], set()
        for finding in findings:
            if finding.fingerprint not in known:
                marks = _marks(finding.entry.symbol, _hash(finding))
                keys = [(finding.smell.name, path, mark) for path in (finding.relative_path, None) for mark in marks]
                if heir := next((heirs[key] for key in keys if key in heirs and id(heirs[key]) not in taken), None):
                    taken.add(id(heir))
                else:
                    new.append(finding)
        return new


def _marks(symbol: str, content_hash: str) -> tuple[object, ...]:
    return content_hash, unqualified(symbol, with_parameters=False)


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
