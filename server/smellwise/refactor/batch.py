"""Fixes many findings at once, in memory."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.findings import Verdict
from smellwise.detection.smells import FEATURE_ENVY, LONG_METHOD
from smellwise.engine.analyser import Advance, Unreadable
from smellwise.engine.checker import Checker
from smellwise.refactor.plan import Refusal, Rewrite
from smellwise.refactor.planner import plans_for
from smellwise.refactor.shortening import Shortened, shorten
from smellwise.refactor.sources import Sources
from smellwise.refactor.workers import for_each_file


class Bundle(Struct, eq=False):
    """Files that must change together, since methods moved between them."""

    rewrites: list[Rewrite] = []
    moved: int = 0
    extracted: int = 0
    left: int = 0  # of the findings that it was to fix


def fix_all(checker: Checker, findings: Sequence[Verdict], advance: Advance) -> list[Bundle]:
    """`advance` is told of findings. Moves come first and one by one, since each can touch another's files."""
    sources = Sources(checker)
    bundles = {finding.path: Bundle() for finding in findings}
    for finding in findings:
        if finding.smell is FEATURE_ENVY:
            _move(sources, finding, bundles)
            advance(1)

    counts = Counter(finding.path for finding in findings if finding.smell is LONG_METHOD)
    texts = {path: sources.text(path) for path in bundles}
    originals = texts | sources.originals
    jobs = [(str(path), texts[path]) for path in counts]
    for path, shortened in zip(counts, for_each_file(checker, _shorten, jobs), strict=True):
        if isinstance(shortened, str):
            checker.notify(f"Nothing was extracted in {path}. {shortened}")
            shortened = Shortened(texts[path], extracted=0, left=counts[path])
        texts[path] = shortened.text
        bundles[path].extracted += shortened.extracted
        bundles[path].left += shortened.left
        advance(counts[path])

    for path in sorted(bundles):
        if texts[path] != originals[path]:
            bundles[path].rewrites.append(Rewrite(path, originals[path], texts[path]))
    return list(dict.fromkeys(bundles[path] for path in sorted(bundles)))


def _shorten(checker: Checker, path: str, text: str) -> Shortened | str:
    """Or why not. One file must not stop the others."""
    try:
        return shorten(checker, path, text)
    except SmellwiseError as error:  # It may have changed, or grown past the size limit.
        return str(error)
    except Exception as error:
        return f"Smellwise failed on it with {type(error).__name__}."


def _move(sources: Sources, finding: Verdict, bundles: dict[Path, Bundle]) -> None:
    path, bundle = finding.path, bundles[finding.path]
    changes = []
    with suppress(Refusal, Unreadable):
        methods = [finding.entry]
        if path in sources.originals:
            now = sources.checker.findings([sources.checker.open(path, sources.text(path)).checked])
            methods = [
                each.entry for each in now if each.smell is FEATURE_ENVY and each.entry.symbol == finding.entry.symbol
            ]
            if not methods:
                return
        plans = plans_for(sources, path, methods[0], FEATURE_ENVY.name).plans
        changes = plans[0].changes() if plans else []
    sources.apply(changes)
    bundle.moved += bool(changes)
    bundle.left += not changes
    for change in changes:
        other = bundles.setdefault(change.path, bundle)
        if other is not bundle:
            bundle.moved, bundle.left = bundle.moved + other.moved, bundle.left + other.left
            bundles.update({each: bundle for each, its in bundles.items() if its is other})
