"""The findings that `check` and `report` show."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from smellwise.changes.gate import check_paths
from smellwise.cli import options
from smellwise.cli.terminal import complain_of_no_java, progress
from smellwise.engine.checker import Checker, Report


def gated_report(
    paths: Sequence[Path], baseline: Path | None, since: str | None, no_personal: bool = False, **chosen: Any
) -> tuple[Checker, Report]:
    """A baseline is shared, so personal answers do not count against it."""
    checker = options.make_checker(no_personal=no_personal or baseline is not None, **chosen)
    report = check_paths(checker, paths, baseline, since, progress)
    if since is None and not (report.checked or report.left_out or report.skipped):
        complain_of_no_java(paths)
    return checker, report
