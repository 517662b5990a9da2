"""The plain data that parsing yields. Offsets index `Source.code`; lines count from 1."""

from enum import Enum, auto
from typing import Literal

from msgspec import Struct

from smellwise.java.text import Source

ClassKind = Literal["class", "interface", "enum", "record", "annotation", "anonymous", "compact"]
Role = Literal["constructor", "getter", "setter", "abstract", "other", "initialiser", "lambda"]


class Origin(Enum):
    FIELD = auto()
    CONSTANT = auto()
    PARAMETER = auto()
    LOCAL = auto()
    CREATED = auto()
    STATIC = auto()
    RESULT = auto()


class Owner(Enum):
    """Whose type an object has."""

    OWN = auto()
    PROJECT = auto()
    JDK = auto()


class Variable(Struct, eq=False):
    """An object that code can use. Compared by identity, so namesakes stay apart."""

    name: str
    type: str
    origin: Origin
    owner: Owner
    written: str = ""  # the type with its arguments


class Use(Struct):
    """What one method does with one object."""

    data: dict[str, int] = {}  # path such as ".customer.name" -> offset of its first access
    writes: int = 0
    calls: set[str] = set()
    temporaries: dict[str, Variable] = {}  # path -> the local variable that holds it


class Body(Struct):
    """What the code of one method or initialiser contains."""

    nodes: int = 0
    statements: int = 0
    inner_statements: int = 0  # of anonymous and local classes
    decisions: int = 0
    cognitive: int = 0
    nesting: int = 0
    locals: int = 0
    loops: int = 0
    conditions: int = 0
    cases: int = 0
    catches: int = 0
    returns: int = 0
    lambdas: int = 0
    creations: int = 0
    assignments: int = 0
    strings: int = 0
    calls: int = 0
    longest_chain: int = 0
    own_data: set[str] = set()  # fields and properties, inherited ones too
    own_calls: set[str] = set()
    uses: dict[Variable, Use] = {}
    types: set[str] = set()
    created: set[str] = set()  # the types after `new`


class Modifiers(Struct, frozen=True):
    keywords: frozenset[str] = frozenset()
    annotations: frozenset[str] = frozenset()  # simple names
    text: str = ""


class Field(Struct):
    variable: Variable
    modifiers: Modifiers
    offset: int
    initialised: bool


class _Suppressible(Struct, kw_only=True):
    suppressed: frozenset[str] = frozenset()  # the names in every `@SuppressWarnings` on it and around it


class Declaration(_Suppressible):
    name: str
    symbol: str
    modifiers: Modifiers
    start: int
    end: int
    name_start: int
    name_end: int
    start_line: int
    end_line: int
    code_lines: int


class Method(Declaration):
    """A method or constructor, an initialiser block, or a lambda that is in none of these."""

    role: Role
    parameters: list[Variable]
    returns: str
    body: Body
    implicit: bool  # written by Lombok or the compiler
    type_parameters: frozenset[str]  # its own, and those of what is around it


class Class(Declaration):
    kind: ClassKind
    outer: "Class | None"
    superclass: str
    interfaces: list[str]
    host: Method | None = None  # the method around a local or anonymous class
    fields: list[Field] = []
    methods: list[Method] = []
    initialisers: list[Method] = []  # blocks, and lambdas in fields and in the arguments of enum constants
    types: set[str] = set()  # the project's types that it names
    inner_classes: int = 0
    statements: int = 0  # those of inner classes too


class JavaFile(Struct):
    """A parsed file. With a `problem`, its structure cannot be trusted and it has no classes."""

    source: Source
    package: str = ""
    classes: list[Class] = []
    problem: str | None = None
    is_misdecoded: bool = False  # the problem lies in the encoding
