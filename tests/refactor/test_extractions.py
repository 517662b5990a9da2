"""Each case in extractions/ holds members of a class with a range marked `>`, then the result or the refusal."""

import textwrap
from pathlib import Path

import pytest

from helpers import write
from javac import compile_java
from smellwise.detection.analysis import innermost
from smellwise.engine.checker import Checker, Options
from smellwise.refactor.extract.extraction import extract
from smellwise.refactor.extract.plan import ExtractMethod, Extractor
from smellwise.refactor.plan import Refusal
from smellwise.refactor.sources import Sources

CASES = {
    title: tuple(rest.split("---"))
    for file in sorted((Path(__file__).parent / "extractions").glob("*.txt"))
    for title, _, rest in (case.partition("\n") for case in file.read_text("utf-8").split("=== ")[1:])
}
HEAD = "import java.io.*;\nimport java.util.*;\n\nclass Work {\n"


def in_class(members):
    return HEAD + textwrap.indent(members.replace("\n>", "\n ").lstrip("\n"), "    ") + "}\n"


def extracted(marked, folder, line_end="\n"):
    lines = [number for number, line in enumerate((HEAD + marked).split("\n"), 1) if line.startswith(">")]
    checker = Checker(Options(personal=False), print)
    path = write(folder / "Work.java", in_class(marked).replace("\n", line_end))
    methods = checker.open(path).checked.analysis["method"].entries
    extractor = Extractor(Sources(checker), path, methods[innermost(methods, lines[0])])
    tree = extractor.host.tree
    runs = [[s for s in run.statements if tree.line(s.node.start) in lines] for run in extractor.host.flow.runs]
    statements = min(filter(None, runs), key=lambda run: run[0].node.start)
    return ExtractMethod(extractor, extract(extractor.host, statements)).changes("part")[0].after


@pytest.mark.parametrize("title", CASES)
def test_case(title, tmp_path):
    marked, expected = CASES[title]
    if expected.startswith(" refused: "):
        with pytest.raises(Refusal) as refusal:
            extracted(marked, tmp_path)
        assert expected.removeprefix(" refused: ").strip() in str(refusal.value)
    else:
        for line_end in ("\n", "\r\n", "\r"):
            assert extracted(marked, tmp_path, line_end) == in_class(expected).replace("\n", line_end)


def test_the_cases_compile_before_and_after(tmp_path):
    versions = [version for pair in CASES.values() for version in pair if not version.startswith(" refused: ")]
    for number, members in enumerate(versions):
        write(tmp_path / f"p{number}" / "Work.java", f"package p{number}; {in_class(members)}")
    compile_java(tmp_path)
