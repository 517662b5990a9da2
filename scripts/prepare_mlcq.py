"""Gets the files that MLCQ labels and measures its samples. A second run goes on where the first stopped."""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from smellwise.training import script
from smellwise.training.data.mlcq import read_reviews
from smellwise.training.data.sources import read_repositories
from smellwise.training.prepare import prepare, source_options


@click.command(help=__doc__)
@script.mlcq_option
@script.table_option
@click.option("--repositories", type=script.FILE, help="A TSV of `repository` and `clone_from`; others are left out.")
@source_options
def main(mlcq: Path, table: Path, repositories: Path | None, **sources: Any) -> None:
    places = list({review.sample_id: review.place for review in read_reviews(mlcq)}.values())
    if repositories:
        known = read_repositories(repositories)
        places = [replace(place, repository=known[place.repository]) for place in places if place.repository in known]
    prepare(places, table, **sources)


if __name__ == "__main__":
    script.run(main)
