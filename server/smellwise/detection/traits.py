"""What kind of code a declaration is, apart from its size: the words that answers can generalise over.

A trait reads `sort:word`. A declaration's are one text with a space around each, which is cheap to keep and search.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from smellwise.java.declarations import Class, Declaration, Method
from smellwise.java.names import named_types, simple_name

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SAYS_NOTHING = frozenset(
    {"Override", "Deprecated", "SuppressWarnings", "Serializable", "Object", "String", "List", "Map", "Set"}
    | {"ArrayList", "HashMap", "Integer", "Long", "Boolean", "Exception"}
)


def traits_of(declarations: Iterable[tuple[Declaration, Class]]) -> list[str]:
    """For each declaration, given with the class that it is or belongs to."""
    traits, last_owner, of_owner = [], None, ""
    for declaration, owner in declarations:
        if not isinstance(declaration, Method):
            traits.append(_of_class(owner))
            continue
        if owner is not last_owner:
            last_owner, of_owner = owner, f" {_named('owner', owner.name, -1)}{_header(owner)}"
        traits.append(of_owner + _of_method(declaration))
    return traits


def _of_class(class_: Class) -> str:
    field_types = "".join([_uses(field.variable.written) for field in class_.fields])
    used = "".join(map(_uses, sorted(class_.types))) + field_types
    return f" {_named('name', class_.name, -1)}{_header(class_)}{used}"


def _of_method(method: Method) -> str:
    annotations = method.modifiers.annotations
    written = sorted({*method.body.types, method.returns, *[each.type for each in method.parameters]})
    used = "".join(map(_uses, written))
    return f"{_named('name', method.name, 0)}{_annotated(annotations) if annotations else ''}{used}"


def folder_traits(path: str) -> str:
    """To add to those of the code in a file. `path` is from the project's root, with forward slashes."""
    return _of_folder(path.rpartition("/")[0])


@lru_cache(maxsize=1024)
def _of_folder(folder: str) -> str:
    names = ["_".join(name.split()) for name in folder.split("/") if name]
    return _text("folder", names[-1:]) + _text("under", names)


def _header(class_: Class) -> str:
    supertypes = [simple_name(name) for name in (class_.superclass, *class_.interfaces)]
    return _annotated(class_.modifiers.annotations) + _text("supertype", supertypes)


@lru_cache(maxsize=8192)
def _named(sort: str, name: str, place: int) -> str:
    """A class says what it is with its last word, a method with its first."""
    words = _WORD.findall(name)
    return f"{sort}:{words[place]} " if words else ""


@lru_cache(maxsize=1024)
def _annotated(annotations: frozenset[str]) -> str:
    return _text("annotation", sorted(annotations))


@lru_cache(maxsize=8192)
def _uses(written: str) -> str:
    return _text("uses", sorted(map(simple_name, named_types(written))))


def _text(sort: str, words: Iterable[str]) -> str:
    return "".join(f"{sort}:{word} " for word in words if word and word not in _SAYS_NOTHING)
