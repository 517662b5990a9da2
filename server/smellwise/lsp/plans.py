"""Plans as code actions. They are listed without their edits, which are worked out when one is chosen."""

import msgspec
from lsprotocol import types
from msgspec import Struct

from smellwise.detection.smells import LONG_METHOD, SmellName
from smellwise.lsp.documents import Subject
from smellwise.lsp.editor import Editor
from smellwise.lsp.edits import Outdated
from smellwise.lsp.wire import Abilities
from smellwise.lsp.wording import plain
from smellwise.refactor.plan import Offer, Plan
from smellwise.refactor.planner import plans_for
from smellwise.teaching.answering import target_of

FIX = "smellwise.fix"
REFACTORINGS: dict[SmellName, tuple[str, types.CodeActionKind]] = {
    "long-method": ("Extract Method", types.CodeActionKind.RefactorExtract),
    "feature-envy": ("Move Method", types.CodeActionKind.RefactorMove),
}


class Choice(Struct):
    """Names a plan: the data of its action, and the argument of its command."""

    uri: str
    smell: SmellName
    symbol: str
    title: str
    lines: tuple[int, int]
    name: str | None = None  # of the new method, where the plan makes one


def plan_actions(
    offer: Offer, subject: Subject, kind: types.CodeActionKind, abilities: Abilities
) -> list[types.CodeAction]:
    """Without a plan, one disabled action says why, where the client can show that."""
    actions = []
    for plan in offer.plans:
        name = plan.name if plan.kind == "extract-method" else None
        choice = msgspec.structs.asdict(
            Choice(subject.uri, subject.smell, subject.symbol, plan.title, _lines(plan), name)
        )
        action = types.CodeAction(plain(plan.title), kind)
        if abilities.resolves_edits:
            action.data = choice
        else:
            action.command = types.Command(title=action.title, command=FIX, arguments=[choice])
        actions.append(action)
    if not actions and offer.refusals and abilities.shows_disabled_actions:
        reason = types.CodeActionDisabled(plain(" ".join(offer.refusals[:2])))
        return [types.CodeAction(REFACTORINGS[subject.smell][0], kind, disabled=reason)]
    return actions


def work_out(editor: Editor, choice: Choice) -> types.WorkspaceEdit:
    """Plans again, on all the texts as they are now."""
    editor.checker.refresh()
    buffer, file = editor.current(choice.uri)
    if buffer and file and (target := target_of(file, LONG_METHOD, choice.symbol)):
        method = file.checked.analysis["method"].entries[target.row]
        for plan in plans_for(editor.sources(buffer), buffer.path, method, choice.smell).plans:
            if (plan.title, _lines(plan)) == (choice.title, choice.lines):
                return editor.edits.offer(plan.changes(choice.name))
    raise Outdated("the file")


def _lines(plan: Plan) -> tuple[int, int]:
    return plan.start_line, plan.end_line
