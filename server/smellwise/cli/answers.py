"""`smellwise answers`."""

import sys
import time
from pathlib import Path

import click

from smellwise import SmellwiseError
from smellwise.cli import options
from smellwise.cli.terminal import complain, say
from smellwise.detection.smells import SMELLS
from smellwise.engine.team import describe, read_team_answers
from smellwise.files import as_json, write_file
from smellwise.personal.answers import Answer
from smellwise.personal.exchange import ProjectExport, SharedAnswer, StoreExport, read_export
from smellwise.personal.portrait import portrait
from smellwise.report.style import shown, styled
from smellwise.teaching import answering, sharing
from smellwise.text import count


@click.group()
def answers() -> None:
    """List, undo, reset, export or import your answers."""


@answers.command("list")
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", show_default=True)
def list_(format_: str) -> None:
    """Show your answers, and how your taste differs from the default."""
    checker = options.make_checker()
    if format_ == "json":
        sys.stdout.buffer.write(as_json(list(map(_as_data, checker.tastes.own))))
        return
    project = checker.projects.of(Path.cwd())
    for smell in SMELLS.values():
        taste = checker.tastes.of(project, checker.model(project), smell)
        own = [answer for answer in taste.answers if answer.id]
        team = f" and {len(taste.answers) - len(own)} of the team's" if len(own) < len(taste.answers) else ""
        click.echo(styled(f"{smell.title}: {count(len(own), 'answer')}{team}. {portrait(taste).summary}", bold=True))
        for answer in own:
            given = answer.given
            place = f"{shown(Path(given.root, given.path))}:{given.line}"
            reply = "yes" if given.smelly else "no "
            say(f"  {answer.id:>4}  {given.time[:10]}  {reply}  {answer.measured.name}  {place}")


@answers.command()
@click.argument("id_", metavar="[ID]", type=int, required=False)
def undo(id_: int | None) -> None:
    """Take back the last answer, or forget the one with an ID from `answers list`."""
    say(answering.take_back(options.make_checker(), id_))


@answers.command()
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def reset(yes: bool) -> None:
    """Forget all answers, keeping a backup."""
    checker = options.make_checker()
    if not checker.tastes.own:
        say("There are no answers to forget.")
        return
    if not yes:
        click.confirm(f"Forget {count(len(checker.tastes.own), 'answer')}, in every project?", abort=True)
    # The ids come first: an answer given from now on is kept, and each removed one is in the backup.
    ids = [answer.id for answer in checker.store.history() if answer.id]
    backup = checker.store.path.with_name(f"answers-backup-{time.time_ns()}.json")
    write_file(backup, as_json(sharing.export_store(checker)), private=True)
    checker.store.remove(ids)
    say(f"Forgot all answers. To restore them: smellwise answers import {backup}")


@answers.command()
@click.argument("file", type=options.FILE, default="-")
@click.option("--everything", is_flag=True, help="All projects, with source text, for moving to another machine.")
@click.option("--prune", is_flag=True, help="Leave out answers whose code is gone or has changed too much.")
def export(file: Path, everything: bool, prune: bool) -> None:
    """Write this project's answers, without source text, to FILE or standard output.

    The answers that FILE and the team's file already hold are kept.
    """
    checker = options.make_checker()
    project = checker.projects.of(Path.cwd())
    existing = {each for each in (project.settings.answers, file) if each and each.is_file() and each.stat().st_size}
    if everything:
        if file in existing and isinstance(read_export(file), ProjectExport):
            raise SmellwiseError(f"{file} holds a project's shared answers, so it is left as it is. Name another file.")
        exported: ProjectExport | StoreExport = sharing.export_store(checker)
        if not exported.answers and file in existing:
            raise SmellwiseError(f"There are no answers to export, so {file} is left as it is.")
    else:
        others = [answer for each in existing for answer in read_team_answers(each)]
        exported = sharing.export_project(checker, project, others, prune)
    write_file(file, as_json(exported), private=everything)
    complain(f"exported {count(len(exported.answers), 'answer')}{', with source text' if everything else ''}.")


@answers.command("import")
@click.argument("file", type=options.FILE)
def import_(file: Path) -> None:
    """Add the answers in an export to yours. Of two on one declaration, the later counts."""
    exported = read_export(file)
    checker = options.make_checker()
    missing: list[SharedAnswer] = []
    if isinstance(exported, StoreExport):
        new = sharing.import_store(checker, exported)
    else:
        new, missing = sharing.import_project(checker, checker.projects.of(Path.cwd()), exported)
    for answer in missing:
        complain(f"not found, or changed too much: {describe(answer)}")
    known = len(exported.answers) - new - len(missing)
    say(f"Imported {count(new, 'answer')}; {known} known already, {len(missing)} not found.")


def _as_data(answer: Answer) -> dict[str, object]:
    given = answer.given
    place = {"project": given.root, "path": given.path, "symbol": answer.measured.symbol, "line": given.line}
    return {"id": answer.id, "time": given.time, "smell": given.smell, "smelly": given.smelly, **place}
