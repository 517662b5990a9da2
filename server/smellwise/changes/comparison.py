"""Compares today's findings with those on record: what is new, what is worse and what has improved."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from smellwise.changes.baseline import Known
from smellwise.changes.marked import MarkedFile
from smellwise.changes.measures import SMALL_EDIT, how_it_changed
from smellwise.changes.pairing import Former, Pairing, Place, formers_of
from smellwise.changes.splits import Split, classes_grown_by, find_splits
from smellwise.detection.change import Change, Improvement
from smellwise.detection.findings import Verdict
from smellwise.detection.identity import Gauge, Trend, are_akin, trend
from smellwise.detection.severity import in_proportion
from smellwise.detection.smells import DATA_CLASS, FEATURE_ENVY, SMELLS
from smellwise.engine.checker import Checker


def compare(
    checker: Checker, known: Mapping[Path, list[Known]], findings: Sequence[Verdict], covers: Callable[[Path], bool]
) -> tuple[list[Verdict], list[Improvement]]:
    """The findings that are new or worse, each with its `change`, and the improvements in the files it `covers`."""
    formers = formers_of(known)
    standing = {(f.path, f.entry.symbol, f.entry.digest): _place(f) for f in findings}
    for former in formers:  # Most are as they were, and their files need no second look.
        former.now = standing.get((former.path, former.mark.symbol, former.mark.digest))
    settled = {former.now for former in formers if former.now}
    flagged = dict.fromkeys(place for place in map(_place, findings) if place not in settled)
    files, moved = _load(checker, [former for former in formers if not former.now], list(flagged), covers)
    Pairing(files, [place for place in flagged if place.path in files], settled).pair(moved)

    former_at = {former.now: former for former in formers if former.now}
    splits = find_splits(moved, [place for place in flagged if place not in former_at and place.path in files], files)
    excused = classes_grown_by(splits, files) | {piece for split in splits for piece in split.pieces}
    was_split = {split.former.now for split in splits if split.helpers}
    changed = []
    for finding in findings:
        place = _place(finding)
        then = former_at[place].findings.get(finding.smell.name) if place in former_at else None
        change = None if place in excused else _change(then, finding)
        if change and not (change.kind == "new" and place in was_split):
            changed.append(replace(finding, change=change))
    return changed, _improvements(checker, [former for former in moved if covers(former.path)], splits, findings, files)


def _place(finding: Verdict) -> Place:
    return Place(finding.path, finding.smell.kind, finding.row)


def _load(
    checker: Checker, formers: list[Former], flagged: list[Place], covers: Callable[[Path], bool]
) -> tuple[dict[Path, MarkedFile], list[Former]]:
    """The files to look in, and the former declarations to look for: not those whose files go unread."""
    existing = {path for path in {former.path for former in formers} if os.access(path, os.F_OK)}
    paths = {place.path for place in flagged} | set(filter(covers, existing))
    files = {file.path: MarkedFile(file) for file in checker.collect(sorted(paths)).checked}
    # Code may have come from a file that the user did not name.
    presents = [files[place.path].present(place.kind)[place.row] for place in flagged if place.path in files]
    elsewhere = [former for former in formers if former.path in existing and former.path not in paths]
    origins = {former.path for former in elsewhere if any(are_akin(former.mark, present) for present in presents)}
    files |= {file.path: MarkedFile(file) for file in checker.collect(sorted(origins)).checked}
    return files, [former for former in formers if former.path in files or former.path not in existing]


def _change(then: Known | None, now: Verdict) -> Change | None:
    if then is None:
        return Change("new")
    if then.is_borderline:
        before, after = _severities(then, now)
        has_grown = after >= SMALL_EDIT[now.smell.kind] * before
        return Change("new") if has_grown or then.digest == now.entry.digest else None
    return Change("worse", _how(then, now, has_grown=True)) if _trend(then, now) == "worse" else None


def _severities(then: Known, now: Verdict) -> tuple[float, float]:
    """Unchanged code counts as just as severe, even if another release recorded it."""
    before = in_proportion(now.smell, then.severity or 0)
    return before, before if then.digest == now.entry.digest else in_proportion(now.smell, round(now.severity, 3))


def _trend(then: Known, now: Verdict) -> Trend:
    """A higher level counts if settings or real growth brought it, and a lower one only if the code is milder."""
    if then.severity is None:
        return "same"
    before, after = _severities(then, now)
    was_raised = after == before or after >= SMALL_EDIT[now.smell.kind] * before
    level_counts = was_raised if now.level == "warning" else after < before
    level_then = then.level if then.level and level_counts else now.level
    return trend(Gauge(0, before, level_then), Gauge(0, after, now.level))


def _how(then: Known, now: Verdict, has_grown: bool) -> str:
    measured = how_it_changed(then.measures, now, has_grown)
    if then.level and now.level != then.level:
        return f"{measured}{' and ' if measured else ''}went from {then.level} to {now.level}"
    return measured or f"went from a severity of {then.severity:.2f} to {now.severity:.2f}"


def _improvements(
    checker: Checker,
    formers: list[Former],
    splits: list[Split],
    findings: Sequence[Verdict],
    files: Mapping[Path, MarkedFile],
) -> list[Improvement]:
    verdicts = _verdicts(checker, [former.now for former in formers if former.now], files)
    flagged = {(_place(finding), finding.smell.name): finding for finding in findings}
    pieces = {split.former: split.pieces for split in splits}
    improved: list[tuple[float, str, str, str, int, Improvement]] = []
    for former in formers:
        for name, then in former.findings.items():
            now = verdicts[former.now, name] if former.now else None
            heirs = [flagged[piece, name] for piece in pieces.get(former, ()) if (piece, name) in flagged]
            is_on_show = then.level or then.severity is None
            if is_on_show and (found := _improvement(former.path, then, now, heirs)):
                improved.append((-(then.severity or 0), str(found.path), found.symbol, name, len(improved), found))
    return [each[-1] for each in sorted(improved)]


def _improvement(path: Path, then: Known, now: Verdict | None, heirs: list[Verdict]) -> Improvement | None:
    """`heirs` are the pieces that have the smell too."""
    smell = SMELLS[then.smell]
    worst = max([*heirs, *([now] if now and now.level else [])], key=lambda finding: finding.severity, default=None)
    if worst:
        if _trend(then, worst) != "better":
            return None
        if heirs:
            return Improvement("better", worst.path, smell, then.symbol, worst.entry.line, "was split")
        return Improvement("better", worst.path, smell, worst.entry.symbol, worst.entry.line, _how(then, worst, False))
    if now is None:
        return Improvement("gone", path, smell, then.symbol, None, "was moved or removed")
    how = how_it_changed(then.measures, now, has_grown=False)
    is_hidden = now.is_silenced or now.answer is False or now.level_without_answers
    has_changed = then.content_hash and then.digest != now.entry.digest
    is_mended_without_shrinking = smell in (DATA_CLASS, FEATURE_ENVY) or not then.measures
    if is_hidden or not has_changed or not (how or is_mended_without_shrinking):
        return None
    return Improvement("gone", now.path, smell, now.entry.symbol, now.entry.line, how or "is no longer reported")


def _verdicts(
    checker: Checker, places: list[Place], files: Mapping[Path, MarkedFile]
) -> dict[tuple[Place, str], Verdict]:
    """For each smell of each place, flagged or not."""
    rows = defaultdict(list)
    for place in places:
        rows[place.path, place.kind].append(place.row)
    verdicts: dict[tuple[Place, str], Verdict] = {}
    for judgement in checker.judge(files[path].checked for path in {place.path for place in places}):
        smell, start = judgement.taste.smell, 0
        for file in judgement.files:
            for row in rows[file.path, smell.kind]:
                verdicts[Place(file.path, smell.kind, row), smell.name] = judgement.verdict(start + row)
            start += len(file.analysis[smell.kind].entries)
    return verdicts
