"""Fits the ranking of Extract Method to what people extracted, and measures it with each program held out in turn.

python scripts/study_ranking.py COMMUNITY_CSV --clone NAME=FOLDER… [--write]

A case counts as found if one of five plans has its first and last line off by at most 3% of the method's lines in all.
"""

import argparse
import csv
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from smellwise.detection.analysis import innermost
from smellwise.engine.checker import Checker, Options
from smellwise.refactor.extract import weights as shipped
from smellwise.refactor.extract.plan import MOST_PLANS, Extractor
from smellwise.refactor.extract.ranking import best_first, features_of
from smellwise.refactor.plan import Refusal
from smellwise.refactor.sources import Sources
from smellwise.workspace.git import git

MINED = Path(__file__).parents[1] / "data" / "mined-extractions.csv"
MAKERS_MARK = re.compile(r"//f:\w+")
SHRINKAGE = 1.0
Weights = dict[str, float]


class Case:
    def __init__(self, row: dict[str, str], text: str, checker: Checker, folder: Path) -> None:
        self.is_mined = not row["path"].startswith("oracle/")
        self.program = row["repository"] if self.is_mined else row["path"].split("/")[1]
        self.first, self.last = int(row["start_line"]), int(row["end_line"])
        self.tolerance = 0.03 * (int(row["method_end_line"]) - int(row["method_start_line"]) + 1)
        self.extractor = None
        path = folder / Path(row["path"]).name
        with suppress(Refusal):
            methods = checker.open(path, text).checked.analysis["method"].entries
            method = methods[innermost(methods, int(row["method_end_line"]) - 1) or 0]
            around = [each for each in methods if each.start_line <= self.first <= self.last <= each.end_line]
            method = min(around or [method], key=lambda each: each.end_line - each.start_line)
            self.extractor = Extractor(Sources(checker, {path: text}), path, method)

    def is_found(self, order: list[int], most: int = MOST_PLANS) -> bool:
        plans = islice(self.extractor.distinct(order), most) if self.extractor else ()
        return any(abs(p.start_line - self.first) + abs(p.end_line - self.last) <= self.tolerance for p in plans)

    def order(self, weights: Weights | None) -> list[int]:
        """Without weights, the longest ranges come first."""
        if not self.extractor:
            return []
        ranges = self.extractor.ranges
        return best_first(ranges, weights) if weights else np.argsort(-ranges.lines, kind="stable").tolist()


def cases(tables: list[Path], clones: dict[str, str], folder: Path) -> Iterator[Case]:
    checker = Checker(Options(personal=False, cache=False), print)
    for table in tables:
        for row in csv.DictReader(table.read_text().splitlines()):
            clone = Path(clones[row["repository"].rpartition("/")[2]])
            text = git(clone, "cat-file", "blob", f"{row['commit']}:{row['path']}").decode("latin-1")
            yield Case(row, MAKERS_MARK.sub("", text), checker, folder)


def fit(training: list[Case]) -> Weights:
    """The weights under which people's ranges are the likeliest choices among all of their methods' ranges."""
    choices, names = [], []
    for case in training:
        if case.extractor and len((ranges := case.extractor.ranges).lines):
            features = features_of(ranges)
            names = list(features)
            distances = abs(ranges.first_lines - case.first) + abs(ranges.last_lines - case.last)
            if distances.min() <= max(case.tolerance, 1):
                choices.append((np.column_stack(list(features.values())), distances.argmin()))

    table = np.vstack([features for features, _ in choices])
    counts = np.array([len(features) for features, _ in choices])
    starts = counts.cumsum() - counts
    chosen = table[starts + [index for _, index in choices]].sum(axis=0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        totals = np.logaddexp.reduceat(scores, starts)
        chances = np.exp(scores - totals.repeat(counts))
        penalty = SHRINKAGE * weights @ weights
        return totals.sum() - chosen @ weights + penalty, chances @ table - chosen + 2 * SHRINKAGE * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-6).x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("community", type=Path)
    parser.add_argument("--clone", action="append", default=[], metavar="NAME=FOLDER")
    parser.add_argument("--write", action="store_true", help="ship the weights that fit all the cases")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        every = list(
            cases([arguments.community, MINED], dict(each.split("=") for each in arguments.clone), Path(folder))
        )
        results = {}
        for program in dict.fromkeys(case.program for case in every):
            weights = fit([case for case in every if case.program != program])
            for case in (case for case in every if case.program == program):
                order = case.order(weights)
                results[case] = case.is_found(order), case.is_found(order, 1), case.is_found(case.order(None))
    groups = {
        program: [c for c in every if c.program == program] for program in dict.fromkeys(c.program for c in every)
    }
    groups |= {"community": [c for c in every if not c.is_mined], "mined": [c for c in every if c.is_mined]}
    print("| Cases | Number | One of five | The first | Five longest ranges |\n|---|---|---|---|---|")
    for name, group in groups.items():
        shares = np.mean([results[case] for case in group], axis=0)
        print(f"| {name} | {len(group)} |", " | ".join(f"{share:.2f}" for share in shares), "|")
    if arguments.write:
        rows = "".join(f'    "{name}": {weight},\n' for name, weight in fit(every).items())
        Path(shipped.__file__).write_text(f'"""{shipped.__doc__}"""\n\nWEIGHTS = {{\n{rows}}}\n')


if __name__ == "__main__":
    main()
