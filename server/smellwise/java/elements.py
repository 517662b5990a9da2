"""The types that code leaves unwritten: those of `var` and of a lambda's parameters, as far as one file tells."""

import re
from collections.abc import Callable
from functools import lru_cache

from tree_sitter import Node

from smellwise.java.names import raw_type
from smellwise.java.syntax import CALL, CAST, CREATION, FIELD_ACCESS, IDENTIFIER, PARENTHESES, field_text, kind, kinds

_STRING, _THIS = kind("string_literal"), kind("this")
_NAMED_TYPES = frozenset({CAST, CREATION})
_WRAPPED = kinds("array_access parenthesized_expression")
_LONGEST_CHAIN = 16
_TYPE_TOKEN = re.compile(r"[<>,]|[^<>,]+")
_WILDCARD = re.compile(r"\?\s*extends\s+")

_KEEP_ELEMENTS = frozenset(
    {"stream", "parallelStream", "parallel", "sequential", "filter", "sorted", "distinct", "limit", "skip", "reversed"}
    | {"takeWhile", "dropWhile", "subList", "iterator", "listIterator", "elements", "values", "toList"}
    | {"findFirst", "findAny", "min", "max"}
)
_GIVE_AN_ELEMENT = frozenset(
    {"get", "getFirst", "getLast", "getValue", "getOrDefault", "computeIfAbsent", "first", "last", "elementAt"}
    | {"next", "nextElement", "poll", "pop", "take", "removeFirst", "removeLast", "orElse", "orElseGet", "orElseThrow"}
)
_TAKE_ELEMENTS = frozenset(
    {"forEach", "forEachOrdered", "forEachRemaining", "filter", "removeIf", "takeWhile", "dropWhile", "peek"}
    | {"map", "flatMap", "mapToInt", "mapToLong", "mapToDouble", "anyMatch", "allMatch", "noneMatch", "replaceAll"}
    | {"ifPresent", "ifPresentOrElse", "sort", "sorted", "min", "max"}
)

# The written type of "name", of the own field ".name" or of the own method's result "name()". Empty if unknown.
Lookup = Callable[[str], str]


def type_of(code: str, node: Node, lookup: Lookup, depth: int = 0) -> str:
    """An expression's type with its arguments, or nothing if this file does not tell."""
    kind_id = node.kind_id
    if kind_id == IDENTIFIER:
        return lookup(code[node.start_byte : node.end_byte])
    if kind_id in _NAMED_TYPES:
        return field_text(code, node, "type")
    if kind_id == _STRING:
        return "String"
    if depth == _LONGEST_CHAIN:
        return ""
    if kind_id in _WRAPPED:
        inner = type_of(code, node.named_children[0], lookup, depth + 1)
        return inner if kind_id == PARENTHESES else element_of(inner)
    if kind_id not in (CALL, FIELD_ACCESS):
        return ""
    receiver = node.child_by_field_name("object")
    if receiver is None or receiver.kind_id == _THIS:
        member = f"{field_text(code, node, 'name')}()" if kind_id == CALL else f".{field_text(code, node, 'field')}"
        return lookup(member)
    return _result(type_of(code, receiver, lookup, depth + 1), field_text(code, node, "name"))


def element_of(written: str) -> str:
    """What an array or a container holds; for a map, its values."""
    if written.endswith("]"):
        return written[: written.rfind("[")].rstrip()
    return (_contents(written) or ("",))[-1]


def lambda_parameters(receiver: str, method: str, count: int) -> tuple[str, ...]:
    """The types of the parameters of a lambda that is passed to a container's method."""
    contents = _contents(receiver) if method in _TAKE_ELEMENTS else ()
    if len(contents) == count:
        return contents
    return contents * count if len(contents) == 1 else ("",) * count


def _result(receiver: str, method: str) -> str:
    contents = _contents(receiver)
    if not contents:
        return ""
    if method in _GIVE_AN_ELEMENT:
        return contents[-1]
    if method in _KEEP_ELEMENTS:
        return f"java.lang.Iterable<{contents[-1]}>"
    if len(contents) == 1:
        return ""
    key, value = contents
    of_maps = {
        "getKey": key,
        "keySet": f"java.util.Set<{key}>",
        "entrySet": f"java.util.Set<java.util.Map.Entry<{key},{value}>>",
    }
    return of_maps.get(method, "")


@lru_cache(maxsize=4096)
def _contents(written: str) -> tuple[str, ...]:
    """A type's only argument, or a map's two."""
    if not written.endswith(">"):
        return ()
    arguments, depth = [""], 0
    for token in _TYPE_TOKEN.findall(written, written.find("<") + 1, len(written) - 1):
        if token == "," and depth == 0:
            arguments.append("")
            continue
        arguments[-1] += token
        if token in "<>":
            depth += 1 if token == "<" else -1
    if len(arguments) != (2 if raw_type(written).endswith(("Map", "Entry", "Hashtable")) else 1):
        return ()
    bounded = [_WILDCARD.sub("", argument, count=1).strip() for argument in arguments]
    return tuple("" if argument.startswith("?") else argument for argument in bounded)
