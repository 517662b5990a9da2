"""What is known about a base model: the `manifest.json` beside its graphs."""

from pathlib import Path

import msgspec
from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.smells import SMELL_NAMES, SmellName
from smellwise.metrics import EXTRACTOR_VERSION
from smellwise.metrics.table import KINDS, NAMES, Kind

MANIFEST = "manifest.json"


class Accuracy(Struct):
    """Measured out of fold, with exemptions off."""

    mcc: float
    mcc_interval: tuple[float, float]
    precision: float
    recall: float
    pr_auc: float
    warning_precision: float
    warning_recall: float
    line_count_mcc: float


class SmellManifest(Struct):
    info: float
    warning: float | None  # None if the model is too often wrong to warn
    weights: dict[str, float]  # how much the log-odds rise with the logarithm of each metric that messages may cite
    accuracy: Accuracy


class Usual(Struct):
    """One metric over the training samples."""

    low: float  # first decile
    median: float
    high: float  # ninth decile
    log_mean: float
    log_spread: float


class Graph(Struct):
    sha256: str
    metrics: dict[str, Usual]  # in the order of the graph's input


class Manifest(Struct):
    name: str
    description: str
    extractor_version: int
    data: str
    samples: int
    seed: int
    mean_mcc: float
    smells: dict[SmellName, SmellManifest]
    graphs: dict[Kind, Graph]


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        manifest = msgspec.json.decode(path.read_bytes(), type=Manifest)
    except (OSError, msgspec.DecodeError) as error:
        raise damaged(path, getattr(error, "strerror", error)) from None
    if set(manifest.smells) != set(SMELL_NAMES) or set(manifest.graphs) != set(KINDS):
        raise damaged(path, "a smell or a graph is missing")
    same_metrics = all(list(manifest.graphs[kind].metrics) == NAMES[kind] for kind in KINDS)
    if manifest.extractor_version != EXTRACTOR_VERSION or not same_metrics:
        raise SmellwiseError(
            f"The model in {folder} was made for other metrics (extractor version {manifest.extractor_version}, "
            f"now {EXTRACTOR_VERSION}). Export it again: "
            f"python scripts/export_models.py --model {manifest.name} --out {folder} --mlcq CSV"
        )
    return manifest


def damaged(path: Path, reason: object) -> SmellwiseError:
    return SmellwiseError(
        f"The model file {path} is damaged ({reason}). Reinstall Smellwise or export the model again."
    )
