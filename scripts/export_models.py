"""Trains a base model on MLCQ and SMAD, measures it out of fold, and writes it as ONNX with a manifest."""

from functools import partial
from pathlib import Path

import click

from smellwise.detection.base_model import DEFAULT_MODEL, MODELS_FOLDER
from smellwise.detection.manifest import read_manifest
from smellwise.engine.checker import Checker, Options
from smellwise.engine.team import Team
from smellwise.files import real_path
from smellwise.personal.answers import Answer
from smellwise.training import script
from smellwise.training.data.samples import FOLDS, load_samples


@click.command(help=__doc__)
@click.option("--model", "name", default=DEFAULT_MODEL, show_default=True, help="A name from the registry.")
@click.option("--out", type=script.FOLDER, help="The model's own folder.  [default: models/NAME]")
@script.mlcq_option
@script.smad_option
@script.table_option
@click.option("--seed", type=click.IntRange(0, 2**31), default=0, show_default=True)
@click.option("--answers", type=script.FILE, help="A team's exported answers, inside its checkout, to train on too.")
def main(
    name: str, out: Path | None, mlcq: Path, smad: Path | None, table: Path, seed: int, answers: Path | None
) -> None:
    # These need the `train` extra.
    from smellwise.training import export
    from smellwise.training.learners import evaluation, registry

    steps = len(evaluation.seeds_for(registry.entry(name), seed)) * FOLDS + 1
    out = out or MODELS_FOLDER / name
    export.check_target(out)
    samples = load_samples(mlcq, table, smad)
    with script.progress(f"Training {name}", steps * len(samples)) as advance:
        files = export.train(name, samples, seed, _team_answers(answers) if answers else [], advance)
    export.write_folder(out, files)
    manifest = read_manifest(out)
    for smell, each in manifest.smells.items():
        measured = each.accuracy
        click.echo(
            f"{smell}: MCC {measured.mcc:.3f} on {measured.data}, one metric alone {measured.one_metric_mcc:.3f}"
        )
    click.echo(f"Mean MCC {manifest.mean_mcc:.3f} on {manifest.samples} samples; wrote {out}")


def _team_answers(file: Path) -> list[Answer]:
    notify = partial(click.echo, err=True)
    checker = Checker(Options(personal=False), notify)
    return Team(checker.projects.of(real_path(file).parent), file, checker.analyser.measure, notify).answers


if __name__ == "__main__":
    script.run(main)
