"""Compares every model and the peers on the same samples and folds."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from smellwise.detection.base_model import installed_models, model_folder, open_session, run_session
from smellwise.detection.manifest import Accuracy, read_manifest
from smellwise.detection.rules.rule import Flags
from smellwise.detection.smells import SMELLS, SmellName
from smellwise.metrics.table import COLUMN, Kind
from smellwise.training.data.samples import Samples
from smellwise.training.learners.accuracy import PLAIN_METRIC, accuracy, accuracy_of, one_metric
from smellwise.training.learners.evaluation import SEEDS, cross_validate, seeds_for
from smellwise.training.learners.registry import entry
from smellwise.training.studies.report import plot, print_table


@dataclass(frozen=True)
class Result:
    smells: dict[SmellName, Accuracy]
    microseconds: float | None = None  # of CPU, to score a declaration

    @property
    def mean(self) -> float:
        return float(np.mean([each.mcc for each in self.smells.values()]))


def measure_model(name: str, samples: Mapping[Kind, Samples]) -> Result:
    """A shipped network is not trained again: its manifest has the figures from these same folds."""
    model = entry(name)
    if model.is_network and name in installed_models():
        folder = model_folder(name)
        graphs = {kind: (folder / f"{kind}.onnx").read_bytes() for kind in samples}
        smells = {smell: each.accuracy for smell, each in read_manifest(folder).smells.items()}
    else:
        smells, seeds = {}, seeds_for(model, 0)
        for data in samples.values():
            smells |= accuracy(data, [cross_validate(model, data, seed) for seed in seeds], seeds)
        if not model.exportable:
            return Result(smells)
        fitted = {kind: model.make(0, kind).fit(data.metrics, data.shares) for kind, data in samples.items()}
        graphs = {kind: learner.to_onnx().SerializeToString() for kind, learner in fitted.items()}
    sessions = {kind: open_session(graph) for kind, graph in graphs.items()}
    start = time.process_time()
    rows = sum(len(run_session(sessions[kind], data.metrics)) for kind, data in samples.items())
    return Result(smells, 1e6 * (time.process_time() - start) / rows)


def measure_one_metric(samples: Mapping[Kind, Samples], metric: str | None = None) -> Result:
    """One threshold on the given metric, or else on the one that each smell is most plainly about."""
    measured, seeds = {}, range(SEEDS)
    for smell in SMELLS.values():
        data, name = samples[smell.kind], metric or PLAIN_METRIC[smell.name]
        reported = [one_metric(data, smell, name, seed) for seed in seeds]
        measured[smell.name] = accuracy_of(data, smell, reported, [data.metrics[:, COLUMN[smell.kind][name]]], seeds)
    return Result(measured)


def measure_verdicts(samples: Mapping[Kind, Samples], verdicts: Mapping[Kind, Flags]) -> Result:
    measured = {}
    for smell in SMELLS.values():
        reported = verdicts[smell.kind][:, smell.column]
        measured[smell.name] = accuracy_of(samples[smell.kind], smell, [reported], [reported.astype(np.float32)], [0])
    return Result(measured)


def report(results: Mapping[str, Result], out: Path) -> None:
    """Prints the tables as Markdown and writes `out/images/mlcq.png`."""
    names = sorted(results, key=lambda name: -results[name].mean)
    titles = [smell.title for smell in SMELLS.values()]
    correlations, details = [], []
    for name in names:
        smells, cost = [results[name].smells[smell] for smell in SMELLS], results[name].microseconds
        cells = [f"{each.mcc:.3f} ({each.mcc_interval[0]:.2f} to {each.mcc_interval[1]:.2f})" for each in smells]
        correlations.append([name, f"{results[name].mean:.3f}", *cells, "" if cost is None else f"{cost:.1f}"])
        details.append([name, *(f"{each.precision:.2f} / {each.recall:.2f} / {each.pr_auc:.2f}" for each in smells)])
    print_table("MCC, with its 95% interval", ["Model", "Mean", *titles, "µs a declaration"], correlations)
    print_table("Precision / recall / PR-AUC", ["Model", *titles], details)
    with plot(out, "mlcq", rows=1, columns=len(SMELLS), panel_height=5) as axes:
        for panel, smell in zip(axes.flat, SMELLS.values(), strict=True):
            measured = [results[name].smells[smell.name] for name in names[::-1]]
            panel.hlines(
                names[::-1], *zip(*(each.mcc_interval for each in measured), strict=True), label="95% interval"
            )
            panel.plot([each.mcc for each in measured], names[::-1], "o", label="Out of fold")
            panel.set(title=smell.title, xlabel="MCC")
