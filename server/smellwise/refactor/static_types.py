"""The types of a method's expressions, without type arguments, where declarations alone tell them."""

import re

from smellwise.java.tree import CLASS_KINDS, Node
from smellwise.refactor.extract.variables import Resolved
from smellwise.refactor.jdk_api import JdkType, jdk_type
from smellwise.refactor.members import Member, MemberKind, Members, mention_in, outwards, type_parameters_of
from smellwise.workspace.types import ProjectType

Known = ProjectType | JdkType
_LONGEST_CHAIN = 100
_GIVES_AN_ELEMENT = frozenset({"get", "getFirst", "getLast", "getOrDefault", "next", "peek", "poll", "pop", "orElse"})
_COLLECTION = re.compile(r"(?:\w*(?:List|Deque|Queue)<|Iterator<|Optional<|\w*Map<[\w.]+, ?)(\w[\w.]*(?:<.*>)?)>")


class StaticTypes:
    """None always means "unknown": a library's type, an array, a primitive or a type variable."""

    def __init__(self, members: Members, place: ProjectType, resolved: Resolved) -> None:
        """`place` is the innermost class around the method that is neither anonymous nor local."""
        self._members, self._place, self._resolved = members, place, resolved

    def named(self, written: str, around: Node, within: ProjectType | None = None) -> Known | None:
        """`around` is the node that the name stands in, in the body of `within`."""
        name, within = "".join(written.partition("<")[0].split()), within or self._place
        if "]" in written.rpartition(">")[2] or ">." in written or not name or _is_local_type(name, around):
            return None
        found = self._members.type_named(name, within)
        return found or next(filter(None, map(jdk_type, mention_in(within, name).candidates)), None)

    def ancestry(self, type_: Known) -> list[Known | None]:
        """The type itself and all its supertypes but `Object`, the nearest first."""
        found: list[Known | None] = [type_]
        if isinstance(type_, ProjectType):
            foreign = self._members.foreign_supertypes(type_)
            found = [*self._members.lineage(type_)]
            found += [next(filter(None, map(jdk_type, mention.candidates)), None) for mention in foreign]
        for each in found:
            names = each.supertypes if isinstance(each, JdkType) else ()
            found += [
                parent for name in names if name != "java.lang.Object" and (parent := jdk_type(name)) not in found
            ]
        return found

    def of(self, node: Node, depth: int = 0) -> Known | None:
        """A type's name, as in `Math.max(a, b)`, counts as an expression of that type."""
        if depth > _LONGEST_CHAIN:
            return None
        match node.kind:
            case "parenthesized_expression":
                return self.of(node.children[0], depth + 1)
            case "cast_expression" | "object_creation_expression" if not node.first("class_body"):
                return self.named(node["type"].text, node)
            case "string_literal":
                return jdk_type("java.lang.String")
            case "this" if not _is_in_local_class(node):
                return self._place
            case "identifier" if local := self._resolved.get(node.start):
                if local.type is None and local.value:
                    return self.of(local.value, depth + 1)
                return self.named(local.type or "", node)
            case "identifier" if not _is_in_local_class(node):
                found = self._members.in_scope(self._place, node.text, "field")
                return self._result(found[1][0]) if found else self.named(node.text, node)
            case "field_access":
                return self._field(node, depth)
            case "method_invocation" if element := self._element(node):
                return element
            case "method_invocation":
                results = [self._result(callee, node.text_of("name")) for callee in self._callees(node, depth) or ()]
                return results[0] if results and results.count(results[0]) == len(results) else None
        return None

    def thrown_by(self, call: Node) -> list[list[Known | None]] | None:
        """The `throws` clause of each method or constructor that a call or a `new` could mean."""
        callees = self._callees(call, 0)
        name = call.text_of("name") if call.kind == "method_invocation" else "new"
        return None if callees is None else [self._throws(callee, name) for callee in callees]

    def _element(self, call: Node) -> Known | None:
        """What `get` and its like give of a JDK collection, if that is a variable or a field of this class."""
        holder = call.child("object")
        if not holder or holder.kind != "identifier" or call.text_of("name") not in _GIVES_AN_ELEMENT:
            return None
        if local := self._resolved.get(holder.start):
            written = local.type or ""
        else:
            fields = [] if _is_in_local_class(call) else self._members.declared(self._place, holder.text)
            written = next((field.node.text_of("type") for field in fields if field.kind == "field"), "")
        match = _COLLECTION.fullmatch(written)
        return self.named(match[1], call) if match and isinstance(self.named(written, call), JdkType) else None

    def _throws(self, callee: Member | JdkType, name: str) -> list[Known | None]:
        if isinstance(callee, JdkType):
            member = callee.member(name)
            return list(map(jdk_type, member.throws if member else ()))
        clause = callee.node.first("throws")
        return [self.named(each.text, each, callee.owner) for each in (clause.children if clause else ())]

    def _field(self, node: Node, depth: int) -> Known | None:
        holder, name = self.of(node["object"], depth + 1), node.text_of("field")
        for each in self.ancestry(holder) if holder else ():
            if isinstance(each, ProjectType) and (fields := self._members.named(each, name, "field")):
                return self._result(fields[0])
            if isinstance(each, JdkType) and each.member(f".{name}"):
                return self._result(each, f".{name}")
        return self.named(node.text, node)

    def _result(self, member: Member | JdkType, name: str = "") -> Known | None:
        if isinstance(member, JdkType):
            found = member.member(name)
            return jdk_type(found.result) if found and found.result else None
        if member.node.kind == "enum_constant":
            return member.owner
        is_array = any(each.child("dimensions") for each in (member.node, *member.node.all("declarator")))
        return None if is_array else self.named(member.node.text_of("type"), member.node, member.owner)

    def _callees(self, call: Node, depth: int) -> list[Member | JdkType] | None:
        """A JDK type stands for all its overloads."""
        arguments, name, object_ = len(call["arguments"].children), call.text_of("name"), call.child("object")
        if call.kind == "object_creation_expression":
            made = self.named(call["type"].text, call)
            return self._declarations([made], "new", "constructor", arguments) if made else None
        if object_ and object_.kind != "super":
            holder = self.of(object_, depth + 1)
            return (self._declarations(self.ancestry(holder), name, "method", arguments) or None) if holder else None
        for around in () if _is_in_local_class(call) else outwards(self._place):
            found = self._declarations(self.ancestry(around)[bool(object_) :], name, "method", arguments)
            if found != []:
                return found
        return None

    def _declarations(
        self, types: list[Known | None], name: str, kind: MemberKind, arguments: int
    ) -> list[Member | JdkType] | None:
        """Leaves out those that are plainly overridden."""
        written: dict[tuple[str, ...], Member] = {}
        for type_ in types:
            for member in self._members.declared(type_, name) if isinstance(type_, ProjectType) else ():
                if member.kind == kind and member.takes(arguments):
                    written.setdefault(member.parameter_types, member)
        if () in written:
            return [written[()]]
        from_jdk = [type_ for type_ in types if isinstance(type_, JdkType) and type_.member(name)]
        return None if None in types and not written else [*written.values(), *from_jdk[:1]]


def _is_local_type(name: str, node: Node) -> bool:
    """Whether a generic method or a block around the node declares it."""
    for each in (node, *node.ancestors()):
        if each.kind in ("method_declaration", "constructor_declaration") and name in type_parameters_of(each):
            return True
        if each.kind == "block" and any(c.kind in CLASS_KINDS and c.text_of("name") == name for c in each.children):
            return True
    return False


def _is_in_local_class(node: Node) -> bool:
    body = next((each for each in node.ancestors() if each.kind == "class_body"), None)
    around = ("object_creation_expression", "enum_constant", "block", "constructor_body")
    return body is not None and any(each.kind in around for each in body.ancestors())
