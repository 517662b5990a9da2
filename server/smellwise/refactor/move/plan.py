"""The plan that moves a method to the class whose data it envies."""

import re
from functools import cached_property
from pathlib import Path

from smellwise.detection.analysis import Entry
from smellwise.refactor.extract.layout import Layout
from smellwise.refactor.members import Members, node_of, outwards
from smellwise.refactor.move.access import check_access
from smellwise.refactor.move.callers import Call, calls_of, can_redirect, exchanged, receiver_type, redirected
from smellwise.refactor.move.clashes import Heirs, check_is_no_variant, check_name_is_free, would_add_property
from smellwise.refactor.move.dependencies import check_dependencies, check_edit_will_count
from smellwise.refactor.move.imports import added_imports, unused_imports
from smellwise.refactor.move.move import Move, move_of
from smellwise.refactor.move.nulls import check_null
from smellwise.refactor.move.placing import end_of_line, insertion, realigned, removal, start_with_comments
from smellwise.refactor.move.references import References
from smellwise.refactor.move.uses import Uses
from smellwise.refactor.plan import Change, Edit, Offer, Plan, Refusal, check_name, edited

FEWEST_PIECES = 2
_DROPPED_MODIFIER = re.compile(r"(?:\b(?:public|protected|private|static|final|default)|@Override)\b\s*")


def moves(members: Members, path: Path, entry: Entry, thorough: bool = True) -> Offer:
    """Only a `thorough` look goes beyond the files that the method names. Without it, `changes` may still refuse."""
    file = members.types.file(path)
    if not file or not entry.envy or len(entry.envy.pieces) < FEWEST_PIECES:
        return Offer()
    try:
        move = move_of(members, file, entry)
        plan = MovePlan(move)
        if thorough:
            check_is_no_variant(move)
            check_edit_will_count(move)
            plan.heirs.check_name_is_free(plan.name)
        return Offer([plan])
    except (Refusal, RecursionError, TimeoutError) as error:
        reason = error if isinstance(error, Refusal) else "the code is too large to follow"
        return Offer(refusals=[f"`{entry.name}` cannot move to `{entry.envy.type.name}`: {reason}."])


