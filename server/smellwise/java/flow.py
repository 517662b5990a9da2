"""Branches and loops, and what they add to complexity."""

from tree_sitter import Node

from smellwise.java.elements import element_of
from smellwise.java.names import ClassScope
from smellwise.java.syntax import IDENTIFIER, PARENTHESES, field_text, kind
from smellwise.java.variables import VariableReader

IF = kind("if_statement")
_FOR, _LOCAL = kind("for_statement"), kind("local_variable_declaration")
_BINARY, _GUARD = kind("binary_expression"), kind("guard")
_LOGICAL = frozenset({kind("&&", named=False), kind("||", named=False)})


class FlowReader(VariableReader):
    """Nodes come in source order, so nesting needs only the offsets where open constructs end."""

    def __init__(self, code: str, scope: ClassScope) -> None:
        super().__init__(code, scope)
        self.nesting_ends: list[int] = []

    def depth_at(self, offset: int) -> int:
        ends = self.nesting_ends
        while ends and ends[-1] <= offset:
            ends.pop()
        return len(ends)

    def _nest(self, node: Node, is_statement: bool = True) -> None:
        """Enters a construct that adds to cognitive complexity."""
        body, (start, end) = self.body, node.byte_range
        depth = self.depth_at(start) + 1
        self.nesting_ends.append(end)
        body.cognitive += depth
        if is_statement and depth > body.nesting:
            body.nesting = depth

    def if_ladder(self, node: Node) -> None:
        self._nest(node)
        parts = node.named_children
        while node.named_child_count > 2 and (otherwise := node.child_by_field_name("alternative")):
            self.body.cognitive += 1
            if otherwise.kind_id != IF:
                break
            self.body.statements += 1
            self.body.conditions += 1
            node = otherwise
            parts[-1:] = node.named_children
        self.stack += parts[::-1]

    def loop(self, node: Node) -> None:
        self._nest(node)
        parts = node.named_children
        self.scope_ends.append(node.end_byte)
        if node.kind_id == _FOR and parts and parts[0].kind_id == _LOCAL:
            self.local_variables(parts.pop(0))
        self.stack += parts[::-1]

    def for_each(self, node: Node) -> None:
        self._nest(node)
        *_, values, statement = node.named_children
        self.body.locals += 1
        self.stack.append(statement)
        self.chain(values)
        written = field_text(self.code, node, "type")
        written = element_of(self.type_of(values)) if written == "var" else written
        self.declare(node.child_by_field_name("name") or values, written, node.end_byte)

    def switch(self, node: Node) -> None:
        self._nest(node)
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
        if resources := node.child_by_field_name("resources"):
            self.scope_ends.append((resources.next_named_sibling or node).end_byte)
        self.children(node)

    def catch(self, node: Node) -> None:
        self._nest(node)
        self.block(node)

    def ternary(self, node: Node) -> None:
        self._nest(node, is_statement=False)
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
