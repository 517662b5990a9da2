"""`smellwise models`."""

import sys

import click

from smellwise.detection.base_model import DEFAULT_MODEL, installed_models, model_folder
from smellwise.detection.manifest import read_manifest
from smellwise.detection.smells import SMELLS
from smellwise.files import as_json


@click.command()
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", show_default=True)
def models(format_: str) -> None:
    """List the installed base models with their measured accuracy."""
    names = sorted(installed_models(), key=lambda name: name != DEFAULT_MODEL)
    manifests = [read_manifest(model_folder(name)) for name in names]
    if format_ == "json":
        listed = [
            {
                "name": name,
                "description": manifest.description,
                "data": manifest.data,
                "mean_mcc": manifest.mean_mcc,
                "accuracy": {smell: each.accuracy for smell, each in manifest.smells.items()},
            }
            for name, manifest in zip(names, manifests, strict=True)
        ]
        sys.stdout.buffer.write(as_json(listed))
        return
    from rich.console import Console
    from rich.table import Table

    table = Table("Model", *(smell.title for smell in SMELLS.values()), "Mean", box=None)
    for name, manifest in zip(names, manifests, strict=True):
        table.add_row(name, *(f"{manifest.smells[s].accuracy.mcc:.3f}" for s in SMELLS), f"{manifest.mean_mcc:.3f}")
    accuracies = [manifests[0].smells[smell].accuracy for smell in SMELLS]
    baseline = [each.one_metric_mcc for each in accuracies]
    cells = (f"{mcc:.3f}" for mcc in (*baseline, sum(baseline) / len(baseline)))
    table.add_row("(one metric alone)", *cells, style="dim")
    table.add_row("(labels from)", *(each.data for each in accuracies), style="dim")
    note = (
        "Agreement with people, as Matthews correlation: 0 is chance, 1 is perfect.\n"
        "On projects held out of training, at high sensitivity with exemptions off."
    )
    Console().print(table, note, highlight=False)
