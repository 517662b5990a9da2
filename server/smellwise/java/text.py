"""Lexical work on Java text: comments, brackets and positions."""

import re
from bisect import bisect_right

import numpy as np

from smellwise.java.escapes import translate_delimiters, translate_tokens

# Only single characters repeat possessively: Python before 3.11.5, as in Debian 12, gets that wrong for groups.
_LITERAL = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*"""'
    r'|"(?!"")(?:[^"\\\n]++|\\[^\n])*"'
    r"|'(?:[^'\\\n]++|\\[^\n])+'"
)
_COMMENT = r"//[^\n\r]*+|/\*.[^/]*+(?:(?<!\*)/[^/]*+)*(?<=\*)/"  # from slash to slash, since Javadoc is full of stars
# Code up to the next comment, then that comment unless it ends its line, or else whatever was left open with the rest.
_CODE_THEN_COMMENT = re.compile(
    rf"""((?:[^"'/]++|{_LITERAL}|/(?![/*]))*)(?://[^\n\r]*+(?!\r)|({_COMMENT})|(.*))""", re.DOTALL
)
_LITERALS = re.compile(_LITERAL, re.DOTALL)
_BRACKET = re.compile(rf"{_LITERAL}|([(){{}}\[\]])", re.DOTALL)
_NON_ASCII = re.compile(r"[^\x01-\x7f]")
_NOT_TEXT = re.compile(rf"{_LITERAL}|([\0\ufffd])", re.DOTALL)
# In Shift_JIS, GBK and Big5, the second byte of a character can be that of a backslash.
_STRAY_BACKSLASH = re.compile(r"[^\x00-\x7f]\\")
_OPENING = {")": "(", "}": "{", "]": "["}


def normalise_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def as_ascii(code: str) -> bytes:
    """A byte for each character. Outside literals, one beyond ASCII can only be part of a name, as `$` can."""
    is_plain = code.isascii() and "\0" not in code
    return (code if is_plain else _NON_ASCII.sub("$", code)).encode()


class Source:
    """Java text without its comments, with all the code still at its line and column."""

    def __init__(self, text: str) -> None:
        text = normalise_line_ends(text).replace("\ufeff", " ").replace("\x1a", " ")
        pieces: list[str] = []
        unclosed = ""
        for code, comment, rest in _CODE_THEN_COMMENT.findall(translate_delimiters(text)):
            pieces.append(code)
            if comment:
                pieces += ("\n" * comment.count("\n"), " " * (len(comment) - comment.rfind("\n") - 1))
            unclosed = unclosed or rest
        self.code = translate_tokens("".join(pieces), _LITERALS)
        self.has_unclosed_token = bool(unclosed)
        self._unclosed_line = unclosed.partition("\n")[0]
        self.ascii = as_ascii(self.code)
        characters = np.frombuffer(self.ascii + b"\n", np.uint8)
        ends = np.flatnonzero(characters == ord("\n")) + 1
        self._line_starts: list[int] = [0, *ends.tolist()]
        has_code = np.maximum.reduceat(characters, np.concatenate(([0], ends[:-1]))) > ord(" ")
        self._code_lines_before: list[int] = [0, *has_code.cumsum().tolist()]

    def undecoded(self) -> int | None:
        """The offset of a NUL or an undecodable byte in a name, or of one that leaves a literal open."""
        if "\ufffd" in self.code or "\0" in self.code:
            for match in _NOT_TEXT.finditer(self.code):
                if match[1]:
                    return match.start()
        last_line = self.code[self.code.rfind("\n") + 1 :] + self._unclosed_line if self.has_unclosed_token else ""
        if "\0" in last_line or ("\ufffd" in last_line and _STRAY_BACKSLASH.search(last_line)):
            return len(self.code)
        return None

    def may_have_stray_backslash(self) -> bool:
        return "\ufffd" in self.code and bool(_STRAY_BACKSLASH.search(self.code))

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        """The line, from 1, and the column, in characters from 0."""
        line = self.line(offset)
        return line, offset - self._line_starts[line - 1]

    def code_lines(self, first: int, last: int) -> int:
        return self._code_lines_before[last] - self._code_lines_before[first - 1]


def match_brackets(code: str) -> tuple[dict[int, int], int | None]:
    """The end offset for each opening bracket, and the offset of a bracket without a partner, if any."""
    ends: dict[int, int] = {}
    waiting: list[int] = []
    for match in _BRACKET.finditer(code):
        if match[1] in _OPENING:
            if not waiting or code[waiting[-1]] != _OPENING[match[1]]:
                return ends, match.start()
            ends[waiting.pop()] = match.end()
        elif match[1]:
            waiting.append(match.start())
    return ends, waiting[-1] if waiting else None
