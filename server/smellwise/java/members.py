"""Reads the fields, methods and initialisers of one class."""

import re

from tree_sitter import Node

from smellwise.java.body import BodyReader, InnerClass
from smellwise.java.declarations import Body, Class, Field, Method, Modifiers, Origin, Role, Variable
from smellwise.java.modifiers import read_modifiers
from smellwise.java.names import ClassScope, raw_type, simple_name
from smellwise.java.syntax import MODIFIERS, field_text, kind, kinds
from smellwise.java.text import Source
from smellwise.java.variables import read_parameters

METHODS = kinds("method_declaration constructor_declaration compact_constructor_declaration")
_METHOD = kind("method_declaration")
# In a compact source file, a field looks like a local variable.
_FIELDS = kinds("field_declaration constant_declaration local_variable_declaration")
_INITIALISERS = kinds("block static_initializer")
_GETTER = re.compile(r"\{\s*return\s+(?:this\s*\.\s*)?[\w$]+\s*;\s*\}")
_SETTER = re.compile(r"\{\s*(?:this\s*\.\s*)?[\w$]+\s*=\s*([\w$]+)\s*;\s*(?:return\s+this\s*;\s*)?\}")
_LETTER = re.compile(r"(?<![\w$\\])[A-Za-z_$]")
_NO_CODE = Body()
_PARAMETER = Origin.PARAMETER


def modifiers_of(code: str, node: Node, implied: str = "") -> Modifiers:
    first = node.child(0)
    start, end = first.byte_range if first and first.kind_id == MODIFIERS else (0, 0)
    return read_modifiers(code[start:end], implied)


def extent(source: Source, node: Node, name: Node) -> tuple[int, int, int, int, int, int, int]:
    """The positional fields of a `Declaration`, from `start` on."""
    start, end = node.byte_range
    first, last = source.line(start), source.line(end - 1 if end > start else start)
    return start, end, *name.byte_range, first, last, source.code_lines(first, last)


class MemberReader:
    def __init__(self, class_: Class, scope: ClassScope, source: Source, implicit: bool = False) -> None:
        self.class_ = class_
        self.scope = scope
        self.source = source
        self.code = source.code
        self.implicit = implicit
        self.inner_classes: list[InnerClass] = []
        self.written_types: set[str] = set()
        self.signatures: dict[str, int] = {}
        self.is_interface = class_.kind in ("interface", "annotation")

    def read(self, members: list[Node]) -> None:
        """Fields and return types come first, because code may use those declared after it."""
        initialisers, methods = [], []
        for member in members:
            kind_id = member.kind_id
            if kind_id in METHODS:
                name = member.child_by_field_name("name") or member
                returns = field_text(self.code, member, "type")
                self.scope.return_types[self.code[name.start_byte : name.end_byte]] = raw_type(returns)
                methods.append((member, name, returns))
            elif kind_id in _FIELDS:
                initialisers += self._fields(member)
            elif kind_id in _INITIALISERS:
                initialisers.append(member)
        self.class_.initialisers += [self._body(node, []) for node in initialisers]
        self.class_.methods += [self._method(*method) for method in methods]

    def components(self, parameters: Node) -> None:
        for name, written in read_parameters(self.code, parameters):
            self._field(name, written, read_modifiers("private final"), initialised=False)

    def _fields(self, node: Node) -> list[Node]:
        """Adds the fields of one declaration; returns their initial values that hold code."""
        implied = "public static final" if self.is_interface else ""
        modifiers = modifiers_of(self.code, node, implied)
        if "Value" in self.class_.modifiers.annotations and "static" not in modifiers.keywords:
            modifiers = modifiers_of(self.code, node, "private final")
        written = field_text(self.code, node, "type")
        values = []
        for declarator in node.children_by_field_name("declarator"):
            value = declarator.child_by_field_name("value")
            dimensions = field_text(self.code, declarator, "dimensions")
            self._field(declarator.named_children[0], written + dimensions, modifiers, initialised=value is not None)
            # Tables of numbers can be huge, and use nothing.
            if value and value.child_count and _LETTER.search(self.code, value.start_byte, value.end_byte):
                values.append(value)
        return values

    def _field(self, name: Node, written: str, modifiers: Modifiers, initialised: bool) -> None:
        constant = "static" in modifiers.keywords and "final" in modifiers.keywords
        variable = self.scope.variable(
            self.code[name.start_byte : name.end_byte], raw_type(written), Origin.CONSTANT if constant else Origin.FIELD
        )
        self.scope.variables[variable.name] = variable
        self.written_types.add(written)
        self.class_.fields.append(Field(variable, modifiers, name.start_byte, written, initialised))

    def _body(self, node: Node, parameters: list[Variable]) -> Body:
        body = BodyReader(self.code, self.scope, self.inner_classes).read(node, parameters)
        self.written_types |= body.types
        return body

    def _method(self, node: Node, name_node: Node, returns: str) -> Method:
        code = self.code
        parameters = []
        self.written_types.add(returns)
        if parameter_list := node.child_by_field_name("parameters"):
            for name, written in read_parameters(code, parameter_list):
                self.written_types.add(written)
                start, end = name.byte_range
                parameters.append(self.scope.variable(code[start:end], raw_type(written), _PARAMETER))
        block = node.child_by_field_name("body")
        body = self._body(block, parameters) if block else _NO_CODE
        if parameter_list:  # The `throws` clause lies between.
            self.written_types.add(code[parameter_list.end_byte : block.start_byte if block else node.end_byte])

        place = extent(self.source, node, name_node)
        simple = code[place[2] : place[3]]
        signature = f"{simple}({','.join([simple_name(parameter.type) for parameter in parameters])}"
        # Types of different packages, or different type variables, can share a simple name.
        repeats = self.signatures[signature] = self.signatures.get(signature, 0) + 1
        return Method(
            simple,
            f"{self.class_.symbol}.{signature}{f'#{repeats}' if repeats > 1 else ''})",
            modifiers_of(code, node, "public" if self.is_interface else ""),
            *place,
            "constructor" if node.kind_id != _METHOD else self._role(block, body, parameters),
            parameters,
            raw_type(returns),
            body,
            self.implicit,
        )

    def _role(self, block: Node | None, body: Body, parameters: list[Variable]) -> Role:
        if not block:
            return "abstract"
        if body.statements > 2 or len(body.own_data) != 1 or len(parameters) > 1:
            return "other"
        if not parameters:
            return "getter" if _GETTER.fullmatch(self.code, *block.byte_range) else "other"
        assignment = _SETTER.fullmatch(self.code, *block.byte_range)
        return "setter" if assignment and assignment[1] == parameters[0].name else "other"
