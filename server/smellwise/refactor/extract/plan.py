"""The plans for extracting a method from one member."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from smellwise.detection.analysis import Entry
from smellwise.java.tree import CLASS_KINDS
from smellwise.refactor.extract.exceptions import Exceptions
from smellwise.refactor.extract.extraction import Extraction, extract
from smellwise.refactor.extract.host import Host
from smellwise.refactor.extract.naming import names_for
from smellwise.refactor.extract.ranges import MOST_INPUTS, Ranges
from smellwise.refactor.extract.ranking import LARGE, best_first
from smellwise.refactor.extract.rewriting import Rewriting
from smellwise.refactor.jdk_api import JdkType, jdk_type, other_method_names
from smellwise.refactor.members import class_around
from smellwise.refactor.plan import Change, Offer, Plan, Refusal, check_name
from smellwise.refactor.sources import Sources
from smellwise.refactor.static_types import Known, StaticTypes
from smellwise.text import count

MOST_PLANS = 5
_MOST_REASONS = 3
_CALLED = re.compile(r"(?<![\w$])([\w$]++)\s*+\(|::\s*([\w$]+)")
_ALIKE = 0.85  # the share of their lines that two plans for a long method may have in common


class Extractor:
    def __init__(self, sources: Sources, path: Path, method: Entry) -> None:
        """Raises a Refusal if nothing can be extracted from the method."""
        self.sources, self.path = sources, path
        tree = sources.tree(path)
        member = tree.member_at(method.line, method.column)
        if member is None:
            raise Refusal("its file has changed")
        self.host = Host(tree, member)
        self.ranges = Ranges(self.host, range(method.start_line, method.end_line + 1))

    def offer(self) -> Offer:
        plans = list(islice(self.distinct(best_first(self.ranges)), MOST_PLANS))
        return Offer(list(plans), [] if plans else self._reasons())

    def distinct(self, order: list[int]) -> "Iterator[ExtractMethod]":
        """Leaves out the ranges that are unsafe, and in a long method those nearly the same as a better one."""
        alike = _ALIKE if self.ranges.host_severity > LARGE else 1
        found: list[ExtractMethod] = []
        for index in order:
            first, last = self.ranges.first_lines[index], self.ranges.last_lines[index]
            if not any(_overlap(plan, first, last) > alike for plan in found) and (plan := self.plan(index)):
                found.append(plan)
                yield plan

    def plan(self, index: int) -> "ExtractMethod | None":
        try:
            return ExtractMethod(self, extract(self.host, self.ranges.statements(index)))
        except Refusal:
            return None

    @cached_property
    def types(self) -> StaticTypes | None:
        file = self.sources.types.file(self.path)
        place = class_around(self.host.node, file) if file else None
        return StaticTypes(self.sources.members, place, self.host.flow.resolved) if place else None

    def is_taken(self, name: str) -> bool:
        """A second method of one name could clash with the first, hide it, or draw its calls."""
        if name in self.host.tree.text and name in self._called:
            return True
        return any(self._has_method(type_, name) for type_ in self._ancestry)

    def _has_method(self, type_: Known | None, name: str) -> bool:
        if type_ is None:
            return name in other_method_names()
        return bool(type_.member(name) if isinstance(type_, JdkType) else self.sources.members.declared(type_, name))

    @cached_property
    def _called(self) -> set[str]:
        """And declared, anywhere in the file."""
        return {"".join(names) for names in _CALLED.findall(self.host.tree.text)}

    @cached_property
    def _ancestry(self) -> list[Known | None]:
        """With the class itself, for the methods that Lombok or a record implies. None is a library's type."""
        owner, types = self.host.owner, self.types
        found: list[Known | None] = [jdk_type("java.lang.Enum" if "enum" in owner.kind else "java.lang.Object")]
        own_name = [owner.text_of("name")] if owner.kind in CLASS_KINDS else []
        for written in [*own_name, *self.host.supertypes] if types else ():
            type_ = types and types.named(written, self.host.node)
            found += types.ancestry(type_) if types and type_ else [None]
        return found

    def _reasons(self) -> list[str]:
        """For the largest blocks, which a person would have tried."""
        tree, reasons = self.host.tree, []
        runs = [run.statements for run in self.host.flow.runs]
        tried = [*([each] for run in runs for each in run if each.size > 1), *(run for run in runs if len(run) > 1)]
        sized = [(size, each) for each in tried if (size := sum(s.size for s in each)) < self.host.flow.size]
        for _, statements in sorted(sized, key=lambda pair: -pair[0])[:_MOST_REASONS]:
            try:
                inputs = len(ExtractMethod(self, extract(self.host, statements)).extraction.inputs)
                reason = f"it would need {inputs} parameters" if inputs > MOST_INPUTS else "that would gain too little"
            except Refusal as refusal:
                reason = str(refusal)
            first, last = tree.line(statements[0].node.start), tree.line(statements[-1].node.end)
            reasons.append(f"The code on lines {first} to {last} is not extracted: {reason}.")
        return reasons or ["Nothing in it is long enough to extract and leaves something behind."]


class ExtractMethod(Plan):
    kind = "extract-method"

    def __init__(self, extractor: Extractor, extraction: Extraction) -> None:
        self._extractor, self.extraction = extractor, extraction
        self._exceptions = Exceptions(extraction, lambda: extractor.types)
        self._exceptions.check()
        self.start_line = extraction.host.tree.line(extraction.start)
        self.end_line = extraction.host.tree.line(extraction.end)

    @cached_property
    def name(self) -> str:  # type: ignore[override]
        return self.free_name(())

    @property
    def title(self) -> str:  # type: ignore[override]
        return f"Extract lines {self.start_line} to {self.end_line} into `{self.name}`"

    @property
    def summary(self) -> str:
        """Without the name, for which other files are read."""
        inputs, output = self.extraction.inputs, self.extraction.output
        takes = count(len(inputs), "parameter") if inputs else "no parameters"
        returns = f" that returns `{output.name}`" if output else ""
        return f"Extract lines {self.start_line} to {self.end_line} into a method with {takes}{returns}"

    def free_name(self, promised: Collection[str]) -> str:
        return next(n for n in names_for(self.extraction) if n not in promised and not self._extractor.is_taken(n))

    def changes(self, name: str | None = None) -> list[Change]:
        name = self.name if name is None else name
        check_name(name)
        if self._extractor.is_taken(name):
            raise Refusal(f"the class already has, inherits or calls a method named `{name}`")
        edits = Rewriting(self.extraction, name, self._exceptions).edits()
        return [Change(self._extractor.path, self.extraction.host.tree.text, edits)]


def _overlap(plan: Plan, first: int, last: int) -> float:
    shared = min(plan.end_line, last) - max(plan.start_line, first) + 1
    return shared / (max(plan.end_line, last) - min(plan.start_line, first) + 1)
