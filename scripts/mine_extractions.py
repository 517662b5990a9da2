"""Finds commits that did nothing to some lines but extract them: python scripts/mine_extractions.py CLONE… > CSV

A case is a method that lost one run of lines and gained a call of a new method that holds them.
"""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from subprocess import PIPE, Popen

from smellwise.java.tree import CLASS_BODIES, CLASS_KINDS, Node, Tree
from smellwise.workspace.git import git

COLUMNS = ("repository", "commit", "path", "start_line", "end_line", "method_start_line", "method_end_line")
MOST_COMMITS = 10_000
NEW_METHOD = re.compile(r"\+\s+(?:private|protected|static) [^=(]*? (\w+)\(")


def candidates(clone: Path) -> Iterator[tuple[str, str, set[str]]]:
    """Each commit and file that adds methods, with the methods' names."""
    command = ["git", "log", "-p", "-U0", "--no-merges", "--no-renames", "--diff-filter=M", "--format=commit %H"]
    with Popen([*command, f"-{MOST_COMMITS}", "--", "*.java"], cwd=clone, stdout=PIPE, errors="replace") as log:
        commit = path = ""
        names: set[str] = set()
        for line in log.stdout or ():
            if line.startswith(("commit ", "diff --git")):
                if names and "test" not in path.lower() and path.endswith(".java"):
                    yield commit, path, names
                names = set()
                if line.startswith("commit "):
                    commit = line.split()[1]
                else:
                    path = line.rpartition(" b/")[2].strip()
            elif match := NEW_METHOD.match(line):
                names.add(match[1])


def methods(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.kind in ("method_declaration", "constructor_declaration") and child.child("body"):
            yield child
        elif child.kind in CLASS_KINDS or child.kind in CLASS_BODIES or child.kind == "enum_body":
            yield from methods(child)


def code_lines(tree: Tree, method: Node) -> dict[int, str]:
    body = method["body"]
    numbers = range(tree.line(body.start) + 1, tree.line(body.end))
    lines = {number: "".join(tree.line_text(number).split()) for number in numbers}
    return {number: line for number, line in lines.items() if line and not line.startswith(("//", "/*", "*"))}


def extractions(old: Tree, new: Tree, names: set[str]) -> Iterator[tuple[int, int, int, int]]:
    before = {(each.text_of("name"), each.text_of("parameters")): each for each in methods(old.root)}
    after = {(each.text_of("name"), each.text_of("parameters")): each for each in methods(new.root)}
    for (name, _), extracted in after.items():
        if name not in names or f"{name}(" in old.text:
            continue
        moved = Counter(code_lines(new, extracted).values())
        for key, host in after.items():
            if key in before and f"{name}(" in host.text:
                was = before[key]
                if lines := replaced(code_lines(old, was), list(code_lines(new, host).values()), name, moved):
                    yield *lines, old.line(was.start), old.line(was.end)
                    break


def replaced(old: dict[int, str], new: list[str], name: str, moved: Counter[str]) -> tuple[int, int] | None:
    numbers, lines = list(old), list(old.values())
    for _, start, end, new_start, new_end in SequenceMatcher(None, lines, new, autojunk=False).get_opcodes():
        if new_end == new_start + 1 and f"{name}(" in new[new_start] and 2 <= end - start < len(lines):
            kept = (Counter(lines[start:end]) & moved).total()
            text = "".join(lines[start:end])
            is_whole = text.endswith((";", "}")) and text[0] not in "}." and text.count("{") == text.count("}")
            if is_whole and kept >= 0.7 * max(end - start, moved.total() - 1):
                return numbers[start], numbers[end - 1]
    return None


def main(clones: list[str]) -> None:
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(COLUMNS)
    for clone in map(Path, clones):
        for commit, path, names in candidates(clone):
            old, new = (
                git(clone, "cat-file", "blob", f"{at}:{path}").decode("latin-1") for at in (f"{commit}^", commit)
            )
            if names := {name for name in names if f"{name}(" not in old}:
                for lines in extractions(Tree(old), Tree(new), names):
                    parent = git(clone, "rev-parse", f"{commit}^").decode().strip()
                    table.writerow([clone.name, parent, path, *lines])


if __name__ == "__main__":
    main(sys.argv[1:])
