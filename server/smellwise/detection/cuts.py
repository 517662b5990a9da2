"""Where to cut: the places that a refactoring would start from. Worked out only for findings that are shown."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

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
    """The users of a field or private helper form a group, or join the one that holds half of them already."""
    fields = {field.variable.name for field in class_.fields if field.variable.origin is Origin.FIELD}
    methods = [m for m in class_.methods if m.role not in ("constructor", "abstract") and not m.implicit]
    helpers = {method.name for method in methods if "private" in method.modifiers.keywords}
    ties = [
        (method.body.own_data & fields) | {f"{name}()" for name in (method.body.own_calls | {method.name}) & helpers}
        for method in methods
    ]
    users: dict[str, set[int]] = defaultdict(set)
    for index, tied in enumerate(ties):
        for tie in tied:
            users[tie].add(index)
    # What half of the class uses, such as a logger, says nothing about what belongs together.
    telling = [tie for tie in users if 2 <= len(users[tie]) <= len(methods) / 2]
    telling.sort(key=lambda tie: (tie not in fields, -len(users[tie]), tie))
    groups: list[set[int]] = []
    group_of: dict[int, int] = {}
    for tie in telling:
        taken = Counter(group_of[index] for index in users[tie] if index in group_of).most_common(1)
        if not taken or 2 * taken[0][1] < len(users[tie]):
            groups.append(set())
            taken = [(len(groups) - 1, 0)]
        for index in users[tie] - group_of.keys():
            group_of[index] = taken[0][0]
            groups[taken[0][0]].add(index)

    spans = []
    for group in sorted((group for group in groups if len(group) > 1), key=len, reverse=True)[:_MOST_GROUPS]:
        members = [methods[index] for index in sorted(group)]
        shared = Counter(tie for index in sorted(group) for tie in sorted(ties[index] & fields))
        state = [name for name, count in shared.most_common() if 2 * count > len(users[name])]
        with_state = f", with {_listed(state)}" if state else ""
        message = f"These belong together: {_listed([member.name for member in members])}{with_state}"
        spans.append((members[0].name_start, members[0].name_end, message))
    largest = sorted(methods, key=lambda method: -method.code_lines)[:_MOST_BLOCKS]
    return spans or [(m.name_start, m.name_end, f"`{m.name}` is among its largest methods") for m in largest]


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
