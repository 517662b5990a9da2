import json
import os
import subprocess

import pytest

from helpers import MEMBER, SMELLWISE, bean, edit, place, write
from smellwise.project import cache, outcomes


@pytest.fixture
def parsed(monkeypatch):
    texts = []
    parse = outcomes.parse_java
    monkeypatch.setattr(outcomes, "parse_java", lambda text: texts.append(text) or parse(text))
    return texts


def test_an_answer_empties_no_cache(project, cli, findings, parsed):
    findings()
    cli("dismiss", "--smell", "data-class", place(MEMBER, "class Member"))
    parsed.clear()
    assert ("data-class", "Member") not in findings()
    assert parsed == []


def test_an_edit_that_keeps_size_and_time_is_seen(project, findings):
    findings()
    status = MEMBER.stat()
    edit(MEMBER, "Member", "Mumber")
    os.utime(MEMBER, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert ("data-class", "Mumber") in findings()


def test_another_encoding_model_or_release_is_analysed_again(project, findings, parsed, monkeypatch):
    write("A.java", bean("Größe").encode("latin-1"))
    findings("A.java")
    write("smellwise.toml", 'encoding = "latin-1"')
    assert ("data-class", "Größe") in findings("A.java")
    findings("A.java", "--model", "xgboost")
    monkeypatch.setattr(outcomes, "_release", lambda: "next")
    findings("A.java")
    findings("A.java")
    assert len(parsed) == 4


@pytest.mark.parametrize(
    "damage", [lambda data: b"junk" * 500, lambda data: data[:5000], lambda data: data.replace(b"Member", b"Mumber")]
)
def test_a_damaged_cache_is_rebuilt(project, findings, home, parsed, damage):
    clean = findings()
    file = home / "cache" / "outcomes.sqlite"
    file.write_bytes(damage(file.read_bytes()))
    assert findings() == clean
    parsed.clear()
    assert findings() == clean
    assert parsed == []


def test_checking_needs_no_cache_folder(project, findings, home):
    write(home / "cache", "a file")
    assert len(findings()) == 5


def test_the_size_is_bounded_and_the_newest_stay(home, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 200_000)
    for number in range(100):
        cache.Cache().put([(bytes([number]), bytes(20_000))])
    assert (home / "cache" / "outcomes.sqlite").stat().st_size < 300_000
    assert list(cache.Cache().get([bytes([0]), bytes([99])])) == [bytes([99])]


def test_runs_can_share_it(project):
    runs = [subprocess.Popen([*SMELLWISE, "check", "--format", "json"], stdout=subprocess.PIPE) for _ in range(3)]
    assert [len(json.loads(run.communicate()[0])["findings"]) for run in runs] == [5, 5, 5]
