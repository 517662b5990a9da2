"""Smellwise's sentences have code in backticks, and the names in them are the user's."""

import re

_CODE = re.compile(r"`([^`]*)`")
_LINK = re.compile(r"\](?=\()")


def plain(text: str) -> str:
    """For diagnostics and titles, which editors show as they are."""
    return _CODE.sub(r"'\1'", text)


def pop_up(text: str) -> str:
    """VS Code makes links of `[text](target)` in a message, and a file can be called that."""
    return f"Smellwise: {_LINK.sub('] ', plain(text))}"
