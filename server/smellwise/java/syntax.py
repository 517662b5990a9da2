"""The tree-sitter parser and the names of its nodes."""

import re
import threading
import time

import tree_sitter_java
from tree_sitter import Language, Node, Parser

PARSE_DEADLINE_SECONDS = 5
_TOO_SHORT_TO_BE_LATE = 200_000  # bytes; watching the clock makes parsing a tenth slower

JAVA = Language(tree_sitter_java.language())
_FIELD_IDS = {JAVA.field_name_for_id(number): number for number in range(1, JAVA.field_count + 1)}
_this_thread = threading.local()


def kind(name: str, named: bool = True) -> int:
    found = JAVA.id_for_node_kind(name, named)
    assert found is not None, name
    return found


def kinds(names: str) -> frozenset[int]:
    return frozenset(map(kind, names.split()))


ERROR = kind("ERROR")
CLASS_DECLARATIONS = kinds(
    "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration"
)
CLASS_BODY = kind("class_body")
MODIFIERS = kind("modifiers")
IDENTIFIER = kind("identifier")
CALL = kind("method_invocation")
FIELD_ACCESS = kind("field_access")
PARENTHESES = kind("parenthesized_expression")
CAST = kind("cast_expression")
CREATION = kind("object_creation_expression")
LAMBDA = kind("lambda_expression")

_ANNOTATION = rb"@[\w$]++(?:\.[\w$]++)*(?:\([^()]*+\))?\s*+"
_ANNOTATION_ON_VARARGS = re.compile(rb"%s(?=(?:%s){0,8}\.\.\.)" % (_ANNOTATION, _ANNOTATION))


def parse_tree(code: bytes) -> Node | None:
    """The root node, or None past the deadline."""
    root = _parse(code)
    if root and root.has_error:  # The grammar does not know `String @Maybe ... names`.
        plain, count = _ANNOTATION_ON_VARARGS.subn(lambda annotation: b" " * len(annotation[0]), code)
        if count:
            return _parse(plain)
    return root


def _parse(code: bytes) -> Node | None:
    if not hasattr(_this_thread, "parser"):
        _this_thread.parser = Parser(JAVA)
    parser: Parser = _this_thread.parser
    if len(code) < _TOO_SHORT_TO_BE_LATE:
        return parser.parse(code).root_node
    data = memoryview(code)
    deadline = time.thread_time() + PARSE_DEADLINE_SECONDS
    checks = 0

    def is_late(_offset: int, _has_error: bool) -> bool:
        nonlocal checks
        checks += 1
        return checks % 32 == 0 and time.thread_time() > deadline

    try:
        return parser.parse(lambda offset, _point: data[offset:], progress_callback=is_late).root_node
    except ValueError:  # The deadline. Without a reset, the parser would go on with this text next time.
        parser.reset()
        return None


def field_text(code: str, node: Node, field: str) -> str:
    if child := node.child_by_field_id(_FIELD_IDS[field]):
        start, end = child.byte_range
        return code[start:end]
    return ""
