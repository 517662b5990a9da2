"""From a file's bytes to its analysis, in a form that workers send and the cache keeps."""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from smellwise import __version__
from smellwise.detection.analysis import Analysis, analyse, score_together
from smellwise.detection.base_model import BaseModel
from smellwise.detection.generated import looks_generated
from smellwise.files import MEGABYTE, SIZE_LIMIT, decode, read_java_bytes
from smellwise.java.declarations import JavaFile
from smellwise.java.reader import parse_java
from smellwise.metrics import EXTRACTOR_VERSION

ANALYSING = ("java", "metrics", "detection", "engine")
_TOO_LARGE = f"it is larger than {SIZE_LIMIT // MEGABYTE} MB"
_HAS_NUL = (
    "it holds NUL characters, so it is binary or in another encoding; "
    'for UTF-16, set encoding = "utf-16" in smellwise.toml'
)
_MISDECODED = (
    "it is in another encoding than the one that is set, so {}; "
    'name the right one in smellwise.toml, such as encoding = "gbk", "shift_jis" or "cp1252"'
)


class Recipe(Struct, frozen=True):
    """All that an outcome depends on, besides the bytes and the release."""

    encoding: str
    model_folder: str
    model_identity: str
    reads_generated: bool


class Outcome(Struct):
    """With neither an analysis nor a problem, the file is generated and was not read further."""

    is_generated: bool = False
    analysis: Analysis | None = None
    problem: str | None = None


def examine(text: str, size: int, model: BaseModel | None, reads_generated: bool) -> tuple[Outcome, JavaFile | None]:
    is_generated = looks_generated(text)
    if is_generated and not reads_generated:
        return Outcome(is_generated), None
    if size > SIZE_LIMIT:
        return Outcome(is_generated, problem=_TOO_LARGE), None
    try:
        file = parse_java(text)
        analysis = None if file.problem else analyse(file, None)
    except Exception as error:  # One file must not stop the others.
        return Outcome(is_generated, problem=f"Smellwise failed on it with {type(error).__name__}"), None
    if file.is_misdecoded:
        return Outcome(is_generated, problem=_HAS_NUL if "\0" in text else _MISDECODED.format(file.problem)), None
    if analysis and model:
        score_together([analysis], model)
    return Outcome(is_generated, analysis, file.problem), file


def cache_key(content: bytes, recipe: Recipe) -> bytes:
    # An accept turns `reads_generated` on for its file, which must not cost a hand-written one its place in the cache.
    is_read_anyway = recipe.reads_generated and looks_generated(decode(content, recipe.encoding))
    key = hashlib.sha256(f"{release(*ANALYSING)} {recipe.encoding} {recipe.model_identity} {is_read_anyway}\n".encode())
    key.update(content)
    return key.digest()


def work(jobs: Sequence[tuple[str, Recipe, bytes | None]]) -> list[tuple[bytes | None, bytes]]:
    """Each file's packed outcome, and the key to keep it under unless it may differ next time."""
    results = [_unscored(*job) for job in jobs]
    by_model: dict[tuple[str, str], list[Analysis]] = defaultdict(list)
    for (_, recipe, _), (_, outcome) in zip(jobs, results, strict=True):
        if outcome.analysis:
            by_model[recipe.model_folder, recipe.model_identity].append(outcome.analysis)
    for model, analyses in by_model.items():
        score_together(analyses, _load_model(*model))
    return [(key, pack(outcome)) for key, outcome in results]


def _unscored(path: str, recipe: Recipe, given: bytes | None) -> tuple[bytes | None, Outcome]:
    try:
        content = read_java_bytes(path) if given is None else given
    except OSError as error:
        return None, Outcome(problem=error.strerror)
    outcome, _ = examine(decode(content, recipe.encoding), len(content), None, recipe.reads_generated)
    return None if outcome.problem else cache_key(content, recipe), outcome


@lru_cache(maxsize=4)
def _load_model(folder: str, _identity: str) -> BaseModel:
    """Once a process for each version of a model."""
    return BaseModel(Path(folder))


@cache
def release(*folders: str) -> str:
    """Follows the code in those folders of the package, which an install from git can change within a version.

    File times are left out, so that a cache that CI restores fits a fresh install.
    """
    package, code = Path(__file__).parents[1], hashlib.sha256()
    in_folders = sorted(file for folder in folders for file in package.glob(f"{folder}/**/*.py"))
    for file in (*package.glob("files.py"), *in_folders):  # `files.py` decodes what they all work on.
        code.update(file.read_bytes())
    frozen_size = Path(sys.executable).stat().st_size if getattr(sys, "frozen", False) else 0  # It holds the code.
    return f"{__version__} {EXTRACTOR_VERSION} {code.hexdigest()} {frozen_size}"


def _pack_array(array: Any) -> object:
    return array.dtype.str, array.shape, array.tobytes()


def _unpack_array(_type: type, packed: Any) -> object:
    dtype, shape, content = packed
    return np.ndarray(shape, dtype, content)


pack = msgspec.msgpack.Encoder(enc_hook=_pack_array).encode
unpack = msgspec.msgpack.Decoder(Outcome, dec_hook=_unpack_array).decode
