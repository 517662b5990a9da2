import random
import signal
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing

import pytest

from helpers import LIBRARY, MEMBER, SMELLWISE, on_posix, place
from smellwise.personal.store import Store

THE_MEMBER = ("data-class", "Member")


@pytest.fixture
def store(project, cli, home):
    cli("dismiss", "--smell", "data-class", place(MEMBER, "class Member"))
    return home / "answers.sqlite"


def sql(store, statement):
    with closing(sqlite3.connect(store)) as database, database:
        return database.execute(statement).fetchall()


def test_a_text_is_kept_once_privately_and_goes_with_its_last_answer(store, cli):
    cli("dismiss", "--smell", "god-class", place(MEMBER, "class Member"))
    assert sql(store, "SELECT count(*) FROM texts") == [(1,)]
    assert stat.S_IMODE(store.stat().st_mode) == 0o600 or sys.platform == "win32"
    cli("answers", "undo")
    cli("answers", "undo")
    assert sql(store, "SELECT count(*) FROM texts") == [(0,)]


@pytest.mark.parametrize("version", ["0", "extractor_version"])
def test_answers_that_another_release_measured_are_measured_again(store, version):
    before = Store(print).history()
    sql(store, f"UPDATE answers SET extractor_version = {version}, measured = x'00'")
    MEMBER.unlink()
    (after,) = Store(print).history()
    assert (after.given, after.measured.metrics) == (before[0].given, before[0].measured.metrics)


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 999, lambda data: data[:4096]], ids=["junk", "cut short"])
def test_a_damaged_store_is_kept_and_checking_goes_on(store, cli, findings, home, damage):
    damaged = damage(store.read_bytes())
    store.write_bytes(damaged)
    result = cli("check")
    (kept,) = home.glob("answers-damaged-*")
    assert (result.exit_code, kept.read_bytes()) == (1, damaged)
    assert kept.name in result.stderr
    cli("dismiss", "--smell", "data-class", place(MEMBER, "class Member"))
    assert THE_MEMBER not in findings()


def test_a_newer_store_is_left_untouched(store, cli):
    sql(store, "PRAGMA user_version = 2")
    before = store.read_bytes()
    assert [cli("check", *flags).exit_code for flags in ([], ["--no-personal"])] == [2, 1]
    result = cli("dismiss", "--smell", "god-class", place(LIBRARY, "class Library"))
    assert result.exit_code == 2
    assert "newer Smellwise" in result.stderr
    assert store.read_bytes() == before


@on_posix
def test_without_room_to_write_the_answer_is_said_to_be_lost(store, findings):
    import resource

    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    command = [*SMELLWISE, "dismiss", "--smell", "god-class", place(LIBRARY, "class Library")]
    result = subprocess.run(command, preexec_fn=no_room, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "")
    assert "The answer was not saved" in result.stderr
    assert THE_MEMBER not in findings()


WRITER = f"""
import os
from pathlib import Path
from smellwise.detection.smells import LONG_METHOD
from smellwise.teaching.answering import Target, record
from smellwise.engine.checker import Checker, Options

checker = Checker(Options(), print)
file = checker.open(Path("{LIBRARY}").absolute())
while True:
    row = os.urandom(1)[0] % 20
    (answer,) = record(checker, [Target(file, LONG_METHOD, row)], row % 2 == 0)
    os.write(1, f"{{answer.id}} {{answer.given.time}}\\n".encode())
"""


def test_no_acknowledged_answer_is_lost_when_four_writers_are_killed_at_random(project, home):
    chance, acknowledged = random.Random(0), []
    for _ in range(3):
        writers = [
            subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE, text=True) for _ in range(4)
        ]
        acknowledged += [writer.stdout.readline() for writer in writers]
        for writer in chance.sample(writers, 4):
            time.sleep(chance.uniform(0, 0.1))
            assert writer.poll() is None
            writer.kill()
            acknowledged += writer.stdout.readlines()
            writer.communicate()
    assert len(acknowledged) > 12
    assert set(acknowledged) <= {f"{answer.id} {answer.given.time}\n" for answer in Store(print).history()}
    assert sql(home / "answers.sqlite", "PRAGMA integrity_check") == [("ok",)]
