"""Hashes that recognise code after it has moved, been renamed or been edited. They hold none of its text."""

import zlib
from itertools import pairwise

from smellwise.java.declarations import Class, Declaration, JavaFile

Outline = tuple[int, ...]
_OUTLINE_SIZE = 16


def digest(declaration: Declaration, file: JavaFile) -> int:
    """Of the code after the name, without comments and white space."""
    code = file.source.ascii[declaration.name_end : declaration.end]
    if isinstance(declaration, Class):  # Its constructors change with its name.
        code = _without_word(code, file.source.ascii[declaration.name_start : declaration.name_end])
    return zlib.crc32(code.translate(None, b" \t\n\f"))


def _without_word(code: bytes, word: bytes) -> bytes:
    pieces = code.split(word) if word else [code]
    kept = pieces[:1]
    for before, after in pairwise(pieces):
        is_in_a_longer_word = before[-1:].isalnum() or after[:1].isalnum() or b"_" in before[-1:] + after[:1]
        kept += (word, after) if is_in_a_longer_word else (after,)
    return b"".join(kept)


def outline(file: JavaFile) -> Outline:
    """The lowest hashes of the names of a file's fields and methods: a MinHash sketch."""
    names = {field.variable.name for class_ in file.classes for field in class_.fields}
    names |= {method.name for class_ in file.classes for method in class_.methods if method.role != "constructor"}
    return tuple(sorted({zlib.crc32(name.encode(errors="replace")) & 0xFFFF for name in names})[:_OUTLINE_SIZE])


def are_alike(one: Outline, other: Outline) -> bool:
    """Whether two files share about half of their members' names, or more."""
    sample = sorted({*one, *other})[:_OUTLINE_SIZE]
    return 2 * sum(name in one and name in other for name in sample) >= len(sample)
