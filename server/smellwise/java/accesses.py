"""Follows names and chains such as `order.getCustomer().name` to the objects that they use."""

from tree_sitter import Node

from smellwise.java.declarations import Body, Origin, Owner, Use, Variable
from smellwise.java.names import ClassScope, accessed_property, may_be_component, raw_type
from smellwise.java.syntax import IDENTIFIER, field_text, kind, kinds

CALL = kind("method_invocation")
FIELD_ACCESS = kind("field_access")
PARENTHESES = kind("parenthesized_expression")
CAST = kind("cast_expression")
CREATION = kind("object_creation_expression")
_SELF = kinds("this super")
_CONTAINER_PROPERTIES = frozenset({"key", "value", "first", "last"})
_LONGEST_PATH = 200

# An object, and the path of data that leads on from it. A temporary variable keeps the path of its initialiser,
# so that splitting a chain changes no count.
Reference = tuple[Variable, str]

# Reading a member of an Enum class costs several times as much as reading a global.
_FIELD, _STATIC, _RESULT = Origin.FIELD, Origin.STATIC, Origin.RESULT
_OWN, _PROJECT, _JDK = Owner.OWN, Owner.PROJECT, Owner.JDK
_THIS: Reference = (Variable("this", "", Origin.CONSTANT, _OWN), "")


class AccessReader:
    """Records in `body` which data and methods are used; leaves on `stack` the nodes that it does not read."""

    def __init__(self, code: str, scope: ClassScope) -> None:
        self.code = code
        self.scope = scope
        self.body = Body()
        self.stack: list[Node] = []
        self.locals: dict[str, tuple[int, Reference]] = {}  # name -> end of its scope, what it holds
        self.casts: dict[tuple[str, Reference], Reference] = {}

    def name(self, node: Node) -> Reference:
        start = node.start_byte
        name = self.code[start : node.end_byte]
        local = self.locals.get(name)
        if local and start < local[0]:
            return local[1]
        return self.member_of_class(name)

    def member_of_class(self, name: str) -> Reference:
        variable = self.scope.variables.get(name) or self.scope.resolve(name)
        if variable.origin is _FIELD:
            self.body.own_data.add(name)
        elif variable.origin is _STATIC:
            self.body.types.add(name)
        return variable, ""

    def chain(self, node: Node, value_is_used: bool = True) -> Reference | None:
        """Reads a chain of calls and field accesses; returns its value if that is data."""
        links: list[tuple[Node, int | None]] = []  # each member, with its number of arguments if it is called
        calls = 0
        while True:
            kind_id = node.kind_id
            if kind_id == CALL:
                children = node.named_children
                arguments = children[-1].named_children
                self.stack += arguments[::-1]
                links.append((children[-2], len(arguments)))
                calls += 1
                if len(children) == 2:
                    current: Reference | None = _THIS
                    break
            elif kind_id == FIELD_ACCESS or kind_id == PARENTHESES:
                children = node.named_children
                if kind_id == FIELD_ACCESS:
                    links.append((children[-1], None))
            else:
                current = self.name(node) if kind_id == IDENTIFIER else self._root(node)
                break
            node = children[0]

        body = self.body
        body.calls += calls
        if calls > body.longest_chain:
            body.longest_chain = calls
        while links:
            member, argument_count = links.pop()
            start = member.start_byte
            name = self.code[start : member.end_byte]
            if name == "this":
                current = _THIS
            elif current is _THIS:
                current = self._own_member(name, argument_count)
            else:
                current = self._other_member(current, name, argument_count, start, value_is_used or bool(links))
        return None if current is _THIS else current

    def _root(self, node: Node) -> Reference | None:
        kind_id = node.kind_id
        if kind_id in _SELF:
            return _THIS
        if kind_id == CAST:
            return self._cast(node)
        self.stack.append(node)
        if kind_id == CREATION:
            return self.scope.variable("", raw_type(field_text(self.code, node, "type")), Origin.CREATED), ""
        return None

    def _cast(self, node: Node) -> Reference:
        written = field_text(self.code, node, "type")
        self.body.types.add(written)
        value = node.named_children[-1]
        if value.kind_id != IDENTIFIER:
            self.stack.append(value)
            return self.scope.variable("", raw_type(written), Origin.LOCAL), ""
        original = self.name(value)
        variable = self.scope.variable(original[0].name, raw_type(written), original[0].origin)
        return self.casts.setdefault((written, original), (variable, ""))

    def _own_member(self, name: str, arguments: int | None) -> Reference | None:
        if arguments is None:
            variable = self.scope.variables.get(name) or self.scope.resolve(name)
            if variable.type == "" or variable.origin is _FIELD:
                self.body.own_data.add(name)
            return variable, ""
        self.body.own_calls.add(name)
        accessed = accessed_property(name, arguments)
        if accessed:
            self.body.own_data.add(accessed)
        return (self.scope.result_of(name), "") if accessed and not arguments else None

    def _other_member(
        self, receiver: Reference | None, name: str, arguments: int | None, offset: int, value_is_used: bool
    ) -> Reference | None:
        if arguments is None:
            if name[:1].isupper() or name == "length":  # a constant, a nested type or an array's length
                return receiver
            accessed: str | None = name
        else:
            accessed = accessed_property(name, arguments)
            # After a call that is no getter, a bare name is more likely the next step of a fluent chain.
            if receiver and not (accessed or arguments) and value_is_used and may_be_component(name):
                accessed = name if receiver[0].origin is not _STATIC else None

        variable, path = receiver or (Variable("", "", _RESULT, _PROJECT) if accessed else UNKNOWN, "")
        use = self.body.uses.get(variable)
        if use is None:
            use = self.body.uses[variable] = Use()
        if arguments is not None:
            use.calls.add(name)
        if not accessed or len(path) > _LONGEST_PATH:
            return None
        path = f"{path}.{accessed}"
        use.data.setdefault(path, offset)
        if arguments:
            use.writes += 1
            return None
        if variable.owner is _JDK and accessed in _CONTAINER_PROPERTIES:
            return Variable("", "", _RESULT, _PROJECT), ""
        return variable, path


# Stands for every receiver that is the result of some computation.
UNKNOWN = Variable("", "", _RESULT, _PROJECT)
