"""Times the installed Smellwise beside PMD, and prints a Markdown table for each part."""

import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from benchmarks import commands, growth, serving
from benchmarks.bench import Bench, Row
from smellwise.engine.pool import usable_cores
from smellwise.training import script

FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
PARTS: dict[str, Callable[[Bench], Iterable[Row]]] = {
    "check": commands.uncached,
    "whole": commands.whole,
    "cache": commands.cached,
    "since": commands.since,
    "editor": serving.latency,
    "memory": serving.memory,
    "small": commands.small,
    "others": serving.others,
    "growth": growth.rows,
}


@click.command(help=__doc__ + " CORPUS is a folder of Java, such as the JDK's java.base.")
@click.argument("corpus", type=FOLDER)
@click.option("--pmd", default="pmd", show_default=True, metavar="COMMAND")
@click.option("--smellwise", "program", default="smellwise", show_default=True, metavar="PROGRAM")
@click.option("--frozen", type=script.FILE, help="The extension's server too: dist/server/smellwise.")
@click.option("--whole", type=FOLDER, help="Much more code, such as the whole JDK. It is timed once.")
@click.option("--also", type=FOLDER, multiple=True, help="A smaller project to check. May be repeated.")
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=list(PARTS), help="Only this table.")
@click.option("--runs", type=click.IntRange(min=1), default=3, show_default=True, help="Short commands get more.")
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1, help="Of all counts, for a quick trial.")
def main(
    corpus: Path,
    pmd: str,
    program: str,
    frozen: Path | None,
    whole: Path | None,
    also: tuple[Path, ...],
    parts: tuple[str, ...],
    runs: int,
    scale: float,
) -> None:
    programs = {"pip": program} | ({"frozen": str(frozen.absolute())} if frozen else {})
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(programs, pmd, corpus, whole, also, Path(scratch).resolve(), usable_cores(), runs, scale)
        for part in parts:
            start = time.perf_counter()
            bench.use_home("usual")
            click.echo(f"### {part}\n\n| Work | Smellwise | Beside it | Result |\n|---|---|---|---|")
            for row in PARTS[part](bench):
                click.echo(f"| {' | '.join(row)} |")
            click.echo(f"\nThis part took {time.perf_counter() - start:.0f} s.\n")


if __name__ == "__main__":
    script.run(main)
