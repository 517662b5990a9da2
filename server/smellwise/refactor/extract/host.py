"""The member that code is extracted from, and what its place in the class allows."""

import re
from functools import cached_property

from smellwise.java.escapes import ESCAPED_DELIMITER
from smellwise.java.tree import CLASS_KINDS, SUPERTYPE_CLAUSES, Node, Tree
from smellwise.refactor.extract.layout import Layout
from smellwise.refactor.extract.statements import flow_of
from smellwise.refactor.extract.variables import Local, written_type
from smellwise.refactor.plan import Refusal

_BODIES = ("class_body", "interface_body", "enum_body", "enum_body_declarations", "annotation_type_body")
_INITIALISES = ("constructor_declaration", "static_initializer", "block")
_MAKES_FIELDS_FINAL = re.compile(r"@(?:[\w.]+\.)?(?:Value|FieldDefaults)\b")
_SINCE_JAVA_9 = re.compile(r"\bvar \w+ [=:]|\b(?:List|Set|Map)\.of\(|\"\"\"|\bcase [^:\n]+ ->|\binstanceof \w+ \w+")


class Host:
    def __init__(self, tree: Tree, node: Node) -> None:
        """Raises a Refusal if nothing can be extracted from it."""
        self.tree, self.node = tree, node
        self.class_body = node.parent or node
        self.owner = next(each for each in node.ancestors() if each.kind not in _BODIES)
        self._refuse_if_unsuited()
        self.flow = flow_of(node)
        self.is_static = node.kind == "static_initializer" or "static" in node.keywords
        self.name = node.text_of("name")
        self.result = written_type(node, node) if node.kind == "method_declaration" else None
        self.type_parameters = parameters.children if (parameters := node.first("type_parameters")) else []
        self.throws = clause.children if (clause := node.first("throws")) else []

    def _refuse_if_unsuited(self) -> None:
        node = self.node
        if node.has_error:
            raise Refusal("it has syntax that Smellwise cannot read")
        if "\\u" in node.text and (ESCAPED_DELIMITER.search(node.text) or any(map(_is_escaped_name, node.walk()))):
            raise Refusal("it has Unicode escapes in its code")
        if node.kind == "compact_constructor_declaration":
            raise Refusal("a compact constructor gives its variables to the record's fields")
        if node.kind in CLASS_KINDS or node.kind in ("enum_constant", "constant_declaration"):
            raise Refusal("it is not in a method")
        if "static" in node.keywords and node.child("type_parameters") and self.owner.kind not in CLASS_KINDS:
            raise Refusal("its class has no name to give type arguments with")
        if self.class_body.kind == "interface_body":
            has_private = any("private" in member.keywords for member in self.class_body.children)
            if not has_private and not _SINCE_JAVA_9.search(self.tree.text):
                raise Refusal("an interface can have private methods only from Java 9 on, and this file may be older")

    @cached_property
    def final_writes(self) -> list[Node]:
        """Assignments that only a constructor or an initialiser may make."""
        if self.node.kind not in _INITIALISES:
            return []
        are_all_final = self.owner.kind == "record_declaration" or any(
            _MAKES_FIELDS_FINAL.match(annotation.text) for annotation in self.owner.annotations
        )
        finals = {
            declarator.text_of("name")
            for member in self.class_body.children
            if member.kind == "field_declaration" and "final" in member.keywords
            for declarator in member.all("declarator")
        }
        fields = [target for target in self.flow.field_writes if target.kind != "array_access"]
        return [field for field in fields if are_all_final or field.text.rpartition(".")[2].strip() in finals]

    @cached_property
    def first_free_offset(self) -> int:
        """Up to the end of `super(…)` or `this(…)` there is no object to call a method on."""
        body = self.node.first("constructor_body")
        call = body.first("explicit_constructor_invocation") if body else None
        return call.end if call else 0

    @cached_property
    def local_classes(self) -> set[str]:
        return {local.name for local in self.flow.locals if local.role == "class"}

    @cached_property
    def caught(self) -> dict[Node, Local]:
        """By the parameter of each `catch`."""
        return {local.declaration: local for local in self.flow.locals if local.role == "caught"}

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.tree, self.node)

    @property
    def supertypes(self) -> list[str]:
        """As written."""
        owner = self.owner
        if owner.kind == "enum_constant":
            return [next(each.text_of("name") for each in owner.ancestors() if each.kind == "enum_declaration")]
        clauses = [child.children[-1] for child in owner.children if child.kind in SUPERTYPE_CLAUSES]
        types = [each for clause in clauses for each in (clause.children if clause.kind == "type_list" else [clause])]
        return [each.text for each in types + owner.all("type")]

    def around(self, node: Node) -> list[Node]:
        """From the node's parent up to this member."""
        found = []
        for each in node.ancestors():
            found.append(each)
            if each is self.node:
                break
        return found

    def lambda_around(self, node: Node) -> Node | None:
        return next((each for each in self.around(node) if each.kind == "lambda_expression"), None)


def _is_escaped_name(node: Node) -> bool:
    return node.kind.endswith("identifier") and "\\" in node.text
