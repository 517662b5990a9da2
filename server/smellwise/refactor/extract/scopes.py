"""Which variable or local class a name stands for."""

from collections.abc import Iterator
from contextlib import contextmanager

from smellwise.refactor.extract.variables import Local


class Scopes:
    def __init__(self) -> None:
        self._visible: dict[str, Local] = {}
        self._hidden: list[tuple[str, Local | None]] = []

    def find(self, name: str) -> Local | None:
        return self._visible.get(name) or self._visible.get(f"class {name}")

    def add(self, local: Local) -> None:
        key = f"class {local.name}" if local.role == "class" else local.name
        self._hidden.append((key, self._visible.get(key)))
        self._visible[key] = local

    @contextmanager
    def inner(self) -> Iterator[None]:
        depth = len(self._hidden)
        yield
        while len(self._hidden) > depth:
            key, hidden = self._hidden.pop()
            if hidden:
                self._visible[key] = hidden
            else:
                del self._visible[key]
