"""Random edits to real files: an answer stays with its declaration, and never lands on another."""

import random
import re
from collections import Counter

from helpers import EXAMPLE, REPOSITORY
from smellwise.detection.analysis import analyse
from smellwise.detection.identity import Gauge, follow, match, trace_of, trend
from smellwise.detection.marks import present_in
from smellwise.java.reader import parse_java

FILES = sorted([*EXAMPLE.rglob("*.java"), *(REPOSITORY / "tests/metrics/fixtures").glob("*.java")])
TAG = re.compile(r"/\*#(\w+)\*/")


def methods_of(text):
    """Each method by the tag in the comment before it, which no matching sees."""
    file = parse_java(text)
    assert not file.problem
    rows, lines = analyse(file, None)["method"], text.split("\n")
    tags = [TAG.match(lines[entry.start_line - 1]) for entry in rows.entries]
    return [tag and tag[1] for tag in tags], present_in("method", rows, lambda: file.source)


def split(text):
    """The text before, between and after the first class's methods, and those methods with their names."""
    lines, classes = text.split("\n"), parse_java(text).classes
    own = [
        m
        for m in (classes[0].methods if classes else ())
        if m.role not in ("constructor", "abstract") and not m.implicit
    ]
    own = [m for m in own if m.end_line < classes[0].end_line and lines[m.end_line - 1].rstrip().endswith("}")]
    taken = {line for m in own for line in range(m.start_line - 1, m.end_line)}
    rest = "\n".join(line for number, line in enumerate(lines) if number not in taken)
    cut = classes[0].end_line - 1 - len(taken) if own else 0
    head, tail = "\n".join(rest.split("\n")[:cut]), "\n".join(rest.split("\n")[cut:])
    return head, [(m.name, "\n".join(lines[m.start_line - 1 : m.end_line])) for m in own], tail


def edited(methods, strangers, chance):
    """Each method is (tag, name, code)."""
    methods = list(methods)
    for step in range(chance.randint(1, 5)):
        at = chance.randrange(len(methods))
        tag, name, code = methods[at]
        kind = chance.choice(["rename", "move", "number", "statement", "parameter", "insert", "delete"])
        if kind == "rename":
            methods[at] = tag, f"renamed{step}", re.sub(rf"(?<![.\w]){re.escape(name)}\(", f"renamed{step}(", code)
        elif kind == "move":
            methods.insert(chance.randrange(len(methods)), methods.pop(at))
        elif kind == "number":
            methods[at] = tag, name, re.sub(r"(?<= )\d+\b", "77", code, count=1)
        elif kind == "statement":
            methods[at] = tag, name, f"{code[: code.rindex('}')]} trace({step}); }}"
        elif kind == "parameter":
            with_more = code.replace(f"{name}(", f"{name}(long more{step}, ", 1)
            methods[at] = tag, name, with_more.replace(f"more{step}, )", f"more{step})")
        elif kind == "insert":
            name, code = chance.choice(strangers)
            methods.insert(at, (f"new{step}", f"added{step}", code.replace(f"{name}(", f"added{step}(")))
        elif len(methods) > 1:
            del methods[at]
    return methods


def outcomes(paths, rounds):
    """For each method that an edit touched or removed."""
    chance, counts = random.Random(0), Counter()
    files = [parts for path in paths if len((parts := split(path.read_text("utf-8")))[1]) > 2]
    for _ in range(rounds):
        head, own, tail = chance.choice(files)
        strangers = [method for other in chance.sample(files, 3) if other[1] is not own for method in other[1]]
        before = [(str(number), name, code) for number, (name, code) in enumerate(own)]
        after = edited(before, strangers, chance)
        old_text, new_text = (
            "\n".join([head, *(f"/*#{t}*/{c}" for t, _, c in each), tail]) for each in (before, after)
        )
        (old_tags, old), (new_tags, new) = methods_of(old_text), methods_of(new_text)
        whole = match(old, new)
        for tag in (method[0] for method in before if method not in after and method[0] in old_tags):
            row = old_tags.index(tag)
            for found in (follow(trace_of(row, old), new), whole.get(row)):
                if found is not None:
                    counts["kept" if new_tags[found] == tag else "wrong"] += 1
                else:
                    counts["lost" if tag in new_tags else "deleted"] += 1
    return counts


def test_answers_stay_with_their_methods():
    counts = outcomes(FILES, 300)
    assert counts["wrong"] == 0
    assert counts["deleted"] > 100
    assert counts["kept"] >= 0.95 * (counts["kept"] + counts["lost"]) > 500


def test_a_finding_is_worse_at_a_higher_level_or_when_clearly_more_severe():
    then = Gauge(40, 1.0, "info")
    now = [Gauge(40, 1.0, "warning"), Gauge(60, 1.5, "info"), Gauge(41, 1.02, "info"), Gauge(20, 0.5, "info")]
    assert [trend(then, each) for each in now] == ["worse", "worse", "same", "better"]
