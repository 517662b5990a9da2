"""Where to cut a class. Worked out only for findings that are shown; a method's cuts come from its plans."""

from collections import defaultdict

from msgspec import Struct

from smellwise.detection.groups import groups_in
from smellwise.detection.smells import GOD_CLASS, Smell
from smellwise.java.declarations import Class, Origin
from smellwise.java.text import Source

_MOST_GROUPS = 4
_MOST_PLACES = 12


class Cut(Struct):
    start: tuple[int, int]  # line from 1, column in characters from 0
    end: tuple[int, int]
    message: str
    step: str = ""  # what to do, in few words


def class_cuts(smell: Smell, class_: Class, source: Source) -> list[Cut]:
    return (_groups if smell is GOD_CLASS else _exposed_state)(class_, source)[:_MOST_PLACES]


def _listed(names: list[str], most: int = 4) -> str:
    unique = list(dict.fromkeys(names))
    shown = ", ".join(f"`{name}`" for name in unique[:most])
    return f"{shown} and {len(unique) - most} more" if len(unique) > most else shown


def _groups(class_: Class, source: Source) -> list[Cut]:
    cuts = []
    for group in groups_in(class_)[:_MOST_GROUPS]:
        # The methods that do work say best what the group is about.
        methods = sorted(group.methods, key=lambda method: method.role != "other")
        with_state = f", with {_listed(group.fields)}" if group.fields else ""
        message = f"These belong together: {_listed([method.name for method in methods])}{with_state}"
        step = f"Move {_listed([method.name for method in methods], most=2)} into a class of their own"
        cuts.append(Cut(source.position(methods[0].name_start), source.position(methods[0].name_end), message, step))
    return cuts


def _exposed_state(class_: Class, source: Source) -> list[Cut]:
    accessors: dict[str, set[str]] = defaultdict(set)
    for method in class_.methods:
        if method.role in ("getter", "setter"):
            accessors[min(method.body.own_data)].add(method.role)
    cuts = []
    for field in class_.fields:
        name, keywords = field.variable.name, field.modifiers.keywords
        if field.variable.origin is Origin.FIELD and (accessors[name] or "private" not in keywords):
            through = " and a ".join(sorted(accessors[name]))
            how = f"exposed through a {through}" if through else "public" if "public" in keywords else "not private"
            start, end = source.position(field.offset), source.position(field.offset + len(name))
            cuts.append(Cut(start, end, f"`{name}` is {how}"))
    return cuts
