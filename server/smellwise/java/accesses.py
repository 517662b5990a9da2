"""Follows names and chains such as `order.getCustomer().name` to the objects that they use."""

from tree_sitter import Node

from smellwise.java.declarations import Body, Origin, Owner, Use, Variable
from smellwise.java.names import ELEMENT_GETTERS, ClassScope, accessed_property, may_be_component, raw_type
from smellwise.java.syntax import CALL, CAST, CREATION, FIELD_ACCESS, IDENTIFIER, LAMBDA, PARENTHESES, field_text, kinds

_SELF = kinds("this super")
_JDK_LITERALS = kinds("string_literal class_literal")
_CONTAINER_PROPERTIES = frozenset({"key", "value", "first", "last"})
_IS_CAST = -1  # in place of a number of arguments
_LONGEST_PATH = 200

# An object, and the path of data that leads on from it. A temporary variable keeps the path of its initialiser,
# so that splitting a chain changes no count.
Reference = tuple[Variable, str]

# Reading a member of an Enum class costs several times as much as reading a global.
_FIELD, _STATIC, _RESULT = Origin.FIELD, Origin.STATIC, Origin.RESULT
_PROJECT, _JDK = Owner.PROJECT, Owner.JDK
_THIS: Reference = (Variable("this", "", Origin.CONSTANT, Owner.OWN), "")
# These two stand for every receiver that is the result of some computation.
_UNKNOWN: Reference = (Variable("", "", _RESULT, _PROJECT), "")
_UNKNOWN_JDK: Reference = (Variable("", "", _RESULT, _JDK), "")


