"""A damaged store keeps every answer that can still be read."""

import json
import random
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from helpers import class_of, write
from smellwise import SmellwiseError
from smellwise.personal import database
from smellwise.personal.store import Store

PAGE = 4096


@pytest.fixture
def store(project, cli, home):
    """200 answers on 20 files."""
    for file in range(20):
        methods = (f"    int step{n}(int a) {{ return a * {file} + {n * n}; }}\n" for n in range(10))
        write(f"Part{file}.java", class_of(*methods, name=f"Part{file}"))
    cli("dismiss", "--smell", "long-method", *(f"Part{f}.java:{line}" for f in range(20) for line in range(2, 12)))
    return home / "answers.sqlite"


def damaged(content, chance):
    at, page = chance.randrange(len(content)), chance.randrange(len(content) // PAGE) * PAGE
    near_a_header = page + chance.randrange(200 if page == 0 else 16)

    def with_bytes(start, new):
        return content[:start] + new + content[start + len(new) :]

    return chance.choice(
        [
            with_bytes(at, bytes([content[at] ^ 0xFF])),
            with_bytes(near_a_header, chance.randbytes(1)),
            with_bytes(chance.randrange(16, 60), chance.randbytes(1)),
            with_bytes(at, chance.randbytes(100)),
            with_bytes(page, bytes(PAGE)),
            with_bytes(page, chance.randbytes(PAGE)),
            content[:page],
            content[:at],
        ]
    )


def readable(path, originals):
    """The rows that SQLite itself still gives unchanged, asked one by one."""
    found = set()
    with closing(sqlite3.connect(path)) as connection:
        with suppress(sqlite3.Error, UnicodeError):
            connection.execute("PRAGMA writable_schema = ON")
        for row in originals:
            with suppress(sqlite3.Error, UnicodeError):
                found |= {row[6]} if row in connection.execute("SELECT * FROM answers WHERE id = ?", row[:1]) else set()
    return found


def test_no_readable_answer_is_lost_to_120_kinds_of_damage(store, tmp_path):
    content, chance, salvaged = store.read_bytes(), random.Random(0), 0
    with closing(sqlite3.connect(store)) as connection:
        originals = connection.execute("SELECT * FROM answers").fetchall()
    for number in range(120):
        path, told = write(tmp_path / str(number) / store.name, damaged(content, chance)), []
        expected, opened = readable(path, originals), Store(told.append, path)
        kept = opened.history()
        assert expected <= {answer.given.subject for answer in kept}, number
        assert len(kept) == 200 or told, number
        assert all(opened.text_of(answer.given) for answer in kept[::40])
        opened.remove([])
        assert Store(told.append, path).history() == kept
        salvaged += len(kept) > len(expected)
    assert salvaged > 5


def test_the_loss_is_counted_and_the_damaged_file_kept(store, cli, home):
    content = store.read_bytes()
    page = content.index(b"Part7.java") // PAGE * PAGE
    store.write_bytes(damage := content[:page] + bytes(PAGE) + content[page + PAGE :])
    result = cli("answers", "list", "--format", "json")
    left = len(json.loads(result.stdout))
    assert 190 <= left < 200
    assert f"{left} answers could be saved, and at most {200 - left} " in result.stderr
    assert [kept.read_bytes() for kept in home.glob("answers-damaged-*")] == [damage]


def test_one_bad_byte_in_a_text_or_a_time_loses_nothing(store, cli):
    with closing(sqlite3.connect(store)) as connection, connection:
        connection.execute("UPDATE texts SET deflated = x'789c00' WHERE rowid = 1")
        connection.execute("UPDATE answers SET time = replace(time, '-', 'x') WHERE id = 50")
    assert cli("answers", "export", "--everything", "all.json").exit_code == 0
    exported = json.loads(Path("all.json").read_bytes())
    assert (len(exported["answers"]), len(exported["texts"])) == (200, 20)


def test_an_emptied_store_is_named(store, cli):
    store.write_bytes(b"")
    assert "was damaged" in cli("answers", "list").stderr


@pytest.mark.parametrize(
    "command", ["answers export out.json", "answers export --everything out.json", "answers reset -y", "check"]
)
def test_a_command_that_cannot_read_the_store_fails_and_writes_nothing(store, cli, home, monkeypatch, command):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(store, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        result = cli(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert not Path("out.json").exists()
    assert not list(home.glob("answers-*"))


def test_a_full_disk_is_no_damage(store, home):
    def fill(connection):
        connection.execute("PRAGMA max_page_count = 1")
        with suppress(sqlite3.OperationalError):  # SQLite rolls back, so that COMMIT then fails.
            connection.execute("INSERT INTO texts VALUES ('large', zeroblob(999999))")

    with pytest.raises(SmellwiseError, match="Not saved"):
        database.Database(store, print).write(fill, "Not saved")
    assert not list(home.glob("answers-damaged-*"))
    assert len(Store(print).history()) == 200
