"""Plans as code actions. They are listed without their edits, which are worked out when one is chosen."""

import msgspec
from lsprotocol import types
from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.analysis import Entry
from smellwise.detection.smells import LONG_METHOD, SmellName
from smellwise.lsp.documents import Buffer, Subject
from smellwise.lsp.editor import Editor
from smellwise.lsp.edits import Outdated
from smellwise.lsp.wire import Abilities
from smellwise.lsp.wording import plain
from smellwise.refactor.plan import Offer, Plan, Refusal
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


class Offers:
    """An editor asks again at each step of the cursor along a name, so the plans of the last text are kept."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._made_from: object = None
        self._known: dict[tuple[SmellName, str], Offer] = {}

    def offer(self, buffer: Buffer, method: Entry, smell: SmellName) -> Offer:
        # The projects are new whenever the checker has looked at the disk again.
        if self._made_from != (made_from := (buffer, self._editor.checker.projects)):
            self._made_from, self._sources, self._known = made_from, self._editor.sources(buffer), {}
        if (smell, method.symbol) not in self._known:
            self._known[smell, method.symbol] = plans_for(self._sources, buffer.path, method, smell)
        return self._known[smell, method.symbol]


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
                try:
                    return editor.edits.offer(plan.changes(choice.name))
                except Refusal as refusal:
                    raise SmellwiseError(f"Nothing was changed, because {refusal}.") from None
    raise Outdated("the file")


def _lines(plan: Plan) -> tuple[int, int]:
    return plan.start_line, plan.end_line
