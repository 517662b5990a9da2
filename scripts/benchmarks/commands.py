"""The command line, beside PMD where PMD does the same work."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.bench import Bench, Row
from benchmarks.editor import Editor
from benchmarks.processes import beside_pmd, medians, peak_megabytes, seconds

_MORE_RUNS = 3  # times as many, for commands of a second or so


def uncached(bench: Bench) -> Iterator[Row]:
    *ours, theirs = _check_beside_pmd(bench, bench.corpus, bench.runs)
    bench.pmd_uncached = theirs
    for name, our_time in zip(bench.programs, ours, strict=True):
        yield beside_pmd(f"`check`, no cache ({name})", our_time, theirs)
    pmd = peak_megabytes(bench.pmd(bench.corpus))
    for name, program in bench.programs.items():
        peak = peak_megabytes([program, "check", bench.corpus, "--no-cache"])
        yield f"Peak memory, all processes ({name})", f"{peak:.0f} MB", f"PMD {pmd:.0f} MB", f"{peak / pmd:.2f} of it"


def whole(bench: Bench) -> Iterator[Row]:
    """PMD reads tests and generated code too, as Smellwise does without exemptions."""
    if bench.whole:
        described = _described(bench.whole)  # This reads every file, so that neither program waits for the disk.
        theirs = seconds(bench.pmd(bench.whole))
        for options in ([], ["--no-exemptions"]):
            ours = seconds([bench.server, "check", bench.whole, "--no-cache", *options])
            work = f"`{' '.join(['check', *options])}` on {described} ({list(bench.programs)[-1]})"
            yield beside_pmd(work, ours, theirs)


def cached(bench: Bench) -> Iterator[Row]:
    def check_in(home: str) -> float:
        bench.use_home(home)
        return seconds(bench.smellwise("check", bench.corpus))

    pmd = partial(seconds, bench.pmd(bench.corpus, cached=True))
    filling = pmd()
    check_in("usual")
    check_in("answered")
    stored = bench.answer(bench.scaled(10_000))
    first = check_in("answered")
    runs = _MORE_RUNS * bench.runs
    plain, answered, theirs = medians(runs, partial(check_in, "usual"), partial(check_in, "answered"), pmd)
    yield beside_pmd("`check` from the cache", plain, theirs)
    for work, ours in ((f"The same with {stored:,} answers", answered), ("The first run after giving them", first)):
        yield work, f"{ours:.2f} s", f"{plain:.2f} s with none", f"{ours / plain:.1f} times as long"

    bench.use_home("usual")
    theirs = bench.pmd_uncached or filling
    for work, command in {
        "SARIF": bench.smellwise("check", bench.corpus, "--format", "sarif"),
        "`report`": bench.smellwise("report", bench.corpus, "-o", bench.scratch / "report.html"),
    }.items():
        yield beside_pmd(f"{work}, first run after `check`; PMD has no cache", seconds(command), theirs)
        (second,) = medians(bench.runs, partial(seconds, command))
        yield beside_pmd(f"{work}, second run; PMD has no cache", second, theirs)


def since(bench: Bench) -> Iterator[Row]:
    """Each run sees new edits, and an empty cache or the one that the run before left."""

    def edit_and_check(*options: str) -> float:
        for file, text in originals.items():
            before, _, after = text.rpartition(b"}")
            file.write_bytes(before + b"int added() { return %d; }\n}" % next(numbers) + after)
        return seconds(bench.smellwise("check", "--since", "HEAD", *options), folder=bench.checkout)

    files, numbers = [bench.in_checkout(file) for file in bench.files_near(500, 20)], count()
    originals = {file: file.read_bytes() for file in files}
    measures = (partial(edit_and_check, "--no-cache"), edit_and_check, partial(seconds, bench.pmd(*files)))
    cold, warm, theirs = medians(bench.runs + 2, *measures)
    work = f"`--since`, {len(files)} changed files of about 500 lines in a checkout of {bench.scaled(20_000):,}"
    yield beside_pmd(f"{work}, no cache", cold, theirs)
    yield beside_pmd("The same with the cache", warm, theirs)
    for file, text in originals.items():
        file.write_bytes(text)


def small(bench: Bench) -> Iterator[Row]:
    def first_diagnostics() -> float:
        start = time.perf_counter()
        with Editor(bench.server, bench.corpus) as editor:
            editor.open(file)
            return time.perf_counter() - start

    (file,) = bench.files_near(500, 1)
    *ours, theirs = _check_beside_pmd(bench, file, bench.runs + 2)
    for name, our_time in zip(bench.programs, ours, strict=True):
        yield beside_pmd(f"`check` on one file of {bench.lines[file]:,} lines, no cache ({name})", our_time, theirs)
    (launch,) = medians(bench.runs, first_diagnostics)
    yield beside_pmd("From the server's launch to that file's diagnostics", launch, theirs)
    for folder in bench.also:
        *ours, theirs = _check_beside_pmd(bench, folder, bench.runs, "--no-exemptions")
        for name, our_time in zip(bench.programs, ours, strict=True):
            yield beside_pmd(f"`check --no-exemptions` on {_described(folder)} ({name})", our_time, theirs)


def _check_beside_pmd(bench: Bench, path: Path, runs: int, *options: str) -> list[float]:
    """The time of each program without its cache, and last PMD's."""
    commands = [[program, "check", str(path), "--no-cache", *options] for program in bench.programs.values()]
    measures: list[Callable[[], float]] = [partial(seconds, command) for command in (*commands, bench.pmd(path))]
    return medians(runs, *measures)


def _described(folder: Path) -> str:
    lines = sum(file.read_bytes().count(b"\n") for file in folder.rglob("*.java"))
    return f"{folder.name}, {lines:,} lines"
