"""The `throws` clause of a new method.

It can always name what its place lets escape. Of that, it keeps only what some call in it might throw.
"""

import re
from collections.abc import Callable, Iterator

from smellwise.java.tree import CLASS_KINDS, Node
from smellwise.refactor.extract.extraction import Extraction
from smellwise.refactor.extract.host import Host
from smellwise.refactor.jdk_api import JdkType
from smellwise.refactor.plan import Refusal
from smellwise.refactor.static_types import Known, StaticTypes

_RUN_LATER = CLASS_KINDS | {"lambda_expression", "method_declaration"}
_UNCHECKED = ("java.lang.RuntimeException", "java.lang.Error")
_NEVER_THROWS = frozenset({("toString", 0), ("hashCode", 0), ("getClass", 0), ("equals", 1), ("orElseThrow", 0)})
_LOGS = re.compile(r"(?i)(?:log|logger)\.(?:trace|debug|info|warn|error|is\w+Enabled|[vdiwe])\(")
_TAKES_A_QUIET_LAMBDA = re.compile(
    r"(?:forEach|map|flatMap|ifPresent|compute|sort|then|whenComplete|handle|exceptionally|comparing)\w*"
    r"|(?:any|all|none)Match|(?:run|supply)Async|filter|peek|reduce|merge|orElseGet|removeIf|replaceAll|execute|Thread"
)
_QUIET_INTERFACE = re.compile(r"Runnable|Comparator|(?:Bi)?(?:Consumer|Function|Predicate)|Supplier")


class Exceptions:
    def __init__(self, extraction: Extraction, types: Callable[[], StaticTypes | None]) -> None:
        """Other files are read only if `types` is called."""
        self._extraction, self._host, self._types = extraction, extraction.host, types
        self._first = extraction.statements[0].node
        self._allowed, self._lambda = _allowed_at(self._first, self._host)

    def check(self) -> None:
        """Raises a Refusal if no clause is sure to fit."""
        allowed = {each.text for each in self._allowed}
        if allowed & self._host.local_classes:
            raise Refusal("it may throw an exception of a local class")
        for local in (each for each in self._extraction.inputs if each.role == "caught"):
            is_doubtful = local.type not in allowed and any(map(_is_thrown, self._extraction.mentions(local)))
            if is_doubtful and not self._is_unchecked(self._named(local.type or "", local.declaration)):
                raise Refusal(f"outside its `catch`, `throw {local.name}` would throw more than it does now")
        if self._lambda and not self._lets_nothing_escape(self._lambda):
            for thrown, _ in self._thrown():
                if not any(self._is_a(thrown, self._named(each.text, each)) for each in self._allowed):
                    raise Refusal("it may throw a checked exception, and what its lambda allows is not written out")

    def clause(self) -> list[str]:
        allowed = {each.text: self._named(each.text, each) for each in self._allowed}
        allowed = {name: type_ for name, type_ in allowed.items() if not self._is_unchecked(type_)}
        needed: dict[str, Known | None] = {}
        for thrown, caught in self._thrown() if allowed else ():
            for name, type_ in allowed.items():
                if thrown and type_ and self._is_a(thrown, type_) and (own_name := self._visible_name(thrown)):
                    needed[own_name] = thrown
                elif self._may_be_related(thrown, type_) and not any(self._is_a(type_, each) for each in caught):
                    needed[name] = type_
        return [
            name
            for name, type_ in needed.items()
            if not any(other != type_ and self._is_a(type_, other) for other in needed.values())
        ]

    def may_throw(self) -> bool:
        return any(self._thrown())

    def _thrown(self) -> Iterator[tuple[Known | None, list[Known | None]]]:
        """Each checked exception that may escape, or None for any; with those that are caught on the way out."""
        stack: list[tuple[Node, list[Known | None]]] = [(each.node, []) for each in self._extraction.statements[::-1]]
        while stack:
            node, caught = stack.pop()
            for thrown in self._thrown_at(node):
                if not self._is_unchecked(thrown) and not any(self._is_a(thrown, each) for each in caught):
                    yield thrown, caught
            catches = [each for clause in _catches(node) for each in _caught_by(clause)]
            inside = caught + [self._named(each.text, each) for each in catches]
            for child in reversed(node.children):
                if child.kind not in _RUN_LATER:
                    stack.append((child, caught if child.kind.endswith("_clause") else inside))

    def _thrown_at(self, node: Node) -> list[Known | None]:
        if node.kind not in ("method_invocation", "object_creation_expression", "throw_statement", "resource"):
            return []
        types = self._types()
        if node.kind == "throw_statement":
            local = self._host.flow.resolved.get(node.children[0].start)
            is_precise = local and local.role == "caught"
            return [types.of(node.children[0]) if types and not is_precise else None]
        if node.kind == "resource":
            return [None]
        if (node.text_of("name"), len(node["arguments"].children)) in _NEVER_THROWS:
            return []
        # A superclass's method may throw more than this class's interfaces declare.
        clauses = types.thrown_by(node) if types and node.text_of("object") != "super" else None
        if clauses is None:
            return [] if _LOGS.match(node.text) else [None]
        return [thrown for clause in clauses for thrown in clause]

    def _lets_nothing_escape(self, lambda_: Node) -> bool:
        """Whether it is given to the JDK, as one of the interfaces that allow no checked exception."""
        types, around = self._types(), lambda_.parent
        taker = around.parent if around else None
        if not types or not around or not taker:
            return False
        if around.kind == "variable_declarator":
            type_ = self._named(taker.text_of("type"), taker)
            return isinstance(type_, JdkType) and bool(_QUIET_INTERFACE.fullmatch(type_.name))
        holder = taker if taker.kind == "object_creation_expression" else taker.child("object")
        is_quiet = _TAKES_A_QUIET_LAMBDA.fullmatch(taker.text_of("name") or taker.text_of("type"))
        return bool(around.kind == "argument_list" and is_quiet and holder and isinstance(types.of(holder), JdkType))

    def _named(self, written: str, around: Node) -> Known | None:
        types = self._types()
        return types.named(written, around) if types else None

    def _visible_name(self, type_: Known) -> str | None:
        return type_.name if self._named(type_.name, self._first) == type_ else None

    def _ancestry(self, type_: Known | None) -> list[Known | None]:
        types = self._types()
        return types.ancestry(type_) if types and type_ else [None]

    def _is_a(self, type_: Known | None, other: Known | None) -> bool:
        return other is not None and other in self._ancestry(type_)

    def _is_unchecked(self, type_: Known | None) -> bool:
        return any(each and each.qualified in _UNCHECKED for each in self._ancestry(type_))

    def _may_be_related(self, one: Known | None, other: Known | None) -> bool:
        is_unknown = None in self._ancestry(one) or None in self._ancestry(other)
        return is_unknown or self._is_a(one, other) or self._is_a(other, one)


