"""`smellwise.toml`."""

import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.base_model import DEFAULT_MODEL, installed_models
from smellwise.detection.decision import SENSITIVITIES, Sensitivity
from smellwise.detection.smells import SMELL_NAMES

SETTINGS_FILE = "smellwise.toml"


class Settings(Struct, frozen=True):
    file: Path | None = None
    model: str = DEFAULT_MODEL
    sensitivity: Sensitivity = "normal"
    encoding: str = "utf-8"
    exclude: tuple[str, ...] = ()
    include_tests: bool = False
    include_generated: bool = False
    answers: Path | None = None
    smells_off: frozenset[str] = frozenset()


def read_settings(file: Path) -> Settings:
    import tomllib  # Most runs have no settings to read.

    try:
        values = tomllib.loads(file.read_text(encoding="utf-8-sig", errors="replace"))
    except OSError as error:
        raise SmellwiseError(f"Cannot read {file}: {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        raise SmellwiseError(f"{file} is not valid TOML in UTF-8: {error}.") from None
    switch = ("true or false", lambda value: isinstance(value, bool))
    rules: dict[str, _Rule] = {
        # A name and never a folder: a cloned project must not choose what is loaded.
        "model": _one_of(installed_models()),
        "sensitivity": _one_of(list(SENSITIVITIES)),
        "encoding": ('the name of a text encoding, such as "utf-8", "windows-1252" or "utf-16"', _is_encoding),
        "exclude": ('a list of .gitignore patterns, such as ["legacy/"]', _are_patterns),
        "include-tests": switch,
        "include-generated": switch,
        "answers": ("the relative path of a file that `smellwise answers export` wrote", _is_relative_path),
        "smells": ("a table, such as [smells] with data-class = false", lambda value: isinstance(value, dict)),
    }
    _validate(file, "", values, rules)
    smells = values.pop("smells", {})
    _validate(file, "smells.", smells, dict.fromkeys(SMELL_NAMES, switch))
    values["exclude"] = tuple(values.get("exclude", ()))
    if "answers" in values:
        values["answers"] = file.parent / values["answers"]
    smells_off = frozenset(name for name, is_on in smells.items() if not is_on)
    return Settings(file, smells_off=smells_off, **{key.replace("-", "_"): value for key, value in values.items()})


_Rule = tuple[str, Callable[[Any], bool]]  # what is allowed, in words and as a test


def _validate(file: Path, prefix: str, values: dict[str, Any], rules: dict[str, _Rule]) -> None:
    for key, value in values.items():
        if key not in rules:
            raise SmellwiseError(f"{file}: unknown key `{prefix}{key}`. The keys are {', '.join(rules)}.")
        allowed, is_allowed = rules[key]
        if not is_allowed(value):
            raise SmellwiseError(f"{file}: `{prefix}{key}` must be {allowed}, not {value!r}.")


def _one_of(names: list[str]) -> _Rule:
    return "one of " + ", ".join(f'"{name}"' for name in names), lambda value: value in names


def _is_encoding(value: Any) -> bool:
    try:
        return io.TextIOWrapper(io.BytesIO(b"\xff\xfea\0"), value, errors="replace").read() is not None
    except (LookupError, TypeError, ValueError):
        return False


def _are_patterns(value: Any) -> bool:
    from pathspec import GitIgnoreSpec

    try:
        return isinstance(value, list) and all(GitIgnoreSpec.from_lines([line.strip()]) is not None for line in value)
    except (AttributeError, ValueError, re.error):
        return False


def _is_relative_path(value: Any) -> bool:
    return isinstance(value, str) and bool(value) and "\0" not in value and not Path(value).anchor
