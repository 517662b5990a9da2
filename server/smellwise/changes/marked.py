"""A checked file as the gate looks at it."""

from functools import cache, cached_property

from smellwise.detection.marks import present_in
from smellwise.engine.checked import Checked
from smellwise.metrics.table import KINDS


class MarkedFile:
    """Its text is read again only if a sketch or a call is asked for, and then once."""

    def __init__(self, checked: Checked) -> None:
        self.checked, self.path = checked, checked.path
        self.source = cache(checked.source)
        self.entries = {kind: checked.analysis[kind].entries for kind in KINDS}
        self.present = cache(lambda kind: present_in(kind, checked.analysis[kind], self.source))

    @cached_property
    def size(self) -> int:
        return sum(each.size for each in self.present("class"))
