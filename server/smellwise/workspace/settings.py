"""Reads `smellwise.toml`."""

import re
from pathlib import Path
from typing import Any

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.base_model import DEFAULT_MODEL
from smellwise.detection.decision import Limits, Policy, Sensitivity
from smellwise.detection.manifest import Manifest
from smellwise.detection.smells import Level, Smell
from smellwise.files import read_text, real_path
from smellwise.workspace.setting_keys import Table, all_keys

SETTINGS_FILE = "smellwise.toml"
_MOST_SHOWN = 60  # characters of a wrong key or value
_MOST_LISTED = 12  # keys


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
    levels: tuple[tuple[str, Level], ...] = ()  # by smell; pairs and not a dict, so that settings can be hashed
    limits: tuple[tuple[str, Limits], ...] = ()

    def policy(self, smell: Smell, manifest: Manifest, exemptions: bool = True) -> Policy:
        shipped = manifest.smells[smell.name]
        level, limits = dict(self.levels).get(smell.name), dict(self.limits).get(smell.name, ())
        return Policy(shipped.high, shipped.normal, self.sensitivity, level, limits, exemptions)


class SettingsError(SmellwiseError):
    def __init__(self, file: Path, problem: str, line: int = 1, key: str = "") -> None:
        super().__init__(f"{file}:{line}: {problem}")
        self.file, self.problem, self.line, self.key = file, problem, line, key


def read_settings(file: Path, root: Path) -> Settings:
    """`root` is the top of the project, which the settings may not reach out of."""
    text = read_text(file, megabytes=1)
    values = _parse(file, text)
    if wrong := _first_wrong([], values, all_keys()):
        keys, problem = wrong
        raise SettingsError(file, problem, _line_of(keys, text), ".".join(keys))
    if "answers" in values:
        values["answers"] = file.parent / values["answers"]
        if not any(real_path(values["answers"]).is_relative_to(real_path(top)) for top in (root, file.parent)):
            problem = f"`answers` must stay inside the project, but leads to {real_path(values['answers'])}."
            raise SettingsError(file, problem, _line_of(["answers"], text), "answers")
    smells = values.pop("smells", {})
    values["smells-off"] = frozenset(name for name, value in smells.items() if value is False)
    values["levels"] = tuple((name, value) for name, value in smells.items() if isinstance(value, str))
    values["limits"] = tuple((name, tuple(limits.items())) for name, limits in values.get("limits", {}).items())
    values["exclude"] = tuple(values.get("exclude", ()))
    return Settings(file, **{key.replace("-", "_"): value for key, value in values.items()})


def _parse(file: Path, text: str) -> dict[str, Any]:
    import tomllib  # Most runs have no settings to read.

    try:
        return tomllib.loads(text)
    except RecursionError:
        raise SettingsError(file, "Its values are nested too deeply.") from None
    except ValueError as error:
        at_line = re.search(r"at line (\d+)", str(error))
        line = int(at_line[1]) if at_line else text.rstrip().count("\n") + 1
        raise SettingsError(file, f"This is not valid TOML in UTF-8: {error}.", line) from None


def _first_wrong(outer: list[str], values: dict[str, Any], table: Table) -> tuple[list[str], str] | None:
    """The path of keys that leads to it, and what is wrong."""
    for name, value in values.items():
        keys, key = [*outer, name], table.keys.get(name)
        dotted = _shortened(".".join(keys))
        if key is None:
            return keys, f"Unknown key `{dotted}`. {_hint(name, list(table.keys))}"
        if isinstance(key, Table) and isinstance(value, dict):
            if wrong := _first_wrong(keys, value, key):
                return wrong
        elif isinstance(key, Table) or not key.allows(value):
            return keys, f"`{dotted}` must be {key.allowed}, not {_as_written(value)}."
    return None


def _hint(name: str, known: list[str]) -> str:
    from difflib import get_close_matches

    if close := get_close_matches(name[:_MOST_SHOWN], known, n=1):
        return f"Did you mean `{close[0]}`?"
    if len(known) > _MOST_LISTED:
        return f"The keys are names of metrics, such as {', '.join(known[:4])}; `smellwise metrics` shows them all."
    return f"The keys are {', '.join(known)}."


def _as_written(value: object) -> str:
    import reprlib  # It cuts long and deep values short.

    return str(value).lower() if isinstance(value, bool) else reprlib.repr(value)


def _shortened(text: str) -> str:
    return " ".join(text[:_MOST_SHOWN].split())


def _line_of(keys: list[str], text: str) -> int:
    """tomllib keeps no positions, so this looks for each key in turn."""
    text, at = re.sub("#.*", "", text), 0
    for key in keys:
        if found := re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?[ \t]*[=.\]]").search(text, at):
            at = found.start()
    return text.count("\n", 0, at) + 1
