"""The language server, over real standard input and output."""

import shutil
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.bench import Bench
from benchmarks.editor import Editor
from benchmarks.processes import megabytes

Row = tuple[str, str]


def rows(bench: Bench) -> Iterator[Row]:
    usual, large = bench.files_near(1000, 40), bench.files_near(10_000, 3)
    for model, files, size in [
        (None, usual, "1,000"),
        (None, large, "10,000"),
        ("sae2", usual, "1,000"),
        ("sae3", usual, "1,000"),
    ]:
        with Editor(bench.program, bench.corpus, model) as editor:
            for file in files:
                editor.open(file)
            saves = [editor.save(file) for file in islice(cycle(files), 120)]
        yield _spread(f"Save to diagnostics, about {size} lines{f', with `{model}`' if model else ''}", saves)
    yield from _requests(bench, usual[:10])
    yield _memory(bench)
    bench.answer(200, 1000)
    with Editor(bench.program, bench.corpus) as editor:
        subjects = [diagnostic["data"] for file in usual[:10] for diagnostic in editor.open(file)]
        commands = [{"command": "smellwise.dismiss", "arguments": [subject]} for subject in subjects]
        answers = [editor.timed("workspace/executeCommand", command) for command in commands]
    yield _spread("An answer takes effect, with 1,000 stored and 10 files open", answers)


def _requests(bench: Bench, files: Sequence[Path]) -> Iterator[Row]:
    with Editor(bench.program, bench.corpus) as editor:
        shown = [({"uri": file.as_uri()}, diagnostic) for file in files for diagnostic in editor.open(file)]
        hovers = [{"textDocument": document, "position": each["range"]["start"]} for document, each in shown]
        actions = [
            {"textDocument": document, "range": each["range"], "context": {"diagnostics": [each], "triggerKind": 1}}
            for document, each in shown
        ]
        yield _spread("Hover", [editor.timed("textDocument/hover", params) for params in hovers])
        yield _spread("Code actions", [editor.timed("textDocument/codeAction", params) for params in actions])

        shutil.rmtree(bench.scratch / "cache")
        start, check = time.perf_counter(), editor.start("smellwise/checkWorkspace", {})
        saves, fixes = [], []
        for file, params in zip(cycle(files), cycle(actions)):
            time.sleep(0.05)
            saves.append(editor.save(file))
            fixes.append(editor.timed("textDocument/codeAction", params))
            if check in editor.replies:
                break
        first, again = time.perf_counter() - start, editor.timed("smellwise/checkWorkspace", {})
        yield "Workspace check", f"{first:.1f} s while saving, {again:.1f} s from the cache"
        yield _spread("Save during that check", saves)
        yield _spread("Code actions during that check", fixes)
        editor.request("smellwise/startLesson", {})
        yield _spread("A lesson's next question", [editor.timed("smellwise/question", {}) for _ in range(15)])


def _memory(bench: Bench) -> Row:
    files, sizes = bench.files_near(500, 200), []
    with Editor(bench.program, bench.corpus) as editor:
        for file in files:
            editor.open(file)
        for saves in (1000, 2000, 2000):
            for file in islice(cycle(files), saves):
                editor.save(file)
            sizes.append(f"{megabytes(editor.process):.0f}")
    return "Memory after 1,000, 3,000 and 5,000 saves across 200 open files", f"{', '.join(sizes)} MB"


def _spread(work: str, seconds: Sequence[float]) -> Row:
    median, slow = 1000 * np.percentile(seconds, [50, 95])
    return work, f"{median:.0f} ms, {slow:.0f} ms"
