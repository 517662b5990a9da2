"""What Smellwise asks git."""

import hashlib
import os
import re
import sys
from functools import cache
from pathlib import Path

from smellwise import SmellwiseError

_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_REMOTE_NOISE = re.compile(r"^\w+://|^[^/@]*@|(?:\.git)?/*$")
WHOLE_FILE = [range(1, 2**31)]


def _git(folder: Path, *arguments: str) -> bytes:
    import subprocess

    # A repository's configuration could name a program as its monitor. Variables that a hook sets could name
    # another repository than the folder's.
    command = ["git", "-c", "core.fsmonitor=false", "-C", str(folder), *arguments]
    environment = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
    if getattr(sys, "frozen", False):  # git must not load the bundle's libraries.
        environment["LD_LIBRARY_PATH"] = environment.pop("LD_LIBRARY_PATH_ORIG", "")
    try:
        result = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, env=environment)
    except OSError as error:
        raise SmellwiseError(f"Cannot run git: {error.strerror}.") from None
    if result.returncode:
        raise SmellwiseError(result.stderr.decode(errors="replace").partition("\n")[0].removeprefix("fatal: "))
    return result.stdout


def repository_marks(folder: str) -> frozenset[str]:
    """Hashes of the first commit, which full clones share, and of the origin, which shallow ones share too."""
    root = Path(folder)
    return _marks(root) if os.access(root / ".git", os.F_OK) else frozenset()


@cache
def _marks(root: Path) -> frozenset[str]:
    marks = {str(root)}
    for question in (("rev-list", "--first-parent", "--max-parents=0", "HEAD"), ("config", "remote.origin.url")):
        try:
            answer = _git(root, *question).decode(errors="replace").strip()
        except SmellwiseError:  # There is no commit yet, no origin or no git.
            continue
        marks.add(_REMOTE_NOISE.sub("", _REMOTE_NOISE.sub("", answer)).replace(":", "/").lower())
    return frozenset(hashlib.sha256(mark.encode(errors="replace")).hexdigest()[:16] for mark in marks)


def changed_lines(root: Path, since: str) -> dict[Path, list[range]]:
    """The lines of Java that differ from where the history left `since`, uncommitted and untracked ones included."""
    try:
        commit = _git(root, "rev-parse", "--verify", "--end-of-options", f"{since}^{{commit}}").decode().strip()
        base = _git(root, "merge-base", commit, "HEAD").decode().strip()
    except SmellwiseError as error:
        cause = str(error) or "no common history; a shallow clone may need more of it"
        raise SmellwiseError(f"Cannot compare {root} with '{since}' ({cause}).") from None
    diff = ("diff", "--no-ext-diff", "--no-textconv", "--no-color", "--text", "-M", "--diff-filter=AMR", base)
    names = _paths(root, _git(root, *diff, "--name-only", "-z", "--", "*.java"))
    patch = b"\n" + _git(root, *diff, "--unified=0", "--inter-hunk-context=0", "--", "*.java")
    changed = dict.fromkeys(_paths(root, _git(root, "ls-files", "-oz", "--exclude-standard", "*.java")), WHOLE_FILE)
    for path, part in zip(names, patch.split(b"\ndiff --git ")[1:], strict=True):
        # A pure deletion lies after its line, so it becomes the empty range there.
        spans = [(int(start), int(count or 1)) for start, count in _HUNK.findall(part)]
        hunks = [range(start, start + count) if count else range(start + 1, start + 1) for start, count in spans]
        # git does not count lone carriage returns as line ends.
        changed[path] = WHOLE_FILE if re.search(rb"\r[^\n]", part) else hunks
    return changed


def _paths(root: Path, listing: bytes) -> list[Path]:
    return [root / os.fsdecode(name) for name in listing.split(b"\0") if name]
