"""Paths and colours as people see them."""

import os
import sys
from functools import lru_cache
from pathlib import Path

import click

from smellwise.text import printable
from smellwise.workspace.projects import plain


def shown(path: Path, base: Path | None = None) -> str:
    """Relative to the base or the current folder if it lies inside, with forward slashes."""
    return _relative(str(path), str(base) if base else os.getcwd())  # noqa: PTH109


def place_of(path: Path, line: int | None, base: Path | None = None) -> str:
    return f"{shown(path, base)}:{line}" if line else shown(path, base)


@lru_cache(maxsize=4096)
def _relative(path: str, base: str) -> str:
    return plain(path.removeprefix(base.rstrip(os.sep) + os.sep).replace(os.sep, "/"))


def styled(text: str, colour: str | None = None, bold: bool | None = None, dim: bool | None = None) -> str:
    is_coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return click.style(printable(text), colour, bold=bold, dim=dim) if is_coloured else printable(text)
