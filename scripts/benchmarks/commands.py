"""The command line, beside PMD where PMD does the same work."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.editor import Editor
from benchmarks.processes import medians, peak_megabytes, seconds


def against_pmd(bench: Bench) -> Iterator[tuple[str, str, str, str]]:
    def row(work: str, ours: float, theirs: float) -> tuple[str, str, str, str]:
        return work, f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f} times"

    def first_diagnostics() -> float:
        start = time.perf_counter()
        with Editor(bench.program, bench.corpus) as editor:
            editor.open(one_file)
            return time.perf_counter() - start

    def after_an_answer() -> float:
        bench.answer(number := next(numbers), number + 1)
        return seconds(cached)

    (one_file,), numbers = bench.files_near(500, 1), count(200)
    cached = bench.smellwise("check", bench.corpus, "--jobs", str(bench.cores))
    uncached = [*cached, "--no-cache"]
    yield row(
        "`check`, no cache", *medians(bench.runs, partial(seconds, uncached), partial(seconds, bench.pmd(bench.corpus)))
    )

    pmd_cached = partial(seconds, bench.pmd(bench.corpus, cached=True))
    pmd_cached()
    seconds(cached)
    plain, answered, theirs = medians(bench.runs, partial(seconds, cached), after_an_answer, pmd_cached)
    yield row("`check` from the cache", plain, theirs)
    yield row("The same, straight after a new answer", answered, theirs)

    small = partial(seconds, bench.smellwise("check", one_file, "--no-cache"))
    ours, launch, theirs = medians(3 * bench.runs, small, first_diagnostics, partial(seconds, bench.pmd(one_file)))
    yield row("`check` on one 500-line file, cold", ours, theirs)
    yield row("Server launch to first diagnostics on that file", launch, theirs)

    ours, theirs = peak_megabytes(uncached), peak_megabytes(bench.pmd(bench.corpus))
    yield "Peak memory with no cache, all processes", f"{ours:.0f} MB", f"{theirs:.0f} MB", f"{ours / theirs:.2f} of it"


def growth(bench: Bench, folders: list[Path]) -> Iterator[tuple[str, ...]]:
    for folder in folders:
        lines = sum(file.read_bytes().count(b"\n") for file in folder.rglob("*.java"))
        # PMD reads tests and generated code too, so here both do.
        command = bench.smellwise("check", folder, "--no-cache", "--no-exemptions", "--jobs", str(bench.cores))
        ours, theirs = medians(
            1 if lines > 2e6 else bench.runs, partial(seconds, command), partial(seconds, bench.pmd(folder))
        )
        speed = f"{ours:.2f} s", f"{lines / ours:,.0f}", f"{peak_megabytes(command):.0f} MB"
        yield folder.name, f"{lines:,}", *speed, f"{theirs:.1f} s", f"{theirs / ours:.1f} times"


def other_commands(bench: Bench) -> Iterator[tuple[str, str, str]]:
    def both(work: str, small: list[str | Path], large: list[str | Path], typed: str = "") -> tuple[str, str, str]:
        measures = [partial(seconds, bench.smellwise(*arguments), typed) for arguments in (small, large)]
        first, second = medians(bench.runs, *measures)
        return work, f"{first:.2f} s", f"{second:.2f} s"

    (small,), (large,) = bench.files_near(500, 1), bench.files_near(10_000, 1)
    places = {Path(f["path"]).absolute(): (f["smell"], f"{f['path']}:{f['line']}") for f in bench.findings}
    seconds(bench.smellwise("metrics", bench.corpus))
    for arguments in (["metrics", "--format", "json"], ["metrics", "--format", "csv"], ["check", "--format", "sarif"]):
        yield both(f"`{' '.join(arguments)}`", [*arguments, small], [*arguments, bench.corpus])
    yield both("`teach`, 15 questions skipped", ["teach", small], ["teach", bench.corpus], "s\n" * 15)
    yield both("`explain`, large: 10,000 lines", ["explain", places[small][1]], ["explain", places[large][1]])
    yield both(
        "`accept`, large: 10,000 lines", ["accept", "--smell", *places[small]], ["accept", "--smell", *places[large]]
    )

    repository = shutil.copytree(bench.corpus, bench.scratch / "repository")
    git = ["git", "-C", str(repository), "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--message", "Start"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    changed = repository / small.relative_to(bench.corpus)
    changed.write_bytes(changed.read_bytes() + b"\n")
    yield both(
        "`check --since`, one file changed",
        ["check", "--since", "HEAD", changed],
        ["check", "--since", "HEAD", repository],
    )
