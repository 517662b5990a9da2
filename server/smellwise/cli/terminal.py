"""Messages and progress on the terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from smellwise.report.style import shown
from smellwise.text import printable
from smellwise.workspace.discovery import Skipped, discover

_FEWEST_FILES_FOR_A_BAR = 50


def say(text: str) -> None:
    click.echo(printable(text))


def complain(text: str) -> None:
    click.echo(f"smellwise: {printable(text)}", err=True)


def complain_of(skipped: Sequence[Skipped]) -> None:
    for each in skipped:
        complain(f"skipped {shown(each.path)}: {each.reason}")


def complain_of_no_java(paths: Sequence[Path]) -> None:
    places = ", ".join(str(path.absolute()) for path in paths)
    complain(f"found no Java files in {places}, apart from any that git ignores or that are hidden or build output.")


def discover_or_complain(paths: Sequence[Path]) -> tuple[list[Path], list[Skipped]]:
    files, skipped = discover(paths)
    if not files and not skipped:
        complain_of_no_java(paths)
    return files, skipped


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
