"""Lexical work on Java text: comments, brackets and positions."""

import re
from bisect import bisect_right

import numpy as np

# Only single characters repeat possessively: Python before 3.11.5, as in Debian 12, gets that wrong for groups.
_LITERAL = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*"""'
    r'|"(?!"")(?:[^"\\\n]++|\\[^\n])*"'
    r"|'(?:[^'\\\n]++|\\[^\n])+'"
)
_COMMENT = r"//[^\n]*+|/\*.[^/]*+(?:(?<!\*)/[^/]*+)*(?<=\*)/"  # from slash to slash, since Javadoc is full of stars
# Code up to the next comment, then that comment, or else whatever was left open with the rest of the file.
_CODE_THEN_COMMENT = re.compile(rf"""((?:[^"'/]++|{_LITERAL}|/(?![/*]))*)(?:({_COMMENT})|(.*))""", re.DOTALL)
_BRACKET = re.compile(rf"{_LITERAL}|([(){{}}\[\]])", re.DOTALL)
_WORD = re.compile(r"[\w$]+")
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_OPENING = {")": "(", "}": "{", "]": "["}


def normalise_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class Source:
    """Java text without its comments, with all the code still at its line and column."""

    def __init__(self, text: str) -> None:
        text = normalise_line_ends(text).replace("\ufeff", " ").replace("\x1a", " ")
        pieces: list[str] = []
        unclosed = ""
        for code, comment, rest in _CODE_THEN_COMMENT.findall(text):
            last_line = len(comment) - comment.rfind("\n") - 1
            pieces += (code, "\n" * comment.count("\n"), " " * last_line)
            unclosed = unclosed or rest
        self.code = "".join(pieces)
        self.has_unclosed_token = bool(unclosed)
        # Outside literals, a character beyond ASCII can only be part of a name, as `$` can.
        self.ascii = (self.code if self.code.isascii() else _NON_ASCII.sub("$", self.code)).encode()
        characters = np.frombuffer(self.ascii + b"\n", np.uint8)
        ends = np.flatnonzero(characters == ord("\n")) + 1
        self._line_starts: list[int] = [0, *ends.tolist()]
        has_code = np.maximum.reduceat(characters, np.concatenate(([0], ends[:-1]))) > ord(" ")
        self._code_lines_before: list[int] = [0, *has_code.cumsum().tolist()]

    def text_of(self, line: int) -> str:
        return self.code[self._line_starts[line - 1] : self._line_starts[line] - 1]

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        """The line, from 1, and the column, in characters from 0."""
        line = self.line(offset)
        return line, offset - self._line_starts[line - 1]

    def offset(self, line: int) -> int:
        return self._line_starts[line - 1]

    def word_end(self, offset: int) -> int:
        word = _WORD.match(self.code, offset)
        return word.end() if word else offset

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
