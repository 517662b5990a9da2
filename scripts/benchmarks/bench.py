"""The code to work on, and the programs."""

import json
import os
import random
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from typing import Any

from benchmarks.processes import Command, seconds
from smellwise.training.studies.peers import pmd_command

_PMD_RULES = ("GodClass", "DataClass", "NcssCount", "CognitiveComplexity")
_CHECKOUT_FILES = 20_000
_PLACES_A_COMMAND = 2000

Row = tuple[str, str, str, str]  # the work, Smellwise's figure, the one beside it, and how they compare
Json = dict[str, Any]


@dataclass
class Bench:
    programs: dict[str, str]  # "pip", and perhaps "frozen"
    pmd_program: str
    corpus: Path
    whole: Path | None
    also: Sequence[Path]
    scratch: Path
    cores: int
    runs: int
    scale: float
    pmd_uncached: float = 0  # its time on the corpus, which two parts need

    def smellwise(self, *arguments: str | Path) -> Command:
        return [self.programs["pip"], *arguments]

    @property
    def server(self) -> str:
        """The program that the VS Code extension runs."""
        return self.programs.get("frozen", self.programs["pip"])

    def pmd(self, *paths: Path, cached: bool = False) -> Command:
        cache = ("--cache", str(self.scratch / "pmd.cache")) if cached else ("--no-cache",)
        more = [f"--dir={path}" for path in paths[1:]]
        return pmd_command(self.pmd_program, _PMD_RULES, paths[0], *more, "--threads", str(self.cores), *cache)

    def scaled(self, number: int) -> int:
        return max(round(number * self.scale), 2)

    def use_home(self, name: str) -> Path:
        """Each home has its own cache and answers."""
        os.environ["SMELLWISE_HOME"] = str(self.scratch / name)
        return self.scratch / name

    @cached_property
    def findings(self) -> list[Json]:
        """The corpus's, in a fixed random order."""
        found = self._json("check", self.corpus, "--format", "json", "--no-personal")["findings"]
        return random.Random(0).sample(found, len(found))

    @cached_property
    def declarations(self) -> list[Json]:
        """Those of the files with a finding, in a fixed random order."""
        found = self._json("metrics", self.corpus, "--format", "json")
        found = [each for each in found if Path(each["path"]).absolute() in self.lines]
        return random.Random(0).sample(found, len(found))

    @cached_property
    def lines(self) -> dict[Path, int]:
        """Of each file with a finding, which rules out those that are not even parsed."""
        paths = sorted({Path(finding["path"]).absolute() for finding in self.findings})
        return {path: path.read_bytes().count(b"\n") for path in paths}

    def files_near(self, lines: int, number: int) -> list[Path]:
        return sorted(self.lines, key=lambda path: abs(self.lines[path] - lines))[:number]

    def answer(self, number: int) -> int:
        """On findings, then on other methods. A third of the findings are accepted. Returns how many are stored."""
        verbs = {
            (f["path"], f["line"], f["smell"]): "dismiss" if n % 3 else "accept" for n, f in enumerate(self.findings)
        }
        for each in self.declarations if number > len(verbs) else ():
            if each["kind"] == "method":
                verbs.setdefault((each["path"], each["line"], "long-method"), "dismiss")
        places = defaultdict(list)
        for (path, line, smell), verb in sorted(islice(verbs.items(), number)):
            places[verb, smell].append(f"{path}:{line}")
        for (verb, smell), some in places.items():
            for start in range(0, len(some), _PLACES_A_COMMAND):
                seconds(self.smellwise(verb, "--smell", smell, *some[start : start + _PLACES_A_COMMAND]))
        return len(self._json("answers", "list", "--format", "json"))

    @cached_property
    def checkout(self) -> Path:
        """A git repository of 20,000 files: the corpus, then copies of the whole code in further modules."""
        root = self.scratch / "checkout"
        shutil.copytree(self.corpus, root / "corpus", ignore=shutil.ignore_patterns(".git"))
        filling = self.whole or self.corpus
        files = sorted(filling.rglob("*.java"))
        copies = ((file, root / f"more{copy}" / file.relative_to(filling)) for copy in count() for file in files)
        for _ in range(self.scaled(_CHECKOUT_FILES) - sum(1 for _ in root.rglob("*.java"))):
            source, target = next(copies)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(source, target)
        settings = ("user.name=Benchmark", "user.email=benchmark@example.invalid", "core.compression=0", "gc.auto=0")
        git = ["git", "-C", str(root), *(word for setting in settings for word in ("-c", setting))]
        for step in (["init"], ["add", "."], ["commit", "--quiet", "--message", "Start"]):
            subprocess.run([*git, *step], check=True, capture_output=True)
        return root

    def in_checkout(self, file: Path) -> Path:
        return self.checkout / "corpus" / file.relative_to(self.corpus)

    def _json(self, *arguments: str | Path) -> Any:
        return json.loads(subprocess.run(self.smellwise(*arguments), capture_output=True).stdout)
