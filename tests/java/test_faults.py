"""Small projects that were once skipped, dropped or reported wrongly."""

import json
import shutil
from pathlib import Path

import pytest

from helpers import long_method, write

FAULTS = Path(__file__).parent / "faults"
TALLY = ["shop.Till.tally(int)"]
BOTH = ["shop.Till.after(int)", *TALLY]
EXPECTED = {
    "escape-backslash-quote": BOTH,
    "escape-in-method-name": BOTH,
    "escape-line-end-in-comment": TALLY,
    "generated-lookalike": [f"shop.{name}.tally(int)" for name in "ABC"],
    "lombok-utility-constants": [],
    "long-field-lambda-huge": ["shop.Till.TALLY.<lambda>()"],
    "long-static-initialiser": ["shop.Till.<static>()"],
    "nul-in-string": BOTH,
    "suppress-concatenation": [],
    "suppress-concatenation-other-smell": TALLY,
    "suppress-constant": [],
    "suppress-on-field": [],
    "suppress-pmd-bare": [],
    "utility-class-static-logger": [],
    "varargs-annot-array": BOTH,
}


@pytest.mark.parametrize("name", sorted(path.name for path in FAULTS.iterdir() if path.is_dir()))
def test_a_project_gives_the_right_findings(name, cli, tmp_path, monkeypatch):
    shutil.copytree(FAULTS / name, tmp_path / "shop" / "src" / "main" / "java" / "shop")
    monkeypatch.chdir(tmp_path / "shop")
    result = cli("check", "--format", "json", "--fail-on", "never")
    assert result.exit_code == 0
    assert sorted(finding["symbol"] for finding in json.loads(result.stdout)["findings"]) == EXPECTED[name]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"class A {{\n{long_method('计算')}}}", "gbk"),
        ('class A { String s = "使用可能"; }', "shift_jis"),
        ('class A { void f() { g("使用可能", "("); } }', "shift_jis"),
        ("class A { int größe; }", "cp1252"),
        ("class A { }", "utf-16"),
        ("class A { }", "utf-16-le"),
        ("// it's\nclass A { /* c */ }", "utf-16-be"),
    ],
)
def test_another_encoding_is_named_as_the_cause(text, encoding, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "shop" / "A.java", text.encode(encoding)).parent)
    result = cli("check")
    assert result.exit_code == 2
    assert "encoding = " in " ".join(result.output.split())
    write("smellwise.toml", f'encoding = "{encoding}"')
    assert cli("check", "--fail-on", "never").exit_code == 0
