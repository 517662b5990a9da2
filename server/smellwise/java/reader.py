"""Reads a whole file: its imports and every class in it."""

import re
from collections import Counter, deque

from msgspec import Struct
from tree_sitter import Node

from smellwise.java.damage import find_damage, find_misread_keyword
from smellwise.java.declarations import Class, ClassKind, JavaFile, Method, Modifiers, Variable
from smellwise.java.implicit import implicit_members
from smellwise.java.members import METHODS, MemberReader, extent, modifiers_of, type_parameters
from smellwise.java.names import ClassScope, Imports, named_types, raw_type, simple_name
from smellwise.java.suppressions import note_suppressions
from smellwise.java.syntax import CLASS_DECLARATIONS, PARSE_DEADLINE_SECONDS, field_text, kind, parse_tree
from smellwise.java.text import Source
from smellwise.java.tree import SUPERTYPE_CLAUSES

DEEPEST_CLASS = 100

_KINDS: dict[int, ClassKind] = {
    kind("class_declaration"): "class",
    kind("interface_declaration"): "interface",
    kind("enum_declaration"): "enum",
    kind("record_declaration"): "record",
    kind("annotation_type_declaration"): "annotation",
}
_PACKAGE, _IMPORT = kind("package_declaration"), kind("import_declaration")
_ENUM_MEMBERS = kind("enum_body_declarations")
_IMPORTED = re.compile(r"import\s+(static\s+|module\s+)?([^;]*)")
# Recovering from an error in these takes the parser gigabytes, in one step that no deadline can stop.
_MOST_OPEN_ANGLES = 1000
_OPEN_ANGLES = re.compile(rf"(?:<[\w\s,.?]++){{{_MOST_OPEN_ANGLES}}}")


def parse_java(text: str) -> JavaFile:
    source = Source(text)
    if (offset := source.undecoded()) is not None:
        return JavaFile(source, problem=f"line {source.line(offset)} cannot be read", is_misdecoded=True)
    file = _read(source)
    file.is_misdecoded = bool(file.problem) and source.may_have_stray_backslash()
    return file


def _read(source: Source) -> JavaFile:
    if source.has_unclosed_token:
        return JavaFile(source, problem=f"the string or comment on line {source.line(len(source.code))} is not closed")
    if source.code.count("<") >= _MOST_OPEN_ANGLES and _OPEN_ANGLES.search(source.code):
        return JavaFile(source, problem=f"type arguments are nested more than {_MOST_OPEN_ANGLES} deep")
    root = parse_tree(source.ascii)
    if root is None:
        return JavaFile(source, problem=f"parsing took more than {PARSE_DEADLINE_SECONDS} seconds")
    if root.has_error and (problem := find_damage(source, root)):
        return JavaFile(source, problem=problem)
    file = _FileReader(source).read(root)
    problem = find_misread_keyword(file)
    return JavaFile(source, problem=problem) if problem else file


class _Pending(Struct):
    """A class that is still to be read."""

    node: Node
    prefix: str
    outer: Class | None = None
    outer_scope: ClassScope | None = None
    depth: int = 0
    captured: dict[str, Variable] = {}
    host: Method | None = None


