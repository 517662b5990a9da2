"""Gets the files that SMAD labels and measures its samples. LABELS is its feature-envy.csv."""

from pathlib import Path
from typing import Any

import click

from smellwise.training import script
from smellwise.training.data.measurements import SMAD_TABLE
from smellwise.training.data.smad import read_smad
from smellwise.training.prepare import prepare, source_options


@click.command(help=__doc__)
@click.argument("labels", type=script.FILE)
@click.option("--table", type=script.TABLE_FILE, default=SMAD_TABLE, help="The table of measurements.")
@source_options
def main(labels: Path, table: Path, **sources: Any) -> None:
    prepare([label.place for label in read_smad(labels)], table, **sources)


if __name__ == "__main__":
    script.run(main)
