"""Takes a method's text out of one class and lays it out in another, in that class's style."""

import re

from smellwise.java.tree import Node, Tree
from smellwise.refactor.extract.layout import Layout, comment_above, reindented
from smellwise.refactor.members import body_of
from smellwise.refactor.move.uses import OBJECT_METHODS
from smellwise.refactor.plan import Edit

_REST_OF_LINE = re.compile(r"[ \t]*(?://[^\r\n]*)?(?=[\r\n])")
_LINE_END = re.compile(r"\r\n|\r|\n")
_FUNCTIONS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")


def end_of_line(tree: Tree, node: Node) -> int:
    """Or of the node, if more code follows on its line."""
    rest = _REST_OF_LINE.match(tree.text, node.end)
    return rest.end() if rest else node.end


def is_blank(tree: Tree, line: int) -> bool:
    return not tree.line_text(line).strip()


def start_with_comments(tree: Tree, member: Node) -> int:
    assert member.parent
    if not tree.starts_its_line(member):
        return member.start
    earliest = max(
        (each.end for each in member.parent.children if each.end <= member.start), default=member.parent.start
    )
    return comment_above(tree, member, earliest)


def removal(tree: Tree, member: Node) -> Edit:
    """With its comments and one of the blank lines around it."""
    start, end = start_with_comments(tree, member), end_of_line(tree, member)
    if not tree.starts_its_line(member) or tree.text[end : end + 1] not in ("\r", "\n"):
        return Edit(start, end, "")
    first, last = tree.line(start), tree.line(end)
    if is_blank(tree, first - 1) and (is_blank(tree, last + 1) or tree.line_text(last + 1).strip() == "}"):
        first -= 1
    elif is_blank(tree, last + 1) and tree.line_text(first - 1).rstrip().endswith("{"):
        last += 1
    return Edit(tree.offset(first), tree.offset(last + 1), "")


def realigned(tree: Tree, method: Node, edits: list[Edit]) -> list[Edit]:
    """Keeps continuation lines under the dot or the bracket that they stood under."""
    added: list[Edit] = []
    open_lines: list[tuple[int, int]] = []  # earlier lines, each indented more than the last: its indentation, itself
    for line in range(tree.line(method.start), tree.line(method.end) + 1):
        text, start = tree.line_text(line), tree.offset(line)
        column = len(text) - len(text.lstrip(" "))
        if not text.strip() or tree.at(start + column).kind in ("multiline_string_fragment", "string_literal"):
            continue
        while open_lines and open_lines[-1][0] >= column:
            open_lines.pop()
        if open_lines and not any(edit.start < start + column <= edit.end for edit in edits):
            indentation, above = open_lines[-1]
            at = tree.offset(above)
            upper = tree.line_text(above).ljust(column + 1)
            stands_under = upper[column - 1] == "(" or upper[column] == text[column] == "."
            is_aligned = stands_under and column - indentation not in (4, 8)
            earlier = [
                edit for edit in edits + added if at <= edit.start < at + (column if is_aligned else indentation)
            ]
            shift = sum(len(edit.text) - (min(edit.end, at + column) - edit.start) for edit in earlier)
            if shift and column + shift > 0:
                added.append(Edit(start, start + column, " " * (column + shift)))
        open_lines.append((column, line))
    return edits + added


def insertion(tree: Tree, class_: Node, method: str, source: Layout) -> list[Edit]:
    """`method` is in the source's layout, from the start of its first line. It goes after the last method."""
    body, newline = class_["body"], tree.line_end(class_.start)
    members = [each for each in body_of(class_) if each.kind != "enum_constant"]
    methods = [each for each in members if each.kind in _FUNCTIONS and each.text_of("name") not in OBJECT_METHODS]
    fields = [each for each in members if each.kind == "field_declaration"]
    outer = tree.indentation(class_.start)
    placed = [each for each in body_of(class_) if tree.starts_its_line(each)]
    indentation = tree.indentation(placed[-1].start) if placed else outer + source.step
    step = indentation.removeprefix(outer) or source.step
    text = _LINE_END.sub(
        newline, _with_step(reindented(method, source.indentation, indentation), indentation, source.step, step)
    )

    edits = []
    last = next(iter(methods[-1:] or fields[-1:] or body.children[-1:]), None)
    at = end_of_line(tree, last) if last else body.start + 1
    if class_.kind == "enum_declaration" and not body.first("enum_body_declarations"):
        comma = re.compile(r"\s*,").match(tree.text, last.end if last else at)
        start, end = comma.span() if comma else (last.end if last else at,) * 2
        edits.append(Edit(start, end, ";"))
        rest = _REST_OF_LINE.match(tree.text, end)
        at = rest.end() if rest else end
    text = newline * (2 if last else 1) + text
    if spaces := re.compile(r"[ \t]*(?=\S)").match(tree.text, at):  # More follows on that line.
        return [
            *edits,
            Edit(at, spaces.end(), text + newline + (outer if spaces.end() == body.end - 1 else indentation)),
        ]
    return [*edits, Edit(at, at, text)]


def _with_step(method: str, indentation: str, old: str, new: str) -> str:
    """Text blocks would change their values, so a method that has one keeps its steps."""
    if old == new or '"""' in method:
        return method
    steps = re.compile(rf"^{indentation}((?:{old})+)", re.MULTILINE)
    return steps.sub(lambda match: indentation + new * (len(match[1]) // len(old)), method)
