"""Has javac judge the refactorings, on a copy of the JDK's sources (those of the javac on the PATH).

    python scripts/judge_fixes.py all SOURCES       `fix --write` on java.base; it must compile
    python scripts/judge_fixes.py sample SOURCES    a random sample of all listed plans must compile
    python scripts/judge_fixes.py compiler SOURCES  a refactored javac must write the same class files

SOURCES is that JDK's src.zip. `--under java/util` narrows the work to a part of the module.
"""

import argparse
import filecmp
import json
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter, defaultdict
from pathlib import Path

from smellwise.detection.analysis import Entry
from smellwise.engine.checker import Checker, Options
from smellwise.refactor.plan import Change, Edit, edited
from smellwise.refactor.planner import plans_for
from smellwise.refactor.sources import Sources

JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]
FLAGS = ["-nowarn", "-proc:none", "-encoding", "UTF-8", "-Xmaxerrs", "10000", "-XDshould-stop.ifError=FLOW"]
HIGH = 'sensitivity = "high"\n'


class Module:
    """A copy to refactor."""

    def __init__(self, name: str, arguments: argparse.Namespace, settings: str = "") -> None:
        self.name, self.work, self.jobs = name, arguments.work, arguments.jobs
        self.root = (self.work / name).resolve()
        with zipfile.ZipFile(arguments.sources) as sources:
            sources.extractall(self.work, [each for each in sources.namelist() if each.startswith(f"{name}/")])
        (self.root / "smellwise.toml").write_text(settings)
        self.part = self.root / arguments.under

    def files(self) -> list[Path]:
        return sorted(path for path in self.part.rglob("*.java") if path.name != "module-info.java")

    def smellwise(self, *arguments: str) -> dict:  # type: ignore[type-arg]
        options = ["--format", "json", "--no-personal", *(["--jobs", self.jobs] if self.jobs else [])]
        command = [sys.executable, "-m", "smellwise", *arguments, str(self.part), *options]
        return json.loads(subprocess.run(command, cwd=self.root, stdout=subprocess.PIPE, check=False).stdout)  # type: ignore[no-any-return]

    def fix(self) -> list[Path]:
        result = self.smellwise("fix", "--write")
        print(f"{result['extracted']} methods extracted and {result['moved']} moved, in {len(result['files'])} files")
        return [self.root / file["path"] for file in result["files"]]

    def compile(self, files: list[Path], into: str, javac: list[str] = JAVAC) -> bool:
        listing = self.work / "files"
        listing.write_text("\n".join(f'"{path.as_posix()}"' for path in files))
        command = [*javac, *FLAGS, "--patch-module", f"{self.name}={self.root}", "-d", str(self.work / into)]
        done = subprocess.run([*command, f"@{listing}"], capture_output=True, text=True, check=False)
        print(done.stderr[-20_000:] if done.returncode else f"{len(files)} files compile")
        return done.returncode == 0


def judge_all(arguments: argparse.Namespace) -> bool:
    module = Module(arguments.module, arguments)
    checker = Checker(Options(personal=False, jobs=1), print)
    before = checker.check(module.files()).findings
    warnings = [each for each in before if each.smell.name == "long-method" and each.level == "warning"]
    planned = sum(bool(plans_for(Sources(checker), w.path, w.entry, w.smell.name).plans) for w in warnings)
    module.fix()
    checker.refresh()
    after = checker.check(module.files()).findings
    left = sum(each.smell.name == "long-method" and each.level == "warning" for each in after)
    print(f"Long Method warnings: {len(warnings)}, {planned} with a plan; {left} afterwards")
    for when, findings in (("before", before), ("afterwards", after)):
        print(f"Findings {when}:", dict(Counter(each.smell.name for each in findings)))
    return module.compile(module.files(), "classes")


