"""A file once it has been analysed."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from smellwise.detection.analysis import Analysis
from smellwise.detection.marks import Present, present_in
from smellwise.detection.rules.rule import Rule
from smellwise.java.declarations import JavaFile
from smellwise.java.text import Source
from smellwise.metrics.table import Kind
from smellwise.personal.answers import Location
from smellwise.workspace.projects import Project


class Checked(Struct):
    """A file with its base scores."""

    path: Path
    project: Project
    location: Location
    exemption: Rule | None  # the rule that hides the whole file
    analysis: Analysis
    scored_by: str  # the base model's identity
    source: Callable[[], Source]  # may read the file again

    def present(self, kind: Kind) -> list[Present]:
        """Its declarations, as `identity` compares them."""
        return present_in(kind, self.analysis[kind], self.source)


class Opened(Struct):
    """One file with its text, as explaining and answering need it."""

    text: str
    java: JavaFile
    checked: Checked
