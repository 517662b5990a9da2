"""Follows control through statements, by the rules that the compiler has for reaching and assigning."""

from collections.abc import Callable

from smellwise.java.tree import CLASS_KINDS, Node
from smellwise.refactor.extract.expressions import ExpressionReader
from smellwise.refactor.extract.flow import Flow, Run, Statement
from smellwise.refactor.extract.graph import Point
from smellwise.refactor.extract.jumps import JUMPS, LOOPS, Jumps
from smellwise.refactor.extract.variables import element_type, may_be_constant, written_type
from smellwise.refactor.plan import Refusal

_NESTING = LOOPS | {"if_statement", "switch_expression", "try_statement"}


def flow_of(member: Node) -> Flow:
    reader = _StatementReader()
    try:
        reader.member(member)
    except RecursionError:
        raise Refusal("it is nested too deeply to follow") from None
    for local in reader.locals:
        local.mentions.sort(key=lambda node: node.start)  # The update of a `for` is read after its body.
    reader.graph.find_live_variables()
    return Flow(reader.runs, reader.locals, reader.resolved, reader.field_writes, reader.size, reader.complexity)


class _StatementReader(ExpressionReader):
    def __init__(self) -> None:
        super().__init__()
        self.runs: list[Run] = []
        self.size = self._nesting = self._structures = 0
        self._jumps = Jumps(self.graph)
        self._readers: dict[str, Callable[[Node], object]] = {
            "block": self._block,
            "constructor_body": self._block,
            "local_variable_declaration": self._declaration,
            "if_statement": self._if,
            "while_statement": self._while,
            "for_statement": self._for,
            "enhanced_for_statement": self._for_each,
            "do_statement": self._do,
            "labeled_statement": self._labeled,
            "switch_expression": self._switch,
            "try_statement": self._try,
            "try_with_resources_statement": self._try,
            "synchronized_statement": self._synchronized,
            "assert_statement": self._assert,
            "throw_statement": self._throw,
            **dict.fromkeys(JUMPS, self._jump),
            **dict.fromkeys(CLASS_KINDS, self.local_class),
        }

    def function_body(self, body: Node) -> None:
        self._jumps.bodies.append(body)
        if body.kind in ("block", "constructor_body"):
            self._block(body)
        else:
            self.value(body)
        self._jumps.land(self._jumps.bodies.pop(), self.graph.here)

    def switch_value(self, node: Node) -> None:
        self._jumps.switch_values.add(node)
        self._switch(node)

    def _statement(self, node: Node | None) -> None:
        """None stands for a lone semicolon."""
        if node:
            nests = node.kind in _NESTING
            self.size += node.kind != "block"
            self._structures += nests
            self._nesting += nests
            self.complexity += self._nesting if nests else 0
            self._readers.get(node.kind, self.value)(node)
            self._nesting -= nests

    def _block(self, node: Node) -> None:
        with self.scopes.inner():
            self._run(node, node.children)

    def _run(self, block: Node, nodes: list[Node]) -> None:
        graph, statements = self.graph, []
        mentioned, assigned = self.mentioned, self.assigned
        graph.join(graph.here)
        for node in nodes:
            entry, before = graph.here, graph.here.assigned
            first_bit, waiting = 1 << len(self.locals), len(self._jumps.waiting)
            size, complexity, structures = self.size, self.complexity, self._structures
            self.mentioned = self.assigned = 0
            self._statement(node)
            exit_ = graph.join(graph.here)
            statements.append(
                Statement(
                    node,
                    entry,
                    exit_,
                    assigned_before=before,
                    assigned_after=exit_.assigned,
                    mentions=self.mentioned,
                    assigns=self.assigned,
                    declares=(1 << len(self.locals)) - first_bit,
                    jumps=self._jumps.waiting[waiting:],
                    size=self.size - size,
                    complexity=self.complexity - complexity - self._nesting * (self._structures - structures),
                )
            )
            mentioned |= self.mentioned
            assigned |= self.assigned
        self.mentioned, self.assigned = mentioned, assigned
        if statements and not self.class_depth:
            self.runs.append(Run(block, statements))

    def _declaration(self, node: Node) -> None:
        self.types_in(node)
        for declarator in node.children:
            if declarator.kind == "variable_declarator":
                self.declare_variable(node, declarator)

    def _branch(self, start: Point, body: Node | None) -> Point:
        self.graph.join(start)
        with self.scopes.inner():
            self._statement(body)
        return self.graph.here

    def _if(self, node: Node) -> None:
        ends = []
        rest: Node | None = node
        while rest and rest.kind == "if_statement":
            self.size += rest is not node
            true, false = self.condition(rest.children[0])
            ends.append(self._branch(true, rest.child("consequence")))
            self.graph.join(false)
            rest = rest.child("alternative")
            self.complexity += rest is not None
        self.graph.join(self._branch(self.graph.here, rest), *ends)

    def _loop_condition(self, node: Node | None) -> tuple[Point, list[Point]]:
        """Where the loop goes on, and where it ends, if it does."""
        text = node.text.strip("() \t") if node else "true"
        if node is None or text == "true":
            return self.graph.here, []
        true, false = self.condition(node)
        if text != "false" and may_be_constant(node, self.resolved) and not self._reads_field(node):
            raise Refusal(f"the condition `{text}` may be a constant, and then its loop never ends")
        return true, [false]

    def _reads_field(self, node: Node) -> bool:
        """One that is not named like a constant."""
        names = (part for part in node.walk() if part.kind == "identifier" and part.start not in self.resolved)
        return any(name.text.lstrip("_")[:1].islower() for name in names)

    def _for(self, node: Node) -> None:
        earlier = len(self.locals)
        with self.scopes.inner():
            for part in node.all("init"):
                self._readers.get(part.kind, self.value)(part)
            self._while(node)
        condition = node.child("condition")
        for local in self.locals[earlier:]:
            if condition and local.role == "pattern" and local.declaration.start < condition.end:
                self.scopes.add(local)  # It may be in scope after the loop.

    def _while(self, node: Node) -> None:
        head = self.graph.join(self.graph.here)
        true, ends = self._loop_condition(node.child("condition"))
        self._jumps.land(node, self._branch(true, node.child("body")), kind="continue_statement")
        for part in node.all("update"):
            self.value(part)
        self.graph.here.next.append(head)
        self._jumps.land(node, *ends)

    def _for_each(self, node: Node) -> None:
        self.types_in(node)
        self.value(node["value"])
        head = self.graph.join(self.graph.here)
        with self.scopes.inner():
            self.graph.join(head)
            type_ = written_type(node, node) or element_type(node["value"], self.resolved)
            self.declare(node.text_of("name"), "variable", node, type_)
            self._jumps.land(node, self._branch(self.graph.here, node.child("body")), kind="continue_statement")
            self.graph.here.next.append(head)
        self._jumps.land(node, head)

    def _do(self, node: Node) -> None:
        head = self.graph.join(self.graph.here)
        self._jumps.land(node, self._branch(head, node.child("body")), kind="continue_statement")
        true, ends = self._loop_condition(node["condition"])
        true.next.append(head)
        self._jumps.land(node, *ends)

    def _labeled(self, node: Node) -> None:
        self._statement(node.children[1] if len(node.children) > 1 else None)
        self._jumps.land(node, self.graph.here)

    def _switch(self, node: Node) -> None:
        graph, is_value = self.graph, node in self._jumps.switch_values
        self.value(node.children[0])
        selector, ends, covers_all = graph.here, [], is_value
        graph.stop()
        with self.scopes.inner():
            for case in node.children[1].children:
                above = graph.here
                labels = [child for child in case.children if child.kind == "switch_label"]
                body = case.children[len(labels) :]
                graph.join(selector)
                for label in labels:
                    covers_all |= self._label(label)
                graph.join(graph.here, above)
                if case.kind == "switch_block_statement_group":
                    self._run(case, body)
                    continue
                if is_value and body[0].kind == "expression_statement":
                    self.value(body[0])
                else:
                    self._statement(body[0])
                ends.append(graph.here)
                graph.stop()
        self._jumps.land(node, graph.here, *ends, *([] if covers_all else [selector]))

    def _label(self, label: Node) -> bool:
        """Whether a switch with this label must cover every value."""
        for part in label.children:
            if part.kind == "pattern":
                self.pattern(part)
            elif part.kind == "guard":
                self.graph.join(self.condition(part.children[0])[0])
            else:
                self.value(part)
        return not label.children or any(part.kind in ("pattern", "null_literal") for part in label.children)

    def _try(self, node: Node) -> None:
        graph = self.graph
        before, outer = graph.here, graph.handler
        catches = [child for child in node.children if child.kind == "catch_clause"]
        final = node.first("finally_clause")
        # Jumps and exceptions are not led through `finally`; what it reads is needed all through the `try` instead.
        unwinding = graph.start(before.assigned)
        catching = graph.start(before.assigned)
        catching.handler, graph.handler = unwinding, catching
        graph.join(before)
        with self.scopes.inner():
            for resource in node["resources"].children if node.kind == "try_with_resources_statement" else ():
                if resource.child("value"):
                    self.types_in(resource)
                    self.declare_variable(resource, resource)
                else:
                    self.value(resource)
            self._block(node["body"])
        ends = [graph.here]
        graph.handler = unwinding
        for catch in catches:
            with self.scopes.inner():
                graph.join(catching)
                parameter = catch.children[0]
                self.types_in(parameter)
                self.declare(parameter.text_of("name"), "caught", parameter, written_type(parameter, parameter))
                self._block(catch["body"])
            ends.append(graph.here)
        graph.handler = outer
        graph.join(*ends)
        if final:
            self._finally(final, before, unwinding)

    def _finally(self, clause: Node, before: Point, unwinding: Point) -> None:
        graph = self.graph
        completed = graph.here
        entry = graph.join(completed)
        entry.assigned, entry.is_reachable = before.assigned, True
        mentioned, self.mentioned, first_bit = self.mentioned, 0, 1 << len(self.locals)
        waiting = len(self._jumps.waiting)
        self._block(clause.children[0])
        if not graph.here.is_reachable or len(self._jumps.waiting) > waiting:
            raise Refusal("a `finally` block leaves early, which can swallow exceptions")
        unwinding.reads = self.mentioned & before.assigned & (first_bit - 1)
        self.mentioned |= mentioned
        after = graph.join(graph.here)
        after.assigned |= completed.assigned
        after.is_reachable = completed.is_reachable

    def _synchronized(self, node: Node) -> None:
        self.value(node.children[0])
        self._block(node.children[1])

    def _assert(self, node: Node) -> None:
        switched_off = self.graph.here
        self.graph.join(switched_off)
        self.value(node)
        self.graph.join(self.graph.here, switched_off)

    def _throw(self, node: Node) -> None:
        self.value(node)
        self.graph.stop()

    def _jump(self, node: Node) -> None:
        if node.kind in ("return_statement", "yield_statement") and node.children:
            self.value(node)
        self._jumps.take_off(node)
