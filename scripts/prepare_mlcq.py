"""Gets the files that MLCQ labels and measures its samples."""

from collections import Counter
from pathlib import Path

import click

from smellwise import SmellwiseError
from smellwise.training import script
from smellwise.training.data.measurements import measure_sample, write_table
from smellwise.training.data.mlcq import read_reviews
from smellwise.training.data.sources import DEFAULT_CACHE, GITHUB, Sources, read_repositories


@click.command(help=__doc__ + " A second run goes on where the first stopped.")
@script.mlcq_option
@script.table_option
@click.option("--repositories", type=script.FILE, help="A TSV of `repository` and `clone_from`; others are left out.")
@click.option("--clones", type=script.FOLDER, help="A folder of clones, as OWNER/NAME or OWNER+NAME.")
@click.option("--cache", type=script.FOLDER, default=DEFAULT_CACHE, help="Where the labelled files are kept.")
@click.option("--url", default=GITHUB, show_default=True, help="Serves OWNER/NAME/COMMIT/PATH for the other files.")
@click.option("--offline", is_flag=True, help="Use only the cache and the clones.")
def main(
    mlcq: Path, table: Path, repositories: Path | None, clones: Path | None, cache: Path, url: str, offline: bool
) -> None:
    samples = list({review.sample_id: review for review in read_reviews(mlcq)}.values())
    known = read_repositories(repositories) if repositories else {s.repository_name: s.repository_name for s in samples}
    sources = Sources(cache, clones, None if offline else url)
    measurements, outcomes = [], Counter[str]()
    samples = [sample for sample in samples if sample.repository_name in known]
    with script.progress("Measuring samples", len(samples)) as advance:
        for sample in samples:
            repository = known[sample.repository_name]
            file = sources.get(sample, repository)
            measurement = measure_sample(sample, file, repository) if file else None
            measurements += [measurement] if measurement else []
            outcomes["measured" if measurement else "not found in their file" if file else "without a file"] += 1
            advance()
    if not measurements:
        raise SmellwiseError(f"No sample could be measured, so {table} is left as it is.")
    write_table(table, measurements)
    click.echo(f"{', '.join(f'{number} {outcome}' for outcome, number in outcomes.most_common())}; wrote {table}")


if __name__ == "__main__":
    script.run(main)
