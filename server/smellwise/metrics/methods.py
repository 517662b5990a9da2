"""Metrics of methods and constructors, as defined in docs/metrics.md."""

from operator import attrgetter

from smellwise.java.declarations import Method, Origin, Owner
from smellwise.metrics.envy import find_envy
from smellwise.metrics.metric import Metric, ratio

_PROJECT, _JDK, _STATIC, _RESULT = Owner.PROJECT, Owner.JDK, Origin.STATIC, Origin.RESULT


class MethodProfile:
    """A method, with the sums over its uses of other objects that several metrics share."""

    __slots__ = (
        "body", "foreign_calls", "foreign_data", "foreign_writes", "jdk_calls", "jdk_data", "method",
        "most_used_data", "most_used_members", "providers", "static_calls",
    )  # fmt: skip

    def __init__(self, method: Method) -> None:
        self.method, self.body = method, method.body
        self.foreign_data = self.foreign_writes = self.foreign_calls = self.static_calls = 0
        self.jdk_data = self.jdk_calls = self.most_used_data = self.most_used_members = 0
        self.providers: set[object] = set()
        for variable, use in method.body.uses.items():
            if variable.owner is _JDK:
                self.jdk_data += len(use.data)
                self.jdk_calls += len(use.calls)
            elif variable.owner is _PROJECT:
                self.foreign_calls += len(use.calls)
                if variable.origin is _STATIC:
                    self.static_calls += len(use.calls)
                elif variable.origin is not _RESULT:
                    self.most_used_members = max(self.most_used_members, len(use.calls), len(use.data))
                if use.data:
                    self.foreign_data += len(use.data)
                    self.foreign_writes += use.writes
                    if variable.origin is not _RESULT:
                        self.most_used_data = max(self.most_used_data, len(use.data))
                    self.providers.add(variable.type or variable)


def _laa(profile: MethodProfile) -> float:
    own = len(profile.body.own_data)
    return ratio(own, own + profile.foreign_data, of_nothing=1)


def _envied_data(profile: MethodProfile) -> int:
    envy = profile.most_used_data and find_envy(profile.method)
    return len(envy.accesses) if envy else 0


METHOD_METRICS: tuple[Metric[MethodProfile], ...] = (
    Metric("lines", "lines", lambda p: p.method.end_line - p.method.start_line + 1),
    Metric("code_lines", "lines of code", attrgetter("method.code_lines")),
    Metric("statements", "statements", lambda p: p.body.statements + p.body.inner_statements),
    Metric("inner_statements", "statements in inner classes", attrgetter("body.inner_statements")),
    Metric("syntax_nodes", "pieces of syntax", attrgetter("body.nodes")),
    Metric("cyclomatic", "paths through it", lambda p: p.body.decisions + 1),
    Metric("cognitive", "points of cognitive complexity", attrgetter("body.cognitive")),
    Metric("nesting", "levels of nesting", attrgetter("body.nesting")),
    Metric("parameters", "parameters", lambda p: len(p.method.parameters)),
    Metric("locals", "local variables", attrgetter("body.locals")),
    Metric("loops", "loops", attrgetter("body.loops")),
    Metric("conditions", "conditions", attrgetter("body.conditions")),
    Metric("cases", "switch cases", attrgetter("body.cases")),
    Metric("catches", "catch clauses", attrgetter("body.catches")),
    Metric("returns", "returns", attrgetter("body.returns")),
    Metric("lambdas", "lambdas", attrgetter("body.lambdas")),
    Metric("creations", "objects created", attrgetter("body.creations")),
    Metric("assignments", "assignments", attrgetter("body.assignments")),
    Metric("strings", "string literals", attrgetter("body.strings")),
    Metric("calls", "calls", attrgetter("body.calls")),
    Metric("longest_chain", "calls in its longest chain", attrgetter("body.longest_chain")),
    Metric("own_data", "pieces of its own class's data", lambda p: len(p.body.own_data)),
    Metric("own_calls", "of its own class's methods called", lambda p: len(p.body.own_calls)),
    Metric("atfd", "pieces of other objects' data", attrgetter("foreign_data")),
    Metric("laa", "of the data that it uses is its own", _laa),
    Metric("fdp", "other types whose data it uses", lambda p: len(p.providers)),
    Metric("most_used_data", "pieces of one other object's data", attrgetter("most_used_data")),
    Metric("most_used_members", "members of one other object", attrgetter("most_used_members")),
    Metric("envied_data", "pieces of the data that it envies", _envied_data),
    Metric("foreign_writes", "calls of other objects' setters", attrgetter("foreign_writes")),
    Metric("foreign_calls", "methods of other objects called", attrgetter("foreign_calls")),
    Metric("static_calls", "static methods of other classes called", attrgetter("static_calls")),
    Metric("jdk_data", "pieces of JDK objects' data", attrgetter("jdk_data")),
    Metric("jdk_calls", "JDK methods called", attrgetter("jdk_calls")),
    Metric("is_constructor", "a constructor", lambda p: p.method.role == "constructor"),
    Metric("is_static", "static", lambda p: "static" in p.method.modifiers.keywords),
    Metric("is_private", "private", lambda p: "private" in p.method.modifiers.keywords),
    Metric("is_override", "an override", lambda p: "Override" in p.method.modifiers.annotations),
)
