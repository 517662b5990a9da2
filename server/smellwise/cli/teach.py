"""`smellwise teach`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.syntax import Syntax
from rich.text import Text

from smellwise.cli import options
from smellwise.cli.terminal import complain_of, progress, say
from smellwise.detection.messages import question_on
from smellwise.detection.smells import SMELL_NAMES
from smellwise.java.text import normalise_line_ends
from smellwise.report.style import shown
from smellwise.teaching import answering
from smellwise.teaching.lesson import USUAL_ANSWERS, Ending, Lesson
from smellwise.text import count, printable
from smellwise.workspace.discovery import discover

_MOST_LINES = 70
_REPLIES = ("yes", "no", "skip", "undo", "quit")


@click.command()
@options.paths_argument
@click.option(
    "--smell", "smells", type=options.SMELL, multiple=True, help="Ask about this smell only. May be repeated."
)
@click.option(
    "--questions",
    "-n",
    type=click.IntRange(min=1),
    default=USUAL_ANSWERS,
    show_default=True,
    help="Stop after so many answers.",
)
@options.model_option
def teach(paths: Sequence[Path], smells: Sequence[str], questions: int, model: str | None) -> None:
    """Answer the questions that teach most about your taste."""
    files, skipped = discover(paths)
    checker = options.make_checker(model)
    with progress(len(files)) as advance:
        found = checker.collect(files, advance)
    complain_of(skipped + found.skipped)
    if skipped and not found.checked:
        sys.exit(2)
    lesson = Lesson(checker, found.checked, smells or SMELL_NAMES, questions)
    _ask(lesson)
    if lesson.ending and lesson.ending is not Ending.DONE:
        say(lesson.ending.value)
    say(f"{count(lesson.count, 'answer')} saved. {lesson.change()}.")


def _ask(lesson: Lesson) -> None:
    while question := lesson.question():
        _show(question.target, f"{lesson.count + 1} of {lesson.total}")
        reply = _reply(question_on(question.verdict))
        if reply == "quit":
            return
        if reply == "skip":
            lesson.skip()
        elif reply == "undo":
            say(lesson.undo())
        else:
            lesson.answer(reply == "yes")


def _show(target: answering.Target, number: str) -> None:
    file, console = target.file, Console(highlight=False)
    entry = file.checked.analysis[target.smell.kind].entries[target.row]
    lines = normalise_line_ends(file.text).split("\n")[entry.start_line - 1 : entry.end_line]
    numbered = list(enumerate(lines, entry.start_line))
    if len(lines) > _MOST_LINES and target.smell.kind == "class":
        # A large class shows as its outline.
        class_ = file.java.classes[target.row]
        offsets = [f.offset for f in class_.fields] + [m.name_start for m in class_.methods if not m.implicit]
        members = {entry.line, *map(file.java.source.line, offsets)}
        numbered = [(line, text) for line, text in numbered if line in members]
    console.rule(Text(f"{number}: {target.smell.title}"))
    highlighter = Syntax("", "java", theme="ansi_dark", background_color="default")
    code = highlighter.highlight("\n".join(printable(text.expandtabs(4)[:300]) for _, text in numbered[:_MOST_LINES]))
    for (line, _), text in zip(numbered[:_MOST_LINES], code.split("\n", allow_blank=True), strict=False):
        console.print(Text.assemble((f"{line:>5}  ", "dim"), text), overflow="fold")
    shown_lines = min(len(numbered), _MOST_LINES)
    part = f" ({shown_lines} of its {len(lines)} lines shown)" if shown_lines < len(lines) else ""
    say(f"{shown(file.checked.path)}:{entry.line}{part}")


def _reply(question: str) -> str:
    while True:
        click.echo(f"{printable(question)} [y]es [n]o [s]kip [u]ndo [q]uit: ", nl=False)
        try:
            typed = input().strip().lower() if sys.stdin else "quit"
        except (EOFError, KeyboardInterrupt):
            typed = "quit"
            click.echo()
        for reply in _REPLIES:
            if typed in (reply, reply[0]):
                return reply
