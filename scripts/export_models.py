"""Trains a base model on MLCQ, measures it out of fold, and writes it as ONNX with a manifest."""

from pathlib import Path

import click

from smellwise.detection.base_model import DEFAULT_MODEL, MODELS_FOLDER
from smellwise.detection.manifest import read_manifest
from smellwise.engine.checker import Checker, Options
from smellwise.files import real_path
from smellwise.personal.answers import Answer
from smellwise.training import script
from smellwise.training.data.samples import FOLDS, load_samples


@click.command(help=__doc__)
@click.option("--model", "name", default=DEFAULT_MODEL, show_default=True, help="A name from the registry.")
@click.option("--out", type=script.FOLDER, help="The model's own folder.  [default: models/NAME]")
@script.mlcq_option
@script.table_option
@click.option("--seed", type=click.IntRange(0, 2**31), default=0, show_default=True)
@click.option("--answers", type=script.FILE, help="A team's exported answers, inside its checkout, to train on too.")
def main(name: str, out: Path | None, mlcq: Path, table: Path, seed: int, answers: Path | None) -> None:
    from smellwise.training import export
    from smellwise.training.learners import (
        evaluation,
        registry,  # They need the `train` extra.
    )

    steps = len(evaluation.seeds_for(registry.entry(name), seed)) * FOLDS + 1
    out = out or MODELS_FOLDER / name
    export.check_target(out)
    samples = load_samples(mlcq, table)
    with script.progress(f"Training {name}", steps * len(samples)) as advance:
        files = export.train(name, samples, seed, _team_answers(answers) if answers else [], advance)
    export.write_folder(out, files)
    manifest = read_manifest(out)
    for smell, each in manifest.smells.items():
        level = "" if each.warning else "; info only"
        click.echo(f"{smell}: MCC {each.accuracy.mcc:.3f}, line count alone {each.accuracy.line_count_mcc:.3f}{level}")
    click.echo(f"Mean MCC {manifest.mean_mcc:.3f} on {manifest.samples} samples; wrote {out}")


def _team_answers(file: Path) -> list[Answer]:
    checker = Checker(Options(personal=False), lambda message: click.echo(message, err=True))
    return checker.tastes.team(checker.projects.of(real_path(file).parent), file)


if __name__ == "__main__":
    script.run(main)
