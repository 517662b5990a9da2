"""The code of findings, highlighted. Pygments is slow, so workers share the job and the cache keeps it."""

import hashlib
import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, groupby
from textwrap import dedent

import msgspec
from msgspec import Struct

from smellwise.detection.findings import Verdict
from smellwise.detection.smells import GOD_CLASS
from smellwise.engine.cache import Cache
from smellwise.engine.checked import Checked
from smellwise.engine.checker import Options
from smellwise.engine.outcomes import release
from smellwise.engine.pool import in_chunks
from smellwise.files import read_java
from smellwise.java.text import normalise_line_ends
from smellwise.text import printable

MOST_LINES, _MOST_COLUMNS = 150, 200
_AUTHOR = re.compile(r"(?i)(@author\b|\bauthors?:|\bcreated by\b|\bTODO ?(?=\()).*?(?=\*/|$)")
_CLASSES = {"Keyword": "k", "Comment": "c", "Literal": "s", "Decorator": "a"}
Runs = list[tuple[str, str]]  # a CSS class, if any, and text


class Excerpt(Struct):
    numbers: list[int]
    runs: Runs
    note: str


def excerpts_of(findings: Sequence[tuple[Verdict, Checked]], options: Options) -> list[Excerpt]:
    lines_of = cache(_lines)
    chosen = [_choose(finding, file) for finding, file in findings]
    texts = []
    for (_, file), (numbers, _) in zip(findings, chosen, strict=True):
        lines = lines_of(str(file.path), file.project.settings.encoding)
        texts.append(dedent("\n".join(shown_line(lines[number - 1]) for number in numbers if number <= len(lines))))
    runs = _highlighted([(str(file.path), text) for (_, file), text in zip(findings, texts, strict=True)], options)
    return [Excerpt(numbers, its_runs, note) for (numbers, note), its_runs in zip(chosen, runs, strict=True)]


def shown_line(line: str) -> str:
    """Without the names of authors, which comments often hold."""
    line = line.expandtabs(4)
    line = printable(line if len(line) <= _MOST_COLUMNS else f"{line[:_MOST_COLUMNS]}…")
    return _AUTHOR.sub(r"\1 …", line) if "/" in line or line.lstrip("+- ").startswith("*") else line


def _choose(finding: Verdict, file: Checked) -> tuple[list[int], str]:
    entry = finding.entry
    numbers, note = list(range(entry.start_line, entry.end_line + 1)), ""
    if finding.smell is GOD_CLASS:
        methods = file.analysis["method"].entries
        own = {each.line for each in methods if each.symbol.startswith(f"{entry.symbol}.{each.name}(")}
        numbers, note = sorted({entry.line, *own}), "The first line of each method."
    if len(numbers) > MOST_LINES:
        note += f" {len(numbers) - MOST_LINES:,} more lines are left out."
    return numbers[:MOST_LINES], note.strip()


def _lines(path: str, encoding: str) -> list[str]:
    try:
        return normalise_line_ends(read_java(path, encoding)).split("\n")
    except OSError:  # It went since it was checked.
        return []


def _highlighted(jobs: list[tuple[str, str]], options: Options) -> list[Runs]:
    store = Cache(options.cache)
    keys = [hashlib.sha256(f"{release('report')} {text}".encode(errors="replace")).digest() for _, text in jobs]
    packed = store.get(keys)
    missing = {key: job for key, job in zip(keys, jobs, strict=True) if key not in packed}
    results = chain.from_iterable(in_chunks(_highlight, list(missing.values()), options.jobs))
    fresh = list(zip(missing, results, strict=True))
    store.put(fresh)
    packed.update(fresh)
    return [msgspec.msgpack.decode(packed[key], type=Runs) for key in keys]


def _highlight(jobs: list[tuple[str, str]]) -> list[bytes]:
    from pygments.lexers.jvm import JavaLexer

    lexer, results = JavaLexer(stripnl=False), []
    for _, text in jobs:
        by_class = groupby(lexer.get_tokens(text), lambda token: _css_class(token[0]))
        results.append(msgspec.msgpack.encode([(css, "".join(part for _, part in run)) for css, run in by_class]))
    return results


@cache
def _css_class(token_type: tuple[str, ...]) -> str:
    return next((_CLASSES[name] for name in token_type if name in _CLASSES), "")
