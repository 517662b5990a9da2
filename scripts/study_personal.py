"""Measures how well a developer's taste is learnt. Prints Markdown tables and writes plots to OUT/images."""

from pathlib import Path

import click

from smellwise import SmellwiseError
from smellwise.training import script
from smellwise.training.data.samples import load_samples


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@script.mlcq_option
@script.table_option
@script.out_option
def mlcq(mlcq: Path, table: Path, out: Path) -> None:
    """The personal model, and six learners from scratch, on each of MLCQ's prolific reviewers."""
    from smellwise.training.studies import personal_study, reviewers

    samples = load_samples(mlcq, table)
    with script.progress(
        "Training base models", sum(len(reviewers.prolific(each)) for each in samples.values())
    ) as advance:
        people = reviewers.load_reviewers(samples, advance)
    if len({each.id for each in people}) < 2:
        raise SmellwiseError(f"{mlcq} needs two reviewers with {reviewers.LEAST_REVIEWS} reviews of a smell.")
    with script.progress("Answering", 2 * len(people)) as advance:
        personal_study.run(people, out, advance)


@main.command()
@click.argument("data", type=script.FOLDER)
@script.out_option
def perception(data: Path, out: Path) -> None:
    """The experiments of Hozano et al. DATA holds the folders GC, DCL, LM and FE."""
    from smellwise.training.studies import perception_study

    perception_study.run(data, out)


if __name__ == "__main__":
    script.run(main)
