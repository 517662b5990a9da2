"""Where control can go in a method, and which variables are assigned or still needed there.

A set of variables is an integer with one bit for each.
"""

from collections.abc import Iterator

EVERY_VARIABLE = -1


class Point:
    """A stretch of code without branches."""

    __slots__ = ("assigned", "handler", "is_jump", "is_reachable", "live", "next", "reads", "works", "writes")

    def __init__(self, assigned: int, is_reachable: bool, handler: "Point | None") -> None:
        self.assigned = assigned  # definitely, at its end
        self.is_reachable = is_reachable
        self.handler = handler  # where an exception goes
        self.next: list[Point] = []
        self.reads = 0  # before it writes them
        self.writes = 0
        self.live = 0  # at its start: variables whose value may still be read
        self.works = False
        self.is_jump = False

    def idle_path(self) -> "Iterator[Point]":
        """This point, and those that control goes on to without doing anything."""
        seen = set()
        point = self
        while point not in seen:
            yield point
            if point.works or len(point.next) != 1:
                return
            seen.add(point)
            point = point.next[0]


class Graph:
    """Built in the order of the text; `here` is the point that code is being added to."""

    def __init__(self) -> None:
        self.handler: Point | None = None
        self.here = Point(0, True, None)
        self._points = [self.here]

    def join(self, *sources: Point) -> Point:
        """Goes on at a new point that follows the sources."""
        point = self.start(EVERY_VARIABLE, is_reachable=False)
        for source in sources:
            source.next.append(point)
            point.assigned &= source.assigned
            point.is_reachable |= source.is_reachable
        return point

    def start(self, assigned: int, is_reachable: bool = True) -> Point:
        """Goes on at a new point that follows no other."""
        self.here = Point(assigned, is_reachable, self.handler)
        self._points.append(self.here)
        return self.here

    def stop(self) -> None:
        self.join()

    def read(self, variables: int) -> None:
        self.here.reads |= variables & ~self.here.writes

    def write(self, variable: int) -> None:
        self.here.writes |= variable
        self.here.assigned |= variable

    def declare(self, variable: int) -> None:
        self.here.writes |= variable
        self.here.assigned &= ~variable
        self.here.works = True

    def find_live_variables(self) -> None:
        has_changed = True
        while has_changed:
            has_changed = False
            for point in reversed(self._points):
                later = 0
                for successor in point.next:
                    later |= successor.live
                live = point.reads | (later & ~point.writes)
                if point.handler:
                    live |= point.handler.live
                if live != point.live:
                    point.live, has_changed = live, True
