"""The texts that plans are made from: the disk's, unless an editor or an earlier plan has a newer one."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from smellwise.engine.checker import Checker
from smellwise.files import read_java
from smellwise.java.tree import Tree
from smellwise.refactor.members import Members
from smellwise.refactor.plan import Change
from smellwise.workspace.types import Types


class Sources:
    """Reads each file once, so make a new one for each request. A text has its own line ends and no byte-order mark."""

    def __init__(self, checker: Checker, texts: Mapping[Path, str] | None = None) -> None:
        self.checker = checker
        self._texts = dict(texts or {})
        self._trees: dict[Path, Tree] = {}
        self.originals: dict[Path, str] = {}  # of the files that plans were applied to

    def text(self, path: Path) -> str:
        if path not in self._texts:
            self._texts[path] = read_java(path, self.checker.projects.of_file(path).settings.encoding)
        return self._texts[path]

    def tree(self, path: Path) -> Tree:
        if path not in self._trees:
            self._trees[path] = Tree(self.text(path))
        return self._trees[path]

    @cached_property
    def types(self) -> Types:
        return self.checker.types.edited(self._texts)

    @cached_property
    def members(self) -> Members:
        return Members(self.types)

    def apply(self, changes: list[Change]) -> None:
        """In memory only."""
        for change in changes:
            self.originals.setdefault(change.path, change.before)
            self._texts[change.path] = change.after
            self._trees.pop(change.path, None)
        if changes:
            self.types = self.types.edited({change.path: self._texts[change.path] for change in changes})
            self.members = Members(self.types)
