"""Detectors that do not learn, as verdicts on the samples."""

import csv
import shlex
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from smellwise import SmellwiseError
from smellwise.detection.rules.rule import Flags, columns
from smellwise.metrics.table import Kind
from smellwise.training.data.measurements import read_sample
from smellwise.training.data.places import Place
from smellwise.training.data.samples import Samples
from smellwise.training.data.sources import cached_path

# PMD has no rule for Feature Envy or Long Method, so its nearest ones stand in.
_PMD_RULES: dict[Kind, tuple[str, str]] = {
    "class": ("GodClass", "DataClass"),
    "method": ("CognitiveComplexity", "LawOfDemeter"),
}


def lanza_marinescu(samples: Samples) -> Flags:
    """The detection strategies of Lanza and Marinescu; their Brain Method stands for Long Method."""
    m = columns(samples.kind, samples.metrics)
    if samples.kind == "class":
        exposed = m["nopa"] + m["noam"]
        god = (m["atfd"] > 5) & (m["wmc"] >= 47) & (m["tcc"] < 1 / 3)
        data = (m["woc"] < 1 / 3) & (((exposed > 3) & (m["wmc"] < 31)) | ((exposed > 5) & (m["wmc"] < 47)))
        return np.column_stack([god, data])
    variables = m["locals"] + m["parameters"] + m["own_data"]
    brain = (m["lines"] > 65) & (m["cyclomatic"] >= 4) & (m["nesting"] >= 3) & (variables > 7)
    return np.column_stack([brain, (m["atfd"] > 3) & (m["laa"] < 1 / 3) & (m["fdp"] <= 3)])


def pmd_command(pmd: str, rules: Iterable[str], folder: Path, *arguments: str) -> list[str]:
    references = ",".join(f"category/java/design.xml/{rule}" for rule in rules)
    return [*shlex.split(pmd), "check", "--dir", str(folder), "--rulesets", references, "--no-progress", *arguments]


def pmd(
    command: str, cache: Path, places: Mapping[tuple[bool, int], Place], samples: Mapping[Kind, Samples]
) -> dict[Kind, Flags]:
    """With its default thresholds, on the files that the scripts for preparing samples keep.

    `places` has each sample by whether it is a candidate, and its id.
    """
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.csv")
        rules = [rule for pair in _PMD_RULES.values() for rule in pair]
        options = ("--format", "csv", "--report-file", str(report), "--no-cache")
        result = subprocess.run(pmd_command(command, rules, cache, *options), capture_output=True, text=True)
        if not report.exists():
            raise SmellwiseError(f"PMD wrote no report: {' '.join(result.stderr.split())[:200]}")
        lines = defaultdict(list)
        for row in csv.DictReader(report.read_text(encoding="utf-8", errors="replace").splitlines()):
            lines[Path(row["File"]).parent.name, row["Rule"]].append(int(row["Line"]))

    def verdicts(place: Place) -> list[bool]:
        file = cached_path(cache, place)
        if not (found := read_sample(place, file)):
            raise SmellwiseError(f"{file} does not hold sample {place.sample_id}.")
        entry = found[0].entries[found[1]]
        last = entry.line if place.kind == "class" else entry.end_line
        return [
            any(entry.start_line <= line <= last for line in lines[file.parent.name, rule])
            for rule in _PMD_RULES[place.kind]
        ]

    return {
        kind: np.array([verdicts(places[key]) for key in zip(data.is_candidate, data.ids, strict=True)])
        for kind, data in samples.items()
    }
