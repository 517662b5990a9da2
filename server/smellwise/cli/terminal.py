"""Paths, messages and progress on the terminal."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import click
import msgspec

from smellwise.project.discovery import Skipped
from smellwise.project.projects import plain
from smellwise.text import printable

_FEWEST_FILES_FOR_A_BAR = 50


def shown(path: Path, base: Path | None = None) -> str:
    """Relative to the base or the current folder if it lies inside, with forward slashes."""
    return _relative(str(path), str(base) if base else os.getcwd())  # noqa: PTH109


@lru_cache(maxsize=4096)
def _relative(path: str, base: str) -> str:
    return plain(path.removeprefix(base.rstrip(os.sep) + os.sep).replace(os.sep, "/"))


def say(text: str) -> None:
    click.echo(printable(text))


def complain(text: str) -> None:
    click.echo(f"smellwise: {printable(text)}", err=True)


def complain_of(skipped: Sequence[Skipped]) -> None:
    for each in skipped:
        complain(f"skipped {shown(each.path)}: {each.reason}")


def styled(text: str, colour: str | None = None, bold: bool | None = None, dim: bool | None = None) -> str:
    is_coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return click.style(printable(text), colour, bold=bold, dim=dim) if is_coloured else printable(text)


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


@contextmanager
def progress(files: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that advances a bar, which only a terminal shows."""
    if files < _FEWEST_FILES_FOR_A_BAR or not sys.stderr.isatty():
        yield lambda _files: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Refreshing on a thread would keep the worker pool from forking.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False) as bar:
        task = bar.add_task("Checking", total=files)
        yield lambda done: bar.update(task, advance=done, refresh=True)
