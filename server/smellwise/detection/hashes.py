"""Hashes that recognise code after it has moved, been renamed or been edited. They hold none of its text."""

import re
import zlib
from itertools import pairwise

import numpy as np

from smellwise.java.declarations import Class, Declaration, JavaFile

Outline = tuple[int, ...]
_OUTLINE_SIZE = 16
_SKETCH_SIZE = 32
_TOKEN = re.compile(rb"[\w$]+|\S")
_DOT = zlib.crc32(b".")
_HASH = np.dtype("<u4")
_WEIGHTS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D], _HASH)  # odd and unrelated, so that order counts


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


def sketch(code: bytes, name: str) -> bytes:
    """The lowest hashes of the code's runs of three tokens, whatever the declaration calls itself."""
    tokens = np.fromiter(map(zlib.crc32, _TOKEN.findall(b"; ; " + code)), _HASH)
    is_own_name = (tokens[1:] == zlib.crc32(name.encode(errors="replace"))) & (tokens[:-1] != _DOT)
    tokens[1:][is_own_name] = 0
    runs = tokens[:-2] * _WEIGHTS[0] + tokens[1:-1] * _WEIGHTS[1] + tokens[2:] * _WEIGHTS[2]
    return np.array(sorted(set(runs.tolist()))[:_SKETCH_SIZE], _HASH).tobytes()


def likeness(one: bytes, other: bytes) -> float:
    """The share of all their runs that two pieces of code have in common."""
    ours, theirs = _comparable(one, other)
    return len(ours & theirs) / max(len(ours | theirs), 1)


def share_within(part: bytes, whole: bytes) -> float:
    """The share of the part's runs that the whole has too."""
    ours, theirs = _comparable(part, whole)
    return len(ours & theirs) / max(len(ours), 1)


def _comparable(one: bytes, other: bytes) -> tuple[set[int], set[int]]:
    """A full sketch says nothing of the hashes above its last."""
    ours, theirs = np.frombuffer(one, _HASH).tolist(), np.frombuffer(other, _HASH).tolist()
    top = min((each[-1] for each in (ours, theirs) if len(each) == _SKETCH_SIZE), default=2**32)
    return {each for each in ours if each <= top}, {each for each in theirs if each <= top}
