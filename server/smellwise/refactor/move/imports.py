"""Adds imports in their file's order, and removes those that a move leaves unused."""

import re
from collections import defaultdict
from itertools import takewhile

from smellwise.java.tree import Node, Tree
from smellwise.refactor.move.move import word
from smellwise.refactor.move.placing import end_of_line, is_blank
from smellwise.refactor.plan import Edit, edited


def added_imports(tree: Tree, wanted: set[str]) -> list[Edit]:
    newline = tree.line_end(0)
    present = {_imported(node): node for node in tree.root.children if node.kind == "import_declaration"}
    edits = []
    for is_static in (False, True):
        new = sorted(each for each in wanted - present.keys() if each.startswith("static ") == is_static)
        alike = {name: node for name, node in present.items() if name.startswith("static ") == is_static}
        if alike:
            runs = defaultdict(list)
            for name in new:
                runs[_beside_their_kin(tree, [name], alike, newline).start, name.partition(".")[0]].append(name)
            edits += [_beside_their_kin(tree, run, alike, newline) for run in runs.values()]
        elif new:
            block = newline.join(f"import {name};" for name in new)
            last = [*present.values()][-1] if present else tree.root.first("package_declaration")
            at = end_of_line(tree, last) if last else 0
            edits.append(Edit(at, at, newline * 2 + block if last else block + newline * 2))
    return edits


def unused_imports(tree: Tree, edits: list[Edit]) -> list[Edit]:
    """Those that the other edits leave unused. What was unused before stays."""
    nodes = [node for node in tree.root.children if node.kind == "import_declaration"]
    start = nodes[-1].end if nodes else 0
    before, after = tree.text[start:], edited(tree.text, [edit for edit in edits if edit.start >= start], start)
    lines = set()
    for node in nodes:
        name, line = word(_imported(node).rpartition(".")[2]), tree.line(node.start)
        stands_alone = tree.line_text(line).strip() == node.text
        if stands_alone and not node.first("asterisk") and name.search(before) and not name.search(after):
            lines.add(line)
    for first in [line for line in lines if line - 1 not in lines]:
        following = next(line for line in range(first, len(tree.text)) if line not in lines)
        if (first == 1 or is_blank(tree, first - 1)) and is_blank(tree, following):
            lines = lines | {following}
    return [Edit(tree.offset(line), tree.offset(line + 1), "") for line in sorted(lines)]


def _beside_their_kin(tree: Tree, names: list[str], present: dict[str, Node], newline: str) -> Edit:
    """Projects group their imports in many ways, but sort each group. All the names have the same place."""
    shared = {other: _words_in_common(names[0], other) for other in present}
    kin = [other for other in present if shared[other] == max(shared.values())]
    has_groups = any(is_blank(tree, tree.line(node.start) - 1) for node in [*present.values()][1:])
    gap = newline * 2 if has_groups and not any(shared.values()) else newline
    block = newline.join(f"import {name};" for name in names)
    if before := [other for other in kin if other < names[0]]:
        at = end_of_line(tree, present[before[-1]])
        return Edit(at, at, gap + block)
    at = present[kin[0]].start
    return Edit(at, at, block + gap)


def _words_in_common(name: str, other: str) -> int:
    pairs = zip(name.split("."), other.split("."), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _imported(node: Node) -> str:
    return re.sub(r"^import\s+|\s*;$", "", " ".join(node.text.split()))
