"""What the JDK's common types inherit, return and throw. scripts/ListJdkApi.java writes the table."""

from functools import cache
from pathlib import Path

from msgspec import Struct


class Member(Struct, frozen=True):
    """All the overloads of one name together. Types have their qualified names, without arguments."""

    result: str | None  # unless it is primitive, an array, a type variable, or not the same for all
    throws: tuple[str, ...]  # the checked ones


class JdkType(Struct, frozen=True):
    qualified: str
    supertypes: tuple[str, ...]
    members: dict[str, Member]  # but for those that it inherits unchanged

    @property
    def name(self) -> str:
        return self.qualified.rpartition(".")[2]

    def member(self, name: str) -> Member | None:
        """A method by its name, the constructors as `new`, or a field with a dot in front."""
        if name in self.members:
            return self.members[name]
        inherited = (supertype.member(name) for each in self.supertypes if (supertype := jdk_type(each)))
        return next(filter(None, inherited), None)


@cache
def jdk_type(qualified: str) -> JdkType | None:
    row = _rows().get(qualified)
    if row is None:
        return None
    supertypes, members = (column.split() for column in row.split("|"))
    return JdkType(qualified, _qualified(supertypes), dict(map(_member, members)))


@cache
def other_method_names() -> frozenset[str]:
    """Those that a class can inherit from the rest of the JDK, such as Swing. Libraries use many of them too."""
    return frozenset(_rows()["java.*"].split())


def _member(written: str) -> tuple[str, Member]:
    """From `name:Result!Thrown!Thrown`."""
    signature, *throws = written.split("!")
    name, _, result = signature.partition(":")
    return name, Member(f"java.{result}" if result else None, _qualified(throws))


def _qualified(names: list[str]) -> tuple[str, ...]:
    return tuple(f"java.{name}" for name in names)


@cache
def _rows() -> dict[str, str]:
    lines = Path(__file__).with_suffix(".txt").read_text("ascii").splitlines()
    return {f"java.{name}": rest for name, _, rest in (line.partition("|") for line in lines)}
