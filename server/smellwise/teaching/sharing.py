"""Exports and imports answers."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache

from msgspec.structs import replace

from smellwise.detection.smells import SMELLS
from smellwise.engine.checker import Checker
from smellwise.engine.team import find_in_checkout
from smellwise.personal.answers import timestamp
from smellwise.personal.exchange import EXPORT_VERSION, ProjectExport, SharedAnswer, StoreExport
from smellwise.personal.matching import is_same_project
from smellwise.teaching.answering import earlier_answer, make_answer, target_of
from smellwise.workspace.projects import Project


def export_project(checker: Checker, project: Project, others: Sequence[SharedAnswer], prune: bool) -> ProjectExport:
    """The developer's answers on the project and some others, each where its declaration is today."""
    location = project.location(project.root)
    on_files = [answer for answer in checker.tastes.own if answer.given.path.endswith(".java")]
    own = [SharedAnswer.of(answer) for answer in on_files if is_same_project(answer.given, location)]
    found, missing = find_in_checkout([*others, *own], project.root, checker.measure, everywhere=True)
    answers = [] if prune else missing
    for each in found:
        entry = each.file.analysis[SMELLS[each.answer.smell].kind].entries[each.row]
        if not (prune and each.has_lapsed):
            answers.append(replace(each.answer, path=project.relative(each.file.path), symbol=entry.symbol))
    newest = {(each.path, each.symbol, each.smell): each for each in sorted(answers, key=lambda each: each.time)}
    return ProjectExport(EXPORT_VERSION, [newest[key] for key in sorted(newest)])


def export_store(checker: Checker) -> StoreExport:
    return StoreExport(EXPORT_VERSION, *checker.store.everything())


def import_store(checker: Checker, export: StoreExport) -> int:
    answers = [replace(given, time=timestamp(datetime.fromisoformat(given.time))) for given in export.answers]
    texts = {given.text_hash: export.texts[given.text_hash] for given in answers}
    return checker.store.add([(given, None) for given in answers], texts)


def import_project(checker: Checker, project: Project, export: ProjectExport) -> tuple[int, list[SharedAnswer]]:
    """How many answers were new, and those whose code is gone or has changed too much."""
    found, missing = find_in_checkout(export.answers, project.root, checker.measure, everywhere=True)
    open_once, answers, texts = cache(checker.open), [], {}
    for each in found:
        shared, smell = each.answer, SMELLS[each.answer.smell]
        target = target_of(open_once(each.file.path), smell, each.file.analysis[smell.kind].entries[each.row].symbol)
        if target is None or each.has_lapsed:
            missing.append(shared)
        else:
            answers.append(make_answer(target, shared.smelly, timestamp(shared.time), earlier_answer(checker, target)))
            texts[answers[-1][0].text_hash] = target.file.text
    return checker.store.add(answers, texts), missing
