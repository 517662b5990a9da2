"""What a name in Java code stands for."""

import re
from functools import lru_cache

from smellwise.java.declarations import Origin, Owner, Variable
from smellwise.java.jdk import JDK_TYPES

_OWN, _JDK, _PROJECT = Owner.OWN, Owner.JDK, Owner.PROJECT
_JDK_PACKAGES = ("java.", "javax.", "jdk.", "javafx.", "org.w3c.dom.", "org.xml.sax.")
_PRIMITIVES = frozenset({"boolean", "byte", "char", "short", "int", "long", "float", "double", "void"})
_PACKAGE_ROOTS = frozenset({"java", "javax", "javafx", "jakarta", "jdk", "sun", "org", "com", "android"})
_TYPE_NOISE = re.compile(r"@[\w.]+(?:\([^)]*\))?|<.*>|\s+", re.DOTALL)
_TYPE_NAME = re.compile(r"(?<![\w.@$])(?:[a-z_][\w$]*\.)*[^\W\d_a-z][\w$]*")
_ACCESSOR = re.compile(r"(get|is|has|set)_?([^a-z].*)")
_FX_PROPERTY = re.compile(r"([a-z].*)Property")
# Calls that do or compute something, step through it, or that every JDK container has.
_NOT_DATA = re.compile(
    r"(?:to|as|create|new|build|read|next|find|compute|calculate|parse|open|load|make|show|run|send|save|fetch|exec"
    r"|execute|validate|check|resolve|generate|remove|delete|add|init|apply|await|wait|acquire|try|lookup|collect"
    r"|extract|ensure|perform|do|invoke|submit|write|print|flush|getAnd|getOr)(?:[A-Z].*)?|setAll|\w+AndGet"
    r"|get|getClass|getBytes|hasNext|hasMoreElements|isEmpty|isBlank|isPresent|size|length|hashCode|clone|copy|builder"
    r"|iterator|stream|values|keySet|entrySet|trim|strip|ordinal|poll|pop|peek|take|join|call|orElseThrow"
    r"|(?:int|long|double|float|boolean|short|byte|char)Value"
)
# JDK methods whose result may well be of a project's type.
ELEMENT_GETTERS = frozenset(
    {"get", "next", "nextElement", "elementAt", "poll", "pop", "peek", "take", "remove", "orElse", "orElseGet"}
    | {"orElseThrow", "apply", "call", "join", "put", "computeIfAbsent", "getOrDefault", "requireNonNull", "cast"}
)


@lru_cache(maxsize=8192)
def raw_type(written: str) -> str:
    """`@A Map<K, V> []` becomes `Map[]`."""
    return _TYPE_NOISE.sub("", written)


def simple_name(qualified: str) -> str:
    return qualified.rpartition(".")[2]


@lru_cache(maxsize=8192)
def named_types(written: str) -> frozenset[str]:
    """`Map.Entry<K, a.Order>` names `Map` and `a.Order`; single letters are taken for type variables."""
    return frozenset(name for name in _TYPE_NAME.findall(written) if len(name) > 1)


@lru_cache(maxsize=16384)
def accessed_property(method: str, arguments: int) -> str | None:
    """The property that a call of `getName()`, `isName()`, `hasName()`, `setName(x)` or `nameProperty()` uses."""
    if _NOT_DATA.fullmatch(method):
        return None
    if match := _ACCESSOR.fullmatch(method):
        return match[2][0].lower() + match[2][1:] if arguments == (match[1] == "set") else None
    return match[1] if not arguments and (match := _FX_PROPERTY.fullmatch(method)) else None


@lru_cache(maxsize=16384)
def may_be_component(method: str) -> bool:
    """Whether a call without arguments may read data in the style of a record: `point.x()`."""
    return not _NOT_DATA.fullmatch(method)


class Imports:
    """Tells the JDK's types from the project's, from one file's imports and declarations."""

    def __init__(self) -> None:
        self._wildcards = {JDK_TYPES["java.lang"]}
        self._is_jdk = dict.fromkeys(_PRIMITIVES, True)

    def add(self, imported: str) -> None:
        package, _, name = imported.rpartition(".")
        if name != "*":
            self._is_jdk[name] = imported.startswith(_JDK_PACKAGES)
        elif package in JDK_TYPES:
            self._wildcards.add(JDK_TYPES[package])

    def add_whole_jdk(self) -> None:
        self._wildcards.update(JDK_TYPES.values())

    def declare(self, name: str) -> None:
        self._is_jdk[name] = False

    def is_jdk(self, type_: str) -> bool:
        known = self._is_jdk.get(type_)
        if known is None:
            outermost = type_.partition(".")[0]
            known = self._is_jdk[type_] = (
                type_.endswith("]")
                or type_.startswith(_JDK_PACKAGES)
                or self._is_jdk.get(outermost, any(outermost in names for names in self._wildcards))
            )
        return known


class ClassScope:
    """The names visible in a class: its fields, the locals it captures, then those of the classes around it."""

    def __init__(
        self, name: str, inherits: bool, imports: Imports, outer: "ClassScope | None", captured: dict[str, Variable]
    ) -> None:
        self.imports = imports
        self.variables = captured
        self.fields: dict[str, Variable] = {}  # those that the class declares itself
        self.return_types: dict[str, str] = {}  # as written
        self.type_parameters: frozenset[str] = frozenset()
        self._outer = outer
        self._inherits: bool = inherits or (outer is not None and outer._inherits)
        self._own_types: frozenset[str] = frozenset({name, *(outer._own_types if outer else ())})
        self._types: dict[str, tuple[str, Owner]] = {}

    def variable(self, name: str, written: str, origin: Origin) -> Variable:
        type_, owner = self._types.get(written) or self._learn_type(written)
        return Variable(name, type_, origin, owner, written)

    def resolve(self, name: str) -> Variable:
        """What a name that is not a local stands for."""
        scope: ClassScope | None = self
        while scope and name not in scope.variables:
            scope = scope._outer
        found = self.variables[name] = scope.variables[name] if scope else self._guess(name)
        return found

    def result_of(self, getter: str) -> Variable:
        """The object that one of the class's own getters returns."""
        call = f"{getter}()"
        if call not in self.variables:
            self.variables[call] = self.variable(call, self.return_type(getter), Origin.FIELD)
        return self.variables[call]

    def return_type(self, method: str) -> str:
        """As written. An accessor that a record or Lombok adds has the type of its field."""
        if method in self.return_types:
            return self.return_types[method]
        field = self.fields.get(accessed_property(method, 0) or method)
        return field.written if field else ""

    def in_package(self, package: Variable, name: str) -> Variable:
        """A type in a package, or a further package, which has no type."""
        full = f"{package.name[-200:]}.{name}"
        if full not in self.variables:
            self.variables[full] = self.variable(full, full if name[:1].isupper() else "", Origin.STATIC)
        return self.variables[full]

    def _learn_type(self, written: str) -> tuple[str, Owner]:
        type_ = raw_type(written)
        owner = _OWN if type_ in self._own_types else _JDK if self.imports.is_jdk(type_) else _PROJECT
        return self._types.setdefault(written, (type_, owner))

    def _guess(self, name: str) -> Variable:
        if name in _PACKAGE_ROOTS:
            return Variable(name, "", Origin.STATIC, Owner.JDK)
        if name[:1].isupper() and (not name.isupper() or self.imports.is_jdk(name)):
            return self.variable(name, name, Origin.STATIC)
        inherited = self._inherits and not name.isupper()
        return Variable(name, "", Origin.FIELD if inherited else Origin.CONSTANT, Owner.PROJECT)
