"""What to do about a finding: where to cut, and the plans. For many findings, the cache keeps both."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from smellwise.detection.analysis import Entry
from smellwise.detection.cuts import Cut, class_cuts
from smellwise.detection.findings import Verdict
from smellwise.detection.smells import SMELLS, SmellName
from smellwise.engine.cache import Cache
from smellwise.engine.checker import Checker
from smellwise.engine.outcomes import release
from smellwise.files import read_java_bytes
from smellwise.java.declarations import JavaFile
from smellwise.java.reader import parse_java
from smellwise.refactor.diffs import diff
from smellwise.refactor.plan import Plan, PlanKind, Refusal
from smellwise.refactor.planner import plans_for
from smellwise.refactor.sources import Sources
from smellwise.refactor.workers import for_each_file

_MOST_PLANS = 3
_Wanted = list[tuple[SmellName, Entry]]


class Fix(Struct, array_like=True):
    kind: PlanKind
    title: str
    start_line: int
    end_line: int
    diff: str


class Details(Struct, array_like=True):
    cuts: list[Cut] = []
    fixes: list[Fix] = []
    refusals: list[str] = []


class _Kept(Struct, array_like=True):
    details: list[Details]
    checksums: dict[str, int]  # of each file that was looked for on the way


def details_in(sources: Sources, finding: Verdict, java: JavaFile) -> Details:
    """The cuts and refusals, for a file that is open."""
    return _details(sources, finding.path, finding.smell.name, finding.entry, java)


def cuts_of(checker: Checker, findings: Sequence[Verdict]) -> list[list[Cut]]:
    return [each.cuts for each in _details_of(checker, findings, with_fixes=False)]


def fixes_of(checker: Checker, findings: Sequence[Verdict]) -> list[list[Fix]]:
    return [each.fixes for each in _details_of(checker, findings, with_fixes=True)]


def _details_of(checker: Checker, findings: Sequence[Verdict], with_fixes: bool) -> list[Details]:
    wanted: dict[Path, _Wanted] = defaultdict(list)
    for finding in sorted(findings, key=lambda each: (each.path, each.entry.symbol, each.smell.name)):
        wanted[finding.path].append((finding.smell.name, finding.entry))
    store, checksum = Cache(checker.options.cache), cache(_checksum)
    keys = {path: _key(checker, path, checksum(str(path)), each, with_fixes) for path, each in wanted.items()}
    packed = store.get(list(keys.values()))
    kept = {path: msgspec.msgpack.decode(packed[key], type=_Kept) for path, key in keys.items() if key in packed}
    kept = {path: old for path, old in kept.items() if all(checksum(p) == sum_ for p, sum_ in old.checksums.items())}

    missing = [path for path in wanted if path not in kept]
    jobs = [(str(path), wanted[path], with_fixes) for path in missing]
    for path, (details, consulted) in zip(missing, for_each_file(checker, _in_file, jobs), strict=True):
        kept[path] = _Kept(details, {each: checksum(each) for each in consulted})
    store.put([(keys[path], msgspec.msgpack.encode(kept[path])) for path in missing])
    found = {
        (path, smell, entry.symbol): details
        for path in wanted
        for (smell, entry), details in zip(wanted[path], kept[path].details, strict=True)
    }
    return [found[finding.path, finding.smell.name, finding.entry.symbol] for finding in findings]


def _checksum(path: str) -> int:
    try:
        return zlib.crc32(read_java_bytes(path))
    except OSError:
        return -1


def _key(checker: Checker, path: Path, checksum: int, wanted: _Wanted, with_fixes: bool) -> bytes:
    settings = checker.projects.of_file(path).settings
    named = [(smell, entry.symbol) for smell, entry in wanted]
    chosen = settings.encoding, settings.exclude, settings.include_generated, settings.include_tests
    facts = release("java", "detection", "workspace", "refactor"), str(path), checksum, chosen, named, with_fixes
    return hashlib.sha256(repr(facts).encode()).digest()


def _in_file(checker: Checker, path: str, wanted: _Wanted, with_fixes: bool) -> tuple[list[Details], list[str]]:
    sources, file = Sources(checker), Path(path)
    try:
        java = parse_java(sources.text(file)) if any(SMELLS[smell].kind == "class" for smell, _ in wanted) else None
        details = [_details(sources, file, smell, entry, java, with_fixes) for smell, entry in wanted]
    except Exception:  # It may have gone since it was checked. In any case, one file must not stop a report.
        details = [Details() for _ in wanted]
    return details, sorted(sources.types.consulted)


def _details(
    sources: Sources, path: Path, smell: SmellName, entry: Entry, java: JavaFile | None, with_fixes: bool = False
) -> Details:
    if SMELLS[smell].kind == "class":
        class_ = next((each for each in java.classes if each.symbol == entry.symbol), None) if java else None
        return Details(class_cuts(SMELLS[smell], class_, java.source) if java and class_ else [])
    offer = plans_for(sources, path, entry, smell, thorough=with_fixes)
    cuts = [_cut(sources, path, plan) for plan in _apart(offer.plans)]
    fixes = [_fix(sources, plan) for plan in offer.plans[:_MOST_PLANS]] if with_fixes else []
    return Details(cuts, fixes, offer.refusals)


def _apart(plans: list[Plan]) -> list[Plan]:
    """Those that can all be followed."""
    chosen: list[Plan] = []
    for plan in plans:
        if all(plan.end_line < other.start_line or other.end_line < plan.start_line for other in chosen):
            chosen.append(plan)
    return chosen[:_MOST_PLANS]


def _cut(sources: Sources, path: Path, plan: Plan) -> Cut:
    first, last = (sources.tree(path).line_text(line).rstrip() for line in (plan.start_line, plan.end_line))
    return Cut((plan.start_line, len(first) - len(first.lstrip())), (plan.end_line, len(last)), plan.summary)


def _fix(sources: Sources, plan: Plan) -> Fix:
    text = ""
    with suppress(Refusal):
        for change in plan.changes():
            label = sources.checker.projects.of_file(change.path).location(change.path).path
            text += diff(label, change.before, change.after)
    return Fix(plan.kind, plan.title, plan.start_line, plan.end_line, text)
