"""Spreads planning over the worker pool."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Any, TypeVar

from smellwise.engine.checker import Checker, Options
from smellwise.engine.pool import Job, in_chunks

Result = TypeVar("Result")


def for_each_file(checker: Checker, function: Callable[..., Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """Calls the function with a checker like this one, and each job's path and other arguments."""
    return chain.from_iterable(in_chunks(partial(_work, function, _Travelling(checker)), jobs, checker.options.jobs))


class _Travelling:
    """A checker, which another process makes anew from its options."""

    def __init__(self, checker: Checker) -> None:
        self.checker = checker

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrived, (self.checker.options,)


@lru_cache(maxsize=1)
def _arrived(options: Options) -> _Travelling:
    return _Travelling(Checker(options, notify=lambda _said_by_the_parent: None))


def _work(function: Callable[..., Result], travelling: _Travelling, jobs: list[Job]) -> list[Result]:
    return [function(travelling.checker, *job) for job in jobs]
