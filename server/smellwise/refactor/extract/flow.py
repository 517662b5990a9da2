"""What each statement of a method reads, assigns and jumps to."""

from msgspec import Struct

from smellwise.java.tree import Node
from smellwise.refactor.extract.graph import Point
from smellwise.refactor.extract.variables import Local, Resolved


class Jump(Struct, eq=False):
    """A `return`, `break`, `continue` or `yield`."""

    node: Node
    point: Point
    leaves: int  # the offset of the statement or body that it ends

    @property
    def value(self) -> Node | None:
        return self.node.children[0] if self.node.kind == "return_statement" and self.node.children else None

    @property
    def destination(self) -> Point:
        """The next thing that happens."""
        *_, last = path = list(self.point.next[0].idle_path())
        return next((point for point in path if point.is_jump), last)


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

    def among(self, variables: int) -> list[Local]:
        """In the order of their declarations."""
        found = []
        while variables:
            lowest = variables & -variables
            found.append(self.locals[lowest.bit_length() - 1])
            variables ^= lowest
        return found