class AccessReader:
    """Records in `body` which data and methods are used; leaves on `stack` the nodes that it does not read."""

    def __init__(self, code: str, scope: ClassScope) -> None:
        self.code = code
        self.scope = scope
        self.body = Body()
        self.stack: list[Node] = []
        self.locals: dict[str, tuple[int, Reference, Variable]] = {}  # name -> end of scope, what it holds, itself
        self.casts: dict[tuple[str, Reference], Reference] = {}
        self.lambda_calls: dict[int, Node] = {}  # where a lambda starts -> the call that it is first passed to

    def name(self, node: Node) -> Reference:
        start, end = node.byte_range
        name = self.code[start:end]
        local = self.locals.get(name)
        if local and start < local[0]:
            return local[1]
        variable = self.scope.variables.get(name) or self.scope.resolve(name)
        if variable.origin is _FIELD:
            self.body.own_data.add(name)
        elif variable.origin is _STATIC:
            self.body.types.add(name)
        return variable, ""

    def bind(self, variable: Variable, scope_end: int, value: Reference | None) -> None:
        """From here on, a local variable stands for its value if that is data, and else for itself."""
        if value and value[0].origin is not _RESULT and (value[1] or value[0].origin is not _STATIC):
            use = self.body.uses.get(value[0]) or self.body.uses.setdefault(value[0], Use())
            use.temporaries[value[1]] = variable
        else:
            value = (variable, "")
        self.locals[variable.name] = (scope_end, value, variable)

    def chain(self, node: Node, value_is_used: bool = True) -> Reference | None:
        """Reads a chain of calls and field accesses; returns its value if that is data."""
        links: list[tuple[Node, int | None]] = []  # each member, with its number of arguments if it is called
        calls = 0
        kind_id = node.kind_id
        while True:
            if kind_id == CALL:
                children = node.named_children
                count = children[-1].named_child_count
                if count and (first := children[-1].named_child(0)):  # Most calls need no list of arguments.
                    if count > 1:
                        self.stack += children[-1].named_children[:0:-1]
                    self.stack.append(first)
                    if first.kind_id == LAMBDA:
                        self.lambda_calls[first.start_byte] = node
                links.append((children[-2], count))
                calls += 1
                if len(children) == 2 or (len(children) > 3 and children[1].kind_id in _SELF):
                    current: Reference | None = _THIS
                    break
                node = children[0]
            elif kind_id == IDENTIFIER:
                current = self.name(node)
                break
            elif kind_id == FIELD_ACCESS:
                children = node.named_children
                links.append((children[-1], None))
                node = children[0]
            elif kind_id == PARENTHESES:
                node = node.named_children[0]
            elif kind_id == CAST and (value := node.named_children[-1]).kind_id in (CALL, FIELD_ACCESS):
                links.append((node, _IS_CAST))
                node = value
            else:
                current = self._root(node, kind_id)
                break
            kind_id = node.kind_id

        body = self.body
        body.calls += calls
        if calls > body.longest_chain:
            body.longest_chain = calls
        while links:
            member, argument_count = links.pop()
            if argument_count == _IS_CAST:
                current = self._cast_result(current, field_text(self.code, member, "type"))
                continue
            start, end = member.byte_range
            name = self.code[start:end]
            if name == "this":
                current = _THIS
            elif current is _THIS:
                current = self._own_member(name, argument_count)
            elif argument_count is None:
                current = self._other_field(current or _UNKNOWN, name, start)
            else:
                current = self._other_call(current, name, argument_count, start, value_is_used or bool(links))
        return None if current is _THIS else current

    def _root(self, node: Node, kind_id: int) -> Reference | None:
        if kind_id in _SELF:
            return _THIS
        if kind_id == CAST:
            return self._cast(node)
        self.stack.append(node)
        if kind_id == CREATION:
            return self.scope.variable("", field_text(self.code, node, "type"), Origin.CREATED), ""
        return _UNKNOWN_JDK if kind_id in _JDK_LITERALS else None

    def _cast_result(self, value: Reference | None, written: str) -> Reference | None:
        """What a JDK object hands out, cast to a project's type, is no longer the JDK's."""
        self.body.types.add(written)
        return None if value and value[0].owner is _JDK and not self.scope.imports.is_jdk(raw_type(written)) else value

    def _cast(self, node: Node) -> Reference | None:
        written = field_text(self.code, node, "type")
        self.body.types.add(written)
        value = node.named_children[-1]
        if value.kind_id != IDENTIFIER:
            self.stack.append(value)
            return None
        original = self.name(value)
        if original[1]:
            return original
        variable = self.scope.variable(original[0].name, written, original[0].origin)
        return self.casts.setdefault((written, original), (variable, ""))

    def _own_member(self, name: str, arguments: int | None) -> Reference | None:
        if arguments is None:
            variable = self.scope.variables.get(name) or self.scope.resolve(name)
            if variable.type == "" or variable.origin is _FIELD:
                self.body.own_data.add(name)
            return variable, ""
        self.body.own_calls.add(name)
        accessed = accessed_property(name, arguments)
        if not arguments and (field := self.scope.fields.get(name)) and field.origin is _FIELD:
            accessed = name  # in the style of a record
        if accessed:
            self.body.own_data.add(accessed)
        elif name == "getClass":
            return _UNKNOWN_JDK
        return (self.scope.result_of(name), "") if accessed and not arguments else None

    def _other_field(self, receiver: Reference, name: str, offset: int) -> Reference:
        variable = receiver[0]
        if variable.origin is _STATIC and not variable.type:  # a package
            found = self.scope.in_package(variable, name)
            self.body.types.add(found.type)
            return found, ""
        if name == "length" or name[:1].isupper():  # an array's length, a constant or a nested type
            return receiver
        use = self.body.uses.get(variable) or self.body.uses.setdefault(variable, Use())
        return _access(use, receiver, name, offset)

    def _other_call(
        self, receiver: Reference | None, name: str, arguments: int, offset: int, value_is_used: bool
    ) -> Reference | None:
        variable, path = receiver = receiver or _UNKNOWN
        use = self.body.uses.get(variable) or self.body.uses.setdefault(variable, Use())
        use.calls.add(name)
        accessed = accessed_property(name, arguments)
        if accessed:
            use.writes += arguments
            found = _access(use, receiver, accessed, offset)
            if name.endswith("Property") and not name.startswith("get"):  # JavaFX: what follows is its holder's.
                return _UNKNOWN_JDK
            return None if arguments else found
        # After a call that is no getter, a bare name is more likely the next step of a fluent chain.
        is_plain_object = variable.origin is not _STATIC and (bool(path) or variable.origin is not _RESULT)
        if not arguments and value_is_used and is_plain_object and may_be_component(name):
            return _access(use, receiver, name, offset)
        return _UNKNOWN_JDK if name == "getClass" or (variable.owner is _JDK and name not in ELEMENT_GETTERS) else None


def _access(use: Use, receiver: Reference, member: str, offset: int) -> Reference:
    variable, path = receiver
    if len(path) > _LONGEST_PATH:
        return _UNKNOWN
    path = f"{path}.{member}"
    use.data.setdefault(path, offset)
    return _UNKNOWN if variable.owner is _JDK and member in _CONTAINER_PROPERTIES else (variable, path)
