"""Lays the project out as rectangles: one view for each folder, with every file in it."""

from collections.abc import Iterable, Iterator

import squarify
from msgspec import Struct

WIDTH, HEIGHT = 1100, 460
_LABEL = 18  # the height of a folder's name
_NAMED_WIDTH = 48  # A file's tile that is as wide shows its name.
_MOST_AREAS = 30  # A folder that fills much of the view is shown as its parts, if that makes no more than these.
_SMALLEST = 60  # A folder of a smaller area is one tile.
Box = tuple[float, float, float, float]  # left, top, width, height


class Node(Struct):
    """A file, or a folder with its children."""

    path: str
    lines: int = 0
    health: int = 0  # from 0 for no finding to 3 for a severe one; a folder has its worst file's
    findings: int = 0
    children: dict[str, "Node"] = {}


class Area(Struct):
    """A file or folder that can be chosen in a view."""

    name: str
    path: str
    lines: int
    findings: int
    is_folder: bool
    box: Box
    tiles: list[tuple[float, float, float, float, int, str]]  # each file's box, health and name


def views(files: Iterable[Node]) -> dict[str, list[Area]]:
    """By the folder's path; the top one comes first."""
    top = Node("")
    for file in files:
        _insert(top, file)
    found: dict[str, list[Area]] = {}
    waiting = [_past_lone_folders(top)]
    while waiting:
        folder = waiting.pop()
        placed = _place(_parts(folder), (0, 0, WIDTH, HEIGHT))
        found[folder.path] = [_area(folder, child, box) for child, box in placed]
        waiting += [child for child, _ in placed if child.children]
    return found


def _insert(folder: Node, file: Node) -> None:
    for name in file.path.split("/"):
        path = f"{folder.path}/{name}" if folder.path else name
        folder = folder.children.setdefault(name, Node(path))
        folder.lines += max(file.lines, 1)
        folder.findings += file.findings
        folder.health = max(folder.health, file.health)


def _past_lone_folders(node: Node) -> Node:
    """`src/main/java/com/shop` is one step."""
    while len(node.children) == 1 and (child := next(iter(node.children.values()))).children:
        node = child
    return node


def _children(folder: Node) -> list[Node]:
    return list(map(_past_lone_folders, folder.children.values()))


def _parts(folder: Node) -> list[Node]:
    parts = _children(folder)
    total = sum(part.lines for part in parts)
    while large := [p for p in parts if p.lines > total / 4 and _can_open(p, _MOST_AREAS - len(parts))]:
        parts = [part for part in parts if part is not large[0]] + _children(large[0])
    return parts


def _can_open(node: Node, room: int) -> bool:
    return len(node.children) <= room and any(child.children for child in node.children.values())


def _place(nodes: list[Node], box: Box) -> list[tuple[Node, Box]]:
    nodes = sorted(nodes, key=lambda node: (-node.lines, node.path))
    sizes = squarify.normalize_sizes([node.lines for node in nodes], box[2], box[3]) if nodes else []
    boxes = [(each["x"], each["y"], each["dx"], each["dy"]) for each in squarify.squarify(sizes, *box)]
    return list(zip(nodes, boxes, strict=True))


def _area(folder: Node, child: Node, box: Box) -> Area:
    left, top, width, height = box
    has_label = child.children and height > 2 * _LABEL and width > 2 * _LABEL
    inside = (left, top + _LABEL, width, height - _LABEL) if has_label else box
    tiles = [(*_rounded(its_box), node.health, _label(node, its_box)) for node, its_box in _tiles(child, inside)]
    name = child.path.removeprefix(f"{folder.path}/")
    return Area(name, child.path, child.lines, child.findings, bool(child.children), _rounded(box), tiles)


def _tiles(node: Node, box: Box) -> Iterator[tuple[Node, Box]]:
    if node.children and box[2] * box[3] > _SMALLEST:
        for child, its_box in _place(_children(node), box):
            yield from _tiles(child, its_box)
    else:
        yield node, box


def _label(node: Node, box: Box) -> str:
    return node.path.rpartition("/")[2].removesuffix(".java") if box[2] >= _NAMED_WIDTH and box[3] >= _LABEL else ""


def _rounded(box: Box) -> Box:
    left, top, width, height = box
    return round(left, 1), round(top, 1), round(width, 1), round(height, 1)
