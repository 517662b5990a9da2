"""The tree-sitter parser and the names of its nodes."""

import re
import threading
import time

import tree_sitter_java
from tree_sitter import Language, Node, Parser

PARSE_DEADLINE_SECONDS = 5

JAVA = Language(tree_sitter_java.language())
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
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


def parse_tree(code: str) -> Node | None:
    """The root node, or None past the deadline. Its byte offsets are offsets into `code`."""
    # Outside literals, a character beyond ASCII can only be part of a name, as `$` can.
    data = memoryview((code if code.isascii() else _NON_ASCII.sub("$", code)).encode())
    if not hasattr(_this_thread, "parser"):
        _this_thread.parser = Parser(JAVA)
    parser: Parser = _this_thread.parser
    deadline = time.thread_time() + PARSE_DEADLINE_SECONDS
    checks = 0

    def is_late(_offset: int, _has_error: bool) -> bool:
        nonlocal checks
        checks += 1
        return checks % 32 == 0 and time.thread_time() > deadline

    tree = parser.parse(lambda offset, _point: data[offset:], progress_callback=is_late)
    if not tree:
        parser.reset()
        return None
    return tree.root_node


def field_text(code: str, node: Node, field: str) -> str:
    child = node.child_by_field_name(field)
    return code[child.start_byte : child.end_byte] if child else ""
