"""Tells getters and setters from other methods, by their bodies alone."""

import re

from tree_sitter import Node

from smellwise.java.declarations import Body, Role, Variable
from smellwise.java.names import ClassScope

_FIELD = r"(?:this\s*\.\s*)?[\w$]+"
_THEN_THIS = r"(?:return\s+this\s*;\s*)?"
_GETTER = re.compile(rf"\{{\s*return\s+{_FIELD}\s*;\s*\}}")
_SETTER = re.compile(rf"\{{\s*{_FIELD}\s*=\s*([\w$]+)\s*;\s*{_THEN_THIS}\}}")
# JavaFX keeps each value in a property object.
_HOLDER = rf"{_FIELD}(?:(?<=Property)\(\))?\s*\.\s*"
_FX_GETTER = re.compile(rf"\{{\s*return\s+{_HOLDER}get(?:Value|ReadOnlyProperty)?\(\)\s*;\s*\}}")
_FX_SETTER = re.compile(rf"\{{\s*{_HOLDER}set(?:Value|All)?\(\s*([\w$]+)\s*\)\s*;\s*{_THEN_THIS}\}}")
_FX_TYPE = re.compile(r"Property$|ReadOnly\w+Wrapper$|Observable(?:List|Set|Map)$")


def role_of(code: str, block: Node | None, body: Body, parameters: list[Variable], scope: ClassScope) -> Role:
    if not block:
        return "abstract"
    if body.statements > 2 or len(body.own_data) != 1 or len(parameters) > 1:
        return "other"
    getter, setter = _GETTER, _SETTER
    if body.calls and (field := scope.fields.get(min(body.own_data))) and _FX_TYPE.search(field.type):
        getter, setter = _FX_GETTER, _FX_SETTER
    if not parameters:
        return "getter" if getter.fullmatch(code, *block.byte_range) else "other"
    assignment = setter.fullmatch(code, *block.byte_range)
    return "setter" if assignment and assignment[1] == parameters[0].name else "other"
