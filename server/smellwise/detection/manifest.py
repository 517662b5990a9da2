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
    """Measured on repositories that were held out in turn, at high sensitivity with exemptions off."""

    data: str  # whose labels
    mcc: float
    mcc_interval: tuple[float, float]
    precision: float
    recall: float
    pr_auc: float
    line_count_mcc: float
    one_metric_mcc: float  # of one threshold on the metric that the smell is most plainly about


class SmellManifest(Struct):
    high: float  # High sensitivity reports from this score, which agrees best with people.
    normal: float  # Normal sensitivity does from this one.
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


class _Origin(Struct):
    """The part that manifests of every release have."""

    name: str
    extractor_version: int


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        content = path.read_bytes()
        origin = msgspec.json.decode(content, type=_Origin)
        if origin.extractor_version != EXTRACTOR_VERSION:
            raise _outdated(folder, origin)
        manifest = msgspec.json.decode(content, type=Manifest)
    except (OSError, msgspec.DecodeError) as error:
        raise damaged(path, getattr(error, "strerror", error)) from None
    if set(manifest.smells) != set(SMELL_NAMES) or set(manifest.graphs) != set(KINDS):
        raise damaged(path, "a smell or a graph is missing")
    if any(list(manifest.graphs[kind].metrics) != NAMES[kind] for kind in KINDS):
        raise _outdated(folder, origin)
    return manifest


def _outdated(folder: Path, origin: _Origin) -> SmellwiseError:
    return SmellwiseError(
        f"The model in {folder} was made for other metrics (extractor version {origin.extractor_version}, "
        f"now {EXTRACTOR_VERSION}). Export it again: "
        f"python scripts/export_models.py --model {origin.name} --out {folder} --mlcq CSV --smad CSV"
    )


def damaged(path: Path, reason: object) -> SmellwiseError:
    return SmellwiseError(
        f"The model file {path} is damaged ({reason}). Reinstall Smellwise or export the model again."
    )
