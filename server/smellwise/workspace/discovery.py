"""Finds the Java files under the paths that the user names."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from smellwise.files import read_start, real_path
from smellwise.workspace.git import GitError, checkout_of, git, names
from smellwise.workspace.ignores import Patterns, read_ignore_file
from smellwise.workspace.projects import BUILD_FILES

_OUTPUT_FOLDERS = frozenset({"build", "target", "out", "node_modules"})
_PACKAGE = re.compile(r"(?:^|;|\*/)[ \t]*package\s+([\w.]+)\s*;", re.MULTILINE)
_PATIENCE = 10  # seconds; git itself hangs on some ignore files


class Skipped(Struct):
    """A file or folder that could not be checked."""

    path: Path
    reason: str


def discover(paths: Iterable[Path], among: Collection[Path] | None = None) -> tuple[list[Path], list[Skipped]]:
    """Real paths, each once. What is named outright counts even if git ignores it. Folder links are not followed.

    `among` narrows the search to some files that git does not ignore.
    """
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
            found.update(dict.fromkeys(_walk(path, _ignores_in(path) if among is None else _AllBut(among), skipped)))
        elif ".java" not in (given.suffix, path.suffix):
            skipped.append(Skipped(path, "its name does not end in .java"))
        elif among is None or path in among:
            found[str(path)] = None
    return list(map(Path, found)), skipped


class _IgnoredByGit:
    """What git ignores. That is never a file which it tracks."""

    def __init__(self, folder: Path, ignored: list[str]) -> None:
        self._paths = {os.path.normpath(f"{folder}/{name}") for name in ignored}
        self._paths -= {path.rpartition(os.sep)[0] for path in self._paths}  # These merely hold nothing else.

    def has(self, entry: os.DirEntry[str]) -> bool:
        return entry.path in self._paths

    def within(self, folder: Path, entries: Collection[str]) -> "_Ignores":
        return _ignores_in(folder) if ".git" in entries else self  # A submodule has its own say.


class _IgnoredByPatterns:
    """Stands in for git outside a checkout, and where git is missing or refuses."""

    def __init__(self, files: list[tuple[Path, Patterns]]) -> None:
        self._innermost_first = files  # each with the folder that its patterns start from

    def has(self, entry: os.DirEntry[str]) -> bool:
        for folder, patterns in self._innermost_first:
            inside = Path(entry.path).parts[len(folder.parts) :]
            if (is_ignored := patterns.ignores(inside, entry.is_dir(follow_symlinks=False))) is not None:
                return is_ignored
        return False

    def within(self, folder: Path, entries: Collection[str]) -> "_Ignores":
        if ".git" in entries:
            return _ignores_in(folder)
        if ".gitignore" in entries:
            patterns = Patterns(read_ignore_file(folder / ".gitignore"))
            return _IgnoredByPatterns([(folder, patterns), *self._innermost_first])
        return self


class _AllBut:
    def __init__(self, files: Collection[Path]) -> None:
        self._kept = {str(path) for file in files for path in (file, *file.parents)}

    def has(self, entry: os.DirEntry[str]) -> bool:
        return entry.path not in self._kept

    def within(self, _folder: Path, _entries: Collection[str]) -> "_Ignores":
        return self


_Ignores = _IgnoredByGit | _IgnoredByPatterns | _AllBut


def _ignores_in(folder: Path) -> _Ignores:
    checkout = checkout_of(folder)
    folders = [each for each in (folder, *folder.parents) if each.is_relative_to(checkout or folder)]
    files = [(each, each / ".gitignore") for each in folders]
    files += [(checkout, checkout / ".git/info/exclude")] if checkout else []
    read = [(base, read_ignore_file(file)) for base, file in files]
    if checkout:
        with suppress(GitError):
            ignored = names(git(folder, "ls-files", "-zoi", "--exclude-standard", "--directory", seconds=_PATIENCE))
            if "./" not in ignored:  # or else the user has named a folder that git does not look into
                return _IgnoredByGit(folder, ignored)
    return _IgnoredByPatterns([(base, Patterns(lines)) for base, lines in read if lines])


def _walk(top: Path, top_ignores: _Ignores, skipped: list[Skipped]) -> Iterator[str]:
    waiting = [(top, top_ignores)]
    while waiting:
        folder, ignores = waiting.pop()
        try:
            entries = {entry.name: entry for entry in os.scandir(folder)}
        except OSError as error:
            skipped.append(Skipped(folder, error.strerror or "it cannot be read"))
            continue
        if folder is not top:
            ignores = ignores.within(folder, entries)
        for name, entry in sorted(entries.items()):
            if name.startswith("."):
                continue
            if not entry.is_dir(follow_symlinks=False):
                if name.endswith(".java") and not ignores.has(entry):
                    is_link = entry.is_symlink() and os.access(entry, os.F_OK)
                    yield os.path.realpath(entry.path) if is_link else entry.path
            elif _may_hold_sources(entry, ignores):
                waiting.append((Path(entry.path), ignores))


def _may_hold_sources(entry: os.DirEntry[str], ignores: _Ignores) -> bool:
    if entry.name not in _OUTPUT_FOLDERS:
        return not ignores.has(entry)
    if ignores.has(entry):  # A pattern such as `build/` is seldom meant for a package of that name.
        return not isinstance(ignores, _AllBut) and _is_package(Path(entry.path))
    return not is_output_folder(entry) or _has_tracked_java(Path(entry.path))


def is_output_folder(folder: os.DirEntry[str]) -> bool:
    """Whether it holds what a build made. A module or a package may be called `build` too."""
    if folder.name not in _OUTPUT_FOLDERS or any(os.access(Path(folder, name), os.F_OK) for name in BUILD_FILES):
        return False
    return not _is_package(Path(folder.path))


def _is_package(folder: Path) -> bool:
    """Whether the first Java file in the folder has the folder's name in its package."""
    with suppress(OSError):
        for file in filter(Path.is_file, folder.rglob("*.java")):
            package = _PACKAGE.search(read_start(file, 32_768).decode("utf-8-sig", errors="replace"))
            folders = ".".join(file.parent.relative_to(folder.parent).parts)
            if package or file.name != "module-info.java":
                return bool(package and f".{package[1]}".endswith(f".{folders}"))
    return False


def _has_tracked_java(folder: Path) -> bool:
    if folder.name == "node_modules" or not any(folder.rglob("*.java")):
        return False
    try:
        return bool(git(folder, "ls-files", "--", "*.java"))
    except GitError:
        return False
