"""Code grows one random piece at a time, and nothing about its finding may fall."""

import random

import numpy as np
import pytest

from helpers import write
from smellwise.detection.base_model import installed_models
from smellwise.engine.checker import Checker, Options

STATEMENTS = [
    "step();",
    "int vN = total + N;",
    "state = other.getSizeN() + other.getWidth();",
    'log("N" + state); count++;',
    "if (total > N && open) { total--; } else { return; }",
    "for (Item item : items) { if (item.isDue()) { while (open) { open = item.next(); } } }",
    "try { load(); } catch (Failure e) { throw new Refusal(e); }",
    "switch (total) { case 1: step(); break; default: skip(); }",
    "items.forEach(item -> item.setRank(N));",
    "run(new Runnable() { public void run() { step(); } });",
]
MEMBERS = [
    "void jobN() { BODY }",
    "private static int helpN(int total) { BODY return total; }",
    "int partN; public void countN() { partN++; BODY }",
    "@Override public void onN(TypeN other) { state++; BODY }",
]


def piece(choose, kinds, number):
    return choose.choice(kinds).replace("N", str(number)).replace("; ", ";\n") + "\n"


def growing_method(choose):
    kinds, body = choose.sample(STATEMENTS, choose.choice([1, 2, 10])), []
    for size in [*range(1, 40), *range(40, 120, 8), 320]:
        while len(body) < size:
            body.insert(choose.randint(0, len(body)), piece(choose, kinds, len(body)))
        yield f"class V{size} {{ int state; void subject(Other other, int total) {{\n{''.join(body)}}} }}"


def growing_class(choose):
    kinds, members = choose.sample(MEMBERS, choose.choice([1, 4])), []
    for size in [*range(1, 12), *range(12, 50, 4), 150]:
        while len(members) < size:
            body = "".join(piece(choose, STATEMENTS, number) for number in range(choose.randint(1, 4)))
            members.append(piece(choose, kinds, len(members)).replace("BODY", body))
        yield f"class Subject {{ int state;\n{''.join(members)}}}".replace("Subject", f"Subject{size}")


@pytest.mark.parametrize("model", installed_models())
@pytest.mark.parametrize(("smell", "grow"), [("long-method", growing_method), ("god-class", growing_class)])
def test_more_is_never_better(tmp_path, model, smell, grow):
    checker = Checker(Options(model), print)
    for seed in range(9 if model == "default" else 2):
        write(tmp_path / "smellwise.toml", f'sensitivity = "{("normal", "high", "low")[seed % 3]}"')
        checker.refresh()
        file = checker.open(write(tmp_path / "A.java", "\n".join(grow(random.Random(seed))))).checked
        judgement = next(each for each in checker.judge([file]) if each.taste.smell.name == smell)
        rows = [row for row, entry in enumerate(judgement.rows.entries) if entry.name.lower().startswith("subject")]
        levels = [(None, "info", "warning").index(judgement.decision.level(row)) for row in rows]

        assert (np.diff(judgement.severities[rows]) > 0).all()
        assert levels[0] < levels[-1] == 2
        if model == "default":
            assert (np.diff(judgement.scores[rows]) >= 0).all()
            assert levels == sorted(levels)
