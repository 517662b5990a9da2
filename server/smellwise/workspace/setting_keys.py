"""The keys of `smellwise.toml`. Both the parser and the JSON schema for editors are made from this one table."""

import io
from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from smellwise.detection.base_model import installed_models
from smellwise.detection.decision import Sensitivity
from smellwise.detection.smells import SMELLS, Level, Smell
from smellwise.metrics.table import METRICS


class Value(Struct):
    meaning: str
    allowed: str  # follows "must be"
    type: Any
    is_sound: Callable[[Any], bool] | None = None  # what a type cannot say

    def allows(self, value: object) -> bool:
        try:
            msgspec.convert(value, self.type)
        except msgspec.ValidationError:
            return False
        return self.is_sound is None or self.is_sound(value)


class Table(Struct):
    meaning: str
    allowed: str
    keys: "dict[str, Value | Table]"


def all_keys() -> Table:
    models = installed_models()
    level = ('true, false, "info" or "warning"', bool | Level)
    keys: dict[str, Value | Table] = {
        # A name and never a folder: a cloned project must not choose what is loaded.
        "model": Value(
            "The base model.",
            "one of " + ", ".join(f'"{name}"' for name in models),
            Literal[tuple(models)],
        ),
        "sensitivity": Value(
            '"normal" reports what is worth a developer\'s time, "high" all that reviewers would call smelly.',
            'one of "low", "normal", "high"',
            Sensitivity,
        ),
        "encoding": Value(
            "The encoding of the Java files.",
            'the name of a text encoding, such as "utf-8", "windows-1252" or "utf-16"',
            str,
            _is_encoding,
        ),
        "exclude": Value(
            "Files that are never checked, as .gitignore patterns relative to this file.",
            'a list of .gitignore patterns, such as ["legacy/"]',
            list[str],
        ),
        "include-tests": Value("Also report code under test roots.", "true or false", bool),
        "include-generated": Value("Also report generated code.", "true or false", bool),
        "answers": Value(
            "A team's answers, relative to this file and inside the project.",
            "the relative path of a file that `smellwise answers export` wrote",
            Annotated[str, Meta(min_length=1)],
            _is_relative_path,
        ),
        "smells": Table(
            "Switches each smell on or off, or fixes the level of its findings.",
            "a table, such as [smells] with data-class = false",
            {name: Value(smell.meaning, *level) for name, smell in SMELLS.items()},
        ),
        "limits": Table(
            "Code over any limit of a smell is a warning, and code within all is not reported.",
            "a table, such as [limits] with long-method = { statements = 25 }",
            {name: _limits(smell) for name, smell in SMELLS.items()},
        ),
    }
    return Table("Settings for Smellwise.", "a table", keys)


def json_schema() -> dict[str, Any]:
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "smellwise.toml", **_schema(all_keys())}


def _schema(key: Value | Table) -> dict[str, Any]:
    if isinstance(key, Value):
        return {"description": key.meaning, **msgspec.json.schema(key.type)}
    properties = {name: _schema(inner) for name, inner in key.keys.items()}
    return {"description": key.meaning, "type": "object", "additionalProperties": False, "properties": properties}


def _limits(smell: Smell) -> Table:
    number = ("a number from 0 to 1,000,000,000", Annotated[float, Meta(ge=0, le=1_000_000_000)])
    return Table(
        f"The most that a {smell.kind} may have of each metric before it is {smell.with_article}.",
        "a table of metrics and their limits, such as { statements = 25 }",
        {metric.name: Value(metric.label, *number) for metric in METRICS[smell.kind]},
    )


def _is_encoding(name: str) -> bool:
    try:
        b"a".decode(name, errors="replace")  # Streams also take "locale", which would differ between machines.
        return io.TextIOWrapper(io.BytesIO(b"\xff\xfea\0"), name, errors="replace").read() is not None
    except (LookupError, ValueError):
        return False


def _is_relative_path(text: str) -> bool:
    """On every system, since teams mix them."""
    return "\0" not in text and not PureWindowsPath(text).anchor
