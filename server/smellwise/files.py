"""The one way to read a file that a user keeps, and the one way to replace it."""

import os
import re
import stat
import sys
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from smellwise import SmellwiseError

MEGABYTE = 1_000_000
SIZE_LIMIT = 3 * MEGABYTE  # of a Java file
_HEAD = 4096


class FileKind(Struct, frozen=True):
    """What a command writes, and so may write over."""

    name: str  # with its article, as in "a baseline"
    mark: bytes  # a regular expression that is found near the start of each such file


def as_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


def real_path(path: Path | str) -> Path:
    return Path(os.path.realpath(path))  # Unlike Path.resolve, it never raises on a loop.


def read_start(path: Path | str, most_bytes: int) -> bytes:
    """Raises OSError for a pipe or a device, which may never end."""
    status = os.stat(path)  # noqa: PTH116
    if not stat.S_ISREG(status.st_mode):
        raise OSError(0, "it is not a regular file", str(path))
    with open(path, "rb") as file:  # noqa: PTH123
        return file.read(min(most_bytes, status.st_size))


def read_java_bytes(path: Path | str) -> bytes:
    """Stops just past the size limit."""
    return read_start(path, SIZE_LIMIT + 1)


def read_java(path: Path | str, encoding: str) -> str:
    return decode(read_java_bytes(path), encoding)


def decode(content: bytes, encoding: str) -> str:
    return content.decode(encoding, errors="replace").removeprefix("\ufeff")


def read_text(path: Path, megabytes: int) -> str:
    """Of settings, ignore files, exports and baselines, which are in UTF-8."""
    try:
        content = read_start(path, megabytes * MEGABYTE + 1)
    except OSError as error:
        raise SmellwiseError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > megabytes * MEGABYTE:
        raise SmellwiseError(f"Cannot read {path}: it is larger than {megabytes} MB.")
    return content.decode("utf-8-sig", errors="replace")


def write_file(
    path: Path,
    content: bytes | Iterable[bytes],
    kind: FileKind | None = None,
    root: Path | None = None,
    private: bool = False,
) -> None:
    """Replaces the file whole or not at all, if `check_replaceable` allows it. `-` is standard output."""
    check_replaceable(path, kind, root)
    pieces = [content] if isinstance(content, bytes) else content
    if str(path) == "-":
        sys.stdout.buffer.writelines(pieces)
    elif path.is_char_device() or path.is_fifo():
        with path.open("wb") as device:
            device.writelines(pieces)
    else:
        try:
            _replace(real_path(path), pieces, private)
        except OSError as error:
            raise SmellwiseError(f"Cannot write {path}: {error.strerror}.") from None


def check_replaceable(path: Path, kind: FileKind | None, root: Path | None) -> None:
    """Refuses a link out of the project at `root`, a file that is read-only, and one that is not empty or of `kind`."""
    if str(path) == "-":
        return
    if root and _is_led_out(path, real_path(root)):
        raise SmellwiseError(f"{path} was not written: a link leads it out of the project, to {real_path(path)}.")
    if not path.is_file():
        return
    if not os.access(path, os.W_OK):
        raise SmellwiseError(f"{path} was not written: it is read-only.")
    head = read_start(path, _HEAD)
    if kind and head.strip() and not re.search(kind.mark, head):
        raise SmellwiseError(f"{path} is not {kind.name}, so it is left as it is. Name another file, or delete it.")


def _is_led_out(path: Path, root: Path) -> bool:
    """A link in a cloned project may have been put there by anyone. Those outside it are the user's own."""
    links = filter(Path.is_symlink, (path.absolute(), *path.absolute().parents))
    has_link_inside = any(real_path(link.parent).is_relative_to(root) for link in links)
    return has_link_inside and not real_path(path).is_relative_to(root)


def _replace(path: Path, pieces: Iterable[bytes], private: bool) -> None:
    partial = path.with_name(f".smellwise-{os.urandom(8).hex()}.part")
    try:
        partial.touch(0o600 if private else 0o666, exist_ok=False)
        if path.exists() and not private:
            partial.chmod(stat.S_IMODE(path.stat().st_mode))
        with partial.open("wb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
