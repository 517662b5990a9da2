"""Measures how well a developer's taste is learnt. Prints Markdown tables and writes plots to OUT/images."""

from collections.abc import Sequence
from pathlib import Path

import click

from smellwise import SmellwiseError
from smellwise.training import script
from smellwise.training.data.samples import load_samples
from smellwise.training.data.smad import read_verdicts


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("projects", type=script.FOLDER, nargs=-1, required=True)
def developers(projects: Sequence[Path]) -> None:
    """Simulated developers with a rule, on each of the Java PROJECTS. Your own answers play no part."""
    from smellwise.training.studies import developer_study

    with script.progress("Answering", len(projects) * len(developer_study.TRIALS)) as advance:
        developer_study.run(projects, advance)


@main.command()
@script.mlcq_option
@script.smad_option
@script.table_option
@click.option("--repeats", type=click.IntRange(min=1), default=10, show_default=True, help="Splits of each person.")
def people(mlcq: Path, smad: Path | None, table: Path, repeats: int) -> None:
    """Each of MLCQ's prolific reviewers, and of SMAD's raters."""
    from smellwise.training.studies import personal_study, reviewers

    samples = load_samples(mlcq, table, smad)
    with script.progress("Training base models", sum(map(len, map(reviewers.prolific, samples.values())))) as advance:
        groups = {"MLCQ's reviewers": reviewers.load_reviewers(samples, advance)}
    if smad:
        groups["SMAD's raters"] = reviewers.load_raters(samples["method"], read_verdicts(smad))
    for title, group in groups.items():
        if len({each.id for each in group}) < 2:
            raise SmellwiseError(f"It takes two of {title} with {reviewers.LEAST_REVIEWS} reviews of a smell.")
        with script.progress(title, len(group) * len(reviewers.SETTINGS)) as advance:
            personal_study.run(title, group, repeats, advance)


@main.command()
@click.argument("data", type=script.FOLDER)
@script.out_option
def perception(data: Path, out: Path) -> None:
    """The experiments of Hozano et al. DATA holds the folders GC, DCL, LM and FE."""
    from smellwise.training.studies import perception_study

    perception_study.run(data, out)


if __name__ == "__main__":
    script.run(main)
