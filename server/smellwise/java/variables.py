"""Declares local variables and parameters, each until the end of its scope."""

from tree_sitter import Node

from smellwise.java.accesses import AccessReader
from smellwise.java.declarations import Origin, Variable
from smellwise.java.elements import type_of
from smellwise.java.names import ClassScope
from smellwise.java.syntax import CALL, CAST, CREATION, FIELD_ACCESS, IDENTIFIER, PARENTHESES, field_text, kind

_CHAINS = frozenset({CALL, FIELD_ACCESS, CAST, PARENTHESES})
_FORMAL_PARAMETER, _SPREAD_PARAMETER = kind("formal_parameter"), kind("spread_parameter")
_LOCAL_VARIABLE = Origin.LOCAL


def read_parameters(code: str, node: Node) -> list[tuple[Node, str]]:
    """The name node and the written type of each parameter in a list."""
    parameters = []
    for parameter in node.named_children:
        kind_id = parameter.kind_id
        if kind_id == _FORMAL_PARAMETER:
            written, name = field_text(code, parameter, "type"), parameter.child_by_field_name("name") or parameter
            if name.end_byte != parameter.end_byte:
                written += field_text(code, parameter, "dimensions")
            parameters.append((name, written))
        elif kind_id == _SPREAD_PARAMETER:
            *_, type_node, name = parameter.named_children
            parameters.append((name, code[type_node.start_byte : type_node.end_byte] + "[]"))
        elif kind_id == IDENTIFIER:
            parameters.append((parameter, ""))
    return parameters


class VariableReader(AccessReader):
    """Nodes come in source order, so scopes need only the offsets where they end."""

    def __init__(self, code: str, scope: ClassScope) -> None:
        super().__init__(code, scope)
        self.scope_ends = [len(code) + 1]

    def children(self, node: Node) -> None:
        self.stack += node.named_children[::-1]

    def block(self, node: Node) -> None:
        self.scope_ends.append(node.end_byte)
        self.stack += node.named_children[::-1]

    def scope_end(self, offset: int) -> int:
        ends = self.scope_ends
        while ends[-1] <= offset:
            ends.pop()
        return ends[-1]

    def type_of(self, expression: Node) -> str:
        def lookup(name: str) -> str:
            if name.endswith("()"):
                return self.scope.return_type(name[:-2])
            local = self.locals.get(name)
            if local and expression.start_byte < local[0]:
                return local[2].written
            variable = self.scope.resolve(name.removeprefix("."))
            return "" if variable.origin is Origin.STATIC else variable.written

        return type_of(self.code, expression, lookup)

    def parameter(self, name: Node, written: str) -> Variable:
        return self.scope.variable(self.code[name.start_byte : name.end_byte], written, Origin.PARAMETER)

    def declare(self, name_node: Node, written: str, scope_end: int, value: Node | None = None) -> None:
        start, end = name_node.byte_range
        self.body.types.add(written)
        if written == "var":
            written = self.type_of(value) if value else ""
        origin, held = _LOCAL_VARIABLE, None
        if value and (value_kind := value.kind_id) in _CHAINS:
            held = self.chain(value)
            if not written and held and not held[1]:
                written = held[0].type
        elif value:
            self.stack.append(value)
            if value_kind == CREATION:
                origin = Origin.CREATED
        self.bind(self.scope.variable(self.code[start:end], written, origin), scope_end, held)

    def local_variables(self, node: Node) -> None:
        written = field_text(self.code, node, "type")
        scope_end = self.scope_end(node.start_byte)
        stack, bottom = self.stack, len(self.stack)
        in_order: list[Node] = []
        for declarator in node.children_by_field_name("declarator"):
            if len(stack) > bottom:  # What the earlier declarators left must be read first.
                in_order += stack[bottom:][::-1]
                del stack[bottom:]
            self.body.locals += 1
            self.declare(declarator.child(0) or declarator, written, scope_end, declarator.child_by_field_name("value"))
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
            self.declare(name, written, self.scope_end(node.start_byte), node.child_by_field_name("value"))
        else:
            self.children(node)

    def typed_name(self, node: Node) -> None:
        """A catch parameter, or a pattern's type and name."""
        *others, name = node.named_children
        written = self.code[others[-1].start_byte : others[-1].end_byte] if others else ""
        self.body.types.add(written)
        self.declare(name, written.partition("|")[0].strip(), self.scope_end(node.start_byte))
