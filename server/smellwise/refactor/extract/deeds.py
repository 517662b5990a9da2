"""What some statements do and what they are about, as far as their names tell."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from smellwise.java.tree import Node
from smellwise.refactor.extract.extraction import Ending, Extraction
from smellwise.refactor.extract.jumps import LOOPS
from smellwise.refactor.extract.variables import Local
from smellwise.refactor.extract.words import VERBS, noun_of, words_of

_LOGS = re.compile(r"(?i)(?:\w*log(?:ger)?|debug)\.")


class Deeds:
    def __init__(self, extraction: Extraction) -> None:
        self._extraction = extraction
        self.statements = [statement.node for statement in extraction.statements]

    @cached_property
    def _nodes(self) -> list[Node]:
        return list(_without_inner_code(self.statements))

    @cached_property
    def kinds(self) -> Counter[str]:
        return Counter(node.kind for node in self._nodes)

    @property
    def has_loop(self) -> bool:
        return any(self.kinds[kind] for kind in LOOPS)

    @cached_property
    def actions(self) -> list[Node]:
        """The calls that are made for their effect, but for logging."""
        calls = (node.children[0] for node in self._nodes if node.kind == "expression_statement")
        return [call for call in calls if call.kind == "method_invocation" and not _LOGS.match(call.text)]

    @cached_property
    def field_writes(self) -> list[Node]:
        return [each for each in self._extraction.host.flow.field_writes if self._extraction.holds(each.start)]

    @cached_property
    def only_checks(self) -> bool:
        leaves = self.kinds["throw_statement"]
        leaves += len(self._extraction.jumps) if self._extraction.ending is Ending.SIGNALS else 0
        return leaves > len(self.actions) + len(self.field_writes) and not self.kinds["try_statement"]

    @cached_property
    def verb(self) -> str | None:
        """The one that most of its actions start with."""
        verb = self.usual(" ".join(words_of(call.text_of("name"))[:1]) for call in self.actions)
        return verb if verb in VERBS else None

    @cached_property
    def subject(self) -> list[str]:
        """What most of its actions are called on, or else the variable that it uses most."""
        return self.receiver or self.noun_among(self.statements)

    @cached_property
    def receiver(self) -> list[str]:
        receiver = self.usual(call.text_of("object") for call in self.actions) or ""
        extraction = self._extraction
        is_a_means = any(local.name == receiver for local in self._own_locals if local is not extraction.output)
        return self.noun_for(receiver.rpartition(".")[2]) if receiver[:1].islower() and not is_a_means else []

    @property
    def _own_locals(self) -> list[Local]:
        flow = self._extraction.host.flow
        return [local for statement in self._extraction.statements for local in flow.among(statement.declares)]

    @property
    def tested(self) -> list[str]:
        """What its outermost conditions are most about."""
        conditions = []
        for node in self.statements:
            rest: Node | None = node
            while rest and rest.kind in ("if_statement", "switch_expression"):
                conditions.append(rest.children[0])
                rest = rest.child("alternative")
        resolved = self._extraction.host.flow.resolved
        locals_ = [resolved[node.start] for node in _without_inner_code(conditions) if node.start in resolved]
        is_about_one = not locals_ or self.usual(local.name for local in locals_)
        given = (noun_of(local.name, local.type or "") for local in self._extraction.inputs)
        return self.noun_among(conditions) if is_about_one else next(filter(None, given), [])

    def usual(self, names: Iterable[str]) -> str | None:
        counts = Counter(names)
        return next((name for name, count in counts.most_common(1) if 2 * count > counts.total()), None)

    def noun_among(self, nodes: list[Node]) -> list[str]:
        resolved = self._extraction.host.flow.resolved
        names = [each for each in _without_inner_code(nodes) if each.kind == "identifier"]
        used = Counter(resolved[name.start] for name in names if name.start in resolved)
        ranked = sorted(used, key=lambda local: -used[local] * (1 if self._extraction.declares(local) else 2))
        fields = (name.text for name in names if name.parent and name.parent.children[0] is name)
        nouns = (noun_of(local.name, local.type or "") for local in ranked)
        return next(filter(None, nouns), None) or next((noun_of(f, "") for f in fields if f[0].islower()), [])

    def noun_for(self, expression: str) -> list[str]:
        """Of a variable or a field."""
        name = expression.removeprefix("this.")
        if not name.isidentifier() or name in ("this", "super"):
            return []
        inputs = self._extraction.inputs
        return noun_of(name, next((local.type or "" for local in inputs if local.name == name), ""))


def _without_inner_code(nodes: list[Node]) -> Iterator[Node]:
    """What a lambda or an anonymous class does happens at another time."""
    stack = nodes[::-1]
    while stack:
        node = stack.pop()
        yield node
        if node.kind not in ("lambda_expression", "class_body"):
            stack += node.children[::-1]
