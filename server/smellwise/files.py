"""Reads and replaces the files that users keep."""

import os
from pathlib import Path

import click
import msgspec


def as_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


def write_file(path: Path, content: bytes, private: bool = False) -> None:
    """Replaces the file whole or not at all. `-` is standard output."""
    if str(path) == "-" or (path.exists() and not path.is_file()):
        with click.open_file(path, "wb") as stream:
            stream.write(content)
        return
    partial = path.resolve().with_name(f".{path.name}.{os.getpid()}.part")
    try:
        partial.touch(0o600 if private else 0o666)
        partial.write_bytes(content)
        partial.replace(path.resolve())
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None
