"""Finds the project that a file belongs to, and what its path says about it."""

import os
import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from smellwise.detection.rules.project import GENERATED, TEST
from smellwise.detection.rules.rule import Rule
from smellwise.personal.answers import Location
from smellwise.workspace.git import repository_marks
from smellwise.workspace.ignores import Patterns
from smellwise.workspace.settings import SETTINGS_FILE, Settings, read_settings

ReadSettings = Callable[[Path, Path], Settings]  # takes the file and the project's root
BUILD_FILES = frozenset(
    {"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts", "build.xml"}
)
# The source sets of tests: testFixtures, testlib, integrationTest, e2e-test, and Android's androidTestFreeDebug.
_TEST_SET = r"(?:(?:i?test|[\w-]+(?:Test|[_-]test))s?(?:[A-Z_-][\w-]*)?|test(?:lib|kit|utils?|support|fixtures))"
_TEST_ROOT = re.compile(
    rf"(?:(?!src/main/)[^/]+/)*?(?:src/{_TEST_SET}/|tests?/(?:java|src|com|org)/|javatests/"
    r"|src/it/(?:java|.+/src)/)|tests?/"  # Plain `src/it` is where Italian packages start.
)
_RESOURCES = re.compile(rf"(?:^|/)(?:src/(?:main|site|jmh|{_TEST_SET})/resources(?:-[\w-]+)?|archetype-resources)/")
_GENERATED_ROOT = re.compile(r"(?:^|/)(?:generated(?:-[\w-]+)?|src-gen|gen-java)/|(?:^|src/|src/main/)gen/")


class Project:
    """A root and the settings that hold in one part of it."""

    def __init__(self, root: Path, settings: Settings, marks_of: Callable[[str], frozenset[str]]) -> None:
        self.root = root
        self._marks_of = marks_of
        self.settings = settings
        self._prefix = os.path.join(root, "")  # noqa: PTH118
        self._exclusions = Patterns(settings.exclude)
        self._excluded_folders: dict[tuple[str, ...], bool] = {}

    def relative(self, path: Path) -> str:
        return plain(str(path).removeprefix(self._prefix).replace(os.sep, "/"))

    def location(self, path: Path) -> Location:
        return Location(plain(str(self.root)), self.relative(path), self._marks_of)

    def exemption(self, path: Path) -> Rule | None:
        is_test, is_generated = _folder_kind(self.relative(path).rpartition("/")[0] + "/")
        if is_test and not self.settings.include_tests:
            return TEST
        if is_generated and not self.settings.include_generated:
            return GENERATED
        return None

    def excludes(self, path: Path) -> bool:
        """By the `exclude` setting, or as a resource: Java there is a template or a sample, and is never compiled."""
        relative = self.relative(path)
        if "resources" in relative and _RESOURCES.search(relative):
            return True
        file = self.settings.file
        return bool(file and self.settings.exclude and self._is_excluded(path.parts[len(file.parts) - 1 :], False))

    def _is_excluded(self, names: tuple[str, ...], is_folder: bool) -> bool:
        """What the patterns say of a path itself counts before what they say of its folder."""
        verdict = self._exclusions.ignores(names, is_folder)
        if verdict is not None or len(names) == 1:
            return bool(verdict)
        folder = names[:-1]
        if folder not in self._excluded_folders:
            self._excluded_folders[folder] = self._is_excluded(folder, True)
        return self._excluded_folders[folder]


class Projects:
    """Remembers each folder's project. Make a new one to see changed settings."""

    def __init__(self, read: ReadSettings = read_settings) -> None:
        self._read = read
        self._by_folder: dict[str, Project] = {}
        self._projects: dict[tuple[Path, Path | None], Project] = {}
        self._marks_of = cache(repository_marks)
        self._marks: dict[Path, dict[str, Path]] = {}

    def of(self, folder: Path) -> Project:
        marks = self._marks_above(folder)
        root = next((marks[name] for name in (".git", "build", SETTINGS_FILE, "src") if name in marks), folder)
        file = marks[SETTINGS_FILE] / SETTINGS_FILE if SETTINGS_FILE in marks else None
        if (root, file) not in self._projects:
            self._projects[root, file] = Project(root, self._read(file, root) if file else Settings(), self._marks_of)
        return self._projects[root, file]

    def of_file(self, path: Path) -> Project:
        folder = str(path).rpartition(os.sep)[0]  # Several times as quick as `path.parent`.
        if folder not in self._by_folder:
            self._by_folder[folder] = self.of(path.parent)
        return self._by_folder[folder]

    def _marks_above(self, folder: Path) -> dict[str, Path]:
        """The nearest folder with a repository, settings or a `src` around this one, and the top of a build."""
        if folder not in self._marks:
            marks = dict(self._marks_above(folder.parent)) if folder.parent != folder else {}
            prefix = f"{folder}{os.sep}"
            marks |= {name: folder for name in (".git", SETTINGS_FILE) if os.access(prefix + name, os.F_OK)}
            if not marks.keys() & {".git", "build"} and any(os.access(prefix + name, os.F_OK) for name in BUILD_FILES):
                marks["build"] = folder
            if folder.name == "src":
                marks["src"] = folder.parent
            self._marks[folder] = marks
        return self._marks[folder]


@lru_cache(maxsize=1024)
def _folder_kind(folder: str) -> tuple[bool, bool]:
    return bool(_TEST_ROOT.match(folder)), bool(_GENERATED_ROOT.search(folder))


def plain(path: str) -> str:
    """Without the undecodable bytes that a file name may hold."""
    return path if path.isascii() else path.encode(errors="replace").decode()