def _allowed_at(node: Node, host: Host) -> tuple[list[Node], Node | None]:
    """The types that are caught around a node or declared; and the lambda, if one decides on the rest."""
    allowed: list[Node] = []
    for around in host.around(node):
        if around.kind == "lambda_expression":
            return allowed, around
        if not node.kind.endswith("_clause"):
            allowed += [
                type_ for clause in _catches(around) if not _rethrows(clause, host) for type_ in _caught_by(clause)
            ]
        node = around
    # An instance initialiser may throw what all the constructors declare.
    return allowed + host.throws, host.node if host.node.kind in ("block", "field_declaration") else None


def _catches(node: Node) -> list[Node]:
    return [child for child in node.children if child.kind == "catch_clause"] if node.kind.startswith("try") else []


def _caught_by(clause: Node) -> list[Node]:
    return next(child.children for child in clause.children[0].children if child.kind == "catch_type")


def _is_thrown(mention: Node) -> bool:
    around = next(node for node in mention.ancestors() if node.kind != "parenthesized_expression")
    return around.kind == "throw_statement"


def _rethrows(clause: Node, host: Host) -> bool:
    """`throw e` throws only what the `try` does, so the clause's types say nothing of what is allowed."""
    parameter = host.caught[clause.children[0]]
    throws = [mention for mention in parameter.mentions if _is_thrown(mention) and not parameter.is_reassigned]
    for mention in throws:
        if any(_catches(node) and node.start > clause.start for node in host.around(mention)):
            raise Refusal(f"`{parameter.name}` is thrown again inside another `try`")
    return bool(throws)
