"""Whether time grows in line with size, on shapes of code that are easy to get wrong."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench, Row
from benchmarks.editor import Editor
from benchmarks.processes import seconds

_FACTOR = 4


def rows(bench: Bench) -> Iterator[Row]:
    def command(verb: str, line: int, file: Path) -> float:
        return seconds(bench.smellwise(verb, f"{file}:{line}"))

    def save(ending: str, file: Path) -> float:
        with Editor(bench.server, file.parent) as editor:
            editor.open(file)
            return editor.save(file, ending)

    cases: list[tuple[str, int, Callable[[int], str], Callable[[Path], float]]] = [
        ("`explain` on a God Class of {:,} methods", 40_000, _god_class, partial(command, "explain", 1)),
        ("`fix` on a method of {:,} lines", 10_000, _long_method, partial(command, "fix", 2)),
        ("A save of {:,} lines' code on one line", 20_000, _one_line, partial(save, "")),
        ("A save of {:,} lines, half-typed and edited at both ends", 20_000, _many_methods, partial(save, " {")),
    ]
    for number, (work, size, write, measure) in enumerate(cases):
        times = []
        for each in (bench.scaled(size // _FACTOR), bench.scaled(size)):
            file = bench.scratch / f"growth-{number}-{each}" / "A.java"
            file.parent.mkdir()
            file.write_text(write(each), encoding="utf-8")
            times.append(measure(file))
        small, large = times
        result = f"{large / small:.1f} times as long"
        yield work.format(bench.scaled(size)), f"{large:.2f} s", f"{small:.2f} s for a quarter of that", result


def _god_class(methods: int) -> str:
    members = (f"int f{i}, g{i}; void m{i}() {{ f{i} += g{i} + f{i // 2}; m{i // 2}(); }}\n" for i in range(methods))
    return f"class A {{\n{''.join(members)}}}\n"


def _method(name: str, lines: int) -> str:
    steps = (f"int p{i} = seed * {i};\nif (p{i} > total) {{\ntotal += p{i};\n}}\n" for i in range(lines // 4))
    return f"int {name}(int seed) {{\nint total = 0;\n{''.join(steps)}return total;\n}}\n"


def _long_method(lines: int) -> str:
    return f"class A {{\n{_method('tally', lines)}}}\n"


def _many_methods(lines: int) -> str:
    return f"class A {{\n{''.join(_method(f'tally{i}', 96) for i in range(lines // 100))}}}\n"


def _one_line(lines: int) -> str:
    return _many_methods(lines).replace("\n", " ")
