"""The syntax tree as plain data, for refactorings. Offsets index the text as it was given, comments and all."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

import tree_sitter

from smellwise.java.syntax import parse_tree
from smellwise.java.text import as_ascii

CLASS_KINDS = frozenset(
    {
        "class_declaration",
        "interface_declaration",
        "enum_declaration",
        "record_declaration",
        "annotation_type_declaration",
    }
)
CLASS_BODIES = frozenset({"class_body", "interface_body", "enum_body_declarations", "annotation_type_body", "program"})
SUPERTYPE_CLAUSES = ("superclass", "super_interfaces", "extends_interfaces")
_COMMENTS = frozenset({"line_comment", "block_comment"})
_NEWLINE = re.compile("\n")


class Node:
    """A piece of syntax, under tree-sitter-java's names. Punctuation, keywords and comments are no nodes."""

    __slots__ = ("_children", "_parsed", "_text", "end", "kind", "parent", "start")

    def __init__(self, parsed: tree_sitter.Node, kind: str, parent: "Node | None", text: str) -> None:
        self.kind = kind
        self.start, self.end = parsed.byte_range
        self.parent = parent
        self._parsed = parsed
        self._text = text
        self._children: list[Node] | None = None

    @property
    def text(self) -> str:
        return self._text[self.start : self.end]

    @property
    def children(self) -> "list[Node]":
        """Made when first asked for, since a refactoring looks at little of a file."""
        if self._children is None:
            self._children = [
                Node(child, kind, self, self._text)
                for child in self._parsed.named_children
                if (kind := child.type) not in _COMMENTS
            ]
        return self._children

    @property
    def has_error(self) -> bool:
        return self._parsed.has_error

    @property
    def operator(self) -> str:
        """Of a binary, unary or assignment expression."""
        found = self._parsed.child_by_field_name("operator")
        return found.type if found else ""

    @property
    def keywords(self) -> set[str]:
        """A declaration's modifiers, without its annotations."""
        modifiers = self.first("modifiers")
        return {child.type for child in modifiers._parsed.children if not child.is_named} if modifiers else set()

    @property
    def annotations(self) -> "list[Node]":
        modifiers = self.first("modifiers")
        return modifiers.children if modifiers else []

    def child(self, field: str) -> "Node | None":
        """The child in a role, such as `name`, `body` or `condition`."""
        if found := self._parsed.child_by_field_name(field):
            start = found.start_byte
            for child in self.children:
                if child.start == start:
                    return child
        return None

    def __getitem__(self, field: str) -> "Node":
        """A child that the grammar requires."""
        found = self.child(field)
        if found is None:
            raise KeyError(field)
        return found

    def all(self, field: str) -> "list[Node]":
        starts = {found.start_byte for found in self._parsed.children_by_field_name(field)}
        return [child for child in self.children if child.start in starts]

    def text_of(self, field: str) -> str:
        found = self._parsed.child_by_field_name(field)
        return self._text[found.start_byte : found.end_byte] if found else ""

    def first(self, kind: str) -> "Node | None":
        for child in self.children:
            if child.kind == kind:
                return child
        return None

    def walk(self) -> "Iterator[Node]":
        """This node and all below it, in the order of the text."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += node.children[::-1]

    def ancestors(self) -> "Iterator[Node]":
        node = self.parent
        while node:
            yield node
            node = node.parent


class Tree:
    """Lines count from 1, columns in characters from 0. A line ends with LF, CRLF or CR."""

    def __init__(self, text: str) -> None:
        """Raises TimeoutError past the parser's deadline."""
        self.text = text
        # Character for character, so that the parser's byte offsets are offsets in the text.
        self._plain = text.replace("\r\n", " \n").replace("\r", "\n").replace("\x1a", " ").replace("\ufeff", " ")
        root = parse_tree(as_ascii(self._plain))
        if root is None:
            raise TimeoutError(0, "parsing took too long")
        self.root = Node(root, "program", None, text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _NEWLINE.finditer(self._plain))]

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        line = self.line(offset)
        return line, offset - self._line_starts[line - 1]

    def offset(self, line: int, column: int = 0) -> int:
        """Past the last line, the end of the text."""
        return self._line_starts[line - 1] + column if line <= len(self._line_starts) else len(self.text)

    def line_text(self, line: int) -> str:
        """With its line end."""
        return self.text[self.offset(line) : self.offset(line + 1)]

    def indentation(self, offset: int) -> str:
        """Of the line that holds the offset."""
        before = self.text[self.offset(self.line(offset)) : offset]
        return before[: len(before) - len(before.lstrip(" \t"))]

    def starts_its_line(self, node: Node) -> bool:
        return self.position(node.start)[1] == len(self.indentation(node.start))

    def line_end(self, offset: int) -> str:
        """The characters that end the line at the offset, or else the line before."""
        line = self.line(offset)
        texts = (self.line_text(number) for number in (line, max(line - 1, 1)))
        return next(filter(None, (text[len(text.rstrip("\r\n")) :] for text in texts)), "\n")

    def at(self, offset: int) -> Node:
        """The smallest node that holds the offset."""
        node = self.root
        while True:
            index = bisect_right(node.children, offset, key=lambda child: child.start) - 1
            if index < 0 or node.children[index].end <= offset:
                return node
            node = node.children[index]

    def member_at(self, line: int, column: int) -> Node | None:
        """The innermost method, constructor, initialiser, field or class around a position."""
        node = self.at(self.offset(line, column))
        return next((n for n in (node, *node.ancestors()) if n.parent and n.parent.kind in CLASS_BODIES), None)
