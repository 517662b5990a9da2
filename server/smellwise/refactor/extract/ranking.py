"""Puts a method's ranges in the order in which a person would choose them."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from smellwise.detection.severity import UNITS
from smellwise.detection.smells import LONG_METHOD
from smellwise.refactor.extract.extraction import Ending, ending_of, needed_after
from smellwise.refactor.extract.flow import Jump, Run, Statement
from smellwise.refactor.extract.host import Host
from smellwise.refactor.extract.layout import BLANK_LINE, OWN_LINE_COMMENT
from smellwise.refactor.extract.weights import WEIGHTS

Column = NDArray[np.float64]
MOST_INPUTS = 6
LARGE = 0.6  # the severity from which a method may well be reported
_LONGEST = 48  # statements side by side
_CROWDED = 60  # statements side by side, from which not each starts a range
_GAIN, _NEW_FINDING = 2.0, -4.0
_FIRST_WORD = re.compile(r"^[\w$]+")
_SIMPLE = frozenset({"expression_statement", "local_variable_declaration", "assert_statement"})
_LEAVING = frozenset({"return_statement", "throw_statement", "break_statement", "continue_statement"})
_TRAITS = (
    "blank_above comment_above is_declaration is_compound is_loop is_try is_leaving is_like_previous is_edge "
    "is_outermost is_case first_line last_line"
).split()
_FACTS = "first last inputs outputs scratch confined is_stray is_late returns signals jumps size complexity".split()


class Ranges:
    """Every run of whole statements that the data flow does not rule out at a glance."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._statements: list[Statement | None] = [None]  # with a gap around each run
        traits, facts = [_EDGE], []
        for run in host.flow.runs:
            run_traits = list(self._traits(run))
            facts += _facts(run, len(self._statements), run_traits)
            self._statements += [*run.statements, None]
            traits += [*run_traits, _EDGE]
        self._traits_of = dict(zip(_TRAITS, np.array(traits, float).T, strict=True))
        self._facts = dict(zip(_FACTS, np.array(facts, float).reshape(-1, len(_FACTS)).T, strict=True))
        self._first, self._last = self._facts["first"].astype(int), self._facts["last"].astype(int)
        self.first_lines = self._traits_of["first_line"][self._first].astype(int)
        self.last_lines = self._traits_of["last_line"][self._last].astype(int)

        tree = host.tree
        top, bottom = tree.line(host.node.start), tree.line(host.node.end)
        stripped = (tree.line_text(line).strip() for line in range(top, bottom + 1))
        code_before = np.array([0, *accumulate(text[:2] not in ("", "//", "/*", "*", "* ", "*/") for text in stripped)])
        self._host_lines = int(code_before[-1])
        self.lines = code_before[self.last_lines - top + 1] - code_before[self.first_lines - top]
        self.severities = _severity(self._facts["size"], self._facts["complexity"], self.lines, self._facts["confined"])
        locals_ = sum(local.role == "variable" for local in host.flow.locals)
        self.host_severity = float(_severity(host.flow.size, host.flow.complexity, self._host_lines, locals_))

    def statements(self, index: int) -> list[Statement]:
        return list(filter(None, self._statements[self._first[index] : self._last[index] + 1]))

    def best_first(self, weights: dict[str, float] = WEIGHTS) -> list[int]:
        features = self.features()
        liking = sum(weight * features[name] for name, weight in weights.items())
        # People's choices say little about methods that are too long, where a cut must also be worth making.
        need = np.clip((self.host_severity - LARGE / 2) / (LARGE / 2), 0, 1)
        gain = np.sqrt(np.minimum(self.severities / LARGE, 1))
        order = np.argsort(-(liking + _GAIN * need * gain + _NEW_FINDING * (self.severities > LARGE)), kind="stable")
        is_worthwhile = (self.lines >= 2) & (self._facts["size"] < self._host.flow.size)
        return [int(index) for index in order[is_worthwhile[order]]]

    def features(self) -> dict[str, Column]:
        facts, traits, lines = self._facts, self._traits_of, self.lines
        share = lines / max(self._host_lines - 2, 1)
        breaks = np.cumsum(np.maximum(traits["blank_above"], traits["comment_above"]))
        is_whole = traits["is_edge"][self._first - 1] * traits["is_edge"][self._last + 1]
        count = facts["last"] - facts["first"] + 1
        features = {
            "lines": np.log(np.maximum(lines, 1)),
            "is_tiny": lines <= 2,
            "is_one_simple_statement": facts["size"] == 1,
            "share": share,
            "share_squared": share**2,
            "count": np.log(count),
            "is_one_statement": count == 1,
            "is_whole_block": is_whole,
            "is_whole_branch": is_whole * (1 - traits["is_outermost"][self._first]),
            "inner_breaks": np.log1p(breaks[self._last] - breaks[self._first]),
            "many_inputs": np.maximum(facts["inputs"] - 3, 0),
            "confined": np.log1p(facts["confined"]),
            "complexity": np.log1p(facts["complexity"]),
            **{name: facts[name] for name in ("inputs", "outputs", "scratch", "is_stray", "is_late", "returns")},
            **{name: facts[name] for name in ("signals", "jumps")},
        }
        kinds = ("is_declaration", "is_compound", "is_leaving")
        opening = ("blank_above", "comment_above", "is_like_previous", "is_declaration", "is_compound")
        for place, rows, names in (
            ("before", self._first - 1, ("is_edge", "is_declaration", "is_compound")),
            ("first", self._first, (*opening, "is_outermost", "is_case")),
            ("last", self._last, (*kinds, "is_loop", "is_try")),
            ("after", self._last + 1, (*opening, "is_leaving", "is_edge")),
        ):
            features |= {f"{place}_{name}": traits[name][rows] for name in names}
        return {name: np.asarray(column, float) for name, column in features.items()}

    def _traits(self, run: Run) -> Iterator[tuple[int, ...]]:
        tree, previous, previous_word = self._host.tree, None, None
        for statement in run.statements:
            node = statement.node
            gap = tree.text[previous.end if previous else run.node.start : node.start]
            word = _FIRST_WORD.findall(tree.text[node.start : node.start + 40])
            yield (
                bool(previous and BLANK_LINE.search(gap)),
                bool(OWN_LINE_COMMENT.search(gap)),
                node.kind == "local_variable_declaration",
                node.kind not in _SIMPLE and node.kind not in _LEAVING,
                node.kind.endswith(("for_statement", "while_statement", "do_statement")),
                node.kind.startswith("try"),
                node.kind in _LEAVING,
                word == previous_word,
                False,
                run.node.parent is self._host.node,
                run.node.kind == "switch_block_statement_group",
                tree.line(node.start),
                tree.line(node.end),
            )
            previous, previous_word = node, word


