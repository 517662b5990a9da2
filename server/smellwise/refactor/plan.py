"""What every refactoring hands over: plans, their edits, or the reason for a refusal."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Literal

from msgspec import Struct

from smellwise import SmellwiseError

PlanKind = Literal["extract-method", "move-method"]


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
        pieces: list[str] = []
        done = 0
        for edit in sorted(self.edits, key=lambda edit: (edit.start, edit.end)):
            pieces += (self.before[done : edit.start], edit.text)
            done = edit.end
        return "".join([*pieces, self.before[done:]])


class Plan(ABC):
    """One refactoring. Listing it is cheap; its edits are worked out when it is chosen."""

    kind: PlanKind
    title: str
    start_line: int  # of the code that moves
    end_line: int
    name: str  # suggested for the new method

    @abstractmethod
    def changes(self, name: str | None = None) -> list[Change]:
        """Raises a Refusal if the name will not do."""


class Offer(Struct):
    """The plans for one declaration, the best first, and why there are no others."""

    plans: list[Plan] = []
    refusals: list[str] = []  # whole sentences
