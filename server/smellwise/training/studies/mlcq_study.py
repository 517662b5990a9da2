"""Compares every model and the peers on the same MLCQ samples and folds."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from smellwise.detection.base_model import installed_models, model_folder, open_session, run_session
from smellwise.detection.manifest import Accuracy, read_manifest
from smellwise.detection.smells import SMELLS, SmellName
from smellwise.metrics.table import Kind
from smellwise.training.data.samples import Samples
from smellwise.training.learners.calibration import Flags
from smellwise.training.learners.evaluation import SEEDS, Predictions, accuracy, cross_validate, line_count, seeds_for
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
        smells = measure_rule(samples, partial(cross_validate, model), seeds_for(model, 0)).smells
        if not model.exportable:
            return Result(smells)
        fitted = {kind: model.make(0).fit(data.metrics, data.shares) for kind, data in samples.items()}
        graphs = {kind: learner.to_onnx().SerializeToString() for kind, learner in fitted.items()}
    sessions = {kind: open_session(graph) for kind, graph in graphs.items()}
    start = time.process_time()
    rows = sum(len(run_session(sessions[kind], data.metrics)) for kind, data in samples.items())
    return Result(smells, 1e6 * (time.process_time() - start) / rows)


def measure_rule(
    samples: Mapping[Kind, Samples],
    predict: Callable[[Samples, int], Predictions] = line_count,
    seeds: Sequence[int] = range(SEEDS),
) -> Result:
    parts = [accuracy(data, [predict(data, seed) for seed in seeds], seeds) for data in samples.values()]
    return Result({smell: each for part in parts for smell, each in part.items()})


def measure_verdicts(samples: Mapping[Kind, Samples], verdicts: Mapping[Kind, Flags]) -> Result:
    def predict(data: Samples, _seed: int) -> Predictions:
        scores = verdicts[data.kind].astype(np.float32)
        return Predictions(scores, scores, np.ones_like(scores), np.ones_like(scores))

    return measure_rule(samples, predict, [0])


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
