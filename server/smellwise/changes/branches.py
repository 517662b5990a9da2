"""Which branch a checkout's work is usually merged into."""

from pathlib import Path

from smellwise import SmellwiseError
from smellwise.workspace.git import GitError, checkout_of, git

_USUAL = ("origin/HEAD", "origin/main", "origin/master", "main", "master")


def default_branch(folder: Path) -> str:
    if checkout_of(folder) is None:
        raise SmellwiseError(f"{folder} is not in a git repository, so it has no branch to compare.")
    complaint = ""
    for name in _USUAL:
        try:
            return (
                git(folder, "rev-parse", "--quiet", "--verify", "--abbrev-ref", name).decode(errors="replace").strip()
            )
        except GitError as error:
            complaint = str(error)
    raise SmellwiseError(f"Cannot tell the default branch of {folder}: {complaint or 'there is no main or master'}.")