_EDGE = tuple(int(name == "is_edge") for name in _TRAITS)


def _severity(statements: Column | int, cognitive: Column | int, lines: Column | int, locals_: Column | int) -> Column:
    """As a method of their own. Unlike a finding's, it goes on growing in a straight line, so parts add up."""
    metrics = {"statements": statements, "cognitive": cognitive, "code_lines": lines, "locals": locals_}
    return np.asarray(sum(metrics[name] / unit for name, unit in UNITS[LONG_METHOD.name].items()), float)


def _facts(run: Run, offset: int, traits: Sequence[tuple[int, ...]]) -> Iterator[tuple[int, ...]]:
    statements = run.statements
    stride = 1 + len(statements) // _CROWDED
    for start, first in enumerate(statements):
        opens_paragraph = any(traits[start][:2])
        if opens_paragraph or start % min(stride, 7) == 0:
            yield from _facts_from(statements, start, first, offset)


def _facts_from(statements: list[Statement], start: int, first: Statement, offset: int) -> Iterator[tuple[int, ...]]:
    live, handled = first.entry.live, first.entry.handler.live if first.entry.handler else 0
    declared_just_before = statements[start - 1].declares if start else 0
    mentions = assigns = declares = size = complexity = 0
    jumps: list[Jump] = []
    for end, last in enumerate(statements[start : start + _LONGEST], start):
        mentions |= last.mentions
        assigns |= last.assigns
        declares |= last.declares
        size += last.size
        complexity += last.complexity
        jumps += last.jumps
        outer = mentions & ~declares
        inputs = outer & live
        if inputs.bit_count() > MOST_INPUTS or assigns & outer & handled or inputs & ~first.assigned_before:
            return
        ending = ending_of(jumps, last)
        if ending is None or (last.jumps and last.jumps[0].node is last.node and not last.jumps[0].value):
            continue
        needed = needed_after(jumps, last, ending)
        outputs = (assigns | declares) & needed
        if outputs.bit_count() > (ending is not Ending.SIGNALS):
            continue
        yield (
            offset + start,
            offset + end,
            inputs.bit_count(),
            bool(outputs),
            (outer & ~inputs).bit_count(),
            (declares & ~outputs).bit_count(),
            bool(declared_just_before & outer & ~needed),  # It leaves behind a declaration that only it uses.
            bool(outputs) and not (last.mentions | last.declares) & outputs,  # It goes on after its result is ready.
            ending is Ending.RETURNS,
            ending is Ending.SIGNALS,
            bool(jumps) and ending in (Ending.GOES_ON, Ending.JUMPS),
            size,
            complexity,
        )
