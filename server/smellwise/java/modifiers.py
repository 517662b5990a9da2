"""Keywords and annotations before a declaration."""

import re
from functools import lru_cache

from smellwise.java.declarations import Modifiers

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"', re.DOTALL)
_TOKEN = re.compile(r"[()]|@\s*[\w.$]+|[a-z-]+")
_SUPPRESSION = re.compile(r"@(?:java\.lang\.)?SuppressWarnings\s*\(\s*(?:value\s*=\s*)?((?:[^\")]|\"[^\"]*\")*)\)")


@lru_cache(maxsize=4096)
def read_modifiers(text: str, implied: str = "") -> Modifiers:
    keywords, annotations = set(implied.split()), set()
    depth = 0
    for token in _TOKEN.findall(_STRING.sub("", text)):
        if token in "()":
            depth += 1 if token == "(" else -1
        elif depth == 0 and token.startswith("@"):
            annotations.add(token[1:].strip().rpartition(".")[2])
        elif depth == 0:
            keywords.add(token)
    if "private" in keywords:
        keywords.discard("public")
    return Modifiers(frozenset(keywords), frozenset(annotations), text)


def suppression_value(modifiers: Modifiers) -> tuple[int, int] | None:
    """Where the value of `@SuppressWarnings` stands in the modifiers' text."""
    match = _SUPPRESSION.search(modifiers.text)
    return match.span(1) if match else None


def suppressed_warnings(modifiers: Modifiers) -> list[str]:
    start, end = suppression_value(modifiers) or (0, 0)
    return [literal[1:-1] for literal in _STRING.findall(modifiers.text, start, end)]
