"""Where to cut, for findings whose files are no longer parsed."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from smellwise.detection.cuts import Cut, cuts
from smellwise.detection.findings import Verdict
from smellwise.detection.smells import SMELLS, SmellName
from smellwise.engine.checker import Checker
from smellwise.engine.outcomes import decode, read_bytes
from smellwise.engine.pool import in_chunks
from smellwise.java.reader import parse_java
from smellwise.metrics.table import declarations_of

_Key = tuple[SmellName, str]  # a smell and a symbol


def cuts_of(checker: Checker, findings: Sequence[Verdict]) -> list[list[Cut]]:
    wanted: dict[Path, list[_Key]] = defaultdict(list)
    for finding in findings:
        wanted[finding.path].append((finding.smell.name, finding.entry.symbol))
    jobs = [(str(path), checker.projects.of_file(path).settings.encoding, keys) for path, keys in wanted.items()]
    found = dict(zip(wanted, chain.from_iterable(in_chunks(_in_files, jobs, checker.options.jobs)), strict=True))
    return [found[finding.path].get((finding.smell.name, finding.entry.symbol), []) for finding in findings]


def _in_files(jobs: list[tuple[str, str, list[_Key]]]) -> list[dict[_Key, list[Cut]]]:
    return [_in_file(*job) for job in jobs]


def _in_file(path: str, encoding: str, wanted: list[_Key]) -> dict[_Key, list[Cut]]:
    try:
        file = parse_java(decode(read_bytes(path), encoding))
    except OSError:
        return {}
    named = {
        (name, each.symbol): each
        for name in {name for name, _ in wanted}
        for each in declarations_of(file, SMELLS[name].kind)
    }
    return {key: cuts(SMELLS[key[0]], named[key], file.source) for key in wanted if key in named}
