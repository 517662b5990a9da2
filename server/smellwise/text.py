"""Makes text safe to show, and counts things in words."""

import re

# Control characters, line separators, what reverses the direction of text, and the undecodable bytes of a file name.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CODE_OR_MARKUP = re.compile(r"(`[^`]*`)|([\\*_\[\]<>&$~|#])")


def printable(text: str) -> str:
    """Shows as escapes what could steer a terminal. Wide spaces and joiners stay, so that paths remain real."""
    return text if text.isprintable() else _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def markdown(text: str) -> str:
    """Escapes a sentence for Markdown, leaving its code in backticks as it is."""
    return _CODE_OR_MARKUP.sub(lambda match: match[1] or f"\\{match[2]}", text)


def count(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"
