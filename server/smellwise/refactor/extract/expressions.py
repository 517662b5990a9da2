"""Follows the variables through expressions, in the order in which Java evaluates them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from smellwise.java.tree import CLASS_KINDS, Node
from smellwise.refactor.extract.graph import Graph, Point
from smellwise.refactor.extract.scopes import Scopes
from smellwise.refactor.extract.variables import LITERALS, Local, Role, element_type, evident_type, written_type

_WITHOUT_VARIABLES = LITERALS | {"null_literal", "this", "super", "integral_type", "marker_annotation"}
_PARAMETERS = ("formal_parameter", "spread_parameter")


class ExpressionReader(ABC):
    def __init__(self) -> None:
        self.graph = Graph()
        self.locals: list[Local] = []
        self.resolved: dict[int, Local] = {}
        self.mentioned = self.assigned = 0  # so far in the current statement
        self.complexity = 0
        self.field_writes: list[Node] = []
        self.class_depth = 0  # of anonymous and local classes
        self.scopes = Scopes()
        self._first_own_bit = 1  # Lower ones belong to the code around the current lambda or class.
        self._special: dict[str, Callable[[Node], object]] = {
            "assignment_expression": self._assignment,
            "update_expression": lambda node: self._store(node.children[0], reads_first=True),
            "ternary_expression": self._ternary,
            "instanceof_expression": self._either_way,
            "lambda_expression": self._lambda,
            "switch_expression": self.switch_value,
            "class_body": self._class_body,
        }

    @abstractmethod
    def function_body(self, body: Node) -> None: ...

    @abstractmethod
    def switch_value(self, node: Node) -> None: ...

    def declare(self, name: str, role: Role, declaration: Node, type_: str | None, has_value: bool = True) -> Local:
        local = Local(name, 1 << len(self.locals), role, declaration, type_)
        self.locals.append(local)
        self.scopes.add(local)
        self.graph.declare(local.bit)
        if has_value:
            self.graph.write(local.bit)
        return local

    def declare_variable(self, declaration: Node, declarator: Node) -> None:
        type_ = written_type(declaration, declarator)
        local = self.declare(declarator.text_of("name"), "variable", declaration, type_, has_value=False)
        local.value = declarator.child("value")
        if local.value:
            self.value(local.value)
            self.graph.write(local.bit)
            local.type = type_ or evident_type(local.value, self.resolved)

    def declare_parameters(self, parameters: Node | None) -> None:
        for parameter in parameters.children if parameters else ():
            if parameter.kind in _PARAMETERS:
                named = parameter.first("variable_declarator") or parameter
                self.types_in(parameter)
                self.declare(named.text_of("name"), "parameter", parameter, written_type(parameter, named))

    def types_in(self, declaration: Node) -> None:
        for child in declaration.children:
            if child.kind == "modifiers" or child.kind.endswith(("type", "type_identifier")):
                self.value(child)

    def value(self, expression: Node) -> None:
        self.graph.here.works = True
        stack = [expression]
        while stack:
            node = stack.pop()
            kind = node.kind
            if kind == "identifier" or kind == "type_identifier":
                self._mention(node)
            elif kind == "method_invocation":
                children = node.children
                stack += (children[-1], *children[-3::-1])  # all but the name
            elif kind == "field_access" or kind == "method_reference":
                stack += [child for child in node.children[1:] if child.kind == "type_arguments"]
                stack.append(node.children[0])
            elif kind in self._special:
                self._special[kind](node)
            elif kind == "binary_expression" and node.operator in ("&&", "||"):
                self._either_way(node)
            elif kind == "scoped_type_identifier":
                stack.append(node.children[0])
            elif kind == "element_value_pair":
                stack.append(node.children[-1])
            elif kind not in _WITHOUT_VARIABLES:
                stack += node.children[::-1]

    def condition(self, node: Node) -> tuple[Point, Point]:
        """The points that are reached when it is true, and when it is false."""
        graph = self.graph
        operator = node.operator if node.kind in ("binary_expression", "unary_expression") else ""
        if node.kind == "parenthesized_expression":
            return self.condition(node.children[0])
        if operator == "!":
            return self.condition(node.children[0])[::-1]
        if operator in ("&&", "||"):
            self.complexity += node.children[0].operator != operator
            true, false = self.condition(node.children[0])
            graph.join(true if operator == "&&" else false)
            then_true, then_false = self.condition(node.children[1])
            if operator == "&&":
                return then_true, graph.join(false, then_false)
            return graph.join(true, then_true), then_false
        if node.kind == "instanceof_expression":
            self.value(node.children[0])
            tested = graph.here
            graph.join(tested)
            self.pattern(node)
            return graph.here, tested
        self.value(node)
        return graph.here, graph.here

    def pattern(self, node: Node) -> None:
        """Its variables stay visible to the end of the block, but count as assigned only where it matched."""
        parts = node.children[1:] if node.kind == "instanceof_expression" else node.children
        if node.kind == "record_pattern":
            self.value(parts[0])
            parts = parts[1].children
        for part in parts:
            if part.kind in ("record_pattern", "record_pattern_component", "type_pattern"):
                self.pattern(part)
            elif part.kind == "identifier":
                type_ = parts[-2].text
                self.declare(part.text, "pattern", node, None if type_ == "var" else type_)
            else:
                self.value(part)

    def local_class(self, node: Node) -> None:
        self.declare(node.text_of("name"), "class", node, None)
        self._class(node)

    def _mention(self, node: Node, reads: bool = True) -> None:
        """A type's name counts too, since the grammar takes the `a` of `(a) + b` for one."""
        if local := self.scopes.find(node.text):
            local.mentions.append(node)
            self.resolved[node.start] = local
            self.mentioned |= local.bit
            if reads:
                self.graph.read(local.bit)

    def _assignment(self, node: Node) -> None:
        self._store(node.children[0], node.operator != "=", node.children[1])

    def _store(self, target: Node, reads_first: bool, value: Node | None = None) -> None:
        while target.kind == "parenthesized_expression":
            target = target.children[0]
        local = self.scopes.find(target.text) if target.kind == "identifier" else None
        is_own = bool(local and local.bit >= self._first_own_bit)
        if is_own:
            self._mention(target, reads_first)
        else:
            self.value(target)
        if value:
            self.value(value)
        if local and is_own:
            self.graph.write(local.bit)
            self.assigned |= local.bit
            local.is_reassigned = True
        if not is_own or (local and local.role == "pattern"):
            self.field_writes.append(target)

    def _either_way(self, node: Node) -> None:
        self.graph.join(*self.condition(node))

    def _ternary(self, node: Node) -> None:
        ends = []
        self.complexity += 2
        for start, branch in zip(self.condition(node.children[0]), node.children[1:], strict=True):
            self.graph.join(start)
            self.value(branch)
            ends.append(self.graph.here)
        self.graph.join(*ends)

    @contextmanager
    def _run_later(self) -> Iterator[None]:
        """A lambda or a class reads the variables that it captures when it is made."""
        graph = self.graph
        outer = graph.here, graph.handler, self._first_own_bit
        mentioned, self.mentioned = self.mentioned, 0
        graph.handler, self._first_own_bit = None, 1 << len(self.locals)
        graph.start(graph.here.assigned)
        with self.scopes.inner():
            yield
        captured = self.mentioned & (self._first_own_bit - 1)
        graph.here, graph.handler, self._first_own_bit = outer
        graph.read(captured)
        self.mentioned |= mentioned

    def _lambda(self, node: Node) -> None:
        parameters, body = node.children
        with self._run_later():
            if parameters.kind == "identifier":
                self.declare(parameters.text, "parameter", parameters, self._element_given_to(node))
            elif parameters.kind == "inferred_parameters":
                for name in parameters.children:
                    self.declare(name.text, "parameter", name, None)
            else:
                self.declare_parameters(parameters)
            self.function_body(body)

    def _element_given_to(self, lambda_: Node) -> str | None:
        call = lambda_.parent.parent if lambda_.parent else None
        if call and call.text_of("name") == "forEach" and (collection := call.child("object")):
            return element_type(collection, self.resolved)
        return None

    def _class(self, node: Node) -> None:
        with self._run_later():
            self.declare_parameters(node.child("parameters"))
            for child in node.children[:-1]:
                if child.kind not in ("identifier", "formal_parameters"):
                    self.value(child)
            self._class_body(node.children[-1])

    def _class_body(self, body: Node) -> None:
        members = [*body.children, *(body.first("enum_body_declarations") or body).children]
        members = list(dict.fromkeys(members))
        self.class_depth += 1
        with self._run_later():
            for member in members:
                for declarator in member.all("declarator"):
                    self.declare(declarator.text_of("name"), "variable", member, written_type(member, declarator))
            for member in members:
                if member.kind != "enum_body_declarations":
                    self.member(member)
        self.class_depth -= 1

    def member(self, member: Node) -> None:
        if member.kind in CLASS_KINDS:
            self._class(member)
            return
        with self._run_later():
            self.declare_parameters(member.child("parameters"))
            for part in [member] if member.kind == "block" else member.children:
                if part.kind in ("block", "constructor_body"):
                    self.function_body(part)
                elif part.kind == "variable_declarator":
                    for value in part.all("value"):
                        self.value(value)
                elif part.kind not in ("identifier", "formal_parameters"):
                    self.value(part)
