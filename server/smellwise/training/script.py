"""What the scripts share. It needs nothing from the `train` extra."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import click
from rich.console import Console
from rich.progress import track

from smellwise import SmellwiseError
from smellwise.training.measurements import TABLE

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
Item = TypeVar("Item")

mlcq_option = click.option(
    "--mlcq", type=FILE, required=True, envvar="SMELLWISE_MLCQ", show_envvar=True, help="MLCQCodeSmellSamples.csv."
)
table_option = click.option(
    "--table", type=click.Path(dir_okay=False, path_type=Path), default=TABLE, help="The table of measurements."
)


def with_progress(items: Sequence[Item], description: str) -> Iterable[Item]:
    console = Console(stderr=True)
    if not console.is_terminal:
        click.echo(f"{description} ({len(items)})", err=True)
    return track(items, description, console=console, transient=True, disable=not console.is_terminal)


def run(command: click.Command) -> None:
    """Runs a script, with one line for anything that the user can mend."""
    try:
        command()
    except ModuleNotFoundError as error:
        sys.exit(f"Training needs {error.name}. In the checkout, run: pip install '.[train]'")
    except (SmellwiseError, OSError) as error:
        sys.exit(str(error))
