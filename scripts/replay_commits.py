"""Replays a project's commits through `check --since`, each as a pull request, and prints what the gate says."""

import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import click

from smellwise.changes.gate import check_paths
from smellwise.detection.messages import message
from smellwise.engine.checker import Checker, Options
from smellwise.files import real_path


def git(folder: Path, *arguments: str) -> str:
    return subprocess.check_output(["git", "-C", str(folder), *arguments], encoding="utf-8", errors="replace")


@click.command(help=__doc__)
@click.argument("project", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--last", default="HEAD", show_default=True, help="The newest commit.")
@click.option("--commits", default=200, show_default=True, help="How many of those that change Java files.")
def replay(project: Path, last: str, commits: int) -> None:
    log = git(project, "log", "--first-parent", f"-{commits}", "--format=%H %s", last, "--", "*.java")
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        clone = real_path(folder)
        git(project, "clone", "--quiet", "--shared", "--no-checkout", ".", str(clone))
        git(clone, "sparse-checkout", "set", "--no-cone", "*.java", "smellwise.toml")
        for line in reversed(log.splitlines()):
            commit, _, subject = line.partition(" ")
            git(clone, "checkout", "--quiet", "--force", "--detach", commit)
            report = check_paths(Checker(Options(personal=False, jobs=1), print), [clone], since="HEAD~")
            levels = {finding.level for finding in report.findings}
            outcome = "fails" if "warning" in levels else "passes with info" if levels else "passes"
            totals[outcome] += 1
            totals["improves something"] += bool(report.improved)
            totals["skips a file"] += bool(report.skipped)
            if report.findings or report.improved or report.skipped:
                print(f"{commit[:10]} {outcome}: {subject}")
            for finding in report.findings:
                kind = finding.change and finding.change.kind
                print(f"  {kind} {finding.level} {finding.path.name}:{finding.entry.line}: {message(finding)}")
            for each in report.improved or ():
                print(f"  {each.kind} {each.smell.name} {each.symbol} {each.how}")
            for skipped in report.skipped:
                print(f"  skipped {skipped.path.name}: {skipped.reason}")
    print(", ".join(f"{name}: {number}" for name, number in totals.items()))


if __name__ == "__main__":
    replay()
