"""What a declaration is recognised by, in a file at hand and in a record."""

import re
from collections.abc import Callable
from functools import cache, cached_property

from msgspec import Struct

from smellwise.detection.analysis import Entry, Rows, size_of
from smellwise.detection.hashes import sketch
from smellwise.java.text import Source
from smellwise.metrics.table import Kind

_NUMBER = re.compile(r"\$\d+")
_PARAMETERS = re.compile(r"\([^()]*\)")


class Mark(Struct, array_like=True, frozen=True, gc=False):
    """A declaration on record. Files of format 1 have no sketch, and their baselines no size."""

    symbol: str
    digest: int
    size: int | None = None
    sketch: bytes = b""

    def __post_init__(self) -> None:
        if len(self.sketch) % 4:
            raise ValueError("a sketch is cut short")


class Present:
    """A declaration in a file at hand. Most are recognised without a sketch, so that comes on demand."""

    def __init__(self, entry: Entry, size: int, source: Callable[[], Source]) -> None:
        self.symbol, self.digest, self.size = entry.symbol, entry.digest, size
        self._entry, self._source = entry, source

    @cached_property
    def sketch(self) -> bytes:
        start, end = self._entry.span
        return sketch(self._source().ascii[start:end], self._entry.name)

    def mark(self) -> Mark:
        return Mark(self.symbol, self.digest, self.size, self.sketch)


class Trace(Struct, array_like=True, frozen=True, gc=False):
    """A declaration with those in its file that could be taken for it, which stand in for the whole file."""

    mark: Mark
    lookalikes: tuple[Mark, ...] = ()
    is_crowded: bool = False  # It has more lookalikes than those.


def present_in(kind: Kind, rows: Rows, source: Callable[[], Source]) -> list[Present]:
    """One for each row. `source` is called at most once."""
    once = cache(source)
    return [Present(entry, size_of(kind, row), once) for entry, row in zip(rows.entries, rows.metrics, strict=True)]


def is_numbered(symbol: str) -> bool:
    """Anonymous code is numbered, so a new piece renames those after it."""
    return bool(_NUMBER.search(symbol))


def own_name(symbol: str) -> str:
    return _names(symbol)[-1]


def local_name(symbol: str) -> str:
    """A class's name, or a method's with its class's: what a new package or parameter leaves alone."""
    return ".".join(_names(symbol)[-2:]) if symbol.endswith(")") else own_name(symbol)


def signature(symbol: str) -> str:
    """The local name, with a method's parameters."""
    return local_name(symbol) + (symbol[symbol.rfind("(") :] if symbol.endswith(")") else "")


def _names(symbol: str) -> list[str]:
    return _NUMBER.sub("$", _PARAMETERS.sub("", symbol)).split(".")
