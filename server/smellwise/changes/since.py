"""The Java files that differ from the merge base, and what they held there."""

import hashlib
import io
from collections.abc import Iterator
from copy import copy
from pathlib import Path

from smellwise import SmellwiseError
from smellwise.changes.baseline import Known, record
from smellwise.engine.checker import Checker
from smellwise.files import decode, read_java_bytes
from smellwise.workspace.git import GitError, git, names
from smellwise.workspace.ignores import read_ignore_file

_PARTIAL = "git lacks the earlier files; in a partial clone, `git diff --stat --merge-base REF` fetches them"


def changed_files(checkout: Path, since: str) -> dict[Path, bytes | None]:
    """Each with its earlier content, or None if it is new. Uncommitted and untracked code counts."""
    read_ignore_file(checkout / ".gitignore")
    try:
        base = _merge_base(checkout, since)
        untracked = names(git(checkout, "ls-files", "-zo", "--exclude-standard", "--", "*.java"))
        blobs = dict(_differences(checkout, base))
        contents = _contents(checkout, {blob for blob in blobs.values() if blob})
    except GitError as error:
        raise SmellwiseError(f"Cannot compare {checkout} with '{since}' ({error}).") from None
    earlier = {path: contents[blob] if blob else None for path, blob in blobs.items()}
    return dict.fromkeys(checkout / name for name in untracked) | earlier


def record_earlier(checker: Checker, changed: dict[Path, bytes | None]) -> dict[Path, list[Known]]:
    """The baseline that today's settings and answers would have given for those files."""
    contents = {path: content for path, content in changed.items() if content is not None}
    earlier = copy(checker)  # It finds the project's types as they were, since an envied one may have been renamed.
    earlier.types = checker.types.edited(
        {path: decode(content, checker.projects.of_file(path).settings.encoding) for path, content in contents.items()}
    )
    measured = earlier.collect(list(contents), contents=contents)
    for each in measured.skipped:
        if each.path.exists():
            checker.notify(f"Any finding in {each.path} counts as new. Its earlier version was skipped: {each.reason}.")
    return record(earlier, measured.checked)


def _merge_base(checkout: Path, since: str) -> str:
    """git gives no reason of its own for these two failures."""
    reason = "the reference is unknown; check its spelling, or fetch it"
    try:
        commit = git(checkout, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{since}^{{commit}}")
        reason = "no common history; a shallow clone may need more of it"
        return git(checkout, "merge-base", commit.decode().strip(), "HEAD").decode().strip()
    except GitError as error:
        raise GitError(str(error) or reason) from None


def _differences(checkout: Path, base: str) -> Iterator[tuple[Path, str | None]]:
    """Each changed file, with the name of its earlier blob."""
    listing = names(git(checkout, "diff-index", "-z", "--raw", "--ignore-submodules", base, "--", "*.java"))
    for line, name in zip(listing[::2], listing[1::2], strict=True):
        old_mode, _, blob, _, status = line.split()
        path = checkout / name
        if not old_mode.startswith(":100"):  # It was no regular file.
            yield path, None
        elif status == "D" or _may_differ(path, blob):
            yield path, blob


def _may_differ(path: Path, blob: str) -> bool:
    """git also lists a file that was merely touched, and one that a sparse checkout leaves out."""
    try:
        content = read_java_bytes(path)
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    algorithm = "sha1" if len(blob) == 40 else "sha256"
    return all(
        hashlib.new(algorithm, b"blob %d\0%b" % (len(each), each), usedforsecurity=False).hexdigest() != blob
        for each in (content, content.replace(b"\r\n", b"\n"))
    )


def _contents(checkout: Path, blobs: set[str]) -> dict[str, bytes]:
    asked = "".join(f"{blob}\n" for blob in blobs).encode()
    try:
        answers = io.BytesIO(git(checkout, "cat-file", "--batch", stdin=asked) if blobs else b"")
    except GitError:
        raise GitError(_PARTIAL) from None
    contents = {}
    for blob in blobs:
        size = answers.readline().split()[-1]
        if not size.isdigit():
            raise GitError(_PARTIAL)
        contents[blob] = answers.read(int(size) + 1)[:-1]
    return contents