def judge_sample(arguments: argparse.Namespace) -> bool:
    """Plans for different methods go into one compile. Those that touch the same text wait for the next."""
    module = Module(arguments.module, arguments, HIGH)
    checker = Checker(Options(personal=False, jobs=1), print)
    methods = {(each.path, each.entry.symbol): each.entry for each in checker.check(module.files()).findings}
    waiting = _sample(
        checker, [(path, entry) for (path, _), entry in methods.items() if "(" in entry.symbol], arguments
    )
    is_sound = True
    while waiting:
        edits: dict[Path, list[Edit]] = defaultdict(list)
        originals = {change.path: change.before for changes in waiting for change in changes}
        waiting = [changes for changes in waiting if not _add(changes, edits)]
        for path, its_edits in edits.items():
            path.write_text(edited(originals[path], its_edits), newline="")
        # javac finds false errors in a few files, unless it is given the whole module.
        is_sound &= module.compile(list(edits), "classes") or module.compile(module.files(), "classes")
        for path in edits:
            path.write_text(originals[path], newline="")
    return is_sound


def _sample(checker: Checker, methods: list[tuple[Path, Entry]], arguments: argparse.Namespace) -> list[list[Change]]:
    """A plan from each of so many methods, whatever its rank; and every move, since they are few."""
    chance = random.Random(arguments.seed)
    chance.shuffle(methods)
    sample: list[list[Change]] = []
    kinds = Counter[str]()
    for path, method in methods:
        sources = Sources(checker)
        plans = plans_for(sources, path, method, None if len(sample) < arguments.plans else "feature-envy").plans
        extractions = [plan for plan in plans if plan.kind == "extract-method"]
        for plan in [*chance.sample(extractions, len(extractions[:1])), *(p for p in plans if p not in extractions)]:
            sample.append(plan.changes(f"{plan.name}{len(sample)}" if plan in extractions else None))
            kinds[plan.kind] += 1
    print("Plans:", dict(kinds))
    return sample


def _add(changes: list[Change], edits: dict[Path, list[Edit]]) -> bool:
    for change in changes:
        for old in edits.get(change.path, ()):
            if any(edit == old or (edit.start < old.end and old.start < edit.end) for edit in change.edits):
                return False
    for change in changes:
        edits[change.path] += change.edits
    return True


def judge_compiler(arguments: argparse.Namespace) -> bool:
    base = Module("java.base", arguments)
    compiler = Module("jdk.compiler", argparse.Namespace(**vars(arguments) | {"under": ""}), HIGH)
    compiler.fix()
    patched = ["java", "--patch-module", f"jdk.compiler={compiler.work / 'javac'}"]
    patched += [*(flag.removeprefix("-J") for flag in JAVAC[1:]), "-m", "jdk.compiler/com.sun.tools.javac.Main"]
    if not (
        compiler.compile(compiler.files(), "javac")
        and base.compile(base.files(), "expected")
        and base.compile(base.files(), "actual", patched)
    ):
        return False
    expected, actual = base.work / "expected", base.work / "actual"
    names = {path.relative_to(root) for root in (expected, actual) for path in root.rglob("*.class")}
    same, different, missing = filecmp.cmpfiles(expected, actual, list(map(str, names)), shallow=False)
    print(f"{len(same)} class files are the same, {len(different) + len(missing)} are not", *(different + missing)[:20])
    return not different and not missing


def main() -> None:
    judges = {"all": judge_all, "sample": judge_sample, "compiler": judge_compiler}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=judges)
    parser.add_argument("sources", type=Path)
    parser.add_argument("--module", default="java.base")
    parser.add_argument("--under", default="")
    parser.add_argument("--plans", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs")
    parser.add_argument("--work", type=Path, help="a new folder in which to leave the copies")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        arguments.work = arguments.work or Path(folder)
        os.environ["SMELLWISE_HOME"] = str(arguments.work / "home")
        sys.exit(not judges[arguments.what](arguments))


if __name__ == "__main__":
    main()
