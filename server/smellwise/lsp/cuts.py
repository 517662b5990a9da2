"""Where to cut, in one document. Plans take longer than a save may, so a method's cuts last while it is unchanged."""

import time
from collections.abc import Sequence

from smellwise.detection.cuts import Cut
from smellwise.detection.findings import Verdict
from smellwise.engine.checked import Opened
from smellwise.java.text import normalise_line_ends
from smellwise.refactor.details import details_in
from smellwise.refactor.sources import Sources


class Cuts:
    def __init__(self) -> None:
        self.is_complete = True
        self._known: dict[object, tuple[int, list[Cut]]] = {}  # with the line on which the method then stood

    def of(self, findings: Sequence[Verdict], file: Opened, sources: Sources, seconds: float) -> list[list[Cut]]:
        """For all of a text's findings. The methods that cannot be planned in time have none for now."""
        deadline, lengths = time.monotonic() + seconds, list(map(len, normalise_line_ends(file.text).split("\n")))
        earlier, self._known, self.is_complete = self._known, {}, True
        found = []
        for finding in findings:
            entry = finding.entry
            if finding.smell.kind == "class":
                found.append(details_in(sources, finding, file.java).cuts)
                continue
            layout = hash(tuple(lengths[entry.start_line - 1 : entry.end_line]))
            key = finding.smell.name, entry.symbol, entry.digest, layout
            if key in earlier:
                self._known[key] = earlier[key]
            elif time.monotonic() < deadline:
                self._known[key] = entry.line, details_in(sources, finding, file.java).cuts
            else:
                self.is_complete = False
            line, cuts = self._known.get(key, (0, []))
            found.append([moved(cut, cut.start[0] + entry.line - line, cut.end[0] + entry.line - line) for cut in cuts])
        return found


def moved(cut: Cut, first: int, last: int) -> Cut:
    """The same cut on other lines, which its message may name."""
    message = cut.message.replace(f"lines {cut.start[0]} to {cut.end[0]}", f"lines {first} to {last}")
    return Cut((first, cut.start[1]), (last, cut.end[1]), message)
