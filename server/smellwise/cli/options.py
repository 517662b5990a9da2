"""Arguments that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path

import click

from smellwise import SmellwiseError
from smellwise.cli.terminal import complain
from smellwise.detection.smells import SMELL_NAMES
from smellwise.engine.checker import Checker, Options
from smellwise.engine.pool import relax_collector
from smellwise.files import real_path

SMELL = click.Choice(SMELL_NAMES)
FILE = click.Path(path_type=Path, readable=False)

paths_argument = click.argument(
    "paths", nargs=-1, type=FILE, callback=lambda _context, _option, paths: paths or [Path()]
)
baseline_option = click.option(
    "--baseline", type=FILE, metavar="FILE", help="Report only what is new or worse than FILE. Implies --no-personal."
)
since_option = click.option("--since", metavar="GIT_REF", help="Report only what this branch has added or made worse.")
model_option = click.option("--model", metavar="NAME", help="A base model's name or folder, instead of the project's.")
personal_option = click.option("--no-personal", is_flag=True, help="Ignore your own answers.")
exemptions_option = click.option("--no-exemptions", is_flag=True, help="Also report tests, generated code and idioms.")
cache_option = click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
jobs_option = click.option("--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="Use at most N processes.")


def checker_options(command: Callable[..., None]) -> Callable[..., None]:
    """All that `make_checker` takes."""
    return model_option(personal_option(exemptions_option(cache_option(jobs_option(command)))))


def make_checker(
    model: str | None = None,
    no_personal: bool = False,
    no_exemptions: bool = False,
    no_cache: bool = False,
    jobs: int | None = None,
) -> Checker:
    relax_collector()
    return Checker(Options(model, not no_personal, not no_exemptions, not no_cache, jobs), complain)


def parse_place(place: str) -> tuple[Path, int]:
    """`FILE:LINE`, perhaps with the column that a report puts after it."""
    match = re.fullmatch(r"(.+?):([0-9]{1,9})(?::[0-9]+)?:?", place, re.DOTALL)
    if not match:
        raise SmellwiseError(f"Expected FILE:LINE, such as Order.java:12, not '{place}'.")
    return real_path(match[1]), int(match[2])
