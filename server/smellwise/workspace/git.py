"""The one way to run git. A project's `.git/config` can name programs, and none of them may run."""

import hashlib
import os
import re
import sys
from functools import cache
from pathlib import Path
from typing import Literal

from smellwise import SmellwiseError

# Plumbing only: `diff`, `log` and `status` run text converters, signature checkers and filters.
Command = Literal[
    "cat-file", "config", "diff-index", "diff-tree", "ls-files", "ls-tree", "merge-base", "rev-list", "rev-parse"
]
_SETTINGS = ("core.fsmonitor=", f"core.hooksPath={os.devnull}")
_VARIABLES = {
    "GIT_NO_LAZY_FETCH": "1",  # A partial clone would ask its remote, which may be a command, for what it lacks.
    "GIT_ALLOW_PROTOCOL": "none",  # The same, for a git that is too old for that.
    "GIT_OPTIONAL_LOCKS": "0",
    "LC_ALL": "C",
}
# These say where git and the user's own configuration are. The others, which hooks set, change what is asked.
_KEPT_VARIABLES = ("GIT_CONFIG_", "GIT_EXEC_PATH")
_MOST_SECONDS = 120
_REMOTE_NOISE = re.compile(r"^\w+://|^[^/@]*@|(?:\.git)?/*$")


class GitError(SmellwiseError):
    """git is missing, or refused. The message is git's own, and may be empty."""


def git(folder: Path, command: Command, *arguments: str, stdin: bytes = b"", seconds: int = _MOST_SECONDS) -> bytes:
    import subprocess

    settings = [*_SETTINGS, *(_without_filters(folder) if command == "diff-index" else ())]
    options = [word for setting in settings for word in ("-c", setting)]
    line = [_program(), "--no-pager", *options, "-C", str(folder), command, *arguments]
    try:
        result = subprocess.run(line, input=stdin, capture_output=True, env=_environment(), timeout=seconds)
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise GitError(f"git took more than {seconds} seconds") from None
    if result.returncode:
        complaints = result.stderr.decode(errors="replace").splitlines()
        fatal = [line.removeprefix("fatal: ") for line in complaints if line.startswith("fatal: ")]
        raise GitError(next(iter(fatal or complaints), ""))
    return result.stdout


def names(listing: bytes) -> list[str]:
    """What a command printed with `-z`."""
    return os.fsdecode(listing).split("\0")[:-1]


def checkout_of(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if os.access(each / ".git", os.F_OK)), None)


def _program() -> str:
    """Windows, and a relative entry in PATH, would look in the current folder, which is the project's."""
    name = "git.exe" if sys.platform == "win32" else "git"
    for folder in os.get_exec_path():
        program = Path(folder.strip('"'), name)
        if program.is_absolute() and os.access(program, os.X_OK) and program.is_file():
            return str(program)
    raise GitError("git is not installed, or not on the PATH")


def _environment() -> dict[str, str]:
    variables = {k: v for k, v in os.environ.items() if not k.startswith("GIT_") or k.startswith(_KEPT_VARIABLES)}
    if getattr(sys, "frozen", False):  # git must not load the bundle's libraries.
        variables["LD_LIBRARY_PATH"] = variables.pop("LD_LIBRARY_PATH_ORIG", "")
    return variables | _VARIABLES


def _without_filters(folder: Path) -> list[str]:
    """Even plumbing runs a file's filter when the file is as new as the index, so each one is blanked."""
    keys = [key for key in names(git(folder, "config", "--list", "--name-only", "-z")) if key.startswith("filter.")]
    if any("=" in key for key in keys):
        raise GitError("git's configuration has a filter with = in its name, which cannot be switched off")
    return [f"{key}=" for key in keys]


def repository_marks(folder: str) -> frozenset[str]:
    """Hashes of the first commit, which full clones share, and of the origin, which shallow ones share too."""
    root = Path(folder)
    return _marks(root) if os.access(root / ".git", os.F_OK) else frozenset()


@cache
def _marks(root: Path) -> frozenset[str]:
    marks = {str(root)}
    questions: dict[Command, list[str]] = {
        "rev-list": ["--first-parent", "--max-parents=0", "HEAD"],
        "config": ["remote.origin.url"],
    }
    for command, arguments in questions.items():
        try:
            answer = git(root, command, *arguments).decode(errors="replace").strip()
        except GitError:  # There is no commit yet, no origin or no git.
            continue
        marks.add(_REMOTE_NOISE.sub("", _REMOTE_NOISE.sub("", answer)).replace(":", "/").lower())
    return frozenset(hashlib.sha256(mark.encode(errors="replace")).hexdigest()[:16] for mark in marks)
