"""Compares the base models. Prints Markdown tables and writes plots to OUT/images."""

from pathlib import Path

import click

from smellwise.training import script
from smellwise.training.data.fontana import read_fontana
from smellwise.training.data.measurements import FONTANA_TABLE, read_table
from smellwise.training.data.mlcq import read_reviews
from smellwise.training.data.samples import load_samples
from smellwise.training.data.smad import read_smad
from smellwise.training.data.sources import DEFAULT_CACHE


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("data", type=script.FOLDER)
@script.out_option
def fontana(data: Path, out: Path) -> None:
    """The autoencoder paper's experiment. DATA holds an ARFF file for each smell."""
    from smellwise.training.studies import fontana_study

    fontana_study.run(data, out)


@main.command()
@script.mlcq_option
@script.smad_option
@script.table_option
@script.out_option
@click.option("--model", "names", multiple=True, help="Only this model. May be repeated.")
@click.option("--pmd", metavar="COMMAND", help="Also run PMD, on the files in --cache.")
@click.option("--cache", type=script.FOLDER, default=DEFAULT_CACHE, help="As for prepare_mlcq.py.")
def mlcq(
    mlcq: Path, smad: Path | None, table: Path, out: Path, names: tuple[str, ...], pmd: str | None, cache: Path
) -> None:
    """Every model and the peers on MLCQ and SMAD, in folds grouped by repository."""
    from smellwise.training.learners import registry
    from smellwise.training.studies import mlcq_study as study
    from smellwise.training.studies import peers

    models = {name: registry.entry(name) for name in names} or registry.REGISTRY
    samples = load_samples(mlcq, table, smad)
    rules = {kind: peers.lanza_marinescu(data) for kind, data in samples.items()}
    results = {
        "line count": study.measure_one_metric(samples, "lines"),
        "one metric": study.measure_one_metric(samples),
        "Lanza-Marinescu": study.measure_verdicts(samples, rules),
    }
    if pmd:
        places = {(False, review.sample_id): review.place for review in read_reviews(mlcq)}
        places |= {(True, label.place.sample_id): label.place for label in (read_smad(smad) if smad else [])}
        results["PMD"] = study.measure_verdicts(samples, peers.pmd(pmd, cache, places, samples))
    with script.progress("Measuring models", len(models)) as advance:
        for name in models:
            results[name] = study.measure_model(name, samples)
            advance()
    study.report(results, out)


@main.command()
@script.mlcq_option
@script.smad_option
@script.table_option
@click.option("--checkouts", type=script.FOLDER, help="Holds SMAD's projects, for the rules on the envied type.")
@click.option("--fontana", "sources", type=script.FILE, help="Fontana's sources.csv, to check the installed models on.")
def settings(mlcq: Path, smad: Path | None, table: Path, checkouts: Path | None, sources: Path | None) -> None:
    """What `check` reports by default and at high sensitivity, against people's labels."""
    from smellwise.training.studies import settings_study as study

    samples = load_samples(mlcq, table, smad)
    if smad and checkouts:
        samples["method"] = study.with_target_rules(samples["method"], read_smad(smad), checkouts)
    study.held_out(samples)
    if sources:
        # Xerces is one of SMAD's projects, so the models have seen it.
        labels = [label for label in read_fontana(sources) if "xerces" not in label.place.repository]
        study.unseen(labels, read_table(FONTANA_TABLE), samples)


if __name__ == "__main__":
    script.run(main)
