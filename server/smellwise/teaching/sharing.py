"""Exports and imports answers."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from smellwise.detection.identity import trace_of
from smellwise.engine.checker import Checker
from smellwise.engine.team import shared_in
from smellwise.engine.whereabouts import Place, find_in_checkout
from smellwise.files import FileKind, read_text, real_path, write_file
from smellwise.personal.answers import Given, Measured, Past, Recorded, timestamp
from smellwise.personal.exchange import ProjectExport, SharedAnswer, StoreExport
from smellwise.personal.measuring import measure_in, text_on_disk
from smellwise.teaching.answering import Recorder, target_of
from smellwise.workspace.git import checkout_of
from smellwise.workspace.projects import Project

_ATTRIBUTES = FileKind("a .gitattributes file", b"")
_PATTERN_SIGN = re.compile(r"[^\w.-]", re.ASCII)


def export_project(
    checker: Checker, project: Project, others: Sequence[SharedAnswer], prune: bool
) -> list[SharedAnswer]:
    """The developer's answers on the project and some others, each where its declaration is today."""
    location = project.location(project.root)
    own = [a for a in checker.tastes.own if a.given.path.endswith(".java") and a.given.is_in_project_of(location)]
    answers = [*others, *(SharedAnswer.of(answer.given, answer.past) for answer in own)]
    places, missing = find_in_checkout(shared_in(project, answers), project.root, checker.analyser.measure, True)
    dropped = {*missing, *(index for index, place in places.items() if place.has_lapsed)} if prune else set()
    newest: dict[tuple[str, str, str], SharedAnswer] = {}
    for index, answer in enumerate(answers):
        if index not in dropped:
            answer = _moved_to(answer, places[index]) if index in places else answer
            key = answer.path, answer.symbol, answer.smell
            newest[key] = _later(newest.get(key), answer, is_own=index >= len(others))
    return [newest[key] for key in sorted(newest)]


def _moved_to(answer: SharedAnswer, place: Place) -> SharedAnswer:
    file, smell = place.file, place.smell
    if not answer.sketch and place.entry.digest == answer.past.trace.mark.digest:  # 0.1.0 recorded less of it.
        past = Past.of(smell, file.analysis[smell.kind], place.row, trace_of(place.row, file.present(smell.kind)))
        answer = SharedAnswer.of(answer.given_in(file.location.root), past)
    return replace(answer, path=file.location.path, symbol=place.entry.symbol)


def _later(earlier: SharedAnswer | None, answer: SharedAnswer, is_own: bool) -> SharedAnswer:
    if earlier is None or answer.time > earlier.time:
        return answer
    is_dated_ahead = earlier.time > datetime.now(UTC)
    if is_own and is_dated_ahead and answer.smelly != earlier.smelly:
        return replace(answer, time=earlier.time + timedelta(milliseconds=1))
    return earlier


def let_git_merge(export: Path, root: Path) -> Path | None:
    """Tells git to keep both sides' lines when branches add answers side by side. Returns the file that it changed."""
    export = real_path(export)
    if not (export.is_file() and export.is_relative_to(root) and checkout_of(export.parent)):
        return None
    attributes = export.with_name(".gitattributes")
    pattern = "/" + _PATTERN_SIGN.sub(lambda sign: "?" * len(sign[0].encode(errors="replace")), export.name)
    before = attributes.read_bytes() if attributes.exists() and read_text(attributes, megabytes=1) else b""
    if pattern.encode() in before.split():
        return None
    line_end = b"\r\n" if b"\r\n" in before else b"\n"
    gap = line_end if before and not before.endswith(b"\n") else b""
    write_file(attributes, before + gap + f"{pattern} merge=union".encode() + line_end, _ATTRIBUTES, root)
    return attributes


def import_store(checker: Checker, export: StoreExport) -> tuple[int, list[Recorded]]:
    """How many answers were new, and those whose code is lost."""
    history = checker.store.history()
    said = {_saying(answer.given, answer.measured.digest) for answer in history}
    on_code = {_code(answer.given, answer.measured): answer.given.subject for answer in history}
    answers, texts, lost = [], {}, []
    for given, text, measured in _measured(export):
        if text is None:
            lost.append(given)
        else:
            answers.append((given, measured))
            texts[given.text_hash] = text
    # The same declaration may have been answered here too, under another subject.
    subjects = {g.subject: on_code[_code(g, m)] for g, m in answers if m and _code(g, m) in on_code}
    new = [
        (replace(given, subject=subjects.get(given.subject, given.subject)), measured)
        for given, measured in answers
        if not (measured and _saying(given, measured.digest) in said)
    ]
    return checker.store.add(new, {given.text_hash: texts[given.text_hash] for given, _ in new}), lost


def _measured(export: StoreExport) -> Iterator[tuple[Recorded, str | None, Measured | None]]:
    """In the order in which they were given, with one parse for each text."""
    answers = [replace(given, time=timestamp(datetime.fromisoformat(given.time))) for given in export.answers]
    found: dict[Recorded, tuple[str | None, Measured | None]] = {}
    for hash_, group in groupby(sorted(answers, key=lambda given: given.text_hash), lambda given: given.text_hash):
        in_text = list(group)
        text = export.texts.get(hash_) or text_on_disk(in_text[0])
        found |= {given: (text, each) for given, each in zip(in_text, measure_in(text or "", in_text), strict=True)}
    return ((given, *found[given]) for given in answers)


def import_project(checker: Checker, project: Project, export: ProjectExport) -> tuple[int, list[SharedAnswer]]:
    """How many answers were new, and those whose code is gone or has changed too much."""
    answers = sorted(export.answers, key=lambda answer: answer.time)
    shared = shared_in(project, answers)
    places, _ = find_in_checkout(shared, project.root, checker.analyser.measure, everywhere=True)
    standing = {index: place for index, place in sorted(places.items()) if not place.has_lapsed}
    newest = {(place.file.path, place.smell.name, place.row): index for index, place in standing.items()}
    said = {_saying(answer.given, answer.measured.digest) for answer in checker.store.history()}
    recorder, open_once = Recorder(checker), cache(checker.open)
    for index in newest.values():
        place, given = places[index], shared[index].given
        is_known = _saying(given, shared[index].past.trace.mark.digest) in said
        if not is_known and (target := target_of(open_once(place.file.path), place.smell, place.entry.symbol)):
            recorder.add(target, given.smelly, given.time)
    return recorder.save(), [answer for index, answer in enumerate(answers) if index not in standing]


def _saying(given: Given, digest: int) -> tuple[object, ...]:
    """The same for all copies of one answer, whichever export they came through."""
    return given.time, given.smell, given.smelly, digest


def _code(given: Given, measured: Measured) -> tuple[object, ...]:
    return given.smell, given.path, measured.symbol, measured.digest
