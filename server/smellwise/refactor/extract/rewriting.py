"""Writes the new method, and the call that takes the place of its code."""

import re
from collections.abc import Iterator

from smellwise.java.tree import CLASS_KINDS, Node
from smellwise.refactor.extract.exceptions import Exceptions
from smellwise.refactor.extract.extraction import Ending, Extraction
from smellwise.refactor.extract.layout import BLANK_LINE, reindented
from smellwise.refactor.extract.variables import INFERRED, WORD, Local, one_line
from smellwise.refactor.plan import Edit, edited

# The compiler's warnings, each with what code must hold to cause it.
_WARNINGS = {
    "unchecked": r"\([A-Z][^()]*\) ?[\w(]|new [\w.]+\[",
    "rawtypes": r"\b[A-Z]",
    "fallthrough": r"\bswitch\b",
    "try": r"\btry\b",
    "deprecation": r"[.(]",
    "removal": r"[.(]",
}
_NULLNESS = re.compile(r"@(?:Nullable|CheckForNull)")


class Rewriting:
    def __init__(self, extraction: Extraction, name: str, exceptions: Exceptions) -> None:
        self._extraction, self._name, self._exceptions = extraction, name, exceptions
        self._throws = exceptions.clause()
        self._host, self._tree = extraction.host, extraction.host.tree
        self._layout = self._host.layout
        self._indentation = self._tree.indentation(extraction.start)
        self._first_line = self._tree.offset(self._tree.line(extraction.start))
        self._end = self._tree.offset(self._tree.line(extraction.end) + 1)
        self._answer_to_jump = "true" if extraction.jumps and extraction.jumps[0].text == "return true;" else "false"

    def edits(self) -> list[Edit]:
        return [Edit(self._extraction.comment_start, self._end, self._call()), self._insertion()]

    def _call(self) -> str:
        extraction, layout, indentation = self._extraction, self._layout, self._indentation
        output, ending = extraction.output, extraction.ending
        called, arguments = self._called(), [local.name for local in extraction.inputs]
        if ending is Ending.SIGNALS:
            negation = "!" if self._answer_to_jump == "false" else ""
            text = layout.wrapped(indentation, f"if ({negation}{called}", arguments, ")" + layout.opening(indentation))
            return (
                text + layout.line(indentation + layout.step, extraction.jumps[0].text) + layout.line(indentation, "}")
            )
        if ending is Ending.RETURNS:
            called = f"return {called}"
        elif output:
            called = f"{self._redeclared(output) if extraction.declares(output) else output.name} = {called}"
        text = layout.wrapped(indentation, called, arguments, ";")
        return text + (layout.line(indentation, extraction.jumps[0].text) if ending is Ending.JUMPS else "")

    def _redeclared(self, local: Local) -> str:
        written = local.declaration.text_of("type")
        type_ = written if written in INFERRED and not self._type_parameters() else local.type
        return " ".join([*self._nullness(local), *(["final"] * local.is_final), f"{type_} {local.name}"])

    def _nullness(self, local: Local) -> list[str]:
        return [each.text for each in local.declaration.annotations if _NULLNESS.fullmatch(each.text)]

    def _called(self) -> str:
        """With type arguments where the compiler has nothing to infer them from."""
        names = [_name_of(parameter) for parameter in self._type_parameters()]
        evident = WORD.findall(" ".join([self._result(), *(local.type or "" for local in self._extraction.inputs)]))
        if set(names) <= set(evident):
            return self._name
        receiver = self._host.owner.text_of("name") if self._host.is_static else "this"
        return f"{receiver}.<{', '.join(names)}>{self._name}"

    def _result(self) -> str:
        extraction = self._extraction
        if extraction.ending is Ending.RETURNS:
            return self._host.result or "void"
        if extraction.ending is Ending.SIGNALS:
            return "boolean"
        return (extraction.output and extraction.output.type) or "void"

    def _type_parameters(self) -> list[Node]:
        """Those of the old method that the new one names, and those in their bounds."""
        extraction, parameters = self._extraction, self._host.type_parameters
        if not parameters:
            return []
        types = [local.type or "" for local in (*extraction.inputs, *extraction.scratch)]
        words = set(WORD.findall(" ".join([self._result(), *types, *self._throws])))
        for statement in extraction.statements:
            words.update(node.text for node in statement.node.walk() if node.kind.endswith("identifier"))
        for _ in parameters:
            words.update(word for each in parameters if _name_of(each) in words for word in WORD.findall(each.text))
        return [parameter for parameter in parameters if _name_of(parameter) in words]

    def _insertion(self) -> Edit:
        """After the old method, its overloads, and the methods that it calls earlier."""
        tree, layout, host = self._tree, self._layout, self._host
        last, members = host.node, host.class_body.children
        earlier = tree.text[last.start : self._extraction.start]
        for member in members[members.index(last) + 1 :]:
            name = member.text_of("name")
            is_helper = "private" in member.keywords and f"{name}(" in earlier
            if not member.child("parameters") or member.kind in CLASS_KINDS or not (name == host.name or is_helper):
                break
            last = member
        line_end = tree.offset(tree.line(last.end) + 1)
        rest = tree.text[last.end : line_end]
        if rest.endswith(("\n", "\r")) and (not rest.strip() or rest.strip().startswith("//")):
            return Edit(line_end, line_end, layout.newline + self._method())
        return Edit(last.end, last.end, layout.newline * 2 + self._method().rstrip("\r\n"))

    def _method(self) -> str:
        extraction, layout, indentation = self._extraction, self._layout, self._layout.indentation
        comment = self._tree.text[extraction.comment_start : self._first_line]
        is_about_all = not BLANK_LINE.search(extraction.text) and not extraction.has_later_comment
        heading = reindented(comment, self._indentation, indentation) if is_about_all else ""
        heading += "".join(layout.line(indentation, annotation) for annotation in self._annotations())

        modifiers = ["private", *(["static"] * self._host.is_static), *(self._host.node.keywords & {"strictfp"})]
        if parameters := self._type_parameters():
            modifiers.append(f"<{', '.join(one_line(parameter.text) for parameter in parameters)}>")
        inputs = [
            " ".join([*self._nullness(local), *(["final"] * local.is_final), f"{local.type} {local.name}"])
            for local in extraction.inputs
        ]
        throws = f" throws {', '.join(self._throws)}" if self._throws else ""
        head = " ".join([*modifiers, self._result(), self._name])
        signature = layout.wrapped(indentation, head, inputs, throws + layout.opening(indentation))
        return heading + signature + self._body("" if is_about_all else comment) + layout.line(indentation, "}")

    def _annotations(self) -> Iterator[str]:
        for annotation in self._host.node.annotations:
            name = annotation.text_of("name").rpartition(".")[2]
            if name == "SuppressWarnings":
                named = [word for word in WORD.findall(annotation.text) if word in _WARNINGS]
                kept = [f'"{word}"' for word in named if re.search(_WARNINGS[word], self._extraction.text)]
                if kept:
                    yield f"@SuppressWarnings({kept[0] if len(kept) == 1 else '{' + ', '.join(kept) + '}'})"
            is_about_result = _NULLNESS.fullmatch(annotation.text) and self._extraction.ending is Ending.RETURNS
            if is_about_result or (name == "SneakyThrows" and self._exceptions.may_throw()):
                yield annotation.text

    def _body(self, comment: str) -> str:
        extraction, layout, output = self._extraction, self._layout, self._extraction.output
        edits: list[Edit] = []
        ending = f"return {output.name};" if output and extraction.statements[-1].exit.is_reachable else ""
        if extraction.ending is Ending.SIGNALS:
            ending = "return true;" if self._answer_to_jump == "false" else "return false;"
        if extraction.ending is not Ending.RETURNS:
            value = self._answer_to_jump if extraction.ending is Ending.SIGNALS else output and output.name
            edits += [
                Edit(j.node.start, j.node.end, f"return {value};" if value else "return;") for j in extraction.jumps
            ]

        undeclared = list(extraction.scratch)
        if output and not extraction.jumps and (shortcut := self._returned_at_once(output)):
            edits.append(shortcut)
            ending = ""
            if len(self._extraction.mentions(output)) == 1 and output in undeclared:
                undeclared.remove(output)
        declarations = ""
        for local in undeclared:
            first = self._extraction.mentions(local)[0]
            is_once = not any(
                first.start < each.start < self._statement_end(first) for each in self._extraction.mentions(local)
            )
            if is_once and any(_assigned_by(statement.node) is first for statement in extraction.statements):
                edits.append(Edit(first.start, first.start, f"{local.type} "))
            else:
                declarations += layout.line(self._indentation, f"{local.type} {local.name};")

        code = comment + declarations + edited(self._tree.text, edits, self._first_line, self._end)
        code += layout.line(self._indentation, ending) if ending else ""
        return reindented(code, self._indentation, layout.body_indentation)

    def _statement_end(self, node: Node) -> int:
        return next(each.node.end for each in self._extraction.statements if node.end <= each.node.end)

    def _returned_at_once(self, output: Local) -> Edit | None:
        """`return value;` instead of a last statement that gives the value to the output."""
        last = self._extraction.statements[-1].node
        mentions = self._extraction.mentions(output)
        value = None
        if last is output.declaration and len(last.all("declarator")) == 1 and not (mentions or last.annotations):
            value = output.value
        elif mentions and _assigned_by(last) is mentions[0] and not self._extraction.declares(output):
            value = last.children[0].children[1] if output in self._extraction.inputs or len(mentions) == 1 else None
        if value is None or value.kind == "array_initializer" or "/" in self._tree.text[last.start : value.start]:
            return None
        return Edit(last.start, value.start, "return ")


def _name_of(type_parameter: Node) -> str:
    return next(child.text for child in type_parameter.children if child.kind == "type_identifier")


def _assigned_by(statement: Node) -> Node | None:
    """The `x` of `x = value;`."""
    if statement.kind != "expression_statement":
        return None
    expression = statement.children[0]
    return expression.children[0] if expression.kind == "assignment_expression" and expression.operator == "=" else None
