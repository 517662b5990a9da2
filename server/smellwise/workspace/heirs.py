"""Which files may extend a class. Only Move Method asks, since the answer takes a look at every file."""

import re
from collections.abc import Iterable
from contextlib import suppress

from smellwise.files import read_java_bytes
from smellwise.stamps import Stamp, is_settled, stamp_of

_NAME = rb"\s+(?:@[\w.]+\s+)*(?:[\w$]+\s*\.\s*)*([\w$\x80-\xff]+)"
_EXTENDED = [re.compile(keyword + _NAME) for keyword in (b"extends", b"new")]  # apart, each is found many times quicker


class Heirs:
    def __init__(self) -> None:
        self._names: dict[str, tuple[Stamp | None, frozenset[bytes]]] = {}
        self.checked: set[str] = set()  # the files that have been compared with the disk

    def among(self, files: Iterable[str], name: str, encoding: str) -> list[str]:
        if "extends".encode(encoding) not in (b"extends", b"\xef\xbb\xbfextends"):  # such as UTF-16
            return list(files)
        wanted = name.encode(encoding.removesuffix("-sig"), errors="replace")
        return [file for file in files if wanted in self._extended_in(file)]

    def _extended_in(self, file: str) -> frozenset[bytes]:
        if file not in self.checked:
            self.checked.add(file)
            stamp = stamp_of(file)
            if stamp is None or file not in self._names or self._names[file][0] != stamp:
                self._names[file] = (stamp if is_settled(stamp) else None, _read(file))
        return self._names[file][1]


def _read(file: str) -> frozenset[bytes]:
    with suppress(OSError):
        content = read_java_bytes(file)
        return frozenset(name for pattern in _EXTENDED for name in pattern.findall(content))
    return frozenset()
