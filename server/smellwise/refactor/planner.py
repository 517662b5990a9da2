"""The entry point: the plans for a declaration."""

from pathlib import Path

from smellwise.detection.analysis import Entry
from smellwise.detection.smells import SmellName
from smellwise.refactor.extract.plan import Extractor
from smellwise.refactor.plan import Offer, Refusal
from smellwise.refactor.sources import Sources


def plans_for(sources: Sources, path: Path, method: Entry, smell: SmellName | None = None) -> Offer:
    """The plans against one smell of a method, or against any."""
    return _extractions(sources, path, method) if smell in (None, "long-method") else Offer()


def _extractions(sources: Sources, path: Path, method: Entry) -> Offer:
    try:
        return Extractor(sources, path, method).offer()
    except Refusal as refusal:
        return Offer(refusals=[f"Nothing can be extracted from `{method.name}`: {refusal}."])
