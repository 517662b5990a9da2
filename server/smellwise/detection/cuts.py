"""Where to cut: the places that a refactoring would start from. Worked out only for findings that are shown."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from smellwise.detection.groups import groups_in
from smellwise.detection.smells import FEATURE_ENVY, GOD_CLASS, Smell
from smellwise.java.declarations import Block, Class, Declaration, Method, Origin
from smellwise.java.names import simple_name
from smellwise.java.text import Source, match_brackets
from smellwise.metrics.envy import find_envy, pieces

_MOST_GROUPS = 4
_MOST_BLOCKS = 3
_MOST_PLACES = 12
_LEAST_BLOCK_LINES = 4
_BLOCK_NAMES = {
    "lambda": "lambda",
    "run": "run of statements",
    "for": "`for` loop",
    "while": "`while` loop",
    "do": "`do` loop",
}


class Cut(Struct):
    start: tuple[int, int]  # line from 1, column in characters from 0
    end: tuple[int, int]
    message: str


Span = tuple[int, int, str]


def cuts(smell: Smell, declaration: Declaration, source: Source) -> list[Cut]:
    spans = []
    if isinstance(declaration, Class):
        spans = _groups(declaration) if smell is GOD_CLASS else _exposed_state(declaration)
    elif isinstance(declaration, Method):
        spans = (_envied_accesses if smell is FEATURE_ENVY else _blocks)(declaration, source)
    position = source.position
    return [Cut(position(start), position(end), message) for start, end, message in spans[:_MOST_PLACES]]


def _listed(names: list[str], most: int = 4) -> str:
    unique = list(dict.fromkeys(names))
    shown = ", ".join(f"`{name}`" for name in unique[:most])
    return f"{shown} and {len(unique) - most} more" if len(unique) > most else shown


def _groups(class_: Class) -> list[Span]:
    spans = []
    for group in groups_in(class_)[:_MOST_GROUPS]:
        # The methods that do work say best what the group is about.
        methods = sorted(group.methods, key=lambda method: method.role != "other")
        with_state = f", with {_listed(group.fields)}" if group.fields else ""
        message = f"These belong together: {_listed([method.name for method in methods])}{with_state}"
        spans.append((methods[0].name_start, methods[0].name_end, message))
    return spans


def _exposed_state(class_: Class) -> list[Span]:
    accessors: dict[str, set[str]] = defaultdict(set)
    for method in class_.methods:
        if method.role in ("getter", "setter"):
            accessors[min(method.body.own_data)].add(method.role)
    spans = []
    for field in class_.fields:
        name, keywords = field.variable.name, field.modifiers.keywords
        if field.variable.origin is Origin.FIELD and (accessors[name] or "private" not in keywords):
            through = " and a ".join(sorted(accessors[name]))
            how = f"exposed through a {through}" if through else "public" if "public" in keywords else "not private"
            spans.append((field.offset, field.offset + len(name), f"`{name}` is {how}"))
    return spans


def _envied_accesses(method: Method, source: Source) -> list[Span]:
    envy = find_envy(method)
    if envy is None:
        return []
    target = simple_name(envy.object.type)
    return [
        (offset, source.word_end(offset), f"Uses `{envy.root.name}{path}`; this could move to `{target}`")
        for path, offset in pieces(method, envy).items()
    ]


def _blocks(method: Method, source: Source) -> list[Span]:
    """The largest blocks that do not overlap and leave something of the method behind."""

    def lines(block: Block) -> int:
        return source.code_lines(source.line(block.start), source.line(block.end - 1))

    sized = [(lines(block), block) for block in (*method.body.blocks, *_paragraphs(method, source))]
    chosen: list[Block] = []
    for size, block in sorted(sized, key=lambda pair: -pair[0]):
        is_apart = all(block.end <= other.start or other.end <= block.start for other in chosen)
        if _LEAST_BLOCK_LINES <= size <= 0.75 * method.code_lines and is_apart and len(chosen) < _MOST_BLOCKS:
            chosen.append(block)
    return [
        (b.start, b.end, f"Extract this {_BLOCK_NAMES.get(b.keyword, f'`{b.keyword}` block')} ({lines(b)} lines)")
        for b in chosen
    ]


def _paragraphs(method: Method, source: Source) -> Iterator[Block]:
    """Runs of whole statements between blank lines or comments."""
    inside = range(source.line(method.name_start) + 1, method.end_line)
    for has_code, run in groupby(inside, key=lambda line: bool(source.text_of(line).strip())):
        lines = list(run)
        start, end = source.offset(lines[0]), source.offset(lines[-1] + 1)
        text = source.code[start:end]
        if has_code and text.rstrip().endswith((";", "}")) and match_brackets(text)[1] is None:
            yield Block("run", end - len(text.lstrip()), start + len(text.rstrip()))
