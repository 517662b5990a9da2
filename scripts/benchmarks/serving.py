"""The language server, over real standard input and output."""

import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.bench import Bench, Json, Row
from benchmarks.editor import Editor
from benchmarks.processes import megabytes

_ANSWERS = 200
_INVOKED = 1


def latency(bench: Bench) -> Iterator[Row]:
    """In the large checkout, with stored answers."""
    bench.use_home("editor")
    bench.answer(bench.scaled(_ANSWERS))
    files = [bench.in_checkout(file) for file in bench.files_near(1000, 40)]
    methods = [each for each in bench.declarations if each["kind"] == "method"]
    methods = sorted(methods, key=lambda each: abs(each["metrics"]["lines"] - 300))[:10]
    lines = sorted(round(each["metrics"]["lines"]) for each in methods)
    for name, program in bench.programs.items():
        with Editor(program, bench.checkout) as editor:
            saves = _saves(editor, files, bench.scaled(200))
            listing, working_out = zip(*(_fix(editor, bench, method) for method in methods * 3), strict=True)
        yield _spread(f"Save to diagnostics, about 1,000 lines, among {bench.scaled(20_000):,} files ({name})", saves)
        yield _spread(f"Code actions after a save, methods of {lines[0]} to {lines[-1]} lines ({name})", listing)
        yield _spread(f"Working out the chosen fix ({name})", [each for each in working_out if each])


def memory(bench: Bench) -> Iterator[Row]:
    files, sizes = bench.files_near(500, bench.scaled(200)), []
    with Editor(bench.server, bench.corpus) as editor:
        for file in files:
            editor.open(file)
        for saves in (1000, 4000):
            for file in islice(cycle(files), bench.scaled(saves)):
                editor.save(file)
            sizes.append(megabytes(editor.process))
    work = f"Server memory after {bench.scaled(5000):,} saves of {len(files)} open files ({list(bench.programs)[-1]})"
    yield work, f"{sizes[1]:.0f} MB", f"{sizes[0]:.0f} MB after a fifth of them", ""


def others(bench: Bench) -> Iterator[Row]:
    usual = bench.files_near(1000, 10)
    bench.use_home("others")
    for model, files, size in [(None, bench.files_near(10_000, 3), "10,000"), ("sae3", usual, "1,000")]:
        with Editor(bench.server, bench.corpus, model) as editor:
            saves = _saves(editor, files, bench.scaled(40))
        yield _spread(f"Save to diagnostics, about {size} lines{f', with `{model}`' if model else ''}", saves)

    with Editor(bench.server, bench.corpus) as editor:
        shown = [({"uri": file.as_uri()}, diagnostic) for file in usual for diagnostic in editor.open(file)]
        hovers = [{"textDocument": document, "position": each["range"]["start"]} for document, each in shown]
        yield _spread("Hover", [editor.timed("textDocument/hover", params) for params in hovers])
        commands = [{"command": "smellwise.dismiss", "arguments": [each["data"]]} for _, each in shown]
        yield _spread("An answer takes effect", [editor.timed("workspace/executeCommand", each) for each in commands])

        start, check, saves = time.perf_counter(), editor.start("smellwise/checkWorkspace", {}), []
        for file in cycle(usual):
            time.sleep(0.05)
            saves.append(editor.save(file))
            if check in editor.replies:
                break
        first, again = time.perf_counter() - start, editor.timed("smellwise/checkWorkspace", {})
        yield "Workspace check, while saving", f"{first:.1f} s", f"{again:.1f} s from the cache", ""
        yield _spread("Save during that check", saves)
        editor.request("smellwise/lesson", {"action": "start"})
        questions = [editor.timed("smellwise/lesson", {"action": "no"}) for _ in range(bench.scaled(10))]
        yield _spread("From an answer in a lesson to the next question", questions)


def _saves(editor: Editor, files: Sequence[Path], number: int) -> list[float]:
    for file in files:
        editor.open(file)
    return [editor.save(file) for file in islice(cycle(files), number)]


def _fix(editor: Editor, bench: Bench, method: Json) -> tuple[float, float]:
    """The times to list a method's actions and to work out its first plan, or 0 if it has none."""
    file = bench.in_checkout(Path(method["path"]).absolute())
    place = {"line": method["line"] - 1, "character": 0}
    diagnostics = editor.open(file)
    editor.save(file)
    about = [each for each in diagnostics if each["range"]["start"]["line"] == place["line"]]
    context = {"diagnostics": about, "triggerKind": _INVOKED}
    params = {"textDocument": {"uri": file.as_uri()}, "range": {"start": place, "end": place}, "context": context}
    listing = editor.timed("textDocument/codeAction", params)
    plans = [action for action in editor.result if "lines" in (action.get("data") or {})]
    return listing, editor.timed("codeAction/resolve", plans[0]) if plans else 0


def _spread(work: str, seconds: Sequence[float]) -> Row:
    if not seconds:
        return work, "nothing to time", "", ""
    median, slow = 1000 * np.percentile(seconds, [50, 95])
    return work, f"median {median:.0f} ms", "", f"95th percentile {slow:.0f} ms, of {len(seconds)}"
