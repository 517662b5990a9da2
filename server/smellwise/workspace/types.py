"""Finds the project's own types by name, reading only the files that could hold them."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache
from pathlib import Path

from msgspec import Struct

from smellwise.detection.generated import looks_generated
from smellwise.detection.rules.project import GENERATED
from smellwise.files import read_java
from smellwise.java.headers import VARIABLE, Headers, Mention
from smellwise.java.tree import Tree
from smellwise.stamps import Stamp, is_settled, stamp_of
from smellwise.workspace.heirs import Heirs
from smellwise.workspace.listing import Listing
from smellwise.workspace.projects import Project, Projects

_KEPT_FILES = 50  # from one refresh to the next, so that a server does not grow
_KEYWORD_AT_END = re.compile(r"(?:class|interface|enum|record)\s+\Z")


class SourceFile:
    """One version of a file. Each view of it is worked out when it is first needed."""

    def __init__(self, path: Path, text: str) -> None:
        self.path, self.text = path, text
        self._may_declare: dict[str, bool] = {}

    @cached_property
    def headers(self) -> Headers:
        return Headers(self.text)

    @property
    def tree(self) -> Tree:
        return _tree_of(self)

    @cached_property
    def is_generated(self) -> bool:
        return looks_generated(self.text)

    def may_declare(self, name: str) -> bool:
        """Many times as quick as reading the headers."""
        if name not in self._may_declare:
            text, at = self.text, self.text.find(name)
            while at >= 0 and not _KEYWORD_AT_END.search(text, max(at - 40, 0), at):
                at = text.find(name, at + 1)
            self._may_declare[name] = at >= 0
        return self._may_declare[name]


@lru_cache(maxsize=24)  # A tree takes fifty times the memory of its text.
def _tree_of(file: SourceFile) -> Tree:
    return Tree(file.text)


class ProjectType(Struct, frozen=True):
    qualified: str
    kind: str
    file: SourceFile

    @property
    def name(self) -> str:
        return self.qualified.rpartition(".")[2]

    @property
    def package(self) -> str:
        return self.file.headers.package


class Target(Struct, frozen=True):
    """A type that code might move to."""

    qualified: str
    kind: str  # class, enum, record, interface or annotation
    path: Path
    is_hand_written: bool  # neither generated nor excluded

    @property
    def takes_methods(self) -> bool:
        return self.is_hand_written and self.kind in ("class", "enum", "record")


class Types:
    """Answers depend on the asking file and the disk alone, not on which files are being checked."""

    def __init__(self, projects: Projects) -> None:
        self._projects = projects
        self._listings: dict[str, Listing] = {}
        self._read: dict[str, tuple[Stamp | None, str, SourceFile]] = {}  # with the stamp and the encoding
        self._current: dict[str, SourceFile | None] = {}  # what has been compared with the disk since `refresh`
        self._neighbours: dict[str, list[str]] = {}
        self._heirs = Heirs()
        self._edited: dict[str, SourceFile] = {}
        self.consulted: set[str] = set()  # every path that was asked for, whether it has a file or not

    def refresh(self, projects: Projects) -> None:
        """Files may have changed, come or gone."""
        self._projects = projects
        for key in self._current.keys() & self._read.keys():
            self._read[key] = self._read.pop(key)  # The last are the ones that were used last.
        for key in list(self._read)[:-_KEPT_FILES]:
            del self._read[key]
        self._current.clear()
        self._neighbours.clear()
        self._heirs.checked.clear()
        for listing in self._listings.values():
            listing.is_fresh = False

    def edited(self, texts: Mapping[Path, str]) -> "Types":
        """The same project with these texts in place of what is on the disk."""
        view = copy(self)
        view._edited, view.consulted = dict(self._edited), set()
        for path, text in texts.items():
            _, _, known = self._read.get(str(path), (None, None, None))
            view._edited[str(path)] = known if known and known.text == text else SourceFile(path, text)
        return view

    def target(self, mention: Mention, path: Path) -> Target | None:
        """None for a library's type or a type variable. `path` is the file that mentions it, and is not read."""
        if mention.kind:
            return Target(mention.candidates[0], mention.kind, path, True) if mention.kind != VARIABLE else None
        found = self._named(mention, path) or self._inherited(mention, path, set()) or self._secondary(mention, path)
        return Target(found.qualified, found.kind, found.file.path, self.is_hand_written(found.file)) if found else None

    def find(self, mention: Mention, path: Path) -> ProjectType | None:
        """Slower than `target`, since an inherited type is looked for first, as the compiler does."""
        return self._find(mention, path, set())

    def supertypes(self, type_: ProjectType) -> list[tuple[Mention, ProjectType | None]]:
        """The direct ones, with None for a library's."""
        mentions = type_.file.headers.supertypes(type_.qualified)
        return [(mention, self.find(mention, type_.file.path)) for mention in mentions]

    def copies(self, type_: ProjectType) -> set[Path]:
        """The files that declare it: more than one where a project has flavours, or a version for each JDK."""
        files = map(self.file, self._files_named(type_.qualified, type_.package, type_.file.path))
        return {type_.file.path} | {file.path for file in files if file and _declared(file, type_.qualified)}

    def neighbours(self, path: Path) -> Iterator[SourceFile]:
        """The files of its folder."""
        folder = str(path.parent)
        if folder not in self._neighbours:
            with suppress(OSError), os.scandir(folder) as entries:
                self._neighbours[folder] = sorted(entry.path for entry in entries if entry.name.endswith(".java"))
        return filter(None, map(self.file, self._neighbours.get(folder, ())))

    def files_extending(self, type_: ProjectType) -> list[SourceFile]:
        """Errs toward too many. The first call reads the whole project."""
        path = type_.file.path
        files = self._listing(path, source_root(path, type_.package)).files()
        found = self._heirs.among(files, type_.name, self.project_of(path).settings.encoding)
        found += [key for key, file in self._edited.items() if type_.name in file.text]
        return list(filter(None, map(self.file, sorted(set(found)))))

    def is_hand_written(self, file: SourceFile) -> bool:
        project = self.project_of(file.path)
        is_generated = file.is_generated and not project.settings.include_generated
        return not (is_generated or project.exemption(file.path) == GENERATED or project.excludes(file.path))

    def project_of(self, path: Path) -> Project:
        return self._projects.of_file(path)

    def file(self, path: Path | str) -> SourceFile | None:
        key = str(path)
        self.consulted.add(key)
        if key not in self._current:
            self._current[key] = self._from_disk(key)
        return self._edited.get(key) or self._current[key]

    def _from_disk(self, key: str) -> SourceFile | None:
        if stamp := stamp_of(key):
            path = Path(key)
            encoding = self.project_of(path).settings.encoding
            if key in self._read and self._read[key][:2] == (stamp, encoding):
                return self._read[key][2]
            with suppress(OSError):
                text = read_java(key, encoding)
                self._read[key] = (stamp if is_settled(stamp) else None, encoding, SourceFile(path, text))
                return self._read[key][2]
        self._read.pop(key, None)
        return None

    def _find(self, mention: Mention, path: Path, seen: set[str]) -> ProjectType | None:
        if mention.kind:
            return _declared(self.file(path), mention.candidates[0]) if mention.kind != VARIABLE else None
        return self._inherited(mention, path, seen) or self._named(mention, path) or self._secondary(mention, path)

    def _named(self, mention: Mention, path: Path) -> ProjectType | None:
        for qualified in mention.candidates:
            for file in self._files_named(qualified, mention.package, path):
                if found := _declared(self.file(file), qualified):
                    return found
        return None

    def _files_named(self, qualified: str, from_package: str, path: Path) -> Iterator[str]:
        """The likeliest first. The project is listed only if the type is not where its name says."""
        parts = qualified.split(".")
        outermost = next((index for index, part in enumerate(parts) if part[:1].isupper()), len(parts) - 1)
        package, name = parts[:outermost], parts[outermost]
        folder, root = str(path.parent), source_root(path, from_package)
        mirrored = "".join(os.sep + part for part in package)
        expected = folder if ".".join(package) == from_package else root + mirrored
        yield f"{expected}{os.sep}{name}.java"

        def distance(other: str) -> tuple[bool, int, str]:
            return not other.endswith(mirrored), -len(os.path.commonpath([folder, other])), other

        for other in sorted(self._listing(path, root).folders_with(name), key=distance):
            yield f"{other}{os.sep}{name}.java"

    def _listing(self, path: Path, root: str) -> Listing:
        top = min(root, str(self.project_of(path).root), key=len)
        if top not in self._listings:
            self._listings[top] = Listing(top)
        return self._listings[top]

    def _secondary(self, mention: Mention, path: Path) -> ProjectType | None:
        """A type that is not public may stand in any file of its package."""
        first = mention.name.partition(".")[0]
        qualified = f"{mention.package}.{mention.name}".lstrip(".")
        if qualified not in mention.candidates or mention.jdk_name:
            return None
        for file in self.neighbours(path):
            if file.may_declare(first) and (found := _declared(file, qualified)):
                return found
        return None

    def _inherited(self, mention: Mention, path: Path, seen: set[str]) -> ProjectType | None:
        first = mention.name.partition(".")[0]
        for supertype in mention.supertypes:
            parent = self._find(supertype, path, set(seen))
            if not parent or parent.qualified in seen:
                continue
            seen.add(parent.qualified)
            file = parent.file
            if file.may_declare(first) and (header := file.headers.get(f"{parent.qualified}.{first}")):
                is_open = header.access or parent.kind == "interface" or parent.package == mention.package
                if is_open and header.access != "private":
                    return _declared(file, f"{parent.qualified}.{mention.name}")
                continue  # It is not handed down, and hides any namesake further up.
            further = Mention(
                mention.name, mention.package, supertypes=tuple(file.headers.supertypes(parent.qualified))
            )
            if found := self._inherited(further, file.path, seen):
                return found
        return None


def _declared(file: SourceFile | None, qualified: str) -> ProjectType | None:
    header = file.headers.get(qualified) if file and qualified.startswith(file.headers.package) else None
    return ProjectType(qualified, header.kind, file) if file and header else None


def source_root(path: Path, package: str) -> str:
    """The file's folder, without as much of the package as it mirrors."""
    folder = path.parent
    for part in reversed(package.split(".")):
        if folder.name != part or not part:
            break
        folder = folder.parent
    return str(folder)
