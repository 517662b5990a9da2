"""The developer's answers, in an SQLite file that any number of processes share."""

import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from smellwise import SmellwiseError
from smellwise.detection.analysis import analyse
from smellwise.detection.smells import SMELLS
from smellwise.folders import data_folder
from smellwise.java.reader import parse_java
from smellwise.metrics import EXTRACTOR_VERSION
from smellwise.personal.answers import Answer, Given, Measured

FORMAT_VERSION = 1
_SCHEMA = (
    "CREATE TABLE texts (hash TEXT PRIMARY KEY, deflated BLOB NOT NULL)",
    """CREATE TABLE answers (
        id INTEGER PRIMARY KEY AUTOINCREMENT, extractor_version INTEGER, measured BLOB,
        time TEXT NOT NULL, smell TEXT NOT NULL, smelly INTEGER NOT NULL, subject TEXT NOT NULL,
        root TEXT NOT NULL, repository TEXT NOT NULL, path TEXT NOT NULL,
        line INTEGER NOT NULL, "column" INTEGER NOT NULL, text_hash TEXT NOT NULL,
        UNIQUE (subject, smell, time))""",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
# SQLITE_ERROR here means a missing table or column.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_decode_measured = msgspec.msgpack.Decoder(Measured).decode
Result = TypeVar("Result")


class Store:
    """Each operation opens the file anew, so a store that another process replaced is never written to."""

    def __init__(self, notify: Callable[[str], None], path: Path | None = None) -> None:
        self.path = path or data_folder() / "answers.sqlite"
        self._notify = notify
        self._told: set[str] = set()
        self._revision: object = None
        self._history: list[Answer] = []

    def history(self) -> list[Answer]:
        """Every answer, replaced ones too; the same list until the store changes. Checking goes on without a store."""
        try:
            self._revision, self._history = self._run(self._load, "read") if self.path.exists() else (None, _NONE)
        except (SmellwiseError, OSError) as error:
            self._revision, self._history = None, _NONE
            if str(error) not in self._told:
                self._told.add(str(error))
                self._notify(str(error))
        return self._history

    def add(self, answers: Sequence[tuple[Given, Measured | None]], texts: Mapping[str, str]) -> int:
        """Stores all the answers for good, or none. Returns how many were new."""

        def insert(database: sqlite3.Connection) -> int:
            for hash_, text in texts.items():
                deflated = zlib.compress(text.encode(errors="replace"))
                database.execute("INSERT OR IGNORE INTO texts VALUES (?, ?)", (hash_, deflated))
            rows = [(*_packed(measured), *msgspec.structs.astuple(given)) for given, measured in answers]
            return database.executemany(f"INSERT OR IGNORE INTO answers VALUES (NULL{', ?' * 12})", rows).rowcount

        return self._run(insert, "saved")

    def remove(self, ids: Sequence[int]) -> None:
        def delete(database: sqlite3.Connection) -> None:
            database.executemany("DELETE FROM answers WHERE id = ?", [(id_,) for id_ in ids])
            database.execute("DELETE FROM texts WHERE hash NOT IN (SELECT text_hash FROM answers)")

        self._run(delete, "removed")

    def everything(self) -> tuple[list[Given], dict[str, str]]:
        def select(database: sqlite3.Connection) -> tuple[list[Given], dict[str, str]]:
            answers = [_given(row) for row in database.execute("SELECT * FROM answers ORDER BY id")]
            return answers, {hash_: _inflate(deflated) for hash_, deflated in database.execute("SELECT * FROM texts")}

        return self._run(select, "read") if self.path.exists() else ([], {})

    def _load(self, database: sqlite3.Connection) -> tuple[object, list[Answer]]:
        # Ids are never used twice, so this differs after any change.
        revision = database.execute("SELECT count(*), max(id), total(id), max(time) FROM answers").fetchone()
        if revision == self._revision:
            return revision, self._history
        known = {(answer.id, answer.given.time): answer for answer in self._history}
        rows = database.execute("SELECT * FROM answers ORDER BY id").fetchall()
        answers = [known.get((row[0], row[3])) or self._answer(database, row) for row in rows]
        return revision, [answer for answer in answers if answer]

    def _answer(self, database: sqlite3.Connection, row: Any) -> Answer | None:
        given = _given(row)
        if row[1] == EXTRACTOR_VERSION:
            with suppress(msgspec.DecodeError, TypeError):  # The text is the record; this only saves time.
                return Answer(row[0], given, _decode_measured(row[2]))
        for (deflated,) in database.execute("SELECT deflated FROM texts WHERE hash = ?", (given.text_hash,)).fetchall():
            if measured := _measure_again(given, _inflate(deflated)):
                with suppress(sqlite3.OperationalError):  # A busy or read-only store is measured again next time.
                    update = "UPDATE answers SET extractor_version = ?, measured = ? WHERE id = ?"
                    database.execute(update, (*_packed(measured), row[0]))
                return Answer(row[0], given, measured)
        return None

    def _run(self, operation: Callable[[sqlite3.Connection], Result], done: str) -> Result:
        try:
            try:
                with self._transaction(writes=done != "read") as database:
                    return operation(database)
            except _Damaged as damage:
                self._set_aside(damage)
            with self._transaction(writes=True) as database:
                return operation(database)
        except (sqlite3.Error, OSError, _Damaged) as error:
            subject = "The answer was not saved" if done == "saved" else f"The answers were not {done}"
            raise SmellwiseError(f"{subject}: {getattr(error, 'strerror', error)} ({self.path}).") from None

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[sqlite3.Connection]:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.path.touch(mode=0o600)  # It holds source text.
        status = self.path.stat()
        try:
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as database:
                database.execute("PRAGMA secure_delete = ON")
                database.execute("BEGIN IMMEDIATE" if writes or not status.st_size else "BEGIN")
                self._prepare(database)
                yield database
                database.execute("COMMIT")
        except (sqlite3.DatabaseError, msgspec.DecodeError, zlib.error) as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE:
                raise _Damaged(error, status) from None
            raise

    def _prepare(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise SmellwiseError(
                f"The answers in {self.path} belong to a newer Smellwise (format {version}) and are left untouched. "
                "Upgrade Smellwise to use them or add to them."
            )
        for statement in _SCHEMA if version == 0 else ():
            database.execute(statement)

    def _set_aside(self, damage: "_Damaged") -> None:
        cause, status = damage.args
        with suppress(FileNotFoundError):  # Another process may have been quicker.
            if os.path.samestat(self.path.stat(), status):
                kept = self.path.rename(self.path.with_name(f"answers-damaged-{time.time_ns()}.sqlite"))
                self._notify(f"The answer store was damaged ({cause}). It is kept as {kept}, and a new one starts.")


class _Damaged(Exception):
    """Its arguments are the cause and the status of the file that was opened."""


_NONE: list[Answer] = []


def _given(row: Any) -> Given:
    return msgspec.convert(dict(zip(Given.__struct_fields__, row[3:], strict=False)), Given, strict=False)


def _packed(measured: Measured | None) -> tuple[int | None, bytes | None]:
    return (EXTRACTOR_VERSION, msgspec.msgpack.encode(measured)) if measured else (None, None)


def _inflate(deflated: bytes) -> str:
    return zlib.decompress(deflated).decode()


def _measure_again(given: Given, text: str) -> Measured | None:
    smell = SMELLS[given.smell]
    rows = analyse(parse_java(text), None)[smell.kind]
    named = (row for row, entry in enumerate(rows.entries) if (entry.line, entry.column) == (given.line, given.column))
    return next((Measured.of(smell, rows, row) for row in named), None)
