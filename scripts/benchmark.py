"""Times the installed Smellwise beside PMD, and prints Markdown tables."""

import os
import tempfile
from pathlib import Path

import click

from benchmarks import commands, serving
from benchmarks.bench import Bench
from smellwise.engine.pool import usable_cores
from smellwise.training import script

PARTS = ("pmd", "growth", "commands", "server")


@click.command(help=__doc__ + " CORPUS is a folder of Java, such as the JDK's java.base.")
@click.argument("corpus", type=script.FOLDER)
@click.option("--pmd", default="pmd", show_default=True, metavar="COMMAND")
@click.option("--smellwise", "program", default="smellwise", show_default=True, metavar="PROGRAM")
@click.option("--also", type=script.FOLDER, multiple=True, help="Further code to check. May be repeated.")
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS, help="Only this table.")
@click.option("--runs", type=click.IntRange(min=1), default=5, show_default=True)
def main(corpus: Path, pmd: str, program: str, also: tuple[Path, ...], parts: tuple[str, ...], runs: int) -> None:
    from smellwise.training.studies.report import print_table

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SMELLWISE_HOME"] = scratch
        bench = Bench(program, pmd, corpus.resolve(), Path(scratch), usable_cores(), runs)
        bench.answer(0, 200)
        if "pmd" in parts:
            print_table("Beside PMD", ["Work", "Smellwise", "PMD", "Ratio"], commands.against_pmd(bench))
        if "growth" in parts:
            header = ["Code", "Lines", "Smellwise", "Lines a second", "Peak memory", "PMD", "Ratio"]
            print_table("Other code", header, commands.growth(bench, [bench.corpus, *also]))
        if "commands" in parts:
            print_table("Other commands", ["Command", "Small", "Large"], commands.other_commands(bench))
        if "server" in parts:
            print_table("The server", ["Work", "Median, 95th percentile"], serving.rows(bench))


if __name__ == "__main__":
    script.run(main)
