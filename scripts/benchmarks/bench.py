"""The corpus and the two programs."""

import json
import random
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmarks.processes import Command
from smellwise.training.studies.peers import pmd_command

_PMD_RULES = ("GodClass", "DataClass", "NcssCount", "CognitiveComplexity")


@dataclass
class Bench:
    program: str
    pmd_program: str
    corpus: Path
    scratch: Path
    cores: int
    runs: int

    def smellwise(self, *arguments: str | Path) -> Command:
        return [self.program, *arguments]

    def pmd(self, path: Path, cached: bool = False) -> Command:
        cache = ("--cache", str(self.scratch / "pmd.cache")) if cached else ("--no-cache",)
        return pmd_command(self.pmd_program, _PMD_RULES, path, "--threads", str(self.cores), *cache)

    @cached_property
    def findings(self) -> list[dict[str, Any]]:
        command = self.smellwise("check", self.corpus, "--format", "json", "--no-personal")
        found: list[dict[str, Any]] = json.loads(subprocess.run(command, capture_output=True).stdout)["findings"]
        return random.Random(0).sample(found, len(found))

    @cached_property
    def lines(self) -> dict[Path, int]:
        """Of each file with a finding, which rules out those that are not even parsed."""
        return {
            path: path.read_bytes().count(b"\n") for path in sorted({Path(f["path"]).absolute() for f in self.findings})
        }

    def files_near(self, lines: int, count: int) -> list[Path]:
        return sorted(self.lines, key=lambda path: abs(self.lines[path] - lines))[:count]

    def answer(self, start: int, stop: int) -> None:
        """On some of the findings: every third is accepted, the others are dismissed."""
        places = defaultdict(list)
        for number, finding in enumerate(self.findings[start:stop]):
            places["dismiss" if number % 3 else "accept", finding["smell"]].append(
                f"{finding['path']}:{finding['line']}"
            )
        for (verb, smell), some in places.items():
            subprocess.run(self.smellwise(verb, "--smell", smell, *some), check=True, stdout=subprocess.DEVNULL)
