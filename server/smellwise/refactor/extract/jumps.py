"""Leads each `return`, `break`, `continue` and `yield` to the end of what it leaves."""

from smellwise.java.tree import Node
from smellwise.refactor.extract.flow import Jump
from smellwise.refactor.extract.graph import Graph, Point
from smellwise.refactor.plan import Refusal

LOOPS = frozenset({"for_statement", "enhanced_for_statement", "while_statement", "do_statement"})
JUMPS = ("return_statement", "break_statement", "continue_statement", "yield_statement")


class Jumps:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.waiting: list[Jump] = []  # for their targets
        self.bodies: list[Node] = []  # of the methods and lambdas that are being read, the innermost last
        self.switch_values: set[Node] = set()

    def take_off(self, node: Node) -> None:
        self._graph.here.is_jump = True
        self.waiting.append(Jump(node, self._graph.here, self._left_by(node)))
        self._graph.stop()

    def land(self, left: Node, *sources: Point, kind: str | None = None) -> None:
        """Goes on where the sources and the jumps out of a statement meet."""
        inside = len(self.waiting)
        while inside and self.waiting[inside - 1].node.start >= left.start:
            inside -= 1
        landing, passing = [], []
        for jump in self.waiting[inside:]:
            if jump.leaves is left and kind in (None, jump.node.kind):
                landing.append(jump.point)
            else:
                passing.append(jump)
        self.waiting[inside:] = passing
        self._graph.join(*sources, *landing)

    def _left_by(self, jump: Node) -> Node:
        if jump.kind == "return_statement":
            return self.bodies[-1]
        label = jump.children[0].text if jump.children else None
        for node in jump.ancestors():
            if jump.kind == "yield_statement":
                if node in self.switch_values:
                    return node
            elif label:
                if node.kind == "labeled_statement" and node.children[0].text == label:
                    while jump.kind == "continue_statement" and node.kind == "labeled_statement":
                        node = node.children[-1]
                    return node
            elif node.kind in LOOPS or (node.kind == "switch_expression" and jump.kind == "break_statement"):
                return node
        raise Refusal(f"`{jump.text}` leads nowhere")
