"""Trains a model on people's labels and writes its folder."""

import hashlib
import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np

from smellwise import SmellwiseError
from smellwise.detection.base_model import open_session
from smellwise.detection.manifest import MANIFEST, Graph, Manifest, SmellManifest, Usual
from smellwise.detection.smells import SMELLS, SMELLS_OF
from smellwise.files import as_json
from smellwise.metrics import EXTRACTOR_VERSION
from smellwise.metrics.table import KINDS, NAMES, Kind, Matrix
from smellwise.personal.answers import Answer
from smellwise.text import count
from smellwise.training.data.samples import Samples
from smellwise.training.learners.accuracy import accuracy
from smellwise.training.learners.calibration import Calibration
from smellwise.training.learners.evaluation import cross_validate, seeds_for
from smellwise.training.learners.graphs import INPUT, chain
from smellwise.training.learners.registry import entry

_SMAD = "SMAD (Barbez, Khomh and Guéhéneuc, MIT licence)"
_MLCQ = "MLCQ 1.1 (Madeyski and Lewowski, CC BY 4.0)"
_ANSWER_WEIGHT = 5  # A team's answer counts as this many of MLCQ's samples.
_TOLERANCE = 2e-3


def train(
    name: str,
    samples: Mapping[Kind, Samples],
    seed: int,
    answers: Sequence[Answer] = (),
    on_step: Callable[[], None] = lambda: None,
) -> dict[str, bytes]:
    """The files of a model's folder. `on_step` is called after each fold and each final fit."""
    model = entry(name)
    if not model.exportable:
        raise SmellwiseError(f"'{name}' is for the studies only and cannot be exported.")
    files, graphs, smells = {}, {}, {}
    for kind, data in samples.items():
        seeds = seeds_for(model, seed)
        runs = [cross_validate(model, data, each, on_step) for each in seeds]
        calibration = Calibration.fit(data, runs[0].raw)
        learner = model.make(seed, kind).fit(*_with_answers(data, answers))
        chances = calibration.chances(learner.score(data.metrics))
        graph = chain(learner.to_onnx(), calibration.to_onnx()).SerializeToString()
        _check_parity(graph, data.metrics, chances)
        files[f"{kind}.onnx"] = graph
        usuals = dict(zip(NAMES[kind], map(usual, data.metrics[~data.is_candidate].T), strict=True))
        graphs[kind] = Graph(hashlib.sha256(graph).hexdigest(), usuals)
        measured = accuracy(data, runs, seeds)
        for smell in SMELLS_OF[kind]:
            high, normal = (round(each.item(smell.column), 4) for each in (calibration.high, calibration.normal))
            smells[smell.name] = SmellManifest(high, normal, measured[smell.name])
        on_step()
    manifest = Manifest(
        name,
        model.description,
        EXTRACTOR_VERSION,
        _sources(samples, answers),
        sum(len(data.ids) for data in samples.values()),
        seed,
        round(float(np.mean([each.accuracy.mcc for each in smells.values()])), 3),
        smells,
        graphs,
    )
    return files | {MANIFEST: as_json(manifest)}


def check_target(folder: Path) -> None:
    """Writing replaces the whole folder, so it must hold nothing but a model."""
    own = {MANIFEST, *(f"{kind}.onnx" for kind in KINDS)}
    if folder.exists() and (strangers := sorted({path.name for path in folder.iterdir()} - own)):
        raise SmellwiseError(f"{folder} holds more than a model ({strangers[0]}). Name a folder for this model alone.")


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """The old model stays until the new one is whole."""
    check_target(folder)
    folder = folder.resolve()
    new, old = (folder.with_name(f".{folder.name}.{os.getpid()}.{age}") for age in ("new", "old"))
    try:
        new.mkdir(parents=True)
        for name, content in files.items():
            (new / name).write_bytes(content)
        if folder.exists():
            folder.rename(old)
        new.rename(folder)
    finally:
        if old.exists() and not folder.exists():
            old.rename(folder)
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)


def _with_answers(data: Samples, answers: Sequence[Answer]) -> tuple[Matrix, Matrix]:
    """The metrics and shares to learn from."""
    metrics, shares = [data.metrics], [data.shares]
    for answer in answers:
        smell = SMELLS[answer.given.smell]
        if smell.kind == data.kind:
            share = np.full_like(data.shares[0], np.nan)
            share[smell.column] = answer.given.smelly
            metrics += [np.frombuffer(answer.measured.metrics, np.float32)] * _ANSWER_WEIGHT
            shares += [share] * _ANSWER_WEIGHT
    return np.vstack(metrics), np.vstack(shares)


def _sources(samples: Mapping[Kind, Samples], answers: Sequence[Answer]) -> str:
    people = f"{_MLCQ} and {_SMAD}" if any(data.is_candidate.any() for data in samples.values()) else _MLCQ
    return f"{people}, with {count(len(answers), 'team answer')}; the accuracy is without them" if answers else people


def _check_parity(graph: bytes, metrics: Matrix, expected: Matrix) -> None:
    session = open_session(graph)
    for size in (1, 7, 64, len(metrics)):
        starts = range(0, len(metrics), size)
        scores = np.vstack([session.run(None, {INPUT: metrics[start : start + size]})[0] for start in starts])
        differs = ~(np.abs(scores - expected) <= _TOLERANCE).all(axis=1)
        # Equally near neighbours and values on a split may go either way, so a rare row may differ.
        if differs.sum() > len(scores) // 100:
            raise SmellwiseError(
                f"onnxruntime and the trained model differ on {differs.sum()} rows in batches of {size}."
            )


def usual(values: Matrix) -> Usual:
    logarithms = np.log1p(values)
    deciles = np.quantile(values, [0.1, 0.5, 0.9], method="higher")
    return Usual(*(round(float(value), 4) for value in (*deciles, logarithms.mean(), logarithms.std() + 0.05)))
