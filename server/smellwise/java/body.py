"""One pass over the code of a method, on an explicit stack so that depth costs no recursion."""

import re
from collections.abc import Callable
from operator import itemgetter

from msgspec import Struct
from tree_sitter import Node

from smellwise.java.declarations import Body, Variable
from smellwise.java.elements import lambda_parameters
from smellwise.java.flow import IF, FlowReader
from smellwise.java.names import ClassScope, raw_type
from smellwise.java.syntax import (
    CALL,
    CLASS_BODY,
    CLASS_DECLARATIONS,
    CREATION,
    ERROR,
    IDENTIFIER,
    JAVA,
    LAMBDA,
    field_text,
    kind,
    kinds,
)
from smellwise.java.variables import read_parameters

_TERNARY, _CATCH, _RETURN = kind("ternary_expression"), kind("catch_clause"), kind("return_statement")
_STRING, _ASSIGNMENT = kind("string_literal"), kind("assignment_expression")
_WORD = re.compile(r"[\w$]+")
_FEW_LOCALS = 50
_LOOP_KINDS = kinds("for_statement enhanced_for_statement while_statement do_statement")
_LOOPS = itemgetter(*_LOOP_KINDS)
_STATEMENTS = itemgetter(
    *_LOOP_KINDS,
    *kinds(
        "expression_statement local_variable_declaration if_statement switch_expression return_statement "
        "throw_statement break_statement continue_statement yield_statement assert_statement try_statement "
        "try_with_resources_statement synchronized_statement explicit_constructor_invocation"
    ),
)


class InnerClass(Struct):
    """A local or anonymous class, left for the class reader."""

    node: Node
    captured: dict[str, Variable]
    host: Body


# Outside methods, a lambda is a declaration of its own. This takes it over, with its parameters.
OnLambda = Callable[[Node, list[Variable]], None]


class BodyReader(FlowReader):
    def __init__(
        self, code: str, scope: ClassScope, inner_classes: list[InnerClass], on_lambda: OnLambda | None = None
    ) -> None:
        super().__init__(code, scope)
        self.on_lambda = on_lambda
        self.inner_classes = inner_classes

    def read(self, root: Node, parameters: list[Variable]) -> Body:
        body, stack = self.body, self.stack
        for parameter in parameters:
            self.locals[parameter.name] = (self.scope_ends[0], (parameter, ""), parameter)
        tally = [0] * _KIND_COUNT
        stack.append(root)
        pop, handlers = stack.pop, _HANDLERS
        while stack:
            node = pop()
            kind_id = node.kind_id
            if kind_id == IDENTIFIER:
                self.name(node)
            elif kind_id != ERROR:
                tally[kind_id] += 1
                if handler := handlers[kind_id]:
                    handler(self, node)
            else:
                self.children(node)
        body.nodes = root.descendant_count
        body.statements += sum(_STATEMENTS(tally))
        body.loops = sum(_LOOPS(tally))
        body.conditions += tally[IF] + tally[_TERNARY]
        body.catches = tally[_CATCH]
        body.returns = tally[_RETURN]
        body.lambdas = tally[LAMBDA]
        body.creations = tally[CREATION]
        body.assignments = tally[_ASSIGNMENT]
        body.strings = tally[_STRING]
        body.decisions += body.loops + body.conditions + body.cases + body.catches
        return body

    def only_child(self, node: Node) -> None:
        """Quicker than a list, for which tree-sitter makes an object of every keyword and bracket."""
        if node.named_child_count and (child := node.named_child(0)):
            self.stack.append(child)

    def expression_statement(self, node: Node) -> None:
        expression = node.child(0)
        assert expression
        if expression.kind_id == CALL:
            self.chain(expression, False)
        else:
            self.stack.append(expression)

    def type_use(self, node: Node) -> None:
        start, end = node.byte_range
        self.body.types.add(self.code[start:end])

    def instance_test(self, node: Node) -> None:
        children = node.named_children
        if name := node.child_by_field_name("name"):
            start = node.start_byte
            scope_end = self.scope_end(start)
            # Only a negated test binds its variable past the end of its `if`.
            if not self.code[max(start - 20, 0) : start].rstrip("( \t\n").endswith("!") and self.depth_at(start):
                scope_end = min(scope_end, self.nesting_ends[-1])
            self.chain(children[0])
            self.declare(name, field_text(self.code, node, "right"), scope_end)
        else:
            self.stack += children[::-1]

    def lambda_(self, node: Node) -> None:
        parameters, *_, result = node.named_children
        start, end = node.start_byte, node.end_byte
        declared = self._lambda_parameters(parameters, self.lambda_calls.get(start))
        if self.on_lambda:
            self.on_lambda(node, [self.parameter(name, written) for name, written in declared])
            return
        self.depth_at(start)
        self.nesting_ends.append(end)
        for name, written in declared:
            self.declare(name, written, end)
        self.stack.append(result)

    def _lambda_parameters(self, node: Node, call: Node | None) -> list[tuple[Node, str]]:
        declared = [(node, "")] if node.kind_id == IDENTIFIER else read_parameters(self.code, node)
        if not declared or declared[0][1] not in ("", "var"):
            return declared
        receiver = call and call.child_by_field_name("object")
        container, method = (
            (self.type_of(receiver), field_text(self.code, call, "name")) if call and receiver else ("", "")
        )
        return list(
            zip([name for name, _ in declared], lambda_parameters(container, method, len(declared)), strict=True)
        )

    def method_reference(self, node: Node) -> None:
        self.stack += node.named_children[:1]

    def record_pattern(self, node: Node) -> None:
        type_name, *components = node.named_children
        self.type_use(type_name)
        self.stack += components

    def creation(self, node: Node) -> None:
        self.body.created.add(raw_type(field_text(self.code, node, "type")))
        children = node.named_children
        if children[-1].kind_id == CLASS_BODY:
            children.pop()
            self.inner_class(node)
        self.stack += children[::-1]

    def inner_class(self, node: Node) -> None:
        start, end = node.byte_range
        names = self.locals if len(self.locals) < _FEW_LOCALS else _WORD.findall(self.code, start, end)
        captured = {name: local[2] for name in names if (local := self.locals.get(name)) and start < local[0]}
        self.inner_classes.append(InnerClass(node, captured, self.body))


