"""Checks files. The command line and the editor both go through here."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.analysis import concatenate
from smellwise.detection.base_model import BaseModel, model_folder
from smellwise.detection.change import Improvement
from smellwise.detection.findings import Verdict, worst_first
from smellwise.detection.rules.project import EXCLUDED, GENERATED
from smellwise.detection.smells import SMELLS_OF
from smellwise.engine.cache import Cache
from smellwise.engine.judge import Checked, Judgement
from smellwise.engine.outcomes import Outcome, Recipe, cache_key, decode, examine, read_bytes, unpack, work
from smellwise.engine.pool import in_chunks
from smellwise.engine.tastes import Tastes
from smellwise.java.declarations import JavaFile
from smellwise.metrics.table import KINDS, Kind
from smellwise.personal.store import Store
from smellwise.workspace.discovery import Skipped
from smellwise.workspace.projects import Project, Projects
from smellwise.workspace.settings import Settings
from smellwise.workspace.types import Types

_BATCH_FILES = 250
Advance = Callable[[int], None]  # is told of each further number of files that are done
Contents = Mapping[Path, bytes]  # stand in for what is on disk at those paths, if anything is


class Options(Struct, frozen=True):
    model: str | None = None  # instead of each project's
    personal: bool = True
    exemptions: bool = True
    cache: bool = True
    jobs: int | None = None
    silenced: bool = False  # also finds what answers on other code hide


class Batch(Struct):
    checked: list[Checked] = []
    skipped: list[Skipped] = []
    left_out: int = 0  # excluded, test and generated files

    @property
    def size(self) -> int:
        return len(self.checked) + len(self.skipped) + self.left_out


class Report(Struct):
    findings: list[Verdict] = []
    skipped: list[Skipped] = []
    checked: int = 0
    known: int = 0  # findings that are no worse than in a baseline or an earlier commit
    left_out: int = 0
    improved: list[Improvement] | None = None  # None unless it was compared with one of those
    top: int | None = None  # how many findings were asked for
    beyond_top: list[Verdict] = []  # those left off for that


class Opened(Struct):
    """One file with its text, as explaining and answering need it."""

    text: str
    java: JavaFile
    checked: Checked


class Unreadable(SmellwiseError):
    def __init__(self, path: Path, reason: str | None, is_half_typed: bool = False, is_exempt: bool = False) -> None:
        super().__init__(f"Cannot check {path}: {reason}.")
        self.reason, self.is_half_typed, self.is_exempt = reason or "", is_half_typed, is_exempt


def _unseen(_files: int) -> None:
    pass


class Checker:
    def __init__(self, options: Options, notify: Callable[[str], None]) -> None:
        self.options = options
        self.store = Store(notify)
        self.projects = Projects()
        self.types = Types(self.projects)
        self.tastes = Tastes(self.measure, notify)
        self._cache = Cache(options.cache)
        self._models: dict[str, BaseModel] = {}
        if options.model:
            self.model(None)  # A wrong name fails at once, even with no file to check.
        self.refresh()

    def refresh(self) -> None:
        """Takes in the settings and answers as they are on disk now."""
        self.projects = Projects()
        self.types.refresh(self.projects)
        self.tastes.refresh(self.store.history() if self.options.personal else [])

    def model(self, project: Project | None) -> BaseModel:
        name = self.options.model or (project.settings.model if project else "")
        if name not in self._models:
            self._models[name] = BaseModel(model_folder(name))
        return self._models[name]

    def check(self, paths: Sequence[Path], advance: Advance = _unseen) -> Report:
        report = Report()
        with closing(self.analyse(paths)) as batches:
            for batch in batches:
                report.findings += self.findings(batch.checked)
                report.skipped += batch.skipped
                report.checked += len(batch.checked)
                report.left_out += batch.left_out
                advance(batch.size)
        report.findings.sort(key=worst_first)
        return report

    def findings(self, files: Iterable[Checked]) -> list[Verdict]:
        return [finding for judgement in self.judge(files) for finding in judgement.findings(self.options.silenced)]

    def verdicts(self, file: Checked, kind: Kind, row: int) -> list[Verdict]:
        """On one declaration, for each smell of its kind."""
        return [judgement.verdict(row) for judgement in self.judge([file]) if judgement.taste.smell.kind == kind]

    def judge(self, files: Iterable[Checked]) -> Iterator[Judgement]:
        by_settings: dict[Settings, list[Checked]] = defaultdict(list)
        for file in files:
            by_settings[file.project.settings].append(file)
        for group in by_settings.values():
            project = group[0].project
            for kind in KINDS:
                rows = concatenate([file.analysis[kind] for file in group])
                for smell in SMELLS_OF[kind]:
                    taste = self.tastes.of(project, self.model(project), smell)
                    yield Judgement(group, rows, taste, self.types, self.options.exemptions)

    def analyse(
        self, paths: Sequence[Path], everything: bool = False, contents: Contents | None = None
    ) -> Generator[Batch, None, None]:
        """Every path once: first those that the cache has, then the others."""
        missing: list[tuple[Path, Recipe]] = []
        given = contents or {}
        for start in range(0, len(paths), _BATCH_FILES):
            some = paths[start : start + _BATCH_FILES]
            wanted = [(path, recipe) for path in some if (recipe := self._recipe(path, everything))]
            keys = [self._key(path, recipe, given.get(path)) for path, recipe in wanted]
            cached = self._cache.get([key for key in keys if key])
            missing += [job for job, key in zip(wanted, keys, strict=True) if key not in cached]
            hits = [(path, cached[key]) for (path, _), key in zip(wanted, keys, strict=True) if key in cached]
            yield self._batch(hits, left_out=len(some) - len(wanted))
        waiting = (path for path, _ in missing)
        jobs = [(str(path), recipe, given.get(path)) for path, recipe in missing]
        for results in in_chunks(work, jobs, self.options.jobs):
            self._cache.put([(key, packed) for key, packed in results if key])
            yield self._batch([(next(waiting), packed) for _, packed in results])

    def open(self, path: Path, text: str | None = None) -> Opened:
        """Analyses one file whatever exempts it, from the disk unless its text is given."""
        project = self.projects.of_file(path)
        try:
            content = read_bytes(path) if text is None else text.encode(errors="replace")
        except OSError as error:
            raise Unreadable(path, error.strerror) from None
        text = decode(content, project.settings.encoding) if text is None else text
        outcome, java = examine(text, len(content), self.model(project), reads_generated=True)
        checked = self._checked(path, outcome)
        if not checked or not java:
            is_exempt = outcome.is_generated or project.excludes(path) or bool(project.exemption(path))
            raise Unreadable(path, outcome.problem, is_half_typed=java is not None, is_exempt=is_exempt)
        return Opened(text, java, checked)

    def collect(
        self,
        paths: Sequence[Path],
        advance: Advance = _unseen,
        everything: bool = False,
        contents: Contents | None = None,
    ) -> Batch:
        """All the files at once. `everything` takes in test and generated code."""
        whole = Batch()
        with closing(self.analyse(paths, everything, contents)) as batches:
            for batch in batches:
                whole.checked += batch.checked
                whole.skipped += batch.skipped
                whole.left_out += batch.left_out
                advance(batch.size)
        return whole

    def measure(self, paths: Sequence[Path]) -> list[Checked]:
        return self.collect(paths, everything=True).checked

    def _recipe(self, path: Path, everything: bool) -> Recipe | None:
        """None for a file that nothing could be reported in."""
        project = self.projects.of_file(path)
        if project.excludes(path):
            return None
        # An accepted declaration is reported wherever it is.
        wanted = everything or not self.options.exemptions or path.name in self.tastes.accepted_files(project)
        if not wanted and project.exemption(path):
            return None
        model, reads_generated = self.model(project), wanted or project.settings.include_generated
        return Recipe(project.settings.encoding, str(model.folder), model.identity, reads_generated)

    def _key(self, path: Path, recipe: Recipe, content: bytes | None) -> bytes | None:
        try:
            return cache_key(read_bytes(path) if content is None else content, recipe) if self.options.cache else None
        except OSError:
            return None

    def _batch(self, results: Iterable[tuple[Path, bytes]], left_out: int = 0) -> Batch:
        batch = Batch(left_out=left_out)
        for path, packed in results:
            outcome = unpack(packed)
            if checked := self._checked(path, outcome):
                batch.checked.append(checked)
            elif outcome.problem:
                batch.skipped.append(Skipped(path, outcome.problem))
            else:
                batch.left_out += 1
        return batch

    def _checked(self, path: Path, outcome: Outcome) -> Checked | None:
        if outcome.analysis is None:
            return None
        project = self.projects.of_file(path)
        is_generated = outcome.is_generated and not project.settings.include_generated
        exemption = GENERATED if is_generated else project.exemption(path)
        exemption = EXCLUDED if project.excludes(path) else exemption
        return Checked(path, project, project.location(path), exemption, outcome.analysis, self.model(project).identity)
