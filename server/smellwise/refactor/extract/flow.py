"""What each statement of a method reads, assigns and jumps to."""

from functools import cached_property

from msgspec import Struct

from smellwise.java.tree import Node
from smellwise.refactor.extract.graph import Point
from smellwise.refactor.extract.variables import Local, Resolved, one_line


class Jump:
    """A `return`, `break`, `continue` or `yield`."""

    def __init__(self, node: Node, point: Point, leaves: Node) -> None:
        self.node, self.point, self.leaves = node, point, leaves
        self.text = one_line(node.text)
        self.value = node.children[0] if node.kind == "return_statement" and node.children else None

    @cached_property
    def destination(self) -> Point:
        """The next thing that happens."""
        path = list(self.point.next[0].idle_path())
        return next((point for point in path if point.is_jump), path[-1])


class Statement(Struct, eq=False):
    node: Node
    entry: Point
    exit: Point
    assigned_before: int  # definitely
    assigned_after: int
    mentions: int
    assigns: int
    declares: int  # at any depth
    jumps: list[Jump]  # out of it
    size: int  # in statements
    complexity: int  # roughly the cognitive complexity that it would have as a method


class Run(Struct):
    """The statements of one block or `case`."""

    node: Node
    statements: list[Statement]


class Flow(Struct):
    runs: list[Run]
    locals: list[Local]
    resolved: Resolved
    field_writes: list[Node]  # and array elements
    size: int
    complexity: int

    def among(self, variables: int) -> list[Local]:
        """In the order of their declarations."""
        found = []
        while variables:
            lowest = variables & -variables
            found.append(self.locals[lowest.bit_length() - 1])
            variables ^= lowest
        return found
