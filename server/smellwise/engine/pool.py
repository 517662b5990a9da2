"""Spreads work on files over processes, when there is enough of it to pay for them."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from smellwise import SmellwiseError

CHUNK_BYTES = 700_000
LEAST_BYTES_A_WORKER = 700_000
Result = TypeVar("Result")
Job = tuple[Any, ...]  # a file's path, then any other arguments


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_chunks(
    function: Callable[[list[Any]], list[Result]], jobs: Sequence[Job], processes: int | None
) -> Iterator[list[Result]]:
    """The results in the order of the jobs. The function takes a chunk of jobs and gives a result for each."""
    chunks: list[list[Job]] = []
    total = filled = 0
    for job in jobs:
        if not chunks or filled >= CHUNK_BYTES:
            chunks.append([])
            filled = 0
        chunks[-1].append(job)
        with suppress(OSError):
            size = os.path.getsize(job[0])  # noqa: PTH202
            total, filled = total + size, filled + size
    workers = min(processes or min(usable_cores(), 16), total // LEAST_BYTES_A_WORKER, len(chunks))
    if workers > 1:
        yield from _in_processes(function, chunks, workers)
    else:
        yield from map(function, chunks)


def _in_processes(
    function: Callable[[list[Any]], list[Result]], chunks: list[list[Job]], workers: int
) -> Iterator[list[Result]]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Forking is quicker, but safe only on Linux and without other threads, such as the server's.
    forks = sys.platform == "linux" and threading.active_count() == 1
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork" if forks else "spawn"), _start_worker)
    try:
        futures = (pool.submit(function, chunk) for chunk in chunks)
        running = deque(islice(futures, 4 * workers))  # Results wait in memory, so only a few are asked for ahead.
        while running:
            results = running.popleft().result()
            running.extend(islice(futures, 1))
            yield results
    except BrokenProcessPool:
        raise SmellwiseError("A worker process was killed, perhaps for want of memory. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends the pool.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    relax_collector()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def relax_collector() -> None:
    """Parsing makes many short-lived objects and few cycles, so frequent collections only cost time."""
    gc.freeze()
    gc.set_threshold(50_000, 5, 5)
