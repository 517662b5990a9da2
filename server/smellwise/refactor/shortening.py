"""Extracts from each Long Method of a file, the best plans in turn, until it is none or no plan is left."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from smellwise.detection.analysis import Entry
from smellwise.detection.findings import Verdict
from smellwise.detection.severity import WARNING_SEVERITY
from smellwise.detection.smells import LONG_METHOD
from smellwise.engine.checker import Checker
from smellwise.refactor.extract.plan import Extractor
from smellwise.refactor.extract.ranking import LARGE, MOST_OF_IT, best_first
from smellwise.refactor.plan import Edit, Refusal, edited
from smellwise.refactor.sources import Sources

_LEAST_LINES_SAVED = 4
_MOST_SETBACKS = 8  # for one method


class Shortened(Struct):
    text: str
    extracted: int  # new methods
    left: int  # Long Methods


class _Step(Struct):
    symbol: str
    name: str
    code: str
    severity: float
    edits: list[Edit]


class _Lessons(Struct):
    """From the plans for one method that would have made a new finding."""

    too_severe: float = LARGE
    bears_info: bool = False  # in a new method, as the last way to be rid of a warning
    failed: set[str] = set()
    is_exhausted: bool = False


def shorten(checker: Checker, path: str, text: str) -> Shortened:
    """Works on all the methods at once, since the file is checked again after each round."""
    file, extracted = Path(path), 0
    lessons: dict[str, _Lessons] = defaultdict(_Lessons)
    findings = _findings(checker, file, text)
    while (steps := _round(Sources(checker, {file: text}), file, findings, lessons)) or _relent(findings, lessons):
        while steps:
            trial = edited(text, [edit for step in steps for edit in step.edits])
            found = _findings(checker, file, trial)
            sound = [step for step in steps if _is_sound(step, found, lessons[step.symbol], len(steps))]
            if len(sound) == len(steps):
                text, findings, extracted = trial, found, extracted + len(steps)
                break
            steps = sound
    return Shortened(text, extracted, sum(finding.smell is LONG_METHOD for finding in findings))


def _is_sound(step: _Step, found: list[Verdict], learned: _Lessons, steps: int) -> bool:
    """If its new method is a finding, the lessons take note."""
    made = [each for each in found if each.entry.name == step.name]
    made = [each for each in made if each.level == "warning" or not learned.bears_info]
    if made:
        learned.failed.add(step.code)
        learned.is_exhausted = len(learned.failed) >= max(_MOST_SETBACKS, steps)
    if any(each.smell is LONG_METHOD for each in made):
        learned.too_severe = min(learned.too_severe, 0.85 * step.severity)
    return not made


def _relent(findings: list[Verdict], lessons: dict[str, _Lessons]) -> bool:
    """Whether any method that still has a warning gets another try."""
    warned = [each.entry.symbol for each in findings if each.smell is LONG_METHOD and each.level == "warning"]
    fresh = {each: _Lessons(WARNING_SEVERITY, bears_info=True) for each in warned if not lessons[each].bears_info}
    lessons.update(fresh)
    return bool(fresh)


def _findings(checker: Checker, path: Path, text: str) -> list[Verdict]:
    return checker.findings([checker.open(path, text).checked])


def _round(sources: Sources, path: Path, findings: list[Verdict], lessons: dict[str, _Lessons]) -> list[_Step]:
    steps: list[_Step] = []
    names: set[str] = set()
    changed_from = len(sources.text(path))
    # Backward, so that the methods of an anonymous class come before the method that holds it.
    for method in sorted((f.entry for f in findings if f.smell is LONG_METHOD), key=lambda each: -each.start_line):
        learned = lessons[method.symbol]
        if not learned.is_exhausted and method.end_line < changed_from:
            its_steps = []
            with suppress(Refusal):
                extractor = Extractor(sources, path, method)
                if its_steps := list(_steps(extractor, method, learned, names)):
                    changed_from = extractor.host.tree.line(extractor.host.node.start)
            learned.is_exhausted = not its_steps
            steps += sorted(its_steps, key=lambda step: step.edits[0].start)
    return steps


def _steps(extractor: Extractor, method: Entry, learned: _Lessons, names: set[str]) -> Iterator[_Step]:
    """The best plan, and more that lie apart for as long as the method is sure to be too long."""
    ranges, tree = extractor.ranges, extractor.host.tree
    remaining = ranges.host_severity
    is_suited = (ranges.lines > _LEAST_LINES_SAVED) & (ranges.severities <= learned.too_severe)
    is_suited &= ranges.shares <= MOST_OF_IT
    is_taken = bytearray(method.end_line + 1)
    for index in filter(is_suited.item, best_first(ranges)):
        first, last, severity = ranges.first_lines[index], ranges.last_lines[index], ranges.severities[index]
        if any(is_taken[first : last + 1]):
            continue
        plan = extractor.plan(index)
        if not plan or plan.extraction.text in learned.failed:
            continue
        name = plan.free_name(names)
        edits = plan.changes(name)[0].edits
        if ranges.lines[index] - edits[0].text.count(tree.line_end(edits[0].start)) >= _LEAST_LINES_SAVED:
            names.add(name)
            is_taken[first : last + 1] = b"\1" * (last + 1 - first)
            yield _Step(method.symbol, name, plan.extraction.text, float(severity), edits)
            remaining -= severity
            if remaining < 2 * LARGE:
                return
