"""Tells whether a file or a folder has changed, without reading it."""

import os
import time
from pathlib import Path

from msgspec import Struct

_CLOCK_STEP = 2_000_000_000  # nanoseconds; a second change within one step of a file system's clock leaves no trace


class Stamp(Struct, frozen=True, gc=False):
    inode: int
    size: int
    written: int  # in nanoseconds
    changed: int  # tells of a copy that keeps the time of its original

    @classmethod
    def of(cls, status: os.stat_result) -> "Stamp":
        return cls(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def stamp_of(path: Path | str) -> Stamp | None:
    """None for what is missing."""
    try:
        return Stamp.of(os.stat(path))  # noqa: PTH116
    except (OSError, ValueError):
        return None


def is_settled(stamp: Stamp | None) -> bool:
    """Whether any later change is sure to give another stamp."""
    return stamp is not None and abs(time.time_ns() - stamp.written) > _CLOCK_STEP
