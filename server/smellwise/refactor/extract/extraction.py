"""Whether some statements can become a method, and what must go in and come out."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from msgspec import Struct

from smellwise.java.tree import Node
from smellwise.refactor.extract.flow import Jump, Statement
from smellwise.refactor.extract.host import Host
from smellwise.refactor.extract.layout import OWN_LINE_COMMENT, comment_above
from smellwise.refactor.extract.variables import WORD, Local, is_constant, needs_constant
from smellwise.refactor.plan import Refusal

_FIXED_VALUE = re.compile(r'true|false|null|-?\d+L?|""')
_LOOKS_AT_THE_STACK = re.compile(r"\b(?:getCallerClass|getStackTrace|StackWalker|getClassContext)\b")
_AT_MOST_A_COMMENT = re.compile(r"\s*(?://.*|/\*(?:(?!\*/).)*\*/\s*)?", re.DOTALL)


class Ending(Enum):
    GOES_ON = auto()  # with the next statement, to which any jumps lead as well
    JUMPS = auto()  # always, to one place: `work(); break;`
    RETURNS = auto()  # a value, on every path: `return work();`
    SIGNALS = auto()  # whether to jump: `if (!work()) { continue; }`


class Extraction(Struct):
    host: Host
    statements: Sequence[Statement]
    ending: Ending
    jumps: list[Jump]
    inputs: list[Local]
    output: Local | None
    scratch: list[Local]  # declared before, but the new method can have its own

    @property
    def start(self) -> int:
        return self.statements[0].node.start

    @property
    def end(self) -> int:
        return self.statements[-1].node.end

    @property
    def text(self) -> str:
        return self.host.tree.text[self.start : self.end]

    @property
    def comment_start(self) -> int:
        """The start of the first line that moves: the comment above the statements goes with them."""
        first = self.statements[0].node
        siblings = first.parent.children if first.parent else [first]
        index = bisect_left(siblings, first.start, key=lambda node: node.start)
        earliest = siblings[index - 1].end if index else (first.parent or first).start
        return comment_above(self.host.tree, first, earliest)

    @property
    def comment(self) -> str:
        return self.host.tree.text[self.comment_start : self.start].strip()

    @property
    def has_later_comment(self) -> bool:
        """Then the first comment is about a part only."""
        gaps = (self.host.tree.text[one.node.end : next_.node.start] for one, next_ in pairwise(self.statements))
        return any(OWN_LINE_COMMENT.search(gap) for gap in gaps)

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def mentions(self, local: Local) -> list[Node]:
        first, end = (bisect_left(local.mentions, at, key=lambda node: node.start) for at in (self.start, self.end))
        return local.mentions[first:end]

    def declares(self, local: Local) -> bool:
        return self.holds(local.declaration.start)


def ending_of(jumps: Sequence[Jump], last: Statement) -> Ending | None:
    """None if one call cannot stand for all the ways out."""
    completes = last.exit.is_reachable
    if not jumps:
        return Ending.GOES_ON if completes else None
    first = jumps[0]
    if first.value and not completes:
        return Ending.RETURNS if all(jump.value for jump in jumps) else None
    if first.node.kind == "yield_statement" or any(jump.text != first.text for jump in jumps):
        return None
    if first.value:
        return Ending.SIGNALS if _FIXED_VALUE.fullmatch(first.value.text) else None
    if first.destination in last.exit.idle_path():
        return Ending.GOES_ON
    return Ending.SIGNALS if completes else Ending.JUMPS


def needed_after(jumps: Sequence[Jump], last: Statement, ending: Ending) -> int:
    """The variables whose values may be read once the statements are done."""
    going_on = last.exit.live if last.exit.is_reachable else 0
    return going_on | (jumps[0].destination.live if jumps and ending is not Ending.RETURNS else 0)


def extract(host: Host, statements: Sequence[Statement]) -> Extraction:
    """Raises a Refusal unless the result is sure to compile and do the same. Checked exceptions come later."""
    flow, first, last = host.flow, statements[0], statements[-1]
    mentions = assigns = declares = 0
    for statement in statements:
        mentions |= statement.mentions
        assigns |= statement.assigns
        declares |= statement.declares
    jumps = [jump for statement in statements for jump in statement.jumps]
    ending = ending_of(jumps, last)
    if ending is None:
        raise Refusal(_ways_out(jumps))

    outputs = flow.among((assigns | declares) & needed_after(jumps, last, ending))
    if len(outputs) > 1:
        raise Refusal(f"later code needs {_listed(outputs)}, and a method gives back one value")
    if outputs and ending is Ending.SIGNALS:
        raise Refusal(f"a method cannot give back both {_listed(outputs)} and whether to `{jumps[0].text[:-1]}`")
    if handled := flow.among(assigns & ~declares & (first.entry.handler.live if first.entry.handler else 0)):
        raise Refusal(f"after an exception, other code reads what it gave to {_listed(handled)}")
    inputs = mentions & ~declares & first.entry.live
    if unassigned := flow.among(inputs & ~first.assigned_before):
        raise Refusal(f"{_listed(unassigned)} may have no value yet")
    for local in flow.among(declares):
        if local not in outputs and local.mentions and local.mentions[-1].start >= last.node.end:
            raise Refusal(f"it declares `{local.name}`, which later code uses too")

    output, scratch = outputs[0] if outputs else None, flow.among(mentions & ~declares & ~inputs)
    extraction = Extraction(host, statements, ending, jumps, flow.among(inputs), output, scratch)
    _check_variables(extraction)
    _check_place(extraction)
    _check_layout(extraction)
    return extraction


def _listed(variables: list[Local]) -> str:
    *most, last = [f"`{local.name}`" for local in variables]
    return f"{', '.join(most)} and {last}" if most else last


def _ways_out(jumps: list[Jump]) -> str:
    if not jumps:
        return "it never reaches its end"
    keywords = dict.fromkeys(f"`{jump.node.kind.removesuffix('_statement')}`" for jump in jumps)
    return f"it leaves by {' and '.join(keywords)} in ways that one call cannot stand for"


def _check_variables(extraction: Extraction) -> None:
    flow, output, last = extraction.host.flow, extraction.output, extraction.statements[-1]
    for local in filter(None, (*extraction.inputs, output, *extraction.scratch)):
        if local.role == "class" or extraction.host.local_classes.intersection(WORD.findall(local.type or "")):
            raise Refusal(f"`{local.name}` needs a local class that only one of the two methods would see")
        if local.type is None:
            raise Refusal(f"the type of `{local.name}` is not written out")
        if local.role == "pattern" and (local.is_reassigned or extraction.declares(local)):
            raise Refusal(f"the pattern variable `{local.name}` is used further on")
        if is_constant(local, flow.resolved):
            parted = [each for each in local.mentions if extraction.holds(each.start) != extraction.declares(local)]
            if any(needs_constant(mention, flow.resolved) for mention in parted):
                raise Refusal(f"`{local.name}` would no longer be a constant")
    if output and not last.assigned_after & output.bit:
        raise Refusal(f"`{output.name}` may have no value at its end")


def _check_place(extraction: Extraction) -> None:
    host, first = extraction.host, extraction.statements[0].node
    if extraction.start < host.first_free_offset:
        raise Refusal("it does not come after `super(…)` or `this(…)`")
    for target in host.final_writes:
        if extraction.holds(target.start):
            raise Refusal(f"it assigns the final field `{target.text}`")
    if match := _LOOKS_AT_THE_STACK.search(extraction.text):
        raise Refusal(f"`{match[0]}` would see one more call")
    if any("Cleanup" in each.text for statement in extraction.statements for each in statement.node.annotations):
        raise Refusal("its `@Cleanup` variable would be closed at another time")
    if extraction.ending is Ending.RETURNS and host.lambda_around(first):
        raise Refusal("the type that its lambda returns is not written out")
    if any(node.kind == "finally_clause" for node in host.around(first)):
        for statement in extraction.statements:
            if not all(map(extraction.declares, host.flow.among(statement.assigns))):
                raise Refusal("it assigns a variable in a `finally` block")


def _check_layout(extraction: Extraction) -> None:
    tree = extraction.host.tree
    before = tree.text[tree.offset(tree.line(extraction.start)) : extraction.start]
    after = tree.text[extraction.end : tree.offset(tree.line(extraction.end) + 1)]
    if before.strip() or not _AT_MOST_A_COMMENT.fullmatch(after):
        raise Refusal("it shares a line with other code")
