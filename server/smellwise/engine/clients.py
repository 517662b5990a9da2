"""The methods elsewhere that work on a class's data."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from smellwise.detection.findings import Verdict
from smellwise.engine.checked import Checked
from smellwise.workspace.types import Types

FEWEST_PIECES = 2


class Client(Struct, frozen=True):
    path: Path
    line: int
    name: str
    symbol: str
    pieces: tuple[str, ...]  # such as "customer.name"


class Clients:
    """Knows the methods that use one object's data more than their own class's."""

    def __init__(self, files: Iterable[Checked], types: Types) -> None:
        self._types = types
        self._by_type_name = defaultdict(list)
        for file in files:
            for entry in () if file.exemption else file.analysis["method"].entries:
                if entry.envy and len(entry.envy.pieces) >= FEWEST_PIECES:
                    self._by_type_name[entry.envy.type.name.rpartition(".")[2]].append((file.path, entry, entry.envy))

    def of(self, class_: Verdict) -> list[Client]:
        """Those that use the most come first."""
        clients = [
            Client(path, entry.line, entry.name, entry.symbol, envied.pieces)
            for path, entry, envied in self._by_type_name.get(class_.entry.name, ())
            if (target := self._types.target(envied.type, path))
            and (target.path, target.qualified) == (class_.path, class_.entry.symbol)
        ]
        return sorted(clients, key=lambda client: (-len(client.pieces), client.path, client.line))
