"""`smellwise fix`."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from smellwise import SmellwiseError
from smellwise.cli import options
from smellwise.cli.terminal import complain, complain_of, discover_or_complain, progress, say
from smellwise.detection.analysis import innermost
from smellwise.detection.smells import SmellName
from smellwise.engine.checker import Checker
from smellwise.files import as_json, real_path
from smellwise.refactor.batch import Bundle, fix_all
from smellwise.refactor.diffs import diff, patch
from smellwise.refactor.plan import Offer, Plan, Refusal, Rewrite
from smellwise.refactor.planner import plans_for
from smellwise.refactor.sources import Sources
from smellwise.refactor.writing import contents_of, write_all
from smellwise.report.style import shown, styled
from smellwise.text import count

_FIXABLE: tuple[SmellName, ...] = ("long-method", "feature-envy")
_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


@click.command()
@click.argument("places", nargs=-1, metavar="FILE:LINE | PATH...")
@click.option("--plan", "number", type=click.IntRange(min=1), metavar="N", help="Show this plan as a diff.")
@click.option("--name", metavar="NAME", help="The name of the new method.")
@click.option("--write", is_flag=True, help="Change the files. Without it, nothing is written.")
@click.option("--smell", "smells", type=options.SMELL, multiple=True, help="Fix only this smell. May be repeated.")
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", show_default=True)
@options.checker_options
def fix(
    places: Sequence[str],
    number: int | None,
    name: str | None,
    write: bool,
    smells: Sequence[SmellName],
    format_: str,
    **chosen: Any,
) -> None:
    """Extract or move methods.

    With FILE:LINE, lists the plans for the method there, the best first. With files or folders, shows one diff that
    fixes their findings.
    """
    names_a_line = any(re.search(r":[0-9]+:?\Z", place) and not Path(place).exists() for place in places)
    if names_a_line and len(places) > 1:
        raise click.UsageError("Give one FILE:LINE, or else only files and folders.")
    if not names_a_line and (number or name is not None):
        raise click.UsageError("--plan and --name need FILE:LINE.")
    checker = options.make_checker(**chosen)
    if not names_a_line:
        _fix_all(checker, [Path(place) for place in places or ["."]], smells, write, format_)
        return
    offer = _offer_at(checker, places[0], smells)
    if number or name is not None or write:
        _carry_out(checker, _chosen(offer, number or 1), name, write, format_)
    else:
        _list(offer, format_)


def _offer_at(checker: Checker, place: str, smells: Sequence[SmellName]) -> Offer:
    path, line = options.parse_place(place)
    file = checker.open(path)
    methods, classes = (file.checked.analysis[kind].entries for kind in ("method", "class"))
    row = innermost(methods, line)
    if row is None and innermost(classes, line) is None:
        raise SmellwiseError(f"There is no class or method at {place}.")
    if row is None:
        return Offer(refusals=[f"Plans are for methods, and {place} is in none."])
    wanted = _fixable(smells)
    if not wanted:
        return Offer()
    smell = wanted[0] if len(wanted) == 1 else None
    return plans_for(Sources(checker, {path: file.text}), path, methods[row], smell)


def _fixable(smells: Sequence[SmellName]) -> list[SmellName]:
    for smell in smells:
        if smell not in _FIXABLE:
            complain(f"{smell} has no plans; `smellwise explain` says where to cut.")
    return [smell for smell in _FIXABLE if smell in smells or not smells]


def _list(offer: Offer, format_: str) -> None:
    if format_ == "json":
        _print(as_json({"plans": [_record(plan) for plan in offer.plans], "refusals": offer.refusals}).decode())
        return
    for number, plan in enumerate(offer.plans, 1):
        say(f"{number}. {plan.title}")
    for refusal in offer.refusals:
        say(refusal)
    say("Add --plan N to see one as a diff, and --write to apply it." if offer.plans else "There is no plan.")


def _record(plan: Plan) -> dict[str, object]:
    return {key: getattr(plan, key) for key in ("kind", "title", "start_line", "end_line", "name")}


def _chosen(offer: Offer, number: int) -> Plan:
    if not offer.plans:
        raise SmellwiseError(" ".join(["There is no plan.", *offer.refusals]))
    if number > len(offer.plans):
        raise SmellwiseError(f"There is no plan {number}; the last is {len(offer.plans)}.")
    return offer.plans[number - 1]


def _carry_out(checker: Checker, plan: Plan, name: str | None, write: bool, format_: str) -> None:
    try:
        rewrites = [Rewrite(change.path, change.before, change.after) for change in plan.changes(name)]
    except Refusal as refusal:
        raise SmellwiseError(f"Nothing was changed: {refusal}.") from None
    _write_or_check(checker, rewrites, write)
    if format_ == "json":
        record = _record(plan) | {"name": name or plan.name, "diff": _diff(rewrites)}
        _print(as_json({"plans": [record], "written": write}).decode())
    elif write:
        say(f"Wrote `{name or plan.name}`. Changed {' and '.join(shown(each.path) for each in rewrites)}.")
    else:
        _show(checker, rewrites)


def _fix_all(checker: Checker, paths: list[Path], smells: Sequence[SmellName], write: bool, format_: str) -> None:
    wanted = _fixable(smells)
    files, skipped = discover_or_complain(paths)
    with progress(len(files)) as advance:
        report = checker.check(files, advance)
    findings = [each for each in report.findings if each.smell.name in wanted]
    with progress(len(findings)) as advance:
        bundles = fix_all(checker, findings, advance)

    done: list[Bundle] = []
    for bundle in bundles:
        try:
            _write_or_check(checker, bundle.rewrites, write)
            done.append(bundle)
        except SmellwiseError as error:
            others = len(bundle.rewrites) - 1
            complain(
                f"{error} Nor {'was the file' if others == 1 else 'were the files'} tied to it."
                if others
                else str(error)
            )
    _report(checker, done, write, format_)
    complain_of(skipped + report.skipped)
    sys.stdout.flush()
    sys.exit(2 if skipped or report.skipped or len(done) < len(bundles) else 0)


def _write_or_check(checker: Checker, rewrites: list[Rewrite], write: bool) -> None:
    """A diff of a file that does not decode would not be true either."""
    if write:
        write_all(rewrites, checker.projects)
    else:
        for rewrite in rewrites:
            contents_of(rewrite, checker.projects)


def _report(checker: Checker, bundles: list[Bundle], write: bool, format_: str) -> None:
    rewrites = sorted((rewrite for bundle in bundles for rewrite in bundle.rewrites), key=lambda each: each.path)
    counts = {key: sum(getattr(bundle, key) for bundle in bundles) for key in ("extracted", "moved", "left")}
    if format_ == "json":
        files = [{"path": shown(rewrite.path), "diff": _diff([rewrite])} for rewrite in rewrites]
        _print(as_json({"files": files, **counts, "written": write}).decode())
        return
    if not write:
        _show(checker, rewrites)
    summary = (
        f"{'Changed' if write else 'With --write, this changes'} {count(len(rewrites), 'file')}: "
        f"{count(counts['extracted'], 'method')} extracted, {counts['moved']:,} moved."
    )
    left = f" No plan is left for {count(counts['left'], 'finding')}; `smellwise fix FILE:LINE` says why."
    click.echo((summary if rewrites else "Nothing to change.") + (left if counts["left"] else ""), err=not write)


def _diff(rewrites: list[Rewrite], start: Path | None = None) -> str:
    return "".join(diff(shown(rewrite.path, start), rewrite.before, rewrite.after) for rewrite in rewrites)


def _show(checker: Checker, rewrites: list[Rewrite]) -> None:
    start = _start_of_paths(checker, rewrites)
    if sys.stdout.isatty():
        for line in _diff(rewrites, start).split("\n")[:-1]:
            click.echo(styled(line.rstrip("\r").expandtabs(4), _COLOURS.get(line[:1])))
    else:
        for rewrite in rewrites:
            click.echo(patch(shown(rewrite.path, start), *contents_of(rewrite, checker.projects)), nl=False)
    if start:
        complain(f"this diff reaches outside the current folder, so its paths start at {start}. Apply it there.")


def _start_of_paths(checker: Checker, rewrites: list[Rewrite]) -> Path | None:
    """None for the current folder. `git apply` passes over files outside that in silence, such as half of a move."""
    if all(rewrite.path.is_relative_to(real_path(Path.cwd())) for rewrite in rewrites):
        return None
    return Path(os.path.commonpath([checker.projects.of_file(rewrite.path).root for rewrite in rewrites]))


def _print(text: str) -> None:
    """As bytes, so that Windows leaves the line ends alone."""
    click.echo(text.encode(errors="backslashreplace"), nl=False)
