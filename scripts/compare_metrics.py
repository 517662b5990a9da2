"""Compares the metrics that PMD 7 also computes with Smellwise's, declaration by declaration."""

import argparse
import csv
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from smellwise.java.reader import parse_java
from smellwise.metrics.table import COLUMN, KINDS, Kind, declarations_of, measure

BITS = 14
RATIO_STEPS = 1000
NODES: dict[Kind, tuple[str, ...]] = {
    "method": ("MethodDeclaration", "ConstructorDeclaration"),
    "class": ("ClassDeclaration", "EnumDeclaration", "RecordDeclaration"),
}

Place = tuple[Kind, str, int]  # with the file, relative to the corpus, and the line of the name
Values = dict[Place, dict[str, float]]


class Pair(NamedTuple):
    kind: Kind
    ours: str
    pmd: str
    is_ratio: bool = False
    offset: int = 0  # added to PMD's value


# XPath cannot reach this metric, so its value is read from the message of PMD's own rule, which is silent on 0.
COGNITIVE = Pair("method", "cognitive", "CognitiveComplexity")
COGNITIVE_RULE = (
    '<rule ref="category/java/design.xml/CognitiveComplexity">'
    '<properties><property name="reportLevel" value="1"/></properties></rule>'
)
COGNITIVE_VALUE = re.compile(r"complexity of (\d+)")
PAIRS = (
    Pair("method", "cyclomatic", "CYCLO"),
    COGNITIVE,
    Pair("method", "statements", "NCSS", offset=-1),  # NCSS counts the declaration itself
    Pair("method", "atfd", "ATFD"),
    Pair("class", "statements", "NCSS", offset=-1),
    Pair("class", "wmc", "WMC"),
    Pair("class", "tcc", "TCC", is_ratio=True),
    Pair("class", "woc", "WOC", is_ratio=True),
    Pair("class", "nopa", "NOPA"),
    Pair("class", "noam", "NOAM"),
    Pair("class", "atfd", "ATFD"),
    Pair("class", "cbo", "CFO"),
)


def ruleset() -> str:
    """An XPath rule can test a metric but not print it, so each bit of each value gets a rule of its own."""
    rules = [COGNITIVE_RULE]
    for pair in PAIRS:
        if pair is COGNITIVE:
            continue
        # One is added so that a value of 0 is reported too.
        value = f"round(pmd-java:metric('{pair.pmd}') * {RATIO_STEPS if pair.is_ratio else 1}) + 1"
        for bit in range(BITS):
            xpath = " | ".join(f"//{node}[floor(({value}) div {2**bit}) mod 2 = 1]" for node in NODES[pair.kind])
            rules.append(
                f'<rule name="{pair.kind}-{pair.ours}-{bit}" language="java" message="set"'
                ' class="net.sourceforge.pmd.lang.rule.xpath.XPathRule">'
                f'<properties><property name="xpath" value="{xpath}"/></properties></rule>'
            )
    return (
        '<ruleset name="metrics" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0">'
        f"<description>Bits of metrics</description>{''.join(rules)}</ruleset>"
    )


def run_pmd(command: str, corpus: Path, report: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder) / "rules.xml"
        rules.write_text(ruleset())
        options = ["--dir", corpus, "--rulesets", rules, "--format", "csv", "--report-file", report]
        quiet = ["--no-cache", "--no-progress", "--no-fail-on-violation", "--no-fail-on-error"]
        # PMD exits with 1 after a type that it cannot resolve, and still reports on the other files.
        status = subprocess.run([*shlex.split(command), "check", *map(str, options), *quiet], check=False).returncode
    if status not in (0, 1) or not report.exists():
        raise OSError(f"`{command}` exited with status {status}")


