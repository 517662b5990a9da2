"""The entry point: the plans for a declaration."""

from pathlib import Path

from smellwise.detection.analysis import Entry
from smellwise.detection.smells import SmellName
from smellwise.refactor.extract.plan import Extractor
from smellwise.refactor.move.plan import moves
from smellwise.refactor.plan import Offer, Refusal
from smellwise.refactor.sources import Sources

_CUT_FIRST_LINES = 30  # A longer method would be as long in its new class.


def plans_for(
    sources: Sources, path: Path, method: Entry, smell: SmellName | None = None, thorough: bool = True
) -> Offer:
    """The plans against one smell of a method, or against any. See `moves` for `thorough`."""
    offers = [
        moves(sources.members, path, method, thorough) if smell in (None, "feature-envy") else Offer(),
        _extractions(sources, path, method) if smell in (None, "long-method") else Offer(),
    ]
    first, second = reversed(offers) if method.end_line - method.start_line >= _CUT_FIRST_LINES else offers
    return Offer(first.plans + second.plans, first.refusals + second.refusals)


def _extractions(sources: Sources, path: Path, method: Entry) -> Offer:
    try:
        return Extractor(sources, path, method).offer()
    except Refusal as refusal:
        return Offer(refusals=[f"Nothing can be extracted from `{method.name}`: {refusal}."])
