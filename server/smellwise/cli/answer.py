"""`smellwise accept` and `smellwise dismiss`."""

from collections.abc import Sequence
from functools import cache

import click

from smellwise import SmellwiseError
from smellwise.cli import options
from smellwise.cli.terminal import say
from smellwise.detection.analysis import innermost
from smellwise.detection.smells import SMELLS, SmellName
from smellwise.teaching.answering import Target, in_words, record

_smell_option = click.option("--smell", type=options.SMELL, required=True)
_places_argument = click.argument("places", metavar="FILE:LINE...", nargs=-1, required=True)


@click.command()
@_smell_option
@_places_argument
def accept(smell: SmellName, places: Sequence[str]) -> None:
    """Say that the declaration at each line has the smell."""
    _answer(smell, places, smelly=True)


@click.command()
@_smell_option
@_places_argument
def dismiss(smell: SmellName, places: Sequence[str]) -> None:
    """Say that the declaration at each line does not have the smell."""
    _answer(smell, places, smelly=False)


def _answer(name: SmellName, places: Sequence[str], smelly: bool) -> None:
    checker, smell = options.make_checker(), SMELLS[name]
    open_once = cache(checker.open)
    targets = {}
    for place in places:
        path, line = options.parse_place(place)
        file = open_once(path)
        row = innermost(file.checked.analysis[smell.kind].entries, line)
        if row is None:
            raise SmellwiseError(f"There is no {smell.kind} at {place}, so no answer was saved.")
        targets[path, row] = Target(file, smell, row)
    for answer in record(checker, list(targets.values()), smelly):
        say(f"Saved: {in_words(answer)}.")
    for target in targets.values() if smelly else ():
        verdict = checker.verdicts(target.file.checked, smell.kind, target.row)[smell.column]
        if verdict.rule and verdict.is_silenced:
            say(f"`{verdict.entry.name}` stays hidden, because {verdict.rule.reason}.")
