"""Every run of whole statements that the data flow does not rule out at a glance, as columns of numbers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smellwise.detection.severity import bulk
from smellwise.detection.smells import LONG_METHOD
from smellwise.refactor.extract.extraction import Ending, ending_of, needed_after
from smellwise.refactor.extract.flow import Jump, Run, Statement
from smellwise.refactor.extract.host import Host
from smellwise.refactor.extract.layout import BLANK_LINE, OWN_LINE_COMMENT

Column = NDArray[np.int64]
MOST_INPUTS = 6
_LONGEST = 48  # statements side by side
_CROWDED = 60  # statements side by side, from which not each starts a range
_FIRST_WORD = re.compile(r"^[\w$]+")
_SIMPLE = frozenset({"expression_statement", "local_variable_declaration", "assert_statement"})
_LEAVING = frozenset({"return_statement", "throw_statement", "break_statement", "continue_statement"})
_NO_CODE = frozenset({"", "//", "/*", "*", "* ", "*/"})


class _Traits(NamedTuple):
    """Of a statement, or of the edge of a block."""

    is_edge: bool = False
    blank_above: bool = False
    comment_above: bool = False
    is_like_previous: bool = False
    is_declaration: bool = False
    is_compound: bool = False
    is_loop: bool = False
    is_leaving: bool = False
    is_outermost: bool = False
    is_case: bool = False
    first_line: int = 0
    last_line: int = 0


class _Facts(NamedTuple):
    """Of a range."""

    first: int  # among the traits
    last: int
    inputs: int
    outputs: int
    passes_through: bool  # Its output is an input too.
    asides: int  # statements that have nothing to do with its output
    confined: int  # variables that only it needs
    is_stray: bool  # It leaves behind a declaration that only it uses.
    returns: bool
    signals: bool
    jumps: bool
    size: int
    complexity: int


class Ranges:
    def __init__(self, host: Host, lines: range) -> None:
        """Only within the lines, since one field can hold several lambdas."""
        self._statements: list[Statement | None] = [None]
        traits = [_Traits(is_edge=True)]
        facts: list[_Facts] = []
        for run in (each for each in host.flow.runs if host.tree.line(each.node.start) in lines):
            its_traits = list(_traits(run, host))
            stride = min(1 + len(its_traits) // _CROWDED, 7)
            for start, each in enumerate(its_traits):
                if each.blank_above or each.comment_above or start % stride == 0:
                    facts += _facts(run.statements, start, len(traits))
            self._statements += [*run.statements, None]
            traits += [*its_traits, traits[0]]
        self.traits, self.facts = _columns(traits, _Traits._fields), _columns(facts, _Facts._fields)
        self.first, self.last = self.facts["first"], self.facts["last"]
        self.first_lines, self.last_lines = self.traits["first_line"][self.first], self.traits["last_line"][self.last]

        tree, flow = host.tree, host.flow
        top, bottom = tree.line(host.node.start), tree.line(host.node.end)
        has_code = (tree.line_text(line).strip()[:2] not in _NO_CODE for line in range(top, bottom + 1))
        code_before = np.cumsum([0, *has_code])
        self.lines: Column = code_before[self.last_lines - top + 1] - code_before[self.first_lines - top]
        self.severities = _severity(self.facts["size"], self.facts["complexity"], self.lines, self.facts["confined"])
        self.shares = self.lines / max(code_before[-1] - 2, 1)
        self.host_size = flow.size
        locals_ = sum(local.role == "variable" for local in flow.locals)
        self.host_severity = float(_severity(flow.size, flow.complexity, int(code_before[-1]), locals_))

    def statements(self, index: int) -> list[Statement]:
        return list(filter(None, self._statements[self.first[index] : self.last[index] + 1]))


def _columns(rows: list[_Traits] | list[_Facts], names: tuple[str, ...]) -> dict[str, Column]:
    return dict(zip(names, np.array(rows, np.int64).reshape(-1, len(names)).T, strict=True))


def _severity(*metrics: Column | int) -> NDArray[np.float64]:
    """As a method of its own."""
    named = dict(zip(("statements", "cognitive", "code_lines", "locals"), metrics, strict=True))
    return np.asarray(bulk(LONG_METHOD, named), np.float64)


def _traits(run: Run, host: Host) -> Iterator[_Traits]:
    tree, previous, previous_word = host.tree, None, None
    for statement in run.statements:
        node = statement.node
        gap = tree.text[previous.end if previous else run.node.start : node.start]
        word = _FIRST_WORD.findall(tree.text[node.start : node.start + 40])
        yield _Traits(
            blank_above=bool(previous and BLANK_LINE.search(gap)),
            comment_above=bool(OWN_LINE_COMMENT.search(gap)),
            is_like_previous=word == previous_word,
            is_declaration=node.kind == "local_variable_declaration",
            is_compound=node.kind not in _SIMPLE and node.kind not in _LEAVING,
            is_loop=node.kind.endswith(("for_statement", "while_statement", "do_statement")),
            is_leaving=node.kind in _LEAVING,
            is_outermost=run.node.parent is host.node,
            is_case=run.node.kind == "switch_block_statement_group",
            first_line=tree.line(node.start),
            last_line=tree.line(node.end),
        )
        previous, previous_word = node, word


def _facts(statements: list[Statement], start: int, offset: int) -> Iterator[_Facts]:
    """Of the ranges that start at one statement."""
    first = statements[start]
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
        ends_with_bare_jump = last.jumps and last.jumps[0].node is last.node and not last.jumps[0].value
        if ending is None or ends_with_bare_jump:
            continue
        needed = needed_after(jumps, last, ending)
        outputs = (assigns | declares) & needed
        if outputs.bit_count() <= (0 if ending is Ending.SIGNALS else 1):
            yield _Facts(
                offset + start,
                offset + end,
                inputs.bit_count(),
                bool(outputs),
                bool(outputs & inputs),
                _asides(statements[start : end + 1], outputs | declares) if outputs else 0,
                (declares & ~outputs).bit_count(),
                bool(declared_just_before & outer & ~needed),
                ending is Ending.RETURNS,
                ending is Ending.SIGNALS,
                bool(jumps) and ending in (Ending.GOES_ON, Ending.JUMPS),
                size,
                complexity,
            )


def _asides(statements: list[Statement], own: int) -> int:
    return sum(not (each.mentions | each.declares) & own for each in statements)
