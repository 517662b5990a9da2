"""`smellwise answers`."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path

import click

from smellwise import SmellwiseError
from smellwise.cli import options
from smellwise.cli.terminal import complain, say
from smellwise.detection.smells import SMELLS
from smellwise.engine.checker import Checker
from smellwise.files import as_json, check_replaceable, real_path, write_file
from smellwise.personal import exchange
from smellwise.personal.answers import Answer
from smellwise.personal.exchange import PROJECT_EXPORT, STORE_EXPORT, StoreExport
from smellwise.personal.portrait import portrait
from smellwise.report.style import shown, styled
from smellwise.teaching import answering, sharing
from smellwise.teaching.standing import Standing, standings
from smellwise.text import count
from smellwise.workspace.projects import Project

_NOTES = {
    "holds": "",
    "lapsed": "  (lapsed: the code has changed too much)",
    "gone": "  (the code is gone)",
    "unknown": "  (its file cannot be checked now)",
}


@click.group()
def answers() -> None:
    """List, undo, reset, export or import your answers."""


@answers.command("list")
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", show_default=True)
def list_(format_: str) -> None:
    """Show your answers, and what was learned from them."""
    checker = options.make_checker()
    project, own = _here(checker), checker.tastes.own
    listed = list(zip(own, standings(checker, own, project, everywhere=True), strict=True))
    if format_ == "json":
        sys.stdout.buffer.write(as_json([_as_data(*each) for each in listed]))
        return
    for smell in SMELLS.values():
        taste = checker.tastes.of(project, checker.model(project), smell)
        on_smell = [(answer, standing) for answer, standing in listed if answer.given.smell == smell.name]
        team = f" and {len(taste.answers) - len(on_smell)} of the team's" if len(on_smell) < len(taste.answers) else ""
        learned = portrait(taste, project.settings.policy(smell, taste.base.manifest))
        heading = f"{smell.title}: {count(len(on_smell), 'answer')}{team}. {learned.summary}"
        click.echo(styled(heading, bold=True))
        if learned.limits:
            say(f"  To make it the project's rule, add this under [limits] in smellwise.toml: {learned.limits}")
        for answer, standing in on_smell:
            reply = "yes" if answer.given.smelly else "no "
            place = f"{shown(standing.path)}:{standing.line}{_NOTES[standing.status]}"
            say(f"  {answer.id:>4}  {answer.given.time[:10]}  {reply}  {answer.measured.name}  {place}")


@answers.command()
@click.argument("id_", metavar="[ID]", type=int, required=False)
def undo(id_: int | None) -> None:
    """Take back the last answer, or forget the one with an ID from `answers list`."""
    say(answering.take_back(options.make_checker(), id_))


@answers.command()
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def reset(yes: bool) -> None:
    """Forget all answers, keeping a backup."""
    store = options.make_checker().store
    answered = {(given.subject, given.smell) for given in store.recorded()}
    if not answered:
        say("There are no answers to forget.")
        return
    if not yes:
        click.confirm(f"Forget {count(len(answered), 'answer')}, in every project?", abort=True)
    # The ids come first: an answer given from now on is kept, and each removed one is in the backup.
    ids = store.ids()
    backup = store.path.with_name(f"answers-backup-{time.time_ns()}.json")
    write_file(backup, exchange.store_export(store.recorded(), store.text_of), STORE_EXPORT, private=True)
    store.remove(ids)
    say(f"Forgot all answers. To restore them: smellwise answers import {backup}")


@answers.command()
@click.argument("file", type=options.FILE, default="-")
@click.option("--everything", is_flag=True, help="All projects, with source text, for moving to another machine.")
@click.option("--prune", is_flag=True, help="Leave out answers whose code is gone or has changed too much.")
def export(file: Path, everything: bool, prune: bool) -> None:
    """Write this project's answers, without source text, to FILE or standard output.

    The answers that FILE and the team's file already hold are kept, on both sides of a merge conflict too.
    """
    checker = options.make_checker()
    project = _here(checker)
    check_replaceable(file, STORE_EXPORT if everything else PROJECT_EXPORT, project.root)
    existing = [each for each in {project.settings.answers, file} if each and each.is_file() and each.stat().st_size]
    if everything:
        recorded = checker.store.recorded()
        if not recorded and file in existing:
            raise SmellwiseError(f"There are no answers to export, so {file} is left as it is.")
        write_file(file, exchange.store_export(recorded, checker.store.text_of), STORE_EXPORT, project.root, True)
        complain(f"exported {count(len(recorded), 'answer')}, with source text.")
        return
    others = [answer for each in existing for answer in exchange.read_team_answers(each, merging=True)]
    exported = sharing.export_project(checker, project, others, prune)
    write_file(file, exchange.project_export(exported), PROJECT_EXPORT, project.root)
    complain(f"exported {count(len(exported), 'answer')}.")
    if attributes := sharing.let_git_merge(file, project.root):
        complain(f"added a line to {shown(attributes)}, so that git merges parallel exports. Commit it too.")


@answers.command("import")
@click.argument("file", type=options.FILE)
def import_(file: Path) -> None:
    """Add the answers in an export to yours. Of two on one declaration, the later counts."""
    exported = exchange.read_export(file)
    checker = options.make_checker()
    missing: Sequence[object]
    if isinstance(exported, StoreExport):
        new, lost = sharing.import_store(checker, exported)
        missing = [f"{given.smell} at {given.path}:{given.line}" for given in lost]
    else:
        new, missing = sharing.import_project(checker, _here(checker), exported)
    for answer in missing:
        complain(f"not found, or changed too much: {answer}")
    known = len(exported.answers) - new - len(missing)
    say(f"Imported {count(new, 'answer')}; {known} known already, {len(missing)} not found.")


def _here(checker: Checker) -> Project:
    return checker.projects.of(real_path(Path.cwd()))


def _as_data(answer: Answer, standing: Standing) -> dict[str, object]:
    given = answer.given
    place = {"project": given.root, "path": given.path, "symbol": answer.measured.symbol, "line": given.line}
    said = {"id": answer.id, "time": given.time, "smell": given.smell, "smelly": given.smelly}
    return {**said, **place, "status": standing.status}
