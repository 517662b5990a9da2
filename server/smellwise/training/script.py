"""What the scripts share. It needs nothing from the `train` extra."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from smellwise import SmellwiseError
from smellwise.training.data.measurements import TABLE

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
TABLE_FILE = click.Path(dir_okay=False, path_type=Path)

mlcq_option = click.option(
    "--mlcq", type=FILE, required=True, envvar="SMELLWISE_MLCQ", show_envvar=True, help="MLCQCodeSmellSamples.csv."
)
smad_option = click.option(
    "--smad", type=FILE, envvar="SMELLWISE_SMAD", show_envvar=True, help="SMAD's feature-envy.csv, to learn envy from."
)
out_option = click.option(
    "--out", type=FOLDER, default="docs/studies", show_default=True, help="Gets the plots, in images/."
)
table_option = click.option("--table", type=TABLE_FILE, default=TABLE, help="The table of MLCQ's measurements.")


@contextmanager
def progress(description: str, steps: int) -> Iterator[Callable[[], None]]:
    """Yields a function to call after each step. A log gets a line for each tenth instead of a bar."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(description, total=steps)

        def advance() -> None:
            bar.advance(task)
            done = int(bar.tasks[0].completed)
            if not console.is_terminal and done * 10 // steps > (done - 1) * 10 // steps:
                click.echo(f"{description}: {done} of {steps}", err=True)

        yield advance


def run(command: click.Command) -> None:
    """Runs a script, with one line for anything that the user can mend."""
    try:
        command()
    except ModuleNotFoundError as error:
        sys.exit(f"Training needs {str(error.name).partition('.')[0]}. In the checkout, run: pip install '.[train]'")
    except (SmellwiseError, OSError) as error:
        sys.exit(str(error))
