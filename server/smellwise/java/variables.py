"""Declares local variables and parameters, each until the end of its scope."""

from tree_sitter import Node

from smellwise.java.accesses import CALL, CAST, CREATION, FIELD_ACCESS, PARENTHESES, AccessReader
from smellwise.java.declarations import Origin
from smellwise.java.names import ClassScope, raw_type
from smellwise.java.syntax import IDENTIFIER, field_text, kind

_CHAINS = frozenset({CALL, FIELD_ACCESS, CAST, PARENTHESES})
_FORMAL_PARAMETER, _SPREAD_PARAMETER = kind("formal_parameter"), kind("spread_parameter")
_LOCAL_VARIABLE = Origin.LOCAL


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

    def declare(self, name_node: Node, written: str, scope_end: int, value: Node | None = None) -> None:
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
        scope_end = self.scope_end(node.start_byte)
        stack, bottom = self.stack, len(self.stack)
        in_order: list[Node] = []
        for declarator in node.children_by_field_name("declarator"):
            if len(stack) > bottom:  # What the earlier declarators left must be read first.
                in_order += stack[bottom:][::-1]
                del stack[bottom:]
            self.body.locals += 1
            self.declare(declarator.named_children[0], written, scope_end, declarator.child_by_field_name("value"))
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
