"""The entry point: the plans for a declaration."""

from pathlib import Path

from smellwise.detection.analysis import Entry
from smellwise.detection.smells import SmellName
from smellwise.refactor.plan import Offer
from smellwise.refactor.sources import Sources


def plans_for(sources: Sources, path: Path, method: Entry, smell: SmellName | None = None) -> Offer:
    """The plans against one smell of a method, or against any."""
    return Offer()
