"""Checks that a new method of the target overrides, overloads and hides nothing, and that nothing overrides it."""

import re

from smellwise.java.tree import CLASS_KINDS, Node
from smellwise.refactor.jdk_api import JdkType
from smellwise.refactor.members import class_around, node_of
from smellwise.refactor.move.move import Move, word
from smellwise.refactor.move.uses import OBJECT_METHODS
from smellwise.refactor.plan import Refusal
from smellwise.refactor.static_types import StaticTypes
from smellwise.workspace.types import ProjectType, SourceFile

_OF_ENUMS = frozenset({"name", "ordinal", "values", "valueOf", "compareTo", "getDeclaringClass", "describeConstable"})
_CALLED_BY_THE_JDK = frozenset({"readObject", "writeObject", "readResolve", "writeReplace", "readObjectNoData", "main"})
_OF_LOMBOK = frozenset({"builder", "toBuilder", "canEqual"})
_PROPERTY = re.compile(r"(get|is)([A-Z]\w*)")
_ANONYMOUS = re.compile(r"[^;]{0,2000}?\)\s*(?:\{|/[/*])|[^;{]*\{")
_READS_PROPERTIES = re.compile(r"^import .*(?:jackson|spring|persistence|xml\.bind|lombok|swagger|json)", re.MULTILINE)


def check_name_is_free(move: Move, name: str) -> None:
    target = move.target
    ancestry = StaticTypes(move.members, target, {}).ancestry(target)
    if None in ancestry:
        raise Refusal(f"`{target.name}` extends a library's type, whose methods are not known")
    is_built_in = name in OBJECT_METHODS | _CALLED_BY_THE_JDK or (target.kind == "enum" and name in _OF_ENUMS)
    is_generated = "lombok" in target.file.text and (name in _OF_LOMBOK or move.members.declared(target, name))
    is_inherited = any(isinstance(each, JdkType) and each.member(name) for each in ancestry)
    if is_built_in or is_generated or is_inherited or move.members.named(target, name, "method"):
        raise Refusal(f"`{target.name}` already has a method `{name}`")
    if _uses_name(node_of(target), name):
        raise Refusal(f"`{name}` already means another method in `{target.name}`")


def check_is_no_variant(move: Move) -> None:
    """Formatters, say, each have their own `format(entry)`. The target cannot take them all, nor should it take one."""
    target = re.escape(move.target.name)
    declaration = re.compile(rf"[\w>\]][ \t]+{re.escape(move.name)}\([^()]*\b{target}\s+\w+[^()]*\)[^;=]{{0,200}}\{{")
    for file in move.members.types.neighbours(move.source.file.path):
        if file.path != move.source.file.path and move.name in file.text and declaration.search(file.text):
            raise Refusal(
                f"`{file.path.stem}` has its own `{move.name}` for a `{move.target.name}`, so each belongs to its class"
            )


def would_add_property(move: Move, name: str) -> bool:
    """Jackson and its like call every public getter, so a new one would change what they write."""
    files = (move.source.file, move.target.file)
    return bool(_PROPERTY.fullmatch(name)) and any(_READS_PROPERTIES.search(file.text) for file in files)


class Heirs:
    """The target's subclasses in the project, anonymous ones too."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._types: list[ProjectType] = []
        self._bodies: list[Node] = []
        is_open = move.target.kind == "class" and "final" not in node_of(move.target).keywords
        parents = [move.target] if is_open else []
        for parent in parents:
            clause = re.compile(rf"\b(?:extends|new)\s+(?:@[\w.]+\s+)*(?:[\w$]+\s*\.\s*)*{re.escape(parent.name)}\b")
            for file in move.members.types.files_extending(parent):
                for match in clause.finditer(file.text):
                    if heir := self._note(file, match, parent):
                        parents += [] if heir in parents else [heir]

    @property
    def are_distant(self) -> bool:
        """Whether the source could know one in another package."""
        move = self._move
        known = [heir for heir in self._types if move.is_test(move.source) or not move.is_test(heir)]
        return any(heir.package != move.target.package for heir in known)

    def check_name_is_free(self, name: str) -> None:
        members = self._move.members
        ancestries = [each for heir in self._types for each in StaticTypes(members, heir, {}).ancestry(heir)]
        is_declared = any(members.named(heir, name, "method") for heir in self._types)
        is_inherited = any(isinstance(each, JdkType) and each.member(name) for each in ancestries)
        if is_declared or is_inherited or any(_uses_name(body, name) for body in self._bodies):
            raise Refusal(f"a subclass of `{self._move.target.name}` has or calls another method `{name}`")

    def _note(self, file: SourceFile, match: re.Match[str], parent: ProjectType) -> ProjectType | None:
        """The named heir that a clause declares, if any."""
        is_creation = match[0].startswith("new")
        if is_creation and not _ANONYMOUS.match(file.text, match.end()):
            return None
        name = file.tree.at(match.end() - 1)
        node = next(
            (each for each in name.ancestors() if each.kind in (*CLASS_KINDS, "object_creation_expression")), None
        )
        body = node.first("class_body") if node else None
        if name.kind != "type_identifier" or not node or not body:
            return None
        place = class_around(body, file)
        heir = place if place and node_of(place).start == node.start else None
        if heir and parent not in self._move.members.lineage(heir):
            return None
        self._bodies.append(body)
        self._types += [heir] if heir else []
        return heir


def _uses_name(class_: Node, name: str) -> bool:
    """Whether it declares such a method, or calls one that an outer class or an import gives."""
    if not word(name).search(class_.text):
        return False
    return any(
        node.kind in ("method_declaration", "method_invocation") and not node.child("object")
        for node in class_.walk()
        if node.text_of("name") == name
    )
