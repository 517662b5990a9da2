"""The two kinds of export: one project's answers without source text, and the whole store."""

from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from smellwise import SmellwiseError
from smellwise.detection.hashes import Outline
from smellwise.detection.smells import SmellName
from smellwise.personal.answers import Answer, Given, text_hash

EXPORT_VERSION = 1


class SharedAnswer(Struct):
    smell: SmellName
    smelly: bool
    path: str
    symbol: str
    content_hash: Annotated[str, Meta(pattern="^[0-9a-f]{8}$")]  # of the declaration's code
    size: Annotated[int, Meta(ge=0, lt=2**31)]
    is_overloaded: bool
    file_hash: Annotated[str, Meta(pattern="^([0-9a-f]{4})*$", max_length=64)]  # the file's outline
    time: Annotated[datetime, Meta(tz=True)]

    @property
    def digest(self) -> int:
        return int(self.content_hash, 16)

    @property
    def outline(self) -> Outline:
        return tuple(int(self.file_hash[start : start + 4], 16) for start in range(0, len(self.file_hash), 4))

    def __post_init__(self) -> None:
        path = PureWindowsPath(self.path)  # It knows both kinds of slash, and drives.
        if path.anchor or ".." in path.parts or "\0" in self.path:
            raise ValueError(f"the path {self.path!r} leaves the project")

    @classmethod
    def of(cls, answer: Answer) -> "SharedAnswer":
        given, measured = answer.given, answer.measured
        time = datetime.fromisoformat(given.time)
        return cls(
            given.smell,
            given.smelly,
            given.path,
            measured.symbol,
            f"{measured.digest:08x}",
            measured.size,
            measured.is_overloaded,
            "".join(f"{name:04x}" for name in measured.outline),
            time,
        )


class ProjectExport(Struct, tag_field="format", tag="smellwise-answers"):
    version: int
    answers: list[SharedAnswer]


class StoreExport(Struct, tag_field="format", tag="smellwise-store"):
    version: int
    answers: list[Given]
    texts: dict[str, str]

    def __post_init__(self) -> None:
        for given in self.answers:
            if text_hash(self.texts.get(given.text_hash, "")) != given.text_hash:
                raise ValueError(f"the text of {given.path} is missing or altered")
            if not (
                0 <= given.line < 2**31 and 0 <= given.column < 2**31 and datetime.fromisoformat(given.time).tzinfo
            ):
                raise ValueError(f"the answer on {given.path} has an impossible place or time")


class _Versioned(Struct):
    version: int


def read_export(path: Path) -> ProjectExport | StoreExport:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        if msgspec.json.decode(text, type=_Versioned).version > EXPORT_VERSION:
            raise SmellwiseError(f"{path} was exported by a newer Smellwise. Upgrade Smellwise to read it.")
        export: ProjectExport | StoreExport = msgspec.json.decode(text, type=ProjectExport | StoreExport)
    except OSError as error:
        raise SmellwiseError(f"Cannot read {path}: {error.strerror}.") from None
    except msgspec.DecodeError as error:
        raise SmellwiseError(f"{path} is not an export of answers in UTF-8: {error}.") from None
    return export
