"""What works differently on Windows."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

_STANDARD_HANDLES = {0: -10, 1: -11}  # file descriptor -> Windows' number for it
_TICKS_A_SECOND, _SECONDS_FROM_1601_TO_1970 = 10_000_000, 11_644_473_600


def enter_real_folder() -> None:
    """Paths are compared as real paths, but on a mapped drive or below a junction, the current folder is none."""
    if sys.platform == "win32":
        with suppress(OSError):
            os.chdir(os.path.realpath(os.curdir))


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of the output has gone, as `head` does. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Private duplicates of standard input and output; the originals then lead to the null device.

    On Windows, a child that inherits standard input freezes at start while its parent waits on it
    (python/cpython#78961). Everywhere, this keeps stray output out of the protocol.
    """
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor, number in _STANDARD_HANDLES.items():
        os.dup2(null, descriptor)
        if sys.platform == "win32":  # `dup2` does this in python.exe, but not in a frozen program.
            import ctypes
            import msvcrt

            ctypes.windll.kernel32.SetStdHandle(number, ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)))
    os.close(null)
    return reader, writer


def changed_at(path: Path) -> float:
    """When a file was last written, moved or made. On Windows, `st_ctime` tells only the last."""
    status = path.stat()
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        times = (ctypes.c_int64 * 5)()  # FILE_BASIC_INFO, whose fourth part is the time of the last change
        with path.open("rb") as file:
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
            ctypes.windll.kernel32.GetFileInformationByHandleEx(handle, 0, times, ctypes.sizeof(times))
        change: float = times[3] / _TICKS_A_SECOND - _SECONDS_FROM_1601_TO_1970
        return max(change, status.st_ctime, status.st_mtime)  # FAT and some shares keep no such time.
    return status.st_ctime
