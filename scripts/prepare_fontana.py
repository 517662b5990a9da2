"""Gets the files that Fontana's data set labels and measures its samples. LABELS is its sources.csv."""

from pathlib import Path
from typing import Any

import click

from smellwise.training import script
from smellwise.training.data.fontana import read_fontana
from smellwise.training.data.measurements import FONTANA_TABLE
from smellwise.training.prepare import prepare, source_options


@click.command(help=__doc__)
@click.argument("labels", type=script.FILE)
@click.option("--table", type=script.TABLE_FILE, default=FONTANA_TABLE, help="The table of measurements.")
@source_options
def main(labels: Path, table: Path, **sources: Any) -> None:
    prepare([label.place for label in read_fontana(labels)], table, **sources)


if __name__ == "__main__":
    script.run(main)
