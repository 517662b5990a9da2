"""Which warnings `@SuppressWarnings` hides at each declaration."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from tree_sitter import Node

from smellwise.java.declarations import Class, Declaration, Field, JavaFile
from smellwise.java.names import simple_name
from smellwise.java.syntax import CAST, FIELD_ACCESS, IDENTIFIER, PARENTHESES

_NAME = re.compile(r"SuppressWarnings(?<=[@.\s]SuppressWarnings)(?=\s*\()")
_MOST_PARTS = 200  # of one value; constants can refer to each other without end


def note_suppressions(file: JavaFile, root: Node) -> None:
    """An annotation holds for everything inside the class, method, field or local variable that carries it."""
    code = file.source.code
    annotations = list(_annotations(code, root)) if "SuppressWarnings" in code else []
    if not annotations or not file.classes:
        return
    constants = _Constants(file, root)
    declarations: list[Declaration] = [
        each
        for class_ in file.classes
        for each in (class_, *class_.methods, *class_.initialisers)
        if not getattr(each, "implicit", False)
    ]
    declarations.sort(key=lambda each: each.name_start)
    around: list[tuple[int, frozenset[str]]] = [(len(code) + 1, frozenset())]  # each one's end, and all that it hides
    annotations.sort(key=lambda pair: -pair[1].start_byte)
    for declaration in declarations:
        while annotations and annotations[-1][1].start_byte <= declaration.name_start:
            annotation, carrier = annotations.pop()
            while around[-1][0] <= carrier.start_byte:
                around.pop()
            around.append((carrier.end_byte, around[-1][1].union(map(constants.text_of, _values(annotation))) - {""}))
        while around[-1][0] <= declaration.name_start:
            around.pop()
        declaration.suppressed = around[-1][1]


def _values(annotation: Node) -> list[Node]:
    values = annotation.named_children[-1].named_children
    if values and values[0].type == "element_value_pair":
        values = values[0].named_children[-1:]
    return values[0].named_children if values and values[0].type == "element_value_array_initializer" else values


def _annotations(code: str, root: Node) -> Iterator[tuple[Node, Node]]:
    """Each with the declaration that carries it."""
    for name in _NAME.finditer(code):
        node = root.named_descendant_for_byte_range(*name.span())
        while node and node.type in ("identifier", "scoped_identifier"):
            node = node.parent
        if node and node.type == "annotation" and (parent := node.parent):
            yield node, (parent.parent if parent.type == "modifiers" else None) or parent


class _Constants:
    """Works out the text of literals, of the file's constants, and of their concatenations."""

    def __init__(self, file: JavaFile, root: Node) -> None:
        self.code = file.source.code
        self.root = root
        self.classes = file.classes
        self.fields: dict[tuple[str, str], Field] = {}  # as in ("shop.A.", "KEY"), ("A", "KEY") and ("", "KEY")
        for class_ in file.classes:
            for field in class_.fields:
                self.fields.update({(owner, field.variable.name): field for owner in (class_.name, "")})
                self.fields[f"{class_.symbol}.", field.variable.name] = field

    def text_of(self, expression: Node) -> str:
        """Empty if a part of it is not known."""
        text, waiting = "", [expression]
        for _ in range(_MOST_PARTS):
            if not waiting:
                return text
            node = waiting.pop()
            if node.type == "string_literal":
                text += self.code[node.start_byte : node.end_byte].strip('"').strip()
            elif node.type == "binary_expression":
                waiting += reversed(node.named_children)
            elif node.kind_id in (PARENTHESES, CAST):
                waiting += node.named_children[-1:]
            elif node.kind_id in (IDENTIFIER, FIELD_ACCESS) and (value := self._initial_value(node)):
                waiting.append(value)
            else:
                break
        return ""

    def _initial_value(self, reference: Node) -> Node | None:
        start, end = reference.byte_range
        qualifier, _, name = "".join(self.code[start:end].split()).rpartition(".")
        # A bare name that no class around it declares is inherited or imported.
        owners = [simple_name(qualifier)] if qualifier else [*self._classes_around(start), ""]
        field = next((self.fields[owner, name] for owner in owners if (owner, name) in self.fields), None)
        if field is None:
            return None
        declared = self.root.named_descendant_for_byte_range(field.offset, field.offset + len(name))
        declarator = declared.parent if declared else None
        return declarator.child_by_field_name("value") if declarator else None

    def _classes_around(self, offset: int) -> Iterator[str]:
        """From the innermost."""
        class_: Class | None = self.classes[bisect_right(self.classes, offset, key=lambda each: each.start) - 1]
        while class_:
            if offset < class_.end:
                yield f"{class_.symbol}."
            class_ = class_.outer
