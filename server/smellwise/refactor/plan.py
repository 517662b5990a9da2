"""What every refactoring hands over: plans, their edits, or the reason for a refusal."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Literal

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.text import printable

PlanKind = Literal["extract-method", "move-method"]
_RESERVED = frozenset(
    """_ abstract assert boolean break byte case catch char class const continue default do double else enum extends
    false final finally float for goto if implements import instanceof int interface long native new null package
    private protected public return short static strictfp super switch synchronized this throw throws transient true
    try void volatile while yield""".split()  # noqa: SIM905
)


class Refusal(SmellwiseError):
    """Why a refactoring would not be safe, as a clause: "it assigns the final field `size`"."""


class Edit(Struct, frozen=True, order=True):
    """Replaces `text[start:end]`. Offsets count the characters of the text as it is, line ends included."""

    start: int
    end: int
    text: str


class Change(Struct):
    """What a plan does to one file. Its edits do not overlap."""

    path: Path
    before: str
    edits: list[Edit]

    @property
    def after(self) -> str:
        return edited(self.before, self.edits)


class Rewrite(Struct):
    """A file's text before and after any number of plans."""

    path: Path
    before: str
    after: str


def edited(text: str, edits: list[Edit], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with the edits made."""
    pieces: list[str] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        pieces += (text[start : edit.start], edit.text)
        start = edit.end
    return "".join([*pieces, text[start:end]])


def check_name(name: str) -> None:
    if not name.replace("$", "_").isidentifier() or name in _RESERVED:
        raise Refusal(f"`{printable(name)}` is not a name that Java allows for a method")


class Plan(ABC):
    """One refactoring. Listing it is cheap; its edits are worked out when it is chosen."""

    kind: PlanKind
    title: str
    start_line: int  # of the code that moves
    end_line: int
    name: str  # suggested for the new method

    @property
    def summary(self) -> str:
        """As "where to cut" says it."""
        return self.title

    @abstractmethod
    def changes(self, name: str | None = None) -> list[Change]:
        """Raises a Refusal if the name will not do."""


class Offer(Struct):
    """The plans for one declaration, the best first, and why there are no others."""

    plans: list[Plan] = []
    refusals: list[str] = []  # whole sentences
