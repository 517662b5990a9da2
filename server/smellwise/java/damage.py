"""Tells half-typed code from valid syntax that the grammar does not know."""

from tree_sitter import Node

from smellwise.java.declarations import Declaration, JavaFile
from smellwise.java.members import METHODS
from smellwise.java.syntax import CLASS_DECLARATIONS, ERROR, kinds
from smellwise.java.text import Source, match_brackets

_CONTAINERS = CLASS_DECLARATIONS | kinds("program class_body interface_body enum_body enum_body_declarations")
_NO_TYPES = frozenset({"class", "enum", "interface", "new", "return", "if", "else", "for", "while", "switch", "try"})
_KEYWORDS = _NO_TYPES | {
    "catch",
    "extends",
    "implements",
    "synchronized",
    "void",
    "boolean",
    "int",
    "long",
    "double",
    "public",
    "private",
    "static",
}


def find_damage(source: Source, root: Node) -> str | None:
    """Why the tree's declarations cannot be trusted, if they cannot.

    The grammar's errors are harmless while all brackets pair up and the tree pairs them as the text does.
    """
    ends, stray = match_brackets(source.code)
    if stray is not None:
        return f"the brackets do not pair up (see `{source.code[stray]}` on line {source.line(stray)})"
    stack = [root]
    while stack:
        node = stack.pop()
        start, end = node.start_byte, node.end_byte
        if node.kind_id == ERROR or node.type == "block":
            damaged = "{" in source.code[start:end] if node.kind_id == ERROR else ends.get(start) != end
        elif node.kind_id in METHODS or node.kind_id in CLASS_DECLARATIONS:
            damaged = _is_misshapen(node, ends)
        else:
            # At the top of a file, the grammar takes the remains of a broken class for statements.
            damaged = node.type.endswith("_statement")
        if damaged:
            return f"the declaration on line {source.line(start)} is not valid Java"
        if node.kind_id in _CONTAINERS and node.has_error:
            stack += node.named_children
    return None


def find_misread_keyword(file: JavaFile) -> str | None:
    """Where a name must come, the grammar takes a keyword for one: a stray `if (…)` can become a method."""
    for class_ in file.classes:
        misread: list[Declaration] = [class_] if class_.name in _KEYWORDS else []
        misread += [
            method
            for method in class_.methods
            if method.name in _KEYWORDS
            or method.returns in _NO_TYPES
            or (method.role == "constructor" and method.name != class_.name)
        ]
        if misread:
            return f"the declaration on line {misread[0].start_line} is not valid Java"
    return None


def _is_misshapen(declaration: Node, ends: dict[int, int]) -> bool:
    if not declaration.has_error:
        return False
    name, body = declaration.child_by_field_name("name"), declaration.child_by_field_name("body")
    parameters = declaration.child_by_field_name("parameters")
    half_typed = parameters and parameters.has_error
    stray_words = declaration.kind_id in METHODS and (
        bool(half_typed) or any(child.kind_id == ERROR for child in declaration.children)
    )
    return stray_words or not name or name.is_missing or bool(body and ends.get(body.start_byte) != body.end_byte)
