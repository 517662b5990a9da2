"""Reads the rows of an SQLite file that SQLite itself refuses, page by page: https://sqlite.org/fileformat.html."""

from collections.abc import Iterator
from contextlib import suppress

PAGE_SIZE = 4096
_TABLE_LEAF = 13
_MOST_LOCAL, _LEAST_LOCAL = PAGE_SIZE - 35, (PAGE_SIZE - 12) * 32 // 255 - 23  # bytes of a row on its own page
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
Value = int | str | bytes | None


def readable_rows(file: bytes) -> Iterator[tuple[int, list[Value]]]:
    """The id and values of each row of any table. The first page, with the schema, is passed over."""
    for start in range(PAGE_SIZE, len(file), PAGE_SIZE):
        page = file[start : start + PAGE_SIZE]
        cells = min(_number(page, 3, 2), PAGE_SIZE // 4) if page[0] == _TABLE_LEAF else 0
        for cell in range(cells):
            with suppress(IndexError, ValueError):
                yield _row(file, page, _number(page, 8 + 2 * cell, 2))


def _row(file: bytes, page: bytes, at: int) -> tuple[int, list[Value]]:
    length, at = _varint(page, at)
    id_, at = _varint(page, at)
    if length > len(file):
        raise ValueError("longer than its file")
    local = length if length <= _MOST_LOCAL else _LEAST_LOCAL + (length - _LEAST_LOCAL) % (PAGE_SIZE - 4)
    local = local if local <= _MOST_LOCAL else _LEAST_LOCAL
    parts, following = [page[at : at + local]], _number(page, at + local, 4)
    for _ in range(local, length, PAGE_SIZE - 4):
        overflow = file[(following - 1) * PAGE_SIZE : following * PAGE_SIZE]
        parts.append(overflow[4:])
        following = _number(overflow, 0, 4)
    return id_, _values(b"".join(parts))


def _values(record: bytes) -> list[Value]:
    header_end, at = _varint(record, 0)
    values: list[Value] = []
    start = header_end
    while at < header_end:
        type_, at = _varint(record, at)
        size = _INTEGER_BYTES.get(type_, max(type_ - 12, 0) // 2)
        content, start = record[start : start + size], start + size
        if type_ >= 12:
            values.append(content.decode(errors="replace") if type_ % 2 else content)
        else:
            values.append(_CONSTANTS.get(type_, int.from_bytes(content, signed=True)))
    if start > len(record):
        raise ValueError("cut short")
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The value and the offset after it. No number in a store needs the format's ninth byte."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("too long a number")


def _number(data: bytes, at: int, size: int) -> int:
    return int.from_bytes(data[at : at + size])
