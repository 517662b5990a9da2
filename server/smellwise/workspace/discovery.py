"""Finds the Java files under the paths that the user names."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from smellwise.files import real_path as real_path
from smellwise.workspace.projects import BUILD_FILES

_OUTPUT_FOLDERS = frozenset({"build", "target", "out", "node_modules"})
_PACKAGE = re.compile(r"(?:^|;|\*/)\s*package\s+([\w.]+)\s*;", re.MULTILINE)
_Ignores = list[tuple[str, Any]]  # the folder of each .gitignore, with a separator at its end, and its patterns


class Skipped(Struct):
    """A file or folder that could not be checked."""

    path: Path
    reason: str


def discover(paths: Iterable[Path]) -> tuple[list[Path], list[Skipped]]:
    """Real paths, each once. What is named outright counts even if git ignores it. Folder links are not followed."""
    found: dict[str, None] = {}
    skipped: list[Skipped] = []
    for given in paths:
        path = real_path(given)
        try:
            is_folder = path.is_dir() or not path.stat()
        except OSError as error:
            skipped.append(Skipped(given.absolute(), error.strerror or "it cannot be read"))
            continue
        if is_folder:
            found.update(dict.fromkeys(_walk(str(path), _without_match(_ignores_above(path), str(path)), skipped)))
        elif ".java" in (given.suffix, path.suffix):
            found[str(path)] = None
        else:
            skipped.append(Skipped(path, "its name does not end in .java"))
    return list(map(Path, found)), skipped


def _walk(top: str, top_ignores: _Ignores, skipped: list[Skipped]) -> Iterator[str]:
    waiting = [(top, top_ignores)]
    while waiting:
        folder, ignores = waiting.pop()
        try:
            entries = {entry.name: entry for entry in os.scandir(folder)}
        except OSError as error:
            skipped.append(Skipped(Path(folder), error.strerror or "it cannot be read"))
            continue
        if ".gitignore" in entries:
            ignores = [*ignores, *_read_ignores(Path(folder), ".gitignore")]
        for name, entry in sorted(entries.items()):
            if name.startswith("."):
                continue
            if not entry.is_dir(follow_symlinks=False):
                if name.endswith(".java") and not _is_ignored(ignores, entry.path):
                    is_link = entry.is_symlink() and os.access(entry, os.F_OK)
                    yield os.path.realpath(entry.path) if is_link else entry.path
            elif name in _OUTPUT_FOLDERS and _is_package(Path(entry.path)):
                waiting.append((entry.path, _without_match(ignores, entry.path)))
            elif not _is_ignored(ignores, entry.path + os.sep) and not _is_output(entry):
                waiting.append((entry.path, ignores))


def is_output_folder(folder: os.DirEntry[str]) -> bool:
    """Whether it holds what a build made, rather than source code."""
    return _is_output(folder) and not _is_package(Path(folder.path))


def _is_output(folder: os.DirEntry[str]) -> bool:
    """A module may be called `build` too."""
    return folder.name in _OUTPUT_FOLDERS and not any(Path(folder, name).exists() for name in BUILD_FILES)


def _is_package(folder: Path) -> bool:
    """Whether the first Java file in the folder has the folder's name in its package."""
    with suppress(OSError):
        for file in filter(Path.is_file, folder.rglob("*.java")):
            with file.open(encoding="utf-8-sig", errors="replace") as text:
                package = _PACKAGE.search(text.read(32_768))
            folders = ".".join(file.parent.relative_to(folder.parent).parts)
            if package or file.name != "module-info.java":
                return bool(package and f".{package[1]}".endswith(f".{folders}"))
    return False


def _ignores_above(folder: Path) -> _Ignores:
    ignores: _Ignores = []
    for current in (folder, *folder.parents):
        if current != folder:
            ignores[:0] = _read_ignores(current, ".gitignore")
        if (current / ".git").exists():
            return [*_read_ignores(current, ".git/info/exclude"), *ignores]
    return []


def _read_ignores(folder: Path, name: str) -> _Ignores:
    try:
        lines = (folder / name).read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError:
        return []
    lines = [line for line in lines if line.strip() and not line.startswith("#")]
    if not lines:
        return []
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in lines:
        with suppress(ValueError, re.error):  # git passes over a malformed pattern too.
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return [(os.path.join(folder, ""), GitIgnoreSpec(patterns))]  # noqa: PTH118


def _is_ignored(ignores: _Ignores, path: str) -> bool:
    for folder, patterns in reversed(ignores):
        ignored: bool | None = patterns.check_file(path.removeprefix(folder)).include
        if ignored is not None:
            return ignored
    return False


def _without_match(ignores: _Ignores, folder: str) -> _Ignores:
    """For a folder that is walked although ignored: the patterns that match it would match all that it holds."""
    inside = folder + os.sep
    return [
        (base, type(spec)([pattern for pattern in spec.patterns if not pattern.match_file(inside.removeprefix(base))]))
        if _is_ignored([(base, spec)], inside)
        else (base, spec)
        for base, spec in ignores
    ]
