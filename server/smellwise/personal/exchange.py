"""The two kinds of export: one project's answers without source text, and the whole store."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from smellwise import SmellwiseError
from smellwise.detection.marks import Mark, Trace, local_name
from smellwise.detection.smells import SmellName
from smellwise.files import FileKind, read_text
from smellwise.personal.answers import Given, Past, Recorded, text_hash, timestamp

EXPORT_VERSION = 1
PROJECT_EXPORT = FileKind(  # A formatter that sorts keys puts `format` after all the answers.
    "an export of a project's answers", rb'"format"\s*:\s*"smellwise-answers"|"answers": *\[\s*\{\s*"content_hash"'
)
STORE_EXPORT = FileKind("an export of all answers", rb'"format"\s*:\s*"smellwise-store"')
TEAM_MEGABYTES, STORE_MEGABYTES = 50, 2000
_CONFLICT = re.compile(r"^<{7}.*\n((?s:.*?))(?:^\|{7}(?s:.*?))?^={7}\s*?\n((?s:.*?))^>{7}.*\n?", re.MULTILINE)
_MARKER = re.compile(r"^(?:<{7}|={7}|>{7})", re.MULTILINE)
_ANSWER_LINE = re.compile(r'^[ ,]*(?=\{"smell":)', re.MULTILINE)
_FIRST_COMMA = re.compile(r'("answers": \[\s*),')


class SharedAnswer(Struct, omit_defaults=True, kw_only=True):
    smell: SmellName
    smelly: bool
    path: str
    symbol: str
    content_hash: Annotated[str, Meta(pattern="^[0-9a-f]{8}$")]  # of the declaration's code
    size: Annotated[int, Meta(ge=0, lt=2**31)]
    is_overloaded: bool
    file_hash: Annotated[str, Meta(pattern="^([0-9a-f]{4})*$", max_length=64)]  # the file's outline
    # 0.1.0 writes none of these five, and passes over them.
    severity: float | None = None
    idiom: str | None = None
    sketch: bytes = b""
    lookalikes: tuple[Mark, ...] = ()
    is_crowded: bool = False
    time: Annotated[datetime, Meta(tz=True)]

    def __post_init__(self) -> None:
        path = PureWindowsPath(self.path)  # It knows both kinds of slash, and drives.
        if path.anchor or ".." in path.parts or "\0" in self.path:
            raise ValueError(f"the path {self.path!r} leaves the project")
        _check_time(self.time)
        Mark(self.symbol, 0, sketch=self.sketch)  # refuses a sketch that is cut short

    @classmethod
    def of(cls, given: Given, past: Past) -> "SharedAnswer":
        trace, mark = past.trace, past.trace.mark
        has_overloads = any(local_name(each.symbol) == local_name(mark.symbol) for each in trace.lookalikes)
        return cls(
            smell=given.smell,
            smelly=given.smelly,
            path=given.path,
            symbol=mark.symbol,
            content_hash=f"{mark.digest:08x}",
            size=mark.size or 0,
            is_overloaded=has_overloads or trace.is_crowded,
            file_hash="".join(f"{name:04x}" for name in past.outline),
            severity=past.severity,
            idiom=past.idiom,
            sketch=mark.sketch,
            lookalikes=trace.lookalikes,
            is_crowded=trace.is_crowded,
            time=datetime.fromisoformat(given.time),
        )

    def given_in(self, root: str) -> Given:
        """An export holds no line, so until the declaration is found it stands for its file."""
        return Given(timestamp(self.time), self.smell, self.smelly, root, "", self.path, 1)

    @property
    def past(self) -> Past:
        mark = Mark(self.symbol, int(self.content_hash, 16), self.size, self.sketch)
        trace = Trace(mark, self.lookalikes, self.is_crowded if self.sketch else self.is_overloaded)
        outline = tuple(int(self.file_hash[start : start + 4], 16) for start in range(0, len(self.file_hash), 4))
        return Past(trace, outline, self.severity, self.idiom)

    def __str__(self) -> str:
        return f"{self.smell} on {self.symbol} in {self.path}"


class ProjectExport(Struct, tag_field="format", tag="smellwise-answers"):
    version: int
    answers: list[SharedAnswer]


class StoreExport(Struct, tag_field="format", tag="smellwise-store"):
    version: int
    answers: list[Recorded]
    texts: dict[str, str]  # lacks those that damage took from the store

    def __post_init__(self) -> None:
        if any(text_hash(text) != hash_ for hash_, text in self.texts.items()):
            raise ValueError("a source text is altered")
        for given in self.answers:
            _check_time(datetime.fromisoformat(given.time))
            if not (0 <= given.line < 2**31 and 0 <= given.column < 2**31):
                raise ValueError(f"the answer on {given.path} has an impossible place")


class _Versioned(Struct):
    version: int


def project_export(answers: Sequence[SharedAnswer]) -> bytes:
    """A line an answer, with the comma in front: git can then merge two exports line by line."""
    lines = b"\n,".join(msgspec.json.format(msgspec.json.encode(answer), indent=0) for answer in answers)
    return b'{"format": "smellwise-answers", "version": %d, "answers": [\n %s\n]}\n' % (EXPORT_VERSION, lines)


def store_export(answers: Sequence[Recorded], text_of: Callable[[Recorded], str | None]) -> Iterator[bytes]:
    """In pieces, so that only one text is in memory at a time."""
    encode = msgspec.json.encode
    yield b'{"format": "smellwise-store", "version": %d, "answers": [\n' % EXPORT_VERSION
    yield b",\n".join(map(encode, answers)) + b'\n], "texts": {'
    separator = b"\n"
    for hash_, given in {given.text_hash: given for given in answers}.items():
        if text := text_of(given):
            yield separator + encode(hash_) + b": " + encode(text)
            separator = b",\n"
    yield b"\n}}\n"


def read_export(path: Path) -> ProjectExport | StoreExport:
    return _decode(path, read_text(path, STORE_MEGABYTES))


def read_team_answers(path: Path, merging: bool = False) -> list[SharedAnswer]:
    """Oldest first. `merging` takes both sides of any conflict that git left in the file."""
    text = read_text(path, TEAM_MEGABYTES)
    sides = [_CONFLICT.sub(rf"\{side}", text) for side in (1, 2)] if merging and _MARKER.search(text) else [text]
    answers = []
    for side in sides:
        export = _decode(path, side)
        if not isinstance(export, ProjectExport):
            raise SmellwiseError(f"{path} holds a whole store. A team needs an export made without --everything.")
        answers += export.answers
    return sorted(answers, key=lambda answer: answer.time)


def _decode(path: Path, text: str) -> ProjectExport | StoreExport:
    if _MARKER.search(text):
        raise SmellwiseError(
            f"{path} has a merge conflict. `smellwise answers export {path}` mends it, keeping both sides."
        )
    if '"smellwise-answers"' in text[:100]:  # A merge at the first answer leaves a comma too many or too few.
        text = _FIRST_COMMA.sub(r"\1", _ANSWER_LINE.sub(",", text), count=1)
    try:
        if msgspec.json.decode(text, type=_Versioned).version > EXPORT_VERSION:
            raise SmellwiseError(f"{path} was exported by a newer Smellwise. Upgrade Smellwise to read it.")
        export: ProjectExport | StoreExport = msgspec.json.decode(text, type=ProjectExport | StoreExport)
    except (msgspec.DecodeError, RecursionError) as error:
        raise SmellwiseError(f"{path} is not an export of answers in UTF-8: {error}.") from None
    return export


def _check_time(time: datetime) -> None:
    if not (time.tzinfo and 1900 < time.year < 8000):
        raise ValueError(f"the time {time} is impossible")
