"""Finds base models and scores with them."""

import hashlib
import sys
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from smellwise import SmellwiseError
from smellwise.detection.manifest import MANIFEST, damaged, read_manifest
from smellwise.detection.rules.feature_envy import lacks_evidence
from smellwise.detection.rules.long_method import is_tiny
from smellwise.detection.rules.rule import Flags, columns
from smellwise.detection.smells import SMELLS_OF
from smellwise.metrics.table import KINDS, Kind, Matrix

DEFAULT_MODEL = "default"
_BATCH_ROWS = 512  # bounds the networks' memory
_PACKAGE = Path(__file__).parents[1]
# A wheel has the models inside the package; a checkout has them at its top.
MODELS_FOLDER = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parents[1] / "models"


def installed_models() -> list[str]:
    return sorted(path.parent.name for path in MODELS_FOLDER.glob(f"*/{MANIFEST}"))


def model_folder(name_or_folder: str) -> Path:
    if name_or_folder in installed_models():
        return MODELS_FOLDER / name_or_folder
    folder = Path(name_or_folder).expanduser()
    if (folder / MANIFEST).exists():
        return folder.absolute()
    known = ", ".join(installed_models())
    raise SmellwiseError(f"Unknown model '{name_or_folder}'. Use one of {known}, or a folder with a {MANIFEST}.")


def open_session(graph: bytes) -> Any:
    try:
        import onnxruntime  # A run that the cache answers never pays for this import.
    except ImportError as error:
        remedy = "the Microsoft Visual C++ Redistributable" if sys.platform == "win32" else "Smellwise again"
        raise SmellwiseError(
            f"Cannot load onnxruntime, which runs the models: {_one_line(error)}. Install {remedy}."
        ) from None

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def run_session(session: Any, metrics: Matrix) -> Matrix:
    batches = [metrics[start : start + _BATCH_ROWS] for start in range(0, len(metrics), _BATCH_ROWS)]
    return np.concatenate([session.run(None, {"metrics": batch})[0] for batch in batches])


def is_worth_scoring(kind: Kind, metrics: Matrix) -> Flags:
    """A column for each smell. Most methods are ruled out whatever they score, so they get 0 and cost no time."""
    if kind == "class":
        return np.ones((len(metrics), len(SMELLS_OF[kind])), bool)
    m = columns(kind, metrics)
    return ~np.column_stack([is_tiny(m), lacks_evidence(m)])


class BaseModel:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        self.identity = hashlib.sha256(msgspec.json.encode(self.manifest)).hexdigest()
        self._graphs = {kind: self._read_graph(kind) for kind in KINDS}
        self._sessions: dict[Kind, Any] = {}

    def score(self, kind: Kind, metrics: Matrix) -> Matrix:
        """A column for each smell of the kind: the chance that most reviewers would call the row smelly."""
        is_wanted = is_worth_scoring(kind, metrics)
        scores, rows = np.zeros(is_wanted.shape, np.float32), is_wanted.any(axis=1)
        if rows.any():
            scores[rows] = run_session(self._session(kind), metrics[rows])
            scores[~is_wanted] = 0
        return scores

    def _session(self, kind: Kind) -> Any:
        if kind not in self._sessions:
            try:
                self._sessions[kind] = open_session(self._graphs[kind])
            except SmellwiseError:
                raise
            except Exception as error:  # onnxruntime's errors share no narrower base
                raise damaged(self.folder / f"{kind}.onnx", _one_line(error)) from None
        return self._sessions[kind]

    def _read_graph(self, kind: Kind) -> bytes:
        path = self.folder / f"{kind}.onnx"
        try:
            graph = path.read_bytes()
        except OSError as error:
            raise damaged(path, error.strerror) from None
        if hashlib.sha256(graph).hexdigest() != self.manifest.graphs[kind].sha256:
            raise damaged(path, "its checksum is not the manifest's")
        return graph


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())
