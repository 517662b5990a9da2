"""The findings of whole folders. It runs on a thread of its own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing, nullcontext
from operator import itemgetter
from pathlib import Path

from msgspec import Struct

from smellwise.changes.branches import default_branch
from smellwise.changes.gate import check_paths
from smellwise.detection.findings import Verdict, worst_first
from smellwise.detection.smells import FEATURE_ENVY
from smellwise.engine.checker import Checker, Options
from smellwise.lsp.connection import Connection
from smellwise.lsp.documents import as_contents
from smellwise.lsp.records import verdict_record
from smellwise.lsp.threads import Progress
from smellwise.lsp.wire import Json
from smellwise.stamps import is_settled, stamp_of
from smellwise.workspace.discovery import Skipped, discover

_Listed = tuple[tuple[object, ...], Json]  # what a finding is sorted by, and its record


class Request(Struct):
    uris: list[str] | None = None
    unsaved: bool = False  # takes open files as they were last checked, and not from the disk
    again: bool = False  # may leave out the files that have not changed since the last check
    since: str | None = None  # a git revision; empty for the default branch


class _File(Struct):
    """What the last check made of one file."""

    inputs: int | None = None
    is_checked: bool = False
    findings: tuple[_Listed, ...] = ()
    skipped: Skipped | None = None


class Survey:
    def __init__(self, client: Connection) -> None:
        self._client = client
        self._checker: Checker | None = None
        self._files: dict[str, _File] = {}
        self._revision = -1

    def check(self, options: Options, paths: Sequence[Path], request: Request, progress: Progress) -> Json:
        if request.since is not None:
            return self._changes(Checker(options, self._client.warn), paths, request.since, progress)
        if not (request.again and self._checker and self._checker.options == options):
            self._checker, self._files = Checker(options, self._client.warn), {}
        checker = self._checker
        checker.refresh()
        texts = {each.path: each.text for each in list(self._client.published.values())} if request.unsaved else {}
        found, skipped = discover(paths)
        self._update(checker, found, texts, progress)
        checker.types.refresh(checker.projects)  # Lets go of the files that it has read.
        files = self._files.values()
        findings = [finding for file in files for finding in file.findings]
        skipped += [file.skipped for file in files if file.skipped]
        return self._report(sum(file.is_checked for file in files), findings, skipped)

    def _changes(self, checker: Checker, paths: Sequence[Path], since: str, progress: Progress) -> Json:
        by_branch = defaultdict(list)  # Each folder may be a repository with a default branch of its own.
        for path in paths:
            by_branch[since or default_branch(path if path.is_dir() else path.parent)].append(path)
        reports = [
            check_paths(checker, some, since=branch, progress=lambda files: nullcontext(progress(files)))
            for branch, some in by_branch.items()
        ]
        findings = [self._listed(finding) for report in reports for finding in report.findings]
        skipped = [each for report in reports for each in report.skipped]
        return self._report(sum(report.checked for report in reports), findings, skipped) | {
            "since": ", ".join(by_branch),
            "improved": sum(len(report.improved or ()) for report in reports),
        }

    def _update(self, checker: Checker, paths: list[Path], texts: Mapping[Path, str], progress: Progress) -> None:
        # Answers follow their code from file to file, and envy depends on which types there are.
        is_same_project = self._files.keys() == set(map(str, paths)) and checker.tastes.revision == self._revision
        known, self._files = self._files if is_same_project else {}, {}
        fresh: dict[Path, _File] = {}
        for path in paths:
            inputs, file = _inputs(checker, path, texts.get(path)), known.get(str(path))
            if file is None or _is_due(file, inputs):
                fresh[path] = known[str(path)] = _File(inputs)
        contents = as_contents(checker, {path: text for path, text in texts.items() if path in fresh})
        advance = progress(len(fresh))
        with closing(checker.batches(list(fresh), contents)) as batches:
            for batch in batches:
                for checked in batch.checked:
                    fresh[checked.path].is_checked = True
                for finding in checker.findings(batch.checked):
                    fresh[finding.path].findings += (self._listed(finding),)
                for each in batch.skipped:
                    fresh[each.path].skipped = each
                advance(batch.size)
        self._files, self._revision = known, checker.tastes.revision

    def _listed(self, finding: Verdict) -> _Listed:
        return worst_first(finding), verdict_record(finding, self._client)

    def _report(self, files: int, findings: list[_Listed], skipped: list[Skipped]) -> Json:
        return {
            "files": files,
            "findings": [record for _, record in sorted(findings, key=itemgetter(0))],
            "skipped": [{"uri": self._client.uri_of(each.path), "reason": each.reason} for each in skipped],
        }


def _inputs(checker: Checker, path: Path, text: str | None) -> int | None:
    """None for a file that was written so lately that a further change might not show."""
    project = checker.projects.of_file(path)
    if text is not None:
        return hash((text, str(project.root), project.settings))
    stamp = stamp_of(path)
    return hash((stamp, str(project.root), project.settings)) if is_settled(stamp) else None


def _is_due(file: _File, inputs: int | None) -> bool:
    has_envy = any(each["smell"] == FEATURE_ENVY.name for _, each in file.findings)  # Its target may have changed.
    return inputs is None or inputs != file.inputs or has_envy or file.skipped is not None