class MovePlan(Plan):
    kind = "move-method"

    def __init__(self, move: Move) -> None:
        self._move, self._uses = move, Uses(move)
        self._references = References(self._uses)
        check_dependencies(move, self._references.named)
        check_access(self._uses, list(filter(None, self._references.named.values())))
        self._calls = calls_of(move)
        check_null(self._uses, self._calls)
        self.name = self._suggested_name()
        check_name_is_free(move, self.name)
        self.title = f"Move `{move.name}` to `{move.target.name}`"
        self.start_line, self.end_line = move.tree.line(move.method.start), move.tree.line(move.method.end - 1)

    @property
    def summary(self) -> str:
        return f"Move lines {self.start_line} to {self.end_line} to `{self._move.target.name}`"

    @cached_property
    def heirs(self) -> Heirs:
        return Heirs(self._move)

    def changes(self, name: str | None = None) -> list[Change]:
        move, name = self._move, name or self.name
        check_name(name)
        check_name_is_free(move, name)
        self.heirs.check_name_is_free(name)
        source, target = move.source.file, move.target.file
        layout, calls = Layout(move.tree, move.method), self._redirected_calls()
        if calls is None:
            leaving = [self._delegate(name, layout)]
        else:
            leaving = [edit for call in calls for edit in redirected(self._uses, call, name)]
            leaving.append(removal(move.tree, move.method))
        arriving = insertion(target.tree, node_of(move.target), self._moved_text(name, calls), layout)
        arriving += added_imports(target.tree, self._references.imports)
        if source is target:
            return [Change(source.path, source.text, leaving + arriving)]
        leaving += unused_imports(move.tree, leaving)
        return [Change(source.path, source.text, leaving), Change(target.path, target.text, arriving)]

    def _suggested_name(self) -> str:
        move = self._move
        parameters = len(move.parameters) + len(self._uses.fields) - (move.position is not None)
        if parameters or not self._is_public or not would_add_property(move, move.name):
            return move.name
        if not move.name.startswith("get"):
            raise Refusal(f"a framework could take `{move.name}` for a new property of `{move.target.name}`")
        name = move.name[3].lower() + move.name[4:]
        check_name(name)
        return name

    @property
    def _is_public(self) -> bool:
        move = self._move
        return "public" in move.method.keywords or move.source.package != move.target.package

    def _redirected_calls(self) -> list[Call] | None:
        """None if the old method stays, as a delegate."""
        has_distant_heirs = not self._is_public and self.heirs.are_distant
        if self._calls is None or not all(can_redirect(self._uses, call, has_distant_heirs) for call in self._calls):
            return None
        return self._calls

    def _access(self, calls: list[Call] | None) -> str:
        """The least that its callers need. A private method cannot be called on a subclass."""
        move = self._move
        if self._is_public:
            return "public "
        is_nested = outwards(move.source)[-1] == outwards(move.target)[-1]
        return "private " if is_nested and all(receiver_type(move, call) == move.target for call in calls or ()) else ""

    def _delegate(self, name: str, layout: Layout) -> Edit:
        move, body = self._move, self._move.method["body"]
        arguments = [(each.first("variable_declarator") or each).text_of("name") for each in move.parameters]
        position = move.position or 0
        arguments[position : position + (move.position is not None)] = [field.name for field in self._uses.fields]
        head = f"{'' if move.method['type'].kind == 'void_type' else 'return '}{move.receiver.name}.{name}"
        statement = layout.wrapped(layout.body_indentation, head, arguments, ";")
        return Edit(body.start, body.end, f"{{{layout.newline}{statement}{move.tree.indentation(body.end - 1)}}}")

    def _moved_text(self, name: str, calls: list[Call] | None) -> str:
        """From the start of its line. Its comments stay with a delegate."""
        move, method, tree = self._move, self._move.method, self._move.tree
        renamed = self._references.edits

        def within(start: int, end: int) -> list[Edit]:
            return [edit for edit in renamed if start <= edit.start and edit.end <= end]

        types = [field.node["type"] for field in self._uses.fields]
        written = [edited(tree.text, within(type_.start, type_.end), type_.start, type_.end) for type_ in types]
        added = [f"{type_} {field.name}" for type_, field in zip(written, self._uses.fields, strict=True)]
        edits = [Edit(method["name"].start, method["name"].end, name), *_modifiers(move, self._access(calls))]
        edits += exchanged(method["parameters"], move.position, added)
        edits += [
            edit
            for edit in within(method.start, method.end)
            if not any(other.start <= edit.start < other.end for other in edits)
        ]
        end = method.end if calls is None else end_of_line(tree, method)
        text = tree.indentation(method.start) + edited(tree.text, realigned(tree, method, edits), method.start, end)
        return text if calls is None else _comments(move) + text


def _modifiers(move: Move, access: str) -> list[Edit]:
    method = move.method
    modifiers = method.first("modifiers")
    if not modifiers:
        return [Edit(method.start, method.start, access)]
    kept = [each for each in modifiers.children if each.text != "@Override"]
    following = method.children[1].start
    dropped = [
        match
        for match in _DROPPED_MODIFIER.finditer(move.tree.text, modifiers.start, following)
        if not any(each.start <= match.start() < each.end for each in kept)
    ]
    first = next((match for match in dropped if not match[0].startswith("@")), None)
    edits = [Edit(*match.span(), access if match is first else "") for match in dropped]
    return edits if first else [*edits, Edit(following, following, access)]


def _comments(move: Move) -> str:
    """Without the Javadoc of the parameter that goes."""
    tree, method = move.tree, move.method
    text = tree.text[start_with_comments(tree, method) : tree.offset(tree.line(method.start))]
    rest = r"(?![^\r\n]*\*/)[^\r\n]*+(?:\r\n|\r|\n)"  # of a line that does not end the comment
    margin = r"[ \t]*(?:\*(?!/)|///)[ \t]*"
    tag = rf"(?<=[\r\n]){margin}@param\s+{re.escape(move.receiver.name)}\b{rest}(?:{margin}(?=[^@\s]){rest})*"
    text = re.sub(rf"(?<![\w.]){re.escape(move.receiver.name)}\.(?=[a-z])", "", re.sub(tag, "", text))
    return re.sub(rf"(?<=[\r\n]){margin}(?:\r\n|\r|\n)(?=[ \t]*\*/|\Z)", "", text)
