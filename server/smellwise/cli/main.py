"""Joins the commands, and turns what goes wrong into one line."""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import click

from smellwise import SmellwiseError, __version__
from smellwise.system import enter_real_folder, is_closed_pipe
from smellwise.text import printable

# Each command's module loads only when it runs.
_MODULES = {
    "check": "check",
    "baseline": "check",
    "explain": "explain",
    "fix": "fix",
    "report": "report",
    "metrics": "metrics",
    "accept": "answer",
    "dismiss": "answer",
    "teach": "teach",
    "answers": "answers",
    "models": "models",
    "serve": "serve",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"smellwise.cli.{_MODULES[cmd_name]}"), cmd_name) if cmd_name in _MODULES else None

    def invoke(self, ctx: click.Context) -> None:
        enter_real_folder()
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except OSError as error:
            if is_closed_pipe(error):
                sys.exit(141)  # as a shell reports it
            _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        except SmellwiseError as error:
            _fail(str(error))
        except KeyboardInterrupt:
            sys.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="smellwise")
def smellwise() -> None:
    """Finds code smells in Java, and learns your taste from your answers."""


def run() -> None:
    sys.stdout = sys.stdout or io.TextIOWrapper(io.BytesIO())  # It is None if it was closed.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        smellwise(prog_name="smellwise")
    except MemoryError:
        _fail("There is not enough memory. Try fewer --jobs, or fewer paths.")
    except Exception as error:  # Python would exit with 1, which means findings.
        from traceback import extract_tb

        frame = extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        _fail(f"Smellwise {__version__} failed with {type(error).__name__} at {place}: {error}. Please report this.")
    finally:
        _drop_unwritable_output()


def _fail(text: str) -> NoReturn:
    with suppress(OSError):
        click.echo(f"smellwise: {printable(text)}", err=True)
    sys.exit(2)


def _drop_unwritable_output() -> None:
    """Or else Python tries again as it exits, complains, and changes the exit code."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
