"""`smellwise explain`."""

from typing import Any

import click

from smellwise import SmellwiseError
from smellwise.cli import options
from smellwise.cli.terminal import say
from smellwise.detection.analysis import innermost
from smellwise.detection.messages import headline, reasons
from smellwise.metrics.table import KINDS, declarations_of
from smellwise.refactor.details import Details, details_in
from smellwise.refactor.sources import Sources
from smellwise.report.style import shown, styled


@click.command()
@click.argument("place", metavar="FILE:LINE")
@options.model_option
@options.personal_option
@options.exemptions_option
def explain(place: str, **chosen: Any) -> None:
    """Give the scores and reasons for the declaration at a line, flagged or not."""
    path, line = options.parse_place(place)
    checker = options.make_checker(**chosen)
    file = checker.open(path)
    analysis = file.checked.analysis
    rows = [(kind, row) for kind in KINDS if (row := innermost(analysis[kind].entries, line)) is not None]
    if not rows:
        raise SmellwiseError(f"There is no class or method at {place}.")
    # A line inside a method is about the method, unless a class starts within it.
    innermost_first = sorted(rows, key=lambda pair: -declarations_of(file.java, pair[0])[pair[1]].start)
    named = [(kind, row) for kind, row in rows if analysis[kind].entries[row].line == line]
    for kind, row in named or innermost_first[:1]:
        entry = analysis[kind].entries[row]
        click.echo(styled(f"{entry.symbol} ({shown(path)}:{entry.line})", bold=True))
        for verdict in checker.verdicts(file.checked, kind, row):
            click.echo("\n" + styled(headline(verdict), "yellow" if verdict.level else None, bold=True))
            for reason in reasons(verdict):
                say(f"  {reason}")
            details = (
                details_in(Sources(checker, {path: file.text}), verdict, file.java) if verdict.level else Details()
            )
            for cut in details.cuts:
                say(f"  {shown(path)}:{cut.start[0]}: {cut.message}")
            for refusal in details.refusals:
                say(f"  {refusal}")
