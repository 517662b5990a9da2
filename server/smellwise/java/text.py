"""Lexical work on Java text: comments, brackets and positions."""

import re
from bisect import bisect_right
from itertools import accumulate

_LITERAL = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"""'
    r'|"(?!"")(?:[^"\\\n]++|\\[^\n])*+"'
    r"|'(?:[^'\\\n]++|\\[^\n])++'"
)
_COMMENT = r"//[^\n]*+|/\*[^*]*+\*++(?:[^/*][^*]*+\*++)*+/"
# Code up to the next comment, then that comment, or else whatever was left open with the rest of the file.
_CODE_THEN_COMMENT = re.compile(rf"""((?:[^"'/]++|{_LITERAL}|/(?![/*]))*+)(?:({_COMMENT})|(.*))""", re.DOTALL)
_BRACKET = re.compile(rf"{_LITERAL}|([(){{}}\[\]])", re.DOTALL)
_WORD = re.compile(r"[\w$]+")
_OPENING = {")": "(", "}": "{", "]": "["}


def normalise_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class Source:
    """Java text without its comments, with all the code still at its line and column."""

    def __init__(self, text: str) -> None:
        text = normalise_line_ends(text).replace("\ufeff", " ").replace("\x1a", " ")
        pieces = []
        unclosed = ""
        for code, comment, rest in _CODE_THEN_COMMENT.findall(text):
            last_line = len(comment) - comment.rfind("\n") - 1
            pieces += (code, "\n" * comment.count("\n"), " " * last_line)
            unclosed = unclosed or rest
        self.code = "".join(pieces)
        self.lines = self.code.split("\n")
        self.has_unclosed_token = bool(unclosed)
        self._line_starts = [0, *accumulate([len(line) + 1 for line in self.lines])]
        self._code_lines_before = [0, *accumulate(map(bool, map(str.strip, self.lines)))]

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
