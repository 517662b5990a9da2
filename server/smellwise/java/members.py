"""Reads the fields, methods and initialisers of one class."""

import re

from msgspec import Struct
from tree_sitter import Node

from smellwise.java.body import BodyReader, InnerClass, OnLambda
from smellwise.java.declarations import Body, Class, Field, Method, Modifiers, Origin, Role, Variable
from smellwise.java.implicit import implied_for_field
from smellwise.java.modifiers import read_modifiers
from smellwise.java.names import ClassScope, raw_type, simple_name
from smellwise.java.roles import role_of
from smellwise.java.syntax import MODIFIERS, field_text, kind, kinds
from smellwise.java.text import Source
from smellwise.java.variables import read_parameters

METHODS = kinds("method_declaration constructor_declaration compact_constructor_declaration")
_METHOD = kind("method_declaration")
# In a compact source file, a field looks like a local variable.
_FIELDS = kinds("field_declaration constant_declaration local_variable_declaration")
_INITIALISERS = kinds("block static_initializer")
_ENUM_CONSTANT = kind("enum_constant")
_LOMBOK_DEFAULTS = frozenset({"Value", "FieldDefaults", "UtilityClass"})
_HOLDS_CODE = re.compile(r"[{.]|->|\bnew\b")
_LOGGER = re.compile(r"(?:Logger|\bLog)$")
_NAME_OR_ARROW = re.compile(r"(?<![\w$\\])[A-Za-z_$]|->")
_NO_CODE = Body()
_PARAMETER = Origin.PARAMETER

Extent = tuple[int, int, int, int, int, int, int]


def modifiers_of(code: str, node: Node, implied: str = "") -> Modifiers:
    first = node.child(0)
    start, end = first.byte_range if first and first.kind_id == MODIFIERS else (0, 0)
    return read_modifiers(code[start:end], implied)


def extent(source: Source, node: Node, name: Node) -> Extent:
    """The positional fields of a `Declaration`, from `start` on."""
    start, end = node.byte_range
    first, last = source.line(start), source.line(end - 1 if end > start else start)
    return start, end, *name.byte_range, first, last, source.code_lines(first, last)


def type_parameters(code: str, node: Node, around: frozenset[str]) -> frozenset[str]:
    declared = node.child_by_field_name("type_parameters")
    if not declared:
        return around
    names = [part for each in declared.named_children for part in each.named_children if part.type == "type_identifier"]
    return around.union(code[name.start_byte : name.end_byte] for name in names)


