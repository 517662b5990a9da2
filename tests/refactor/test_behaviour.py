"""Every range that is not refused, whatever its rank, must compile and leave a program's output as it is."""

import random
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from helpers import write
from javac import compile_java, run_java
from smellwise.engine.checker import Checker, Options
from smellwise.refactor.extract.plan import Extractor
from smellwise.refactor.plan import Refusal, edited
from smellwise.refactor.sources import Sources

PROGRAMS = Path(__file__).parent / "programs"


def variants(path):
    """Each extracts one range from as many methods as still have one."""
    checker = Checker(Options(personal=False), print)
    sources, methods = Sources(checker), checker.open(path).checked.analysis["method"].entries
    batches = []
    for number, method in enumerate(methods):
        with suppress(Refusal):
            extractor = Extractor(sources, path, method)
            plans = filter(None, map(extractor.plan, range(len(extractor.ranges.lines))))
            is_inner = any(other.start_line < method.start_line < other.end_line for other in methods)
            batches.append((is_inner, [plan.changes(f"part{number}")[0].edits for plan in plans]))
    for wanted in (False, True):
        for batch in zip_longest(*(edits for is_inner, edits in batches if is_inner == wanted), fillvalue=[]):
            yield edited(sources.text(path), [edit for edits in batch for edit in edits])


def assert_all_variants_behave(name, text, folder, since):
    texts = [text, *variants(write(folder / "original" / f"{name}.java", text))]
    assert len(set(texts)) > 10
    for number, variant in enumerate(texts):
        write(folder / "all" / f"p{number}" / f"{name}.java", f"package p{number}; {variant}")
    calls = "".join(f'System.out.println(p{n}.{name}.run().replace("\\n", "|"));' for n in range(len(texts)))
    write(
        folder / "all/Main.java", f"class Main {{ public static void main(String[] a) throws Exception {{{calls}}} }}"
    )
    compile_java(folder / "all", since)
    expected, *outputs = run_java(folder / "all", "Main").splitlines()
    assert len(expected) > 100
    assert [number for number, output in enumerate(outputs, 1) if output != expected] == []


def test_java_21_to_25(tmp_path):
    assert_all_variants_behave("Modern", (PROGRAMS / "Modern.java").read_text("utf-8"), tmp_path, since=25)


def test_a_compact_source_file(tmp_path):
    texts = list(variants(PROGRAMS / "Compact.java"))
    assert len(texts) > 5
    for number, text in enumerate(texts):
        write(tmp_path / f"Compact{number}.java", text)
    compile_java(tmp_path, since=25)


def test_random_programs(tmp_path, seed=1, methods=10):
    assert_all_variants_behave("Tangle", _Tangle(seed).program(methods), tmp_path, since=17)


class _Tangle:
    """Writes methods full of jumps and exceptions. Jumps are conditional, so that all code is reachable."""

    def __init__(self, seed):
        self.chance, self.names = random.Random(seed), 0

    def program(self, methods):
        bodies = "".join(self.method(number) for number in range(methods))
        calls = "".join(
            f"try {{ m{n}(i, 7 - i); }} catch (Exception e) {{ out.append('!'); }}\n" for n in range(methods)
        )
        return (
            "public class Tangle {\nstatic StringBuilder out = new StringBuilder();\n"
            "static int risky(int n) throws java.io.IOException { out.append(n);"
            " if (n % 5 == 3) throw new java.io.IOException(); return n + 1; }\n"
            f"{bodies}public static String run() {{ for (int i = 0; i < 8; i++) {{ {calls} }}"
            " return out.toString(); }\n}\n"
        )

    def method(self, number):
        return f"static void m{number}(int a, int b) throws Exception {{\n{self.block(['a', 'b'], ['return'], 3)}}}\n"

    def block(self, variables, jumps, depth):
        variables = list(variables)
        return "".join(self.statement(variables, jumps, depth) for _ in range(self.chance.randint(1, 2 + depth // 2)))

    def statement(self, variables, jumps, depth):
        self.names += 1
        x, y, new = self.chance.choice(variables), self.chance.choice(variables), f"v{self.names}"
        test = f"({x} + {self.chance.randrange(9)}) % {self.chance.randint(2, 3)} == 0"

        def inner(*more):
            return self.block(variables, [*jumps, *more], depth - 1)

        simple = [
            lambda: f"{x} = risky({y});\n",
            lambda: f"{x} = {self.names};\n",
            lambda: f"{x} += {y};\n",
            lambda: f"out.append({x});\n",
            lambda: f"if ({test} && ({y} = risky({x})) > 2) out.append({y});\n",
            lambda: f"if ({test}) {self.chance.choice(jumps)};\n" if jumps else f"{x}++;\n",
            lambda: (f"int {new} = {y} + 1;\n", variables.append(new))[0],
            lambda: (f"int {new};\nif ({test}) {{\n{new} = 1;\n}} else {{\n{new} = {y};\n}}\n", variables.append(new))[
                0
            ],
        ]
        loop_jumps = ("break", "continue", f"break {new}", f"continue {new}")
        nested = [
            lambda: f"if ({test}) {{\n{inner()}}} else {{\n{inner()}}}\n",
            lambda: f"{new}: for (int {new} = 0; {new} < 3; {new}++) {{\n{inner(*loop_jumps)}}}\n",
            lambda: f"{new}: do {{\n{inner(*loop_jumps)}}} while (false);\n",
            lambda: f"switch ({x} % 3) {{\ncase 0:\n{{\n{inner('break')}}}\ncase 1:\n{inner('break')}break;\n}}\n",
            lambda: f"try {{\n{inner()}}} catch (Exception {new}) {{\n{inner()}}}\n",
            lambda: f"try {{\n{inner()}}} finally {{\n{self.block(variables, [], 0)}}}\n",
        ]
        return self.chance.choice(simple + nested * 2 if depth else simple)()
