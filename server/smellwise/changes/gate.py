"""Checks paths, and keeps only what is new or worse than in a baseline or at a merge base."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from smellwise.changes.baseline import Known, read_baseline
from smellwise.changes.since import changed_files, record_earlier
from smellwise.detection.findings import Verdict
from smellwise.engine.analyser import Advance
from smellwise.engine.checker import Checker, Report
from smellwise.files import real_path
from smellwise.workspace.discovery import discover
from smellwise.workspace.git import checkout_of

Progress = Callable[[int], AbstractContextManager[Advance]]  # is told the number of files


def check_paths(
    checker: Checker,
    paths: Sequence[Path],
    baseline: Path | None = None,
    since: str | None = None,
    progress: Progress = lambda _files: nullcontext(lambda _done: None),
) -> Report:
    """With neither, every finding. With both, those that both let through."""
    on_record = read_baseline(baseline) if baseline else None
    named = [real_path(path) for path in paths]
    folders = [path if os.path.isdir(path) else path.parent for path in named if os.access(path, os.F_OK)]  # noqa: PTH112
    changed = None if since is None else _changes(folders, since)
    files, skipped = discover(paths, changed)
    with progress(len(files)) as advance:
        report = checker.check(files, advance)
    report.since = since
    report.skipped = sorted(skipped + report.skipped, key=lambda each: each.path)

    if on_record is None and changed is None:
        return report

    from smellwise.changes.comparison import compare  # A plain check never pays for this import.

    records = []
    if on_record is not None:
        roots = list(dict.fromkeys(checker.projects.of(folder).root for folder in folders))
        records.append(_by_file(on_record, report.findings, roots))
    if changed is not None:
        records.append(record_earlier(checker, changed))
    found, listed = report.findings, set(files)

    def covers(path: Path) -> bool:
        return path in listed or (not os.access(path, os.F_OK) and any(map(path.is_relative_to, named)))

    for known in records:
        passed = {(finding.fingerprint, finding.path) for finding in report.findings}
        reported, report.improved = compare(checker, known, found, covers)
        report.findings = [finding for finding in reported if (finding.fingerprint, finding.path) in passed]
        report.known = len(found) - len(report.findings)
    return report


def _changes(folders: list[Path], since: str) -> dict[Path, bytes | None]:
    """In the checkouts of the named paths themselves; a submodule has a history of its own."""
    checkouts = {checkout_of(folder) or folder for folder in set(folders)}
    return {path: content for checkout in checkouts for path, content in changed_files(checkout, since).items()}


def _by_file(entries: list[Known], findings: list[Verdict], roots: list[Path]) -> dict[Path, list[Known]]:
    """A baseline's paths start at their projects' roots, of which there may be several, and a report's anywhere."""
    files_of = defaultdict(list)
    for finding in findings:
        files_of[finding.fingerprint].append(finding)
    roots = list(dict.fromkeys([*roots, *(f.path.parents[f.relative_path.count("/")] for f in findings)]))
    known = defaultdict(list)
    for entry in entries if roots else ():
        if namesakes := files_of[entry.fingerprint]:
            finding = next((each for each in namesakes if each.entry.digest == entry.digest), namesakes[0])
            namesakes.remove(finding)
            known[finding.path].append(entry)
        else:
            places = [root / entry.path for root in roots]
            known[next((place for place in places if os.access(place, os.F_OK)), places[0])].append(entry)
    return known
