"""How often files changed in the last year of a checkout's history."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from msgspec import Struct, field

from smellwise.workspace.git import GitError, checkout_of, git, names

SWEEPING_FILES = 30  # A commit that touches more is a reformatting, a licence header or a move.
_YEAR = timedelta(days=365)


class History(Struct):
    changes: Counter[Path] = field(default_factory=Counter)  # commits, by each file's path today
    until: date | None = None  # the last commit's day; None if there is no history to go by
    lack: str = ""  # why there is none


def history_of(folders: Iterable[Path]) -> History:
    """Of the checkouts around the folders together; a submodule has a history of its own."""
    histories = [_of_checkout(checkout) for checkout in set(map(checkout_of, folders))]
    known = [history.until for history in histories if history.until]
    return History(sum((each.changes for each in histories), Counter()), max(known)) if known else histories[0]


def _of_checkout(checkout: Path | None) -> History:
    if checkout is None:
        return History(lack="this is no git checkout")
    try:
        if git(checkout, "rev-parse", "--is-shallow-repository").strip() == b"true":
            return History(lack="this clone is shallow")
        last = datetime.fromtimestamp(int(git(checkout, "rev-list", "--timestamp", "-1", "HEAD").split()[0]), UTC)
        since = f"--max-age={max((last - _YEAR).timestamp(), 0):.0f}"
        commits = git(checkout, "rev-list", "--no-merges", "--date-order", since, "HEAD")
        options = "--stdin", "--root", "-r", "-z", "--name-status", "-M", "-l3000", "--", "*.java"
        listing = names(git(checkout, "diff-tree", *options, stdin=commits))
        files = sum(name.endswith(".java") for name in names(git(checkout, "ls-files", "-z")))
    except GitError:
        return History(lack="git could not read the history")
    counts = _count(listing, most_files=min(SWEEPING_FILES, max(files // 2, 2)))
    return History(Counter({checkout / name: count for name, count in counts.items()}), last.date())


def _count(listing: list[str], most_files: int) -> Counter[str]:
    """Goes back from the newest commit, so that an old name leads to today's."""
    counts: Counter[str] = Counter()
    today: dict[str, str | None] = {}  # None for a name whose file has no successor
    for commit in _commits(listing):
        edited = [today.get(new, new) for status, _, new in commit if status not in ("D", "R100")]
        if len(commit) <= most_files:
            counts.update(filter(None, edited))
        renamed = {old: today.get(new, new) for _, old, new in commit if old != new}
        today |= {new: None for status, _, new in commit if status[0] in "AR"} | renamed
    return counts


def _commits(listing: list[str]) -> Iterator[list[tuple[str, str, str]]]:
    """Each file's status, old name and new name."""
    commit: list[tuple[str, str, str]] = []
    words = iter(listing)
    for word in words:
        if len(word) >= 40:  # a commit's id
            yield commit
            commit = []
        else:
            old = next(words)
            commit.append((word, old, next(words) if word.startswith("R") else old))
    yield commit
