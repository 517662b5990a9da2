"""How a file lays out its code, so that new code looks like the rest."""

import re

from smellwise.java.tree import Node, Tree

_TOKEN = re.compile(
    r'//[^\r\n]*|/\*.*?\*/|(?P<text_block>"""(?:[^\\]|\\.)*?""")|"(?:[^"\\]|\\.)*"|\'(?:[^\'\\]|\\.)+\'', re.DOTALL
)
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
BLANK_LINE = re.compile(r"\n[ \t]*\r?\n|\r[ \t]*\r")
OWN_LINE_COMMENT = re.compile(r"[\r\n][ \t]*/[/*]")
_WIDTHS = (80, 100, 120)
_TAB = 8  # where tabs and spaces are mixed


class Layout:
    def __init__(self, tree: Tree, member: Node) -> None:
        self.newline = tree.line_end(member.start)
        self.indentation = tree.indentation(member.start)
        body = next(node for node in member.walk() if node.kind in ("block", "constructor_body") and node.children)
        outer, inner = tree.indentation(body.end - 1), tree.indentation(body.children[0].start)
        self.step = inner[len(outer) :] if inner.startswith(outer) and inner != outer else "    "
        self.body_indentation = inner if outer == self.indentation != inner else self.indentation + self.step
        self._braces_stand_alone = tree.offset(tree.line(body.start)) + len(outer) == body.start
        lengths = sorted(map(len, tree.text.splitlines()))
        usual = lengths[len(lengths) * 99 // 100]
        self._width = next((width for width in _WIDTHS if usual <= width and len(lengths) > 100), _WIDTHS[-1])

    def line(self, indentation: str, text: str) -> str:
        return f"{indentation}{text}{self.newline}"

    def opening(self, indentation: str) -> str:
        """What follows the head of a method or an `if`."""
        return f"{self.newline}{indentation}{{" if self._braces_stand_alone else " {"

    def wrapped(self, indentation: str, head: str, items: list[str], tail: str) -> str:
        """`head(items)tail`, on as many lines as it needs."""
        closing, throws, rest = tail.partition(" throws ")
        pieces = [f"{item}," for item in items[:-1]] + [f"{''.join(items[-1:])}){closing}"]
        lines = [f"{indentation}{head}({pieces[0]}"]
        for piece in [*pieces[1:], *([f"throws {rest}"] if throws else [])]:
            if len(f"{lines[-1]} {piece.splitlines()[0]}".expandtabs(4)) <= self._width:
                lines[-1] += f" {piece}"
            else:
                lines.append(f"{indentation}{self.step * 2}{piece}")
        return self.newline.join(lines) + self.newline


def reindented(code: str, old: str, new: str) -> str:
    """Moves whole lines from one indentation to another. Text blocks keep their values."""
    pieces, done = [], 0
    for token in _TOKEN.finditer(code) if '"""' in code else ():
        if token["text_block"]:
            opening, *inside = _LINE.findall(token["text_block"])
            if all(line.startswith(old) or not line.strip() for line in inside):
                inside = [new + line[len(old) :] if line.strip() else line for line in inside]
            pieces += [code[done : token.start()] + opening, "".join(inside)]
            done = token.end()
    pieces.append(code[done:])
    for index in range(0, len(pieces), 2):
        lines = _LINE.findall(pieces[index])
        rest_of_line = lines[:1] if index else []  # after the end of a text block
        pieces[index] = "".join(rest_of_line + [_moved(line, old, new) for line in lines[len(rest_of_line) :]])
    return "".join(pieces)


def _moved(line: str, old: str, new: str) -> str:
    code = line.lstrip(" \t")
    if not code.strip():
        return line
    if line.startswith(old):
        return new + line[len(old) :]
    if code == line and code.startswith("//"):
        return line
    deeper = len(line[: -len(code)].expandtabs(_TAB)) - len(old.expandtabs(_TAB))
    return (new + " " * deeper if deeper >= 0 else " " * max(len(new.expandtabs(_TAB)) + deeper, 0)) + code


def comment_above(tree: Tree, statement: Node, earliest: int) -> int:
    """The offset of the line on which the comments right above a statement start, or else of its own line.

    `earliest` is the end of the code before it.
    """
    start = tree.offset(tree.line(statement.start))
    for token in reversed(list(_TOKEN.finditer(tree.text, earliest, start))):
        line = tree.offset(tree.line(token.start()))
        is_adjacent = tree.line(token.end()) + 1 == tree.line(start) and not tree.text[token.end() : start].strip()
        if not is_adjacent or line < earliest or tree.text[line : token.start()].strip():
            break
        start = line
    return start