class _FileReader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.code = source.code
        self.imports = Imports()
        self.uses_lombok = "lombok" in source.code
        self.pending: deque[_Pending] = deque()
        self.symbols: Counter[str] = Counter()

    def read(self, root: Node) -> JavaFile:
        file = JavaFile(self.source)
        top_level = []
        for node in root.named_children:
            if node.kind_id == _IMPORT:
                self._import(self._text(node))
            elif node.kind_id == _PACKAGE:
                file.package = "".join(self._text(node.named_children[-1]).split())
            else:
                top_level.append(node)
        if any(node.kind_id in METHODS for node in top_level):
            self.imports.add_whole_jdk()
            self.pending.append(_Pending(root, ""))
        else:
            self._queue_member_classes(top_level, f"{file.package}." if file.package else "", None, None, 0)

        while self.pending:
            pending = self.pending.popleft()
            if pending.depth > DEEPEST_CLASS:
                return JavaFile(self.source, problem=f"classes are nested more than {DEEPEST_CLASS} deep")
            file.classes.append(self._class(pending))
        for class_ in reversed(file.classes):
            if class_.outer:
                class_.outer.statements += class_.statements
                class_.outer.inner_classes += 1
            if class_.host:
                class_.host.body.inner_statements += class_.statements
        file.classes.sort(key=lambda class_: class_.start)
        note_suppressions(file, root)
        return file

    def _text(self, node: Node) -> str:
        return self.code[node.start_byte : node.end_byte]

    def _import(self, text: str) -> None:
        match = _IMPORTED.match(text)
        if match and not match[1]:
            self.imports.add("".join(match[2].split()))
        elif match and match[1].startswith("module"):
            self.imports.add_whole_jdk()

    def _queue_member_classes(
        self, members: list[Node], prefix: str, outer: Class | None, scope: ClassScope | None, depth: int
    ) -> None:
        for member in members:
            if member.kind_id in CLASS_DECLARATIONS:
                self.imports.declare(field_text(self.code, member, "name"))
                self.pending.append(_Pending(member, prefix, outer, scope, depth))

    def _class(self, pending: _Pending) -> Class:
        class_, members = self._header(pending)
        inherits = bool(class_.superclass)
        own_type = "" if class_.kind == "anonymous" else class_.name
        scope = ClassScope(own_type or "?", inherits, self.imports, pending.outer_scope, pending.captured)
        around = pending.host or pending.outer_scope
        scope.type_parameters = type_parameters(
            self.code, pending.node, around.type_parameters if around else frozenset()
        )
        self._queue_member_classes(members, f"{class_.symbol}.", class_, scope, pending.depth + 1)

        reader = MemberReader(class_, scope, self.source)
        if class_.kind == "record" and (components := pending.node.child_by_field_name("parameters")):
            reader.components(components)
        reader.read(members)
        self._add_implicit_members(class_, scope)

        code = [*class_.methods, *class_.initialisers]
        hosts = {id(method.body): method for method in code} if reader.inner_classes else {}
        for inner in reader.inner_classes:
            host = hosts.get(id(inner.host))
            prefix = f"{(host if host and host.role not in ('initialiser', 'lambda') else class_).symbol}."
            self.pending.append(_Pending(inner.node, prefix, class_, scope, pending.depth + 1, inner.captured, host))
        class_.statements = reader.statements + sum([method.body.statements for method in code])
        named = set().union(*map(named_types, [*reader.written_types, self._supertypes(class_, pending.node)]))
        class_.types = {simple_name(name) for name in named if not self.imports.is_jdk(name)}
        class_.types -= {class_.name, *scope.type_parameters}
        return class_

    def _supertypes(self, class_: Class, node: Node) -> str:
        """As written, with their type arguments."""
        clauses = [self._text(child) for child in node.named_children if child.type in SUPERTYPE_CLAUSES]
        return " ".join([class_.superclass, *clauses])

    def _add_implicit_members(self, class_: Class, scope: ClassScope) -> None:
        if text := implicit_members(class_, self.uses_lombok):
            source = Source(f"class Twin {{ {text} }}")
            root = parse_tree(source.ascii)
            if root and not root.has_error:
                members = root.named_children[0].named_children[-1].named_children
                MemberReader(class_, scope, source, implicit=True).read(members)

    def _header(self, pending: _Pending) -> tuple[Class, list[Node]]:
        node = pending.node
        children = node.named_children
        if node.type == "program":
            # The class of a compact source file is named after the file, which parsing does not know.
            first = next(child for child in children if child.kind_id in METHODS)
            place = extent(self.source, node, first.child_by_field_name("name") or first)
            return Class("<file>", "<file>", Modifiers(), *place, "compact", None, "", []), children

        name_node = node.child_by_field_name("name") or node.child_by_field_name("type") or node
        class_kind = _KINDS.get(node.kind_id, "anonymous")
        name = label = simple_name(raw_type(self._text(name_node)))
        superclass, interfaces = "", []
        if class_kind == "anonymous":
            superclass, label = raw_type(self._text(name_node)), f"{name}$"
        for child in children:
            if child.type == "superclass":
                superclass = raw_type(self._text(child.named_children[-1]))
            elif child.type in SUPERTYPE_CLAUSES:
                interfaces = [raw_type(self._text(type_)) for type_ in child.named_children[-1].named_children]

        symbol = pending.prefix + label
        self.symbols[symbol] += 1
        if class_kind == "anonymous" or self.symbols[symbol] > 1:
            symbol += str(self.symbols[symbol])
        members = children[-1].named_children
        if members and members[-1].kind_id == _ENUM_MEMBERS:
            members[-1:] = members[-1].named_children
        place = extent(self.source, node, name_node)
        modifiers = modifiers_of(self.code, node)
        return Class(
            name, symbol, modifiers, *place, class_kind, pending.outer, superclass, interfaces, pending.host
        ), members
