"""From paths to base scores, through the cache and the workers. It knows nothing of answers."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.base_model import BaseModel, model_folder
from smellwise.detection.rules.project import EXCLUDED, GENERATED
from smellwise.detection.rules.rule import Rule
from smellwise.engine.cache import Cache
from smellwise.engine.checked import Checked, Opened
from smellwise.engine.outcomes import Outcome, Recipe, cache_key, examine, unpack, work
from smellwise.engine.pool import in_chunks
from smellwise.files import decode, read_java_bytes
from smellwise.java.text import Source
from smellwise.workspace.discovery import Skipped
from smellwise.workspace.projects import Project, Projects

_BATCH_FILES = 250
Advance = Callable[[int], None]  # is told of each further number of files that are done
Contents = Mapping[Path, bytes]  # stand in for what is on disk at those paths, if anything is


class Request(Struct):
    """Which files to analyse, and in what state."""

    paths: Sequence[Path]
    everything: bool = False  # takes in test and generated code
    contents: Contents = {}
    # Test and generated files that are worth a look all the same. They are left out in silence if they are broken.
    is_of_interest: Callable[[Project, Path], bool] | None = None


class Batch(Struct):
    checked: list[Checked] = []
    skipped: list[Skipped] = []
    left_out: int = 0  # excluded, test and generated files

    @property
    def size(self) -> int:
        return len(self.checked) + len(self.skipped) + self.left_out


class Unreadable(SmellwiseError):
    def __init__(self, path: Path, reason: str | None, is_half_typed: bool = False, is_exempt: bool = False) -> None:
        super().__init__(f"Cannot check {path}: {reason}.")
        self.reason, self.is_half_typed, self.is_exempt = reason or "", is_half_typed, is_exempt


def unseen(_files: int) -> None:
    pass


class Analyser:
    def __init__(self, model: str | None, cache: bool, jobs: int | None) -> None:
        """`model` stands in for each project's."""
        self.projects = Projects()
        self._model, self._uses_cache, self._jobs = model, cache, jobs
        self._cache = Cache(cache)
        self._models: dict[str, BaseModel] = {}
        if model:
            self.model(None)  # A wrong name fails at once, even with no file to check.

    def model(self, project: Project | None) -> BaseModel:
        name = self._model or (project.settings.model if project else "")
        if name not in self._models:
            self._models[name] = BaseModel(model_folder(name))
        return self._models[name]

    def batches(self, request: Request) -> Generator[Batch, None, None]:
        """Every path once: first those that the cache has, then the others."""
        missing: list[tuple[Path, Recipe]] = []
        for start in range(0, len(request.paths), _BATCH_FILES):
            some = request.paths[start : start + _BATCH_FILES]
            wanted = [(path, recipe) for path in some if (recipe := self._recipe(path, request))]
            keys = [self._key(path, recipe, request.contents.get(path)) for path, recipe in wanted]
            cached = self._cache.get([key for key in keys if key])
            missing += [job for job, key in zip(wanted, keys, strict=True) if key not in cached]
            hits = [(path, cached[key]) for (path, _), key in zip(wanted, keys, strict=True) if key in cached]
            yield self._batch(hits, request, left_out=len(some) - len(wanted))
        waiting = (path for path, _ in missing)
        jobs = [(str(path), recipe, request.contents.get(path)) for path, recipe in missing]
        for results in in_chunks(work, jobs, self._jobs):
            self._cache.put([(key, packed) for key, packed in results if key])
            yield self._batch([(next(waiting), packed) for _, packed in results], request)

    def collect(self, request: Request, advance: Advance = unseen) -> Batch:
        """All the files at once."""
        whole = Batch()
        with closing(self.batches(request)) as batches:
            for batch in batches:
                whole.checked += batch.checked
                whole.skipped += batch.skipped
                whole.left_out += batch.left_out
                advance(batch.size)
        return whole

    def measure(self, paths: Sequence[Path]) -> list[Checked]:
        """Those that can be read, test and generated code included."""
        return self.collect(Request(paths, everything=True)).checked

    def open(self, path: Path, text: str | None = None) -> Opened:
        """Analyses one file whatever exempts it, from the disk unless its text is given."""
        project = self.projects.of_file(path)
        try:
            content = read_java_bytes(path) if text is None else text.encode(errors="replace")
        except OSError as error:
            raise Unreadable(path, error.strerror) from None
        text = decode(content, project.settings.encoding) if text is None else text
        outcome, java = examine(text, len(content), self.model(project), reads_generated=True)
        checked = self._checked(path, project, outcome, lambda: java.source) if java else None
        if not checked or not java:
            is_exempt = outcome.is_generated or project.excludes(path) or bool(project.exemption(path))
            raise Unreadable(path, outcome.problem, is_half_typed=java is not None, is_exempt=is_exempt)
        return Opened(text, java, checked)

    def _recipe(self, path: Path, request: Request) -> Recipe | None:
        """None for a file that nothing could be reported in."""
        project = self.projects.of_file(path)
        if project.excludes(path):
            return None
        wanted = request.everything or bool(request.is_of_interest and request.is_of_interest(project, path))
        if not wanted and project.exemption(path):
            return None
        model, reads_generated = self.model(project), wanted or project.settings.include_generated
        return Recipe(project.settings.encoding, str(model.folder), model.identity, reads_generated)

    def _key(self, path: Path, recipe: Recipe, content: bytes | None) -> bytes | None:
        try:
            return (
                cache_key(read_java_bytes(path) if content is None else content, recipe) if self._uses_cache else None
            )
        except OSError:
            return None

    def _batch(self, results: Iterable[tuple[Path, bytes]], request: Request, left_out: int = 0) -> Batch:
        batch = Batch(left_out=left_out)
        for path, packed in results:
            outcome, project = unpack(packed), self.projects.of_file(path)
            source = partial(_source, path, request.contents.get(path), project.settings.encoding)
            if checked := self._checked(path, project, outcome, source):
                batch.checked.append(checked)
            elif outcome.problem and (request.everything or not _exemption(path, project, outcome)):
                batch.skipped.append(Skipped(path, outcome.problem))
            else:
                batch.left_out += 1
        return batch

    def _checked(self, path: Path, project: Project, outcome: Outcome, source: Callable[[], Source]) -> Checked | None:
        if outcome.analysis is None:
            return None
        exemption, scored_by = _exemption(path, project, outcome), self.model(project).identity
        return Checked(path, project, project.location(path), exemption, outcome.analysis, scored_by, source)


def _exemption(path: Path, project: Project, outcome: Outcome) -> Rule | None:
    if project.excludes(path):
        return EXCLUDED
    return GENERATED if outcome.is_generated and not project.settings.include_generated else project.exemption(path)


def _source(path: Path, content: bytes | None, encoding: str) -> Source:
    try:
        return Source(decode(read_java_bytes(path) if content is None else content, encoding))
    except OSError:  # It went since it was analysed.
        return Source("")
