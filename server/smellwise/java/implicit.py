"""Writes out the members that Lombok or the compiler adds, so that a class measures like its written-out twin."""

import re

from smellwise.java.declarations import Class, Field, Modifiers

_NONE = r"@(?:lombok\.)?{}\s*\(\s*(?:value\s*=\s*)?(?:[\w.]+\.)?NONE"
_ACCESS = r"@(?:lombok\.)?{}\s*\([^)]*?(PRIVATE|PROTECTED|PACKAGE)"
_DEFAULT_LEVEL = re.compile(r"FieldDefaults\s*\([^)]*?(PRIVATE|PROTECTED|PUBLIC)")
_MAKE_FINAL = re.compile(r"FieldDefaults\s*\([^)]*?makeFinal\s*=\s*true")
_FLUENT = re.compile(r"Accessors\s*\([^)]*?fluent\s*=\s*(true|false)")
_STATED_ACCESS = frozenset({"private", "protected", "public"})


def implied_for_field(class_: Class, field: Modifiers) -> str:
    """The keywords that Lombok's annotations on a class add to one of its fields."""
    annotations, text = class_.modifiers.annotations, class_.modifiers.text
    if "UtilityClass" in annotations:
        return "static"
    if "static" in field.keywords:
        return ""
    is_value = "Value" in annotations
    level = _DEFAULT_LEVEL.search(text)
    access = level[1].lower() if level else "private" if is_value else ""
    if field.keywords & _STATED_ACCESS or "PackagePrivate" in field.annotations:
        access = ""
    is_final = (is_value or _MAKE_FINAL.search(text)) and "NonFinal" not in field.annotations
    return f"{access} final" if is_final else access


def implicit_members(class_: Class, uses_lombok: bool) -> str:
    """Java source for the members that `class_` has beyond the written ones."""
    fields = [field for field in class_.fields if "static" not in field.modifiers.keywords]
    members: list[tuple[str, int, str]] = []  # name, number of parameters, source
    if class_.kind == "record":
        members = [_getter(field, field.variable.name, "public") for field in fields]
    elif uses_lombok:
        members = _accessors(class_) + _constructors(class_, fields) + _object_methods(class_, fields)
    written = {(method.name, len(method.parameters)) for method in class_.methods}
    return "\n".join(source for name, count, source in members if (name, count) not in written)


def _access(class_: Class, field: Field, annotation: str, shorthands: set[str]) -> str | None:
    """The access keyword of a field's generated getter or setter, or None if it gets none."""
    for modifiers in (field.modifiers, class_.modifiers):
        if annotation in modifiers.annotations:
            if re.search(_NONE.format(annotation), modifiers.text):
                return None
            level = re.search(_ACCESS.format(annotation), modifiers.text)
            return level[1].lower().replace("package", "") if level else "public"
        if "static" in field.modifiers.keywords:
            return None
    return "public" if shorthands & class_.modifiers.annotations else None


def _getter(field: Field, name: str, access: str) -> tuple[str, int, str]:
    return name, 0, f"{access} {field.variable.written} {name}() {{ return {field.variable.name}; }}"


def _accessors(class_: Class) -> list[tuple[str, int, str]]:
    members = []
    for field in class_.fields:
        name = field.variable.name
        stem = re.sub("^is(?=[A-Z])", "", name) if field.variable.written == "boolean" else name
        capitalised = stem[:1].upper() + stem[1:]
        getter, setter = ("is" if field.variable.written == "boolean" else "get") + capitalised, f"set{capitalised}"
        fluent = _FLUENT.search(field.modifiers.text) or _FLUENT.search(class_.modifiers.text)
        if fluent and fluent[1] == "true":
            getter = setter = name
        if (access := _access(class_, field, "Getter", {"Data", "Value"})) is not None:
            members.append(_getter(field, getter, access))
        access = _access(class_, field, "Setter", {"Data"})
        if access is not None and "final" not in field.modifiers.keywords:
            source = f"{access} void {setter}({field.variable.written} {name}) {{ this.{name} = {name}; }}"
            members.append((setter, 1, source))
    return members


def _is_required(field: Field) -> bool:
    return "final" in field.modifiers.keywords or ("NonNull" in field.modifiers.annotations and not field.initialised)


def _constructors(class_: Class, fields: list[Field]) -> list[tuple[str, int, str]]:
    annotations = class_.modifiers.annotations
    assignable = [field for field in fields if not (field.initialised and "final" in field.modifiers.keywords)]
    required = [field for field in assignable if _is_required(field)]
    explicit = {"NoArgsConstructor": [], "RequiredArgsConstructor": required, "AllArgsConstructor": assignable}
    wanted = [taken for annotation, taken in explicit.items() if annotation in annotations]
    if not wanted and not any(method.role == "constructor" for method in class_.methods):
        if annotations & {"Value", "Builder"}:
            wanted = [assignable]
        elif "Data" in annotations and required:
            wanted = [required]
    members = []
    for taken in wanted:
        parameters = ", ".join(f"{field.variable.written} {field.variable.name}" for field in taken)
        assignments = " ".join(f"this.{field.variable.name} = {field.variable.name};" for field in taken)
        members.append(("", len(taken), f"public {class_.name}({parameters}) {{ {assignments} }}"))
    return members


def _object_methods(class_: Class, fields: list[Field]) -> list[tuple[str, int, str]]:
    annotations = class_.modifiers.annotations
    names = [field.variable.name for field in fields]
    members = []
    if annotations & {"Data", "Value", "EqualsAndHashCode"}:
        same = "".join(f" && java.util.Objects.equals(this.{name}, that.{name})" for name in names)
        equals = f"@Override public boolean equals(Object o) {{ return o instanceof {class_.name} that{same}; }}"
        hash_code = f"@Override public int hashCode() {{ return java.util.Objects.hash({', '.join(names)}); }}"
        members += [("equals", 1, equals), ("hashCode", 0, hash_code)]
    if annotations & {"Data", "Value", "ToString"}:
        shown = "".join(f" + {name}" for name in names)
        members.append(("toString", 0, f'@Override public String toString() {{ return ""{shown}; }}'))
    return members
