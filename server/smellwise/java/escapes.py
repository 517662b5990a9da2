"""Translates Unicode escapes, which Java allows anywhere. Spaces make up the length, so no column moves."""

import re

_ESCAPE = re.compile(r"\\u+([0-9a-fA-F]{4})")
# These decide where literals and comments end: \ " ' / * and the two line ends.
_DELIMITER = r"\\u+00(?:5[cC]|2[27fFaA]|0[aAdD])"
ESCAPED_DELIMITER = re.compile(_DELIMITER)
_DELIMITERS = re.compile(rf"\\\\|([/*]?(?:{_DELIMITER})+)")
_TOKENS = r"""[^\s"'(){};,]++"""


def translate_delimiters(text: str) -> str:
    """An escaped line end becomes a carriage return: it ends a comment, but starts no line in an editor."""
    if "\\" not in text or not ESCAPED_DELIMITER.search(text):
        return text
    return _DELIMITERS.sub(lambda run: _translate(run[0]).rjust(len(run[0])) if run[1] else run[0], text)


def translate_tokens(code: str, literal: re.Pattern[str]) -> str:
    """In names, keywords and operators. Literals stay as they are written."""
    if "\\" not in code or "\\u" not in code or "\\" not in literal.sub("", code):
        return code
    literal_or_tokens = re.compile(f"{literal.pattern}|({_TOKENS})", literal.flags)
    return literal_or_tokens.sub(lambda run: _translate(run[0]).ljust(len(run[0])) if run[1] else run[0], code)


def _translate(text: str) -> str:
    units = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text).replace("\n", "\r")
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
