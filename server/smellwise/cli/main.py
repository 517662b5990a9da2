"""Joins the commands, and turns what goes wrong into one line."""

import io
import sys
from importlib import import_module

import click

from smellwise import SmellwiseError, __version__

# Each command's module loads only when it runs.
_MODULES = {
    "check": "check",
    "baseline": "check",
    "explain": "explain",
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
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            raise
        except (SmellwiseError, OSError) as error:
            from smellwise.cli.terminal import complain

            named = isinstance(error, OSError) and error.filename
            complain(f"{error.filename}: {error.strerror}." if isinstance(error, OSError) and named else str(error))
            sys.exit(2)
        except KeyboardInterrupt:
            sys.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="smellwise")
def smellwise() -> None:
    """Finds code smells in Java, and learns your taste from your answers."""


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    smellwise(prog_name="smellwise")
