"""What the scripts that measure a data set share. It needs nothing from the `train` extra."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from smellwise import SmellwiseError
from smellwise.training import script
from smellwise.training.data.measurements import measure_sample, write_table
from smellwise.training.data.places import Place
from smellwise.training.data.sources import DEFAULT_CACHE, GITHUB, Sources


def source_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `prepare` takes."""
    for option in (
        click.option("--offline", is_flag=True, help="Use only the cache and the clones."),
        click.option("--url", default=GITHUB, show_default=True, help="Serves OWNER/NAME/COMMIT/PATH for other files."),
        click.option("--cache", type=script.FOLDER, default=DEFAULT_CACHE, help="Where the labelled files are kept."),
        click.option("--clones", type=script.FOLDER, help="A folder of clones, as OWNER/NAME or OWNER+NAME."),
    ):
        command = option(command)
    return command


def prepare(places: Iterable[Place], table: Path, clones: Path | None, cache: Path, url: str, offline: bool) -> None:
    """Gets each sample's file and writes the table of measurements. A second run goes on where the first stopped."""
    sources = Sources(cache, clones, None if offline else url)
    by_file = sorted(places, key=lambda place: (place.commit, place.path))
    measurements, outcomes = [], Counter({"measured": 0})
    with script.progress("Measuring samples", len(by_file)) as advance:
        for place in by_file:
            file = sources.get(place)
            measurement = measure_sample(place, file) if file else None
            measurements += [measurement] if measurement else []
            outcomes["measured" if measurement else "not found in their file" if file else "without a file"] += 1
            advance()
    if not measurements:
        raise SmellwiseError(f"No sample could be measured, so {table} is left as it is.")
    write_table(table, measurements)
    click.echo(f"{', '.join(f'{number} {outcome}' for outcome, number in outcomes.items())}; wrote {table}")
