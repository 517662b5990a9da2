"""Checks files. The command line and the editor both go through here."""

from collections import defaultdict
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.analysis import concatenate
from smellwise.detection.change import Improvement
from smellwise.detection.findings import Verdict, worst_first
from smellwise.detection.smells import SMELL_NAMES, SMELLS
from smellwise.engine.analyser import Advance, Analyser, Batch, Contents, Request, unseen
from smellwise.engine.checked import Checked
from smellwise.engine.judge import Judgement
from smellwise.engine.tastes import Tastes
from smellwise.metrics.table import Kind
from smellwise.personal.store import Store
from smellwise.workspace.discovery import Skipped
from smellwise.workspace.projects import Projects, ReadSettings
from smellwise.workspace.settings import Settings, read_settings
from smellwise.workspace.types import Types


class Options(Struct, frozen=True):
    model: str | None = None  # instead of each project's
    personal: bool = True
    exemptions: bool = True
    cache: bool = True
    jobs: int | None = None
    lasting: bool = False  # goes on with the answers that it knows while the store cannot be read


class Report(Struct):
    findings: list[Verdict] = []
    skipped: list[Skipped] = []
    checked: int = 0
    known: int = 0  # findings that are no worse than in a baseline or an earlier commit
    left_out: int = 0
    improved: list[Improvement] | None = None  # None unless it was compared with one of those
    since: str | None = None  # Only the files that changed since this reference were checked.
    top: int | None = None  # how many findings were asked for
    beyond_top: list[Verdict] = []  # those left off for that


class Checker:
    def __init__(self, options: Options, notify: Callable[[str], None], read: ReadSettings = read_settings) -> None:
        self.options = options
        self.store = Store(notify)
        self.analyser = Analyser(options.model, options.cache, options.jobs)
        self.model, self.open = self.analyser.model, self.analyser.open
        self.types = Types(self.projects)
        self.tastes = Tastes(self.analyser.measure, notify)
        self.notify, self._read_settings = notify, read
        self.refresh()

    @property
    def projects(self) -> Projects:
        return self.analyser.projects

    def refresh(self) -> None:
        """Takes in the settings and answers as they are on disk now."""
        self.analyser.projects = Projects(self._read_settings)
        self.types.refresh(self.projects)
        try:
            history = self.store.history() if self.options.personal else []
        except SmellwiseError as error:
            if not self.options.lasting:
                raise
            self.notify(str(error))
        else:
            self.tastes.refresh(history)

    def check(self, paths: Sequence[Path], advance: Advance = unseen) -> Report:
        report = Report()
        with closing(self.batches(paths)) as batches:
            for batch in batches:
                report.findings += self.findings(batch.checked)
                report.skipped += batch.skipped
                report.checked += len(batch.checked)
                report.left_out += batch.left_out
                advance(batch.size)
        report.findings.sort(key=worst_first)
        return report

    def findings(self, files: Iterable[Checked]) -> list[Verdict]:
        return [finding for judgement in self.judge(files) for finding in judgement.findings()]

    def verdicts(self, file: Checked, kind: Kind, row: int) -> list[Verdict]:
        """On one declaration, for each smell of its kind."""
        return [judgement.verdict(row) for judgement in self.judge([file]) if judgement.taste.smell.kind == kind]

    def judge(self, files: Iterable[Checked], smells: Collection[str] = SMELL_NAMES) -> Iterator[Judgement]:
        by_settings: dict[Settings, list[Checked]] = defaultdict(list)
        for file in files:
            by_settings[file.project.settings].append(file)
        for group in by_settings.values():
            project = group[0].project
            for kind, of_kind in groupby((each for each in SMELLS.values() if each.name in smells), attrgetter("kind")):
                rows = concatenate([file.analysis[kind] for file in group])
                for smell in of_kind:
                    taste = self.tastes.of(project, self.model(project), smell)
                    answers = self.tastes.index(project, smell)
                    yield Judgement(group, rows, taste, answers, self.types, self.options.exemptions)

    def batches(self, paths: Sequence[Path], contents: Contents | None = None) -> Generator[Batch, None, None]:
        """The files a few at a time, not yet judged."""
        return self.analyser.batches(self._request(paths, contents=contents))

    def collect(
        self,
        paths: Sequence[Path],
        advance: Advance = unseen,
        everything: bool = False,
        contents: Contents | None = None,
    ) -> Batch:
        """All the files at once, not yet judged. `everything` takes in test and generated code."""
        return self.analyser.collect(self._request(paths, everything, contents), advance)

    def _request(self, paths: Sequence[Path], everything: bool = False, contents: Contents | None = None) -> Request:
        # An accepted declaration is reported wherever it is.
        return Request(paths, everything or not self.options.exemptions, contents or {}, self.tastes.may_hold_an_accept)
