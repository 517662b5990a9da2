"""A quick look at a file: its package, its imports and the headers of its types, without parsing any code."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from smellwise.java.declarations import Class, JavaFile
from smellwise.java.jdk import JDK_TYPES

VARIABLE = "type variable"

_COMMENT = r"//[^\r\n]*+|/\*.[^/]*+(?:(?<!\*)/[^/]*+)*/"
_LITERAL = r'"""(?:[^"\\]++|\\.|"(?!""))*"""' r'|"(?:[^"\\\n]++|\\.)*"' r"|'(?:[^'\\\n]++|\\.)+'"
_TOKEN = re.compile(
    rf"{_COMMENT}|/\*.*|{_LITERAL}|(?P<brace>[{{}}])"
    r"|(?<![\w.$])(?:(?P<clause>package|import)\s(?P<names>[^;{}]{1,999});"
    r"|(?P<kind>class|@?interface|enum|record(?=\s+[\w$]+\s*[(<]))\s+(?P<name>[\w$]+))|[\w$]++",
    re.DOTALL,
)
_HEADER_TOKEN = re.compile(rf"{_COMMENT}|{_LITERAL}|@?[\w.$]+|[<>(),{{;]", re.DOTALL)
_ACCESS_AT_END = re.compile(
    r"\b(public|protected|private)\s+(?:(?:static|final|abstract|sealed|non-sealed|strictfp|@[\w.]+)\s+)*\Z"
)
_COMMENTS = re.compile(_COMMENT, re.DOTALL)


class Header(Struct, frozen=True):
    kind: str  # a `ClassKind`, or VARIABLE
    supertypes: tuple[str, ...] = ()  # as written, without type arguments
    variables: tuple[str, ...] = ()  # its type parameters
    access: str = ""  # `public`, `protected` or `private`, if it says so


class Mention(Struct, frozen=True, array_like=True, gc=False):
    """A type's name, with all that its file knows of what it stands for."""

    name: str  # as written
    package: str  # of that file
    candidates: tuple[str, ...] = ()  # qualified names, in the order in which Java tries them
    kind: str = ""  # of a type that the file itself declares
    supertypes: "tuple[Mention, ...]" = ()  # of the classes around it, which may hand the type down

    @property
    def jdk_name(self) -> str | None:
        """Its qualified name, if the JDK has a type that it could stand for."""
        first, dot, rest = self.name.partition(".")
        for candidate in self.candidates:
            package = candidate.removesuffix(f".{first}{dot}{rest}")
            if first in JDK_TYPES.get(package, ()):
                return candidate
        return None


class Headers:
    """Reads only as far into the text as the questions need."""

    def __init__(self, text: str) -> None:
        self.package = ""
        self.imports: list[str] = []  # with `.*` where they have it
        self.static_imports: list[str] = []
        self._types: dict[str, Header] = {}  # by qualified name
        self._unread = self._read(text)
        next(self._unread, None)

    @classmethod
    def of(cls, file: JavaFile) -> "Headers":
        """Knows local classes and generic methods too, by their symbols."""
        code = file.source.code
        headers = cls(code)
        headers._unread = iter(())
        for class_ in file.classes:
            headers._types[class_.symbol] = _header_of(class_, code)
            for method in class_.methods:
                start = method.start + len(method.modifiers.text)
                if not method.implicit and code[start : method.name_start].lstrip().startswith("<"):
                    headers._types[method.symbol] = _header("method", code[start : method.name_start], 0)
        return headers

    def get(self, qualified: str) -> Header | None:
        while qualified not in self._types and next(self._unread, None):
            pass
        return self._types.get(qualified)

    def mention(self, name: str, within: str, depth: int = 2) -> Mention:
        """`within` is the symbol of the class or method in which the name stands.

        A supertype's own name may be inherited too; `depth` says how far to follow that.
        """
        first, dot, rest = name.partition(".")
        supertypes: list[Mention] = []
        for scope in self._outwards(within):
            header = self.get(scope) if scope != self.package else None
            if header and name in header.variables:
                return Mention(name, self.package, kind=VARIABLE)
            if self.get(_join(scope, first)):
                declared = self.get(_join(scope, name))
                return Mention(name, self.package, (_join(scope, name),), declared.kind if declared else "")
            if header and depth:
                supertypes += self.supertypes(scope, depth - 1)
        imported = [each + dot + rest for each in self.imports + self.static_imports if each.endswith(f".{first}")]
        wildcards = [each[:-1] + name for each in self.imports + self.static_imports if each.endswith(".*")]
        if dot and first.islower() and not imported:
            return Mention(name, self.package, (name,))
        candidates = imported or [_join(self.package, name), *wildcards, f"java.lang.{name}"]
        return Mention(name, self.package, tuple(candidates), "", tuple(supertypes))

    def supertypes(self, qualified: str, depth: int = 1) -> list[Mention]:
        header = self.get(qualified)
        around = qualified.rpartition(".")[0]
        return [self.mention(name, around, depth) for name in header.supertypes] if header else []

    def _outwards(self, symbol: str) -> Iterator[str]:
        while len(symbol) > len(self.package):
            yield symbol
            symbol = symbol.rpartition(".")[0]
        yield self.package

    def _read(self, text: str) -> Iterator[str]:
        """Pauses after each member type and each top-level one."""
        around: list[str | None] = []  # for each open brace, the type whose body it opens
        opening: str | None = None
        for token in _TOKEN.finditer(text):
            if token.lastgroup is None:
                continue
            if token["brace"] == "{":
                around.append(opening)
                opening = None
            elif token["brace"]:
                del around[-1:]
            elif token["clause"]:
                self._clause(token["clause"], _COMMENTS.sub(" ", token["names"]).split())
            elif (outer := around[-1] if around else self.package) is not None:
                opening = _join(outer, token["name"])
                header = _header(token["kind"].replace("@interface", "annotation"), text, token.end())
                access = _ACCESS_AT_END.search(text, max(token.start() - 100, 0), token.start())
                self._types[opening] = replace(header, access=access[1]) if access else header
                yield opening

    def _clause(self, keyword: str, words: list[str]) -> None:
        if keyword == "package":
            self.package = "".join(words)
        elif words[:1] == ["static"]:
            self.static_imports.append("".join(words[1:]))
        elif words[:1] != ["module"]:
            self.imports.append("".join(words))


def _join(scope: str, name: str) -> str:
    return f"{scope}.{name}" if scope else name


def _header_of(class_: Class, code: str) -> Header:
    if class_.kind in ("anonymous", "compact"):
        return Header(class_.kind, (class_.superclass,) if class_.superclass else ())
    return _header(class_.kind, code, class_.name_end)


def _header(kind: str, text: str, start: int) -> Header:
    """Reads from the end of a type's name to its body."""
    supertypes, variables = [], []
    brackets: list[str] = []
    clause = previous = ""
    for token in _HEADER_TOKEN.finditer(text, start):
        word = token[0]
        if word[0] in "/@\"'":
            continue
        if word in "{;" and "(" not in brackets:
            break
        if word in "<(":
            brackets.append(word)
        elif word in ">)":
            del brackets[-1:]
        elif brackets == ["<"] and not clause and previous in "<,":
            variables.append(word)
        elif not brackets and (word in ("extends", "implements", "permits") or not clause):
            clause = word
        elif not brackets and clause in ("extends", "implements") and word != ",":
            supertypes.append(word)
        previous = word
    return Header(kind, tuple(supertypes), tuple(variables))
