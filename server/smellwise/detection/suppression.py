"""The edit that hides one finding with `@SuppressWarnings`."""

from smellwise.detection.cuts import Cut
from smellwise.detection.smells import Smell
from smellwise.java.declarations import Class, Declaration
from smellwise.java.modifiers import suppression_value
from smellwise.java.text import Source


def suppress(smell: Smell, declaration: Declaration, source: Source) -> list[Cut]:
    """Insertions, each with its text as the message; none where Java allows no annotation."""
    if isinstance(declaration, Class) and declaration.kind in ("anonymous", "compact"):
        return []
    name = f'"smellwise:{smell.name}"'
    if span := suppression_value(declaration.modifiers):
        value = declaration.modifiers.text[span[0] : span[1]].rstrip()
        start = declaration.start + span[0]
        if value.startswith("{"):
            before = value[:-1].rstrip()
            insertions = [
                (start + len(before), name if before == "{" else f"{'' if before[-1] == ',' else ','} {name}")
            ]
        else:
            insertions = [(start, "{"), (start + len(value), f", {name}}}")]
    else:
        line, column = source.position(declaration.start)
        before = source.text_of(line)[:column]
        insertions = [(declaration.start, f"@SuppressWarnings({name})" + (" " if before.strip() else f"\n{before}"))]
    return [Cut(source.position(offset), source.position(offset), text) for offset, text in insertions]