_KIND_COUNT = JAVA.node_kind_count
_Handler = Callable[[BodyReader, Node], object]
_BY_KIND: dict[str, _Handler | None] = {
    "method_invocation field_access": BodyReader.chain,
    "parenthesized_expression unary_expression update_expression": BodyReader.only_child,
    "return_statement throw_statement": BodyReader.only_child,
    "block constructor_body switch_block switch_rule": BodyReader.block,
    "expression_statement": BodyReader.expression_statement,
    "type_identifier scoped_type_identifier generic_type array_type annotated_type": BodyReader.type_use,
    "local_variable_declaration": BodyReader.local_variables,
    "assignment_expression": BodyReader.assignment,
    "resource": BodyReader.resource,
    "catch_formal_parameter type_pattern record_pattern_component": BodyReader.typed_name,
    "record_pattern": BodyReader.record_pattern,
    "instanceof_expression": BodyReader.instance_test,
    "if_statement": BodyReader.if_ladder,
    "for_statement while_statement do_statement": BodyReader.loop,
    "enhanced_for_statement": BodyReader.for_each,
    "switch_expression": BodyReader.switch,
    "switch_label": BodyReader.switch_label,
    "try_statement try_with_resources_statement": BodyReader.attempt,
    "catch_clause": BodyReader.catch,
    "ternary_expression": BodyReader.ternary,
    "break_statement continue_statement": BodyReader.jump,
    "labeled_statement": BodyReader.labelled,
    "binary_expression": BodyReader.binary,
    "lambda_expression": BodyReader.lambda_,
    "method_reference": BodyReader.method_reference,
    "object_creation_expression": BodyReader.creation,
    "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal true false this super "
    "decimal_floating_point_literal character_literal string_literal null_literal modifiers integral_type "
    "floating_point_type boolean_type dimensions": None,
}
_HANDLERS: list[_Handler | None] = [BodyReader.children] * _KIND_COUNT
for _names, _handler in _BY_KIND.items():
    for _kind_id in kinds(_names):
        _HANDLERS[_kind_id] = _handler
for _kind_id in CLASS_DECLARATIONS:
    _HANDLERS[_kind_id] = BodyReader.inner_class