def pmd_values(report: Path, corpus: Path) -> Values:
    sums: dict[tuple[str, str, str, int], int] = defaultdict(int)
    with report.open(newline="", encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            if row["Rule"] == COGNITIVE.pmd:
                kind, name, bits = "method", COGNITIVE.ours, int(COGNITIVE_VALUE.findall(row["Description"])[0]) + 1
            else:
                kind, name, bit = row["Rule"].split("-")
                bits = 1 << int(bit)
            sums[kind, name, row["File"], int(row["Line"])] |= bits
    pairs = {(str(pair.kind), pair.ours): pair for pair in PAIRS}
    values: Values = defaultdict(dict)
    for (kind, name, file, line), total in sums.items():
        pair = pairs[kind, name]
        place = (pair.kind, Path(file).relative_to(corpus).as_posix(), line)
        if pair.kind == "method":
            values[place].setdefault(COGNITIVE.ours, 0)
        values[place][name] = (total - 1) / (RATIO_STEPS if pair.is_ratio else 1) + pair.offset
    return values


def _measured(corpus: Path) -> Iterator[tuple[Place, dict[str, float]]]:
    for path in sorted(corpus.rglob("*.java")):
        file = parse_java(path.read_bytes().decode(errors="replace"))
        if file.problem:
            print(f"Skipped {path}: {file.problem}", file=sys.stderr)
        for kind in KINDS:
            columns = {pair.ours: COLUMN[kind][pair.ours] for pair in PAIRS if pair.kind == kind}
            for declaration, row in zip(declarations_of(file, kind), measure(file, kind).tolist(), strict=True):
                place = (kind, path.relative_to(corpus).as_posix(), file.source.line(declaration.name_start))
                yield place, {name: row[column] for name, column in columns.items()}


def our_values(corpus: Path) -> Values:
    """Leaves out declarations that share a line, since PMD's report cannot tell them apart."""
    measured = list(_measured(corpus))
    counts = Counter(place for place, _ in measured)
    return {place: values for place, values in measured if counts[place] == 1}


def _ranks(values: list[float]) -> list[float]:
    """Ties share their mean rank."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return list((np.cumsum(sizes) - (sizes - 1) / 2)[group])


def compare(ours: Values, theirs: Values, examples: int) -> None:
    print("| Kind | Smellwise | PMD | Compared | Equal | Lower | Higher | Rank correlation |")
    print("|---|---|---|--:|--:|--:|--:|--:|")
    notes = []
    for pair in PAIRS:
        rows = [
            (place, values[pair.ours], theirs[place][pair.ours])
            for place, values in ours.items()
            if place[0] == pair.kind and pair.ours in theirs.get(place, ())
        ]
        if not rows:
            continue
        lower = [row for row in rows if row[1] < row[2] - 1 / RATIO_STEPS]
        higher = [row for row in rows if row[1] > row[2] + 1 / RATIO_STEPS]
        counts = (len(rows) - len(lower) - len(higher), len(lower), len(higher))
        shares = " | ".join(f"{count / len(rows):.1%}" for count in counts)
        correlation = np.corrcoef(_ranks([row[1] for row in rows]), _ranks([row[2] for row in rows]))[0, 1]
        print(f"| {pair.kind} | `{pair.ours}` | {pair.pmd} | {len(rows):,} | {shares} | {correlation:.2f} |")
        for differing in (lower, higher):
            spread = differing[:: max(len(differing) // examples, 1)][:examples] if examples else []
            notes += [
                f"{pair.kind} {pair.ours} {file}:{line} Smellwise {mine:g}, PMD {other:g}"
                for (_, file, line), mine, other in spread
            ]
    if notes:
        print("", *notes, sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="a folder of Java sources")
    parser.add_argument("--pmd", default="pmd", help="the command that starts PMD (default: %(default)s)")
    parser.add_argument("--report", type=Path, help="keep PMD's report here, and reuse it if it exists")
    parser.add_argument("--examples", type=int, default=0, help="list this many differences each way for each metric")
    arguments = parser.parse_args()
    corpus = arguments.corpus.resolve()
    if not corpus.is_dir():
        parser.error(f"{arguments.corpus} is not a folder")
    with tempfile.TemporaryDirectory() as folder:
        report = arguments.report or Path(folder) / "report.csv"
        if not report.exists():
            try:
                run_pmd(arguments.pmd, corpus, report)
            except OSError as error:
                report.unlink(missing_ok=True)
                sys.exit(f"PMD failed: {error}")
        compare(our_values(corpus), pmd_values(report, corpus), arguments.examples)


if __name__ == "__main__":
    main()
