"""Times commands and watches their memory."""

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import click
import psutil

Command = Sequence[str | Path]
FOUND_SOMETHING = (0, 1, 4, 5)  # Smellwise exits with 1 on findings; PMD with 4, or 5 if it also failed on a file.


def seconds(command: Command, typed: str = "", folder: Path | None = None) -> float:
    start = time.perf_counter()
    result = subprocess.run(
        command, input=typed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, cwd=folder
    )
    if result.returncode not in FOUND_SOMETHING or "Traceback" in result.stderr:
        raise click.ClickException(f"{' '.join(map(str, command[:4]))} failed: {result.stderr[-300:]}")
    return time.perf_counter() - start


def medians(runs: int, *measures: Callable[[], float]) -> list[float]:
    """Takes the measures in turn, so that a busy spell slows them all."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [statistics.median(values) for values in zip(*rounds, strict=True)]


def beside_pmd(work: str, ours: float, theirs: float) -> tuple[str, str, str, str]:
    return work, f"{ours:.2f} s", f"PMD {theirs:.2f} s", f"{theirs / ours:.1f} times as fast"


def megabytes(process: psutil.Process) -> float:
    """Resident memory with all its descendants; pages that they share count for each."""
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            total += each.memory_info().rss
    return total / 1e6


def peak_megabytes(command: Command) -> float:
    peak = 0.0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process))
            time.sleep(0.05)
    return peak