class _Value(Struct):
    """A field's initial value, or an enum constant's arguments."""

    node: Node
    name: Node
    modifiers: Modifiers
    declaration: Node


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
        self.statements = 0  # in initial values, outside their lambdas
        self.is_interface = class_.kind in ("interface", "annotation")
        self.implied = "public" if self.is_interface else ""
        if "UtilityClass" in class_.modifiers.annotations:
            self.implied = "static"

    def read(self, members: list[Node]) -> None:
        """Fields and return types come first, because code may use those declared after it."""
        initialisers: list[Node | _Value] = []
        methods, constants = [], []
        for member in members:
            kind_id = member.kind_id
            if kind_id in METHODS:
                name = member.child_by_field_name("name") or member
                returns = field_text(self.code, member, "type")
                self.scope.return_types[self.code[name.start_byte : name.end_byte]] = returns
                methods.append((member, name, returns))
            elif kind_id in _FIELDS:
                initialisers += self._fields(member)
            elif kind_id in _INITIALISERS:
                initialisers.append(member)
            elif kind_id == _ENUM_CONSTANT:
                constants.append(member)
        for initialiser in initialisers:
            if isinstance(initialiser, _Value):
                self._value(initialiser)
            else:
                self._block(initialiser)
        self.class_.methods += [self._method(*method) for method in methods]
        for constant in constants:
            self._enum_constant(constant)
        self.class_.initialisers.sort(key=lambda each: each.start)

    def components(self, parameters: Node) -> None:
        for name, written in read_parameters(self.code, parameters):
            self._field(name, written, read_modifiers("private final"), initialised=False)

    def _fields(self, node: Node) -> list[_Value]:
        """Adds the fields of one declaration; returns their initial values that hold code."""
        implied = "public static final" if self.is_interface else ""
        modifiers = modifiers_of(self.code, node, implied)
        if not _LOMBOK_DEFAULTS.isdisjoint(self.class_.modifiers.annotations):
            modifiers = modifiers_of(self.code, node, f"{implied} {implied_for_field(self.class_, modifiers)}")
        written = field_text(self.code, node, "type")
        values = []
        declarators = node.children_by_field_name("declarator")
        for declarator in declarators:
            name = declarator.child(0) or declarator
            value = declarator.child_by_field_name("value")
            dimensions = field_text(self.code, declarator, "dimensions")
            self._field(name, written + dimensions, modifiers, initialised=value is not None)
            # Tables of numbers can be huge, and use nothing.
            if value and value.child_count and _NAME_OR_ARROW.search(self.code, value.start_byte, value.end_byte):
                values.append(_Value(value, name, modifiers, node if len(declarators) == 1 else declarator))
        return values

    def _field(self, name: Node, written: str, modifiers: Modifiers, initialised: bool) -> None:
        # A static logger is no state, whether or not someone wrote `final`.
        constant = "static" in modifiers.keywords and ("final" in modifiers.keywords or bool(_LOGGER.search(written)))
        variable = self.scope.variable(
            self.code[name.start_byte : name.end_byte], written, Origin.CONSTANT if constant else Origin.FIELD
        )
        self.scope.variables[variable.name] = self.scope.fields[variable.name] = variable
        self.written_types.add(written)
        self.class_.fields.append(Field(variable, modifiers, name.start_byte, initialised))

    def _enum_constant(self, constant: Node) -> None:
        name, arguments = constant.child_by_field_name("name"), constant.child_by_field_name("arguments")
        if name and arguments and _HOLDS_CODE.search(self.code, *arguments.byte_range):
            self._value(_Value(arguments, name, modifiers_of(self.code, constant, "public static final"), constant))
        if constant.child_by_field_name("body"):
            self.inner_classes.append(InnerClass(constant, {}, Body()))

    def _value(self, value: _Value) -> None:
        def on_lambda(lambda_: Node, parameters: list[Variable]) -> None:
            *_, arrow, result = lambda_.children
            # A lambda that is the whole value stands for its field; any other has only its arrow to point at.
            whole, mark = (value.declaration, value.name) if lambda_ == value.node else (lambda_, arrow)
            name = self.code[value.name.start_byte : value.name.end_byte]
            place, body = extent(self.source, whole, mark), self._body(result, parameters)
            self._add_initialiser(name, f"{name}.<lambda>", "lambda", value.modifiers, place, parameters, body)

        self.statements += self._body(value.node, [], on_lambda).statements

    def _block(self, node: Node) -> None:
        keyword_or_brace = node.children[0]
        is_static = keyword_or_brace.type == "static"
        name, block = ("<static>", node.children[-1]) if is_static else ("<init>", node)
        modifiers, place = read_modifiers("static" if is_static else ""), extent(self.source, node, keyword_or_brace)
        self._add_initialiser(name, name, "initialiser", modifiers, place, [], self._body(block, []))

    def _add_initialiser(
        self,
        name: str,
        label: str,
        role: Role,
        modifiers: Modifiers,
        place: Extent,
        parameters: list[Variable],
        body: Body,
    ) -> None:
        symbol, generics = self._symbol(f"{label}("), self.scope.type_parameters
        self.class_.initialisers.append(
            Method(name, symbol, modifiers, *place, role, parameters, "", body, False, generics)
        )

    def _symbol(self, signature: str) -> str:
        # Types of different packages, or different type variables, can share a simple name.
        repeats = self.signatures[signature] = self.signatures.get(signature, 0) + 1
        return f"{self.class_.symbol}.{signature}{f'#{repeats}' if repeats > 1 else ''})"

    def _body(self, node: Node, parameters: list[Variable], on_lambda: OnLambda | None = None) -> Body:
        body = BodyReader(self.code, self.scope, self.inner_classes, on_lambda).read(node, parameters)
        self.written_types |= body.types
        return body

    def _method(self, node: Node, name_node: Node, returns: str) -> Method:
        code = self.code
        parameters = []
        self.written_types.add(returns)
        parameter_list = node.child_by_field_name("parameters")
        if parameter_list and parameter_list.named_child_count:
            for name, written in read_parameters(code, parameter_list):
                self.written_types.add(written)
                start, end = name.byte_range
                parameters.append(self.scope.variable(code[start:end], written, _PARAMETER))
        block = node.child_by_field_name("body")
        body = self._body(block, parameters) if block else _NO_CODE
        if parameter_list:  # The `throws` clause lies between.
            self.written_types.add(code[parameter_list.end_byte : block.start_byte if block else node.end_byte])

        place, generics = extent(self.source, node, name_node), self.scope.type_parameters
        simple = code[place[2] : place[3]]
        signature = f"{simple}({','.join([simple_name(parameter.type) for parameter in parameters])}"
        return Method(
            simple,
            self._symbol(signature),
            modifiers_of(code, node, self.implied),
            *place,
            "constructor" if node.kind_id != _METHOD else role_of(code, block, body, parameters, self.scope),
            parameters,
            raw_type(returns),
            body,
            self.implicit,
            type_parameters(code, node, generics) if "<" in code[place[0] : place[2]] else generics,
        )
