import random

from helpers import git, write
from smellwise.refactor.diffs import diff


def test_git_applies_every_diff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance, patch, expected = random.Random(1), "", {}

    def lines(most):
        return "".join(chance.choices(["}\n", "\n", "a();\n", "b();\r\n", "c(\f);\n"], k=chance.randint(0, most)))

    for number in range(200):
        top, middle, bottom = "class A {\n" + lines(12), lines(12), lines(12) + chance.choice(["}", "}\n"])
        before, after = (top + lines(5) + middle + lines(5) + bottom for _ in range(2))
        expected[write(f"A{number}.java", before)] = after.encode()
        patch += diff(f"A{number}.java", before, after)
    git("init")
    git("apply", write("fix.patch", patch))
    assert {path: path.read_bytes() for path in expected} == expected
