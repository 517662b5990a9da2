"""One pass over the code of a method, on an explicit stack so that depth costs no recursion."""

import re
from collections.abc import Callable
from operator import itemgetter

from msgspec import Struct
from tree_sitter import Node

from smellwise.java.accesses import CALL, CAST, CREATION, FIELD_ACCESS, PARENTHESES, AccessReader
from smellwise.java.declarations import Block, Body, Origin, Variable
from smellwise.java.names import ClassScope, raw_type
from smellwise.java.syntax import CLASS_BODY, CLASS_DECLARATIONS, ERROR, IDENTIFIER, JAVA, field_text, kind, kinds

_IF, _FOR, _LOCAL = kind("if_statement"), kind("for_statement"), kind("local_variable_declaration")
_BINARY, _TERNARY = kind("binary_expression"), kind("ternary_expression")
_CATCH, _RETURN, _LAMBDA = kind("catch_clause"), kind("return_statement"), kind("lambda_expression")
_STRING, _ASSIGNMENT = kind("string_literal"), kind("assignment_expression")
_BLOCK, _GUARD = kind("block"), kind("guard")
_LOCAL_VARIABLE = Origin.LOCAL
_WORD = re.compile(r"[\w$]+")
_FEW_LOCALS = 50
_FORMAL_PARAMETER, _SPREAD_PARAMETER = kind("formal_parameter"), kind("spread_parameter")
_LOGICAL = frozenset({kind("&&", named=False), kind("||", named=False)})
_LOOP_KEYWORDS = {
    _FOR: "for",
    kind("enhanced_for_statement"): "for",
    kind("while_statement"): "while",
    kind("do_statement"): "do",
}
_LOOPS = itemgetter(*_LOOP_KEYWORDS)
_STATEMENTS = itemgetter(
    *_LOOP_KEYWORDS,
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


def read_parameters(code: str, node: Node) -> list[tuple[Node, str]]:
    """The name node and the written type of each parameter in a list."""
    parameters = []
    for parameter in node.named_children:
        kind_id = parameter.kind_id
        if kind_id == _FORMAL_PARAMETER:
            written = field_text(code, parameter, "type") + field_text(code, parameter, "dimensions")
            parameters.append((parameter.child_by_field_name("name") or parameter, written))
        elif kind_id == _SPREAD_PARAMETER:
            *_, type_node, name = parameter.named_children
            parameters.append((name, code[type_node.start_byte : type_node.end_byte] + "[]"))
        elif kind_id == IDENTIFIER:
            parameters.append((parameter, ""))
    return parameters


class BodyReader(AccessReader):
    """Nodes come in source order, so scopes and nesting need only the offsets where open constructs end."""

    def __init__(self, code: str, scope: ClassScope, inner_classes: list[InnerClass]) -> None:
        super().__init__(code, scope)
        self.inner_classes = inner_classes
        self.scope_ends = [len(code) + 1]
        self.nesting_ends: list[int] = []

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
        body.conditions += tally[_IF] + tally[_TERNARY]
        body.catches = tally[_CATCH]
        body.returns = tally[_RETURN]
        body.lambdas = tally[_LAMBDA]
        body.creations = tally[CREATION]
        body.assignments = tally[_ASSIGNMENT]
        body.strings = tally[_STRING]
        body.decisions += body.loops + body.conditions + body.cases + body.catches
        return body

    def children(self, node: Node) -> None:
        self.stack += node.named_children[::-1]

    def only_child(self, node: Node) -> None:
        """Quicker than a list, for which tree-sitter makes an object of every keyword and bracket."""
        if node.named_child_count and (child := node.named_child(0)):
            self.stack.append(child)

    def block(self, node: Node) -> None:
        self.scope_ends.append(node.end_byte)
        self.stack += node.named_children[::-1]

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

    # Variables

    def _scope_end(self, offset: int) -> int:
        ends = self.scope_ends
        while ends[-1] <= offset:
            ends.pop()
        return ends[-1]

    def _declare(self, name_node: Node, written: str, scope_end: int, value: Node | None = None) -> None:
        start, end = name_node.byte_range
        self.body.types.add(written)
        type_, origin = "" if written == "var" else raw_type(written), _LOCAL_VARIABLE
        held = None
        if value and (value_kind := value.kind_id) in _CHAINS:
            held = self.chain(value)
            if not type_ and value_kind == CAST:
                type_ = raw_type(field_text(self.code, value, "type"))
            elif not type_ and held and not held[1]:
                type_ = held[0].type
        elif value:
            self.stack.append(value)
            if value_kind == CREATION:
                type_, origin = type_ or raw_type(field_text(self.code, value, "type")), Origin.CREATED
        self.bind(self.scope.variable(self.code[start:end], type_, origin), scope_end, held)

    def local_variables(self, node: Node) -> None:
        written = field_text(self.code, node, "type")
        scope_end = self._scope_end(node.start_byte)
        stack, bottom = self.stack, len(self.stack)
        in_order: list[Node] = []
        for declarator in node.children_by_field_name("declarator"):
            if len(stack) > bottom:  # What the earlier declarators left must be read first.
                in_order += stack[bottom:][::-1]
                del stack[bottom:]
            self.body.locals += 1
            self._declare(declarator.named_children[0], written, scope_end, declarator.child_by_field_name("value"))
        stack += in_order[::-1]

    def assignment(self, node: Node) -> None:
        target, *_, value = node.named_children
        start, end = target.byte_range
        local = self.locals.get(self.code[start:end])
        if not local or start >= local[0]:
            self.stack += (value, target)
        elif value.kind_id in _CHAINS:
            self.bind(local[2], local[0], self.chain(value))
        else:
            self.stack.append(value)
            self.bind(local[2], local[0], None)

    def resource(self, node: Node) -> None:
        if name := node.child_by_field_name("name"):
            self.body.locals += 1
            written = field_text(self.code, node, "type")
            self._declare(name, written, self._scope_end(node.start_byte), node.child_by_field_name("value"))
        else:
            self.children(node)

    def typed_name(self, node: Node) -> None:
        """A catch parameter, or a pattern's type and name."""
        *others, name = node.named_children
        written = self.code[others[-1].start_byte : others[-1].end_byte] if others else ""
        self.body.types.add(written)
        self._declare(name, written.partition("|")[0].strip(), self._scope_end(node.start_byte))

    def instance_test(self, node: Node) -> None:
        children = node.named_children
        if name := node.child_by_field_name("name"):
            start = node.start_byte
            scope_end = self._scope_end(start)
            # Only a negated test binds its variable past the end of its `if`.
            if not self.code[max(start - 20, 0) : start].rstrip("( \t\n").endswith("!") and self._depth(start):
                scope_end = min(scope_end, self.nesting_ends[-1])
            self.chain(children[0])
            self._declare(name, field_text(self.code, node, "right"), scope_end)
        else:
            self.stack += children[::-1]

    # Control flow

    def _depth(self, offset: int) -> int:
        ends = self.nesting_ends
        while ends and ends[-1] <= offset:
            ends.pop()
        return len(ends)

    def _nest(self, node: Node, keyword: str = "") -> None:
        """Enters a construct that adds to cognitive complexity; with a keyword, it is a statement."""
        body, (start, end) = self.body, node.byte_range
        depth = self._depth(start) + 1
        self.nesting_ends.append(end)
        body.cognitive += depth
        if keyword:
            body.blocks.append(Block(keyword, start, end))
            if depth > body.nesting:
                body.nesting = depth

    def if_ladder(self, node: Node) -> None:
        self._nest(node, "if")
        parts = node.named_children
        while otherwise := node.child_by_field_name("alternative"):
            self.body.cognitive += 1
            if otherwise.kind_id != _IF:
                break
            self.body.statements += 1
            self.body.conditions += 1
            node = otherwise
            parts[-1:] = node.named_children
        self.stack += parts[::-1]

    def loop(self, node: Node) -> None:
        self._nest(node, _LOOP_KEYWORDS[node.kind_id])
        parts = node.named_children
        self.scope_ends.append(node.end_byte)
        if node.kind_id == _FOR and parts and parts[0].kind_id == _LOCAL:
            self.local_variables(parts.pop(0))
        self.stack += parts[::-1]

    def for_each(self, node: Node) -> None:
        self._nest(node, "for")
        *_, values, statement = node.named_children
        self.body.locals += 1
        self.stack.append(statement)
        self.chain(values)
        self._declare(node.child_by_field_name("name") or values, field_text(self.code, node, "type"), node.end_byte)

    def switch(self, node: Node) -> None:
        self._nest(node, "switch")
        self.children(node)

    def switch_label(self, node: Node) -> None:
        for part in reversed(node.named_children):
            if part.kind_id == _GUARD:
                self.body.conditions += 1
            elif self.code[part.start_byte : part.end_byte] != "default":
                self.body.cases += 1
            if part.kind_id != IDENTIFIER:  # A bare name here is an enum constant, not a variable.
                self.stack.append(part)

    def attempt(self, node: Node) -> None:
        self.body.blocks.append(Block("try", node.start_byte, node.end_byte))
        if resources := node.child_by_field_name("resources"):
            self.scope_ends.append((resources.next_named_sibling or node).end_byte)
        self.children(node)

    def catch(self, node: Node) -> None:
        self._nest(node, "catch")
        self.block(node)

    def ternary(self, node: Node) -> None:
        self._nest(node)
        self.children(node)

    def jump(self, node: Node) -> None:
        self.body.cognitive += node.named_child_count  # its label

    def labelled(self, node: Node) -> None:
        self.stack += node.named_children[1:]

    def binary(self, node: Node) -> None:
        children = node.children
        if children[1].kind_id not in _LOGICAL:
            self.stack += (children[-1], children[0])
            return
        # Read from right to left: each run of one logical operator costs one.
        previous = None
        while children:
            part = children.pop()
            kind_id = part.kind_id
            if kind_id in _LOGICAL:
                self.body.decisions += 1
                self.body.cognitive += kind_id != previous
                previous = kind_id
            elif kind_id == PARENTHESES:
                children += part.named_children
            elif kind_id != _BINARY:
                self.stack.append(part)
            elif (operands := part.children)[1].kind_id in _LOGICAL:
                children += operands
            else:
                self.stack += (operands[-1], operands[0])

    # Code within code

    def lambda_(self, node: Node) -> None:
        parameters, *_, result = node.named_children
        start, end = node.start_byte, node.end_byte
        self._depth(start)
        self.nesting_ends.append(end)
        if result.kind_id == _BLOCK:
            self.body.blocks.append(Block("lambda", start, end))
        declared = [(parameters, "")] if parameters.kind_id == IDENTIFIER else read_parameters(self.code, parameters)
        for name, written in declared:
            self._declare(name, written, end)
        self.stack.append(result)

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


_CHAINS = frozenset({CALL, FIELD_ACCESS, CAST, PARENTHESES})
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
