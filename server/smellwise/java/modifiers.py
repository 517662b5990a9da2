"""Keywords and annotations before a declaration."""

import re
from functools import lru_cache

from smellwise.java.declarations import Modifiers

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"', re.DOTALL)
_TOKEN = re.compile(r"[()]|@\s*[\w.$]+|[a-z-]+")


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
