"""Models, caches and stored answers rely on the extractor's output, so it may change only with its version.

After raising EXTRACTOR_VERSION, record the new version's output with: python tests/metrics/test_golden.py
"""

import json
import sys
from pathlib import Path

import pytest

from smellwise.detection.analysis import analyse
from smellwise.java.reader import parse_java
from smellwise.metrics import EXTRACTOR_VERSION
from smellwise.metrics.table import NAMES

TESTS = Path(__file__).parents[1]
GOLDEN = TESTS / "metrics" / "golden" / f"{EXTRACTOR_VERSION}.jsonl"
ADVICE = "raise EXTRACTOR_VERSION, then run: python tests/metrics/test_golden.py"


def extract(name):
    """A row for each declaration: its file, kind, symbol, digest, traits and metrics."""
    file = parse_java((TESTS / name).read_bytes().decode(errors="replace"))
    return [
        [name, kind, entry.symbol, entry.digest, traits, " ".join(f"{value:.6g}" for value in metrics)]
        for kind, rows in analyse(file, None).items()
        for entry, traits, metrics in zip(rows.entries, rows.traits, rows.metrics.tolist(), strict=True)
    ]


def record(path):
    sources = sorted([*TESTS.glob("metrics/fixtures/*.java"), *TESTS.glob("java/fixtures/*.java")])
    rows = [row for source in sources for row in extract(source.relative_to(TESTS).as_posix())]
    with path.open("x", encoding="utf-8", newline="\n") as golden:
        golden.writelines(f"{json.dumps(row)}\n" for row in [NAMES, *rows])


def labelled(rows):
    return {
        (name, symbol, label): value
        for name, kind, symbol, digest, traits, metrics in rows
        for label, value in [("digest", digest), ("traits", traits), *zip(NAMES[kind], metrics.split(), strict=True)]
    }


def check(path):
    """Fixtures added since the recording join with the next version."""
    assert path.exists(), f"Nothing is recorded for version {path.stem}; run: python tests/metrics/test_golden.py"
    names, *rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    assert names == NAMES, f"The metrics or their order changed; {ADVICE}"
    recorded = labelled(rows)
    current = labelled(row for name in {row[0] for row in rows} for row in extract(name))
    changes = [
        f"{' '.join(key)}: {recorded.get(key)} -> {current.get(key)}"
        for key in sorted(recorded.keys() | current.keys())
        if recorded.get(key) != current.get(key)
    ]
    if changes:
        pytest.fail("\n".join([f"{len(changes)} values changed; {ADVICE}", *changes[:20]]))


def test_output_is_as_recorded_for_this_version():
    check(GOLDEN)


def test_a_changed_value_is_noticed(tmp_path):
    path = tmp_path / GOLDEN.name
    record(path)
    names, first, *others = path.read_text().splitlines()
    row = json.loads(first)
    row[-1] = f"9{row[-1]}"
    path.write_text("\n".join([names, json.dumps(row), *others]))
    with pytest.raises(pytest.fail.Exception, match="1 values changed; raise EXTRACTOR_VERSION"):
        check(path)


def test_a_recording_is_never_overwritten(tmp_path):
    path = tmp_path / GOLDEN.name
    path.write_text("recorded")
    with pytest.raises(FileExistsError):
        record(path)
    assert path.read_text() == "recorded"


if __name__ == "__main__":
    try:
        record(GOLDEN)
    except FileExistsError:
        sys.exit(f"Version {EXTRACTOR_VERSION} is already recorded in {GOLDEN}; raise EXTRACTOR_VERSION first.")
    print(f"Wrote {GOLDEN}")
