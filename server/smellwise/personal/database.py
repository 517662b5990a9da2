"""The store's SQLite file: opening it beside other processes, and salvaging it when it is damaged."""

import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.detection.smells import SmellName
from smellwise.files import FileKind, write_file
from smellwise.personal.answers import Recorded, is_timestamp, now, text_hash
from smellwise.personal.measuring import text_on_disk
from smellwise.personal.pages import PAGE_SIZE, Value, readable_rows
from smellwise.text import count

FORMAT_VERSION = 1
WAIT_SECONDS = 10
_TABLES = (
    "CREATE TABLE texts (hash TEXT PRIMARY KEY, deflated BLOB NOT NULL)",
    """CREATE TABLE answers (
        id INTEGER PRIMARY KEY AUTOINCREMENT, extractor_version INTEGER, measured BLOB,
        time TEXT NOT NULL, smell TEXT NOT NULL, smelly INTEGER NOT NULL, subject TEXT NOT NULL,
        root TEXT NOT NULL, repository TEXT NOT NULL, path TEXT NOT NULL,
        line INTEGER NOT NULL, "column" INTEGER NOT NULL, text_hash TEXT NOT NULL,
        UNIQUE (subject, smell, time))""",
)
_STORE = FileKind("an answer store", b"")  # A damaged one may begin with anything.
Result = TypeVar("Result")


class Row(Struct, array_like=True, gc=False):
    """Of the table `answers`. The first two columns after the id only save measuring the text again."""

    id: int | None
    extractor_version: Any
    measured: Any
    time: str
    smell: SmellName
    smelly: bool
    subject: str
    root: str
    repository: str
    path: str
    line: int
    column: int
    text_hash: str

    @property
    def given(self) -> Recorded:
        place = self.root, self.repository, self.path, self.line
        return Recorded(self.time, self.smell, self.smelly, *place, self.column, self.subject, self.text_hash)


class Damaged(Exception):
    pass


class Database:
    """Each operation opens the file anew, so a store that another process replaced is never written to."""

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self.path, self._notify = path, notify

    def read(self, operation: Callable[[sqlite3.Connection], Result]) -> Result:
        with _failing_as("The answers could not be read", self.path):
            with suppress(Damaged):
                return self._run(operation, "BEGIN")
            return self._alone(operation)

    def write(self, operation: Callable[[sqlite3.Connection], Result], failure: str) -> Result:
        with _failing_as(failure, self.path):
            return self._alone(operation)

    def _alone(self, operation: Callable[[sqlite3.Connection], Result]) -> Result:
        """A lock beside the store keeps an answer from going into a file that is about to be replaced."""
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with closing(
            sqlite3.connect(self.path.with_suffix(".lock"), timeout=WAIT_SECONDS, isolation_level=None)
        ) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            if not self.path.exists():
                self._replace(_file_with([], {}, 0))
            with suppress(Damaged):
                return self._run(operation, "BEGIN IMMEDIATE")
            self._salvage()
            return self._run(operation, "BEGIN IMMEDIATE")

    def _run(self, operation: Callable[[sqlite3.Connection], Result], begin: str) -> Result:
        with closing(sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None)) as database:
            with _as_damage(sqlite3.SQLITE_ERROR):  # This early, it means a header or a schema that makes no sense.
                database.execute("PRAGMA secure_delete = ON")
                database.execute(begin)
                self._check_format(database)
            with _as_damage():
                result = operation(database)
                database.execute("COMMIT")
            return result

    def _check_format(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise SmellwiseError(
                f"The answers in {self.path} belong to a newer Smellwise (format {version}) and are left untouched. "
                "Upgrade Smellwise to use them or add to them."
            )
        if not {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master")}.issuperset(_TABLES):
            raise Damaged

    def _salvage(self) -> None:
        content = self.path.read_bytes()
        rows, texts, last_id = _intact(content)
        textless = {row.text_hash: row.given for row in rows if row.text_hash not in texts}
        texts |= {hash_: deflate(text) for hash_, given in textless.items() if (text := text_on_disk(given))}
        kept = self.path.with_name(f"answers-damaged-{time.time_ns()}.sqlite")
        write_file(kept, content, _STORE, private=True)
        try:
            self._replace(_file_with(rows, texts, last_id or 0))
        except SmellwiseError:
            kept.unlink()
            raise
        lost = "any others are" if last_id is None else f"at most {last_id - len(rows):,} of all ever given are"
        lost = "none is" if last_id == len(rows) else lost
        self._notify(
            f"The answer store was damaged. {count(len(rows), 'answer')} could be saved, and {lost} lost. "
            f"The damaged file is kept as {kept}."
        )

    def _replace(self, content: bytes) -> None:
        self.path.with_name(f"{self.path.name}-journal").unlink(
            missing_ok=True
        )  # It would be played into the new file.
        write_file(self.path, content, _STORE, private=True)


def all_rows(database: sqlite3.Connection) -> list[Row]:
    rows = msgspec.convert(database.execute("SELECT * FROM answers ORDER BY id").fetchall(), list[Row], strict=False)
    # SQLite counts in the index, so this notices rows that a damaged page hides without an error.
    (indexed,) = database.execute("SELECT count(*) FROM answers").fetchone()
    if indexed != len({row.id for row in rows}) or not all(is_timestamp(row.time) for row in rows):
        raise Damaged
    return rows


def insert(database: sqlite3.Connection, rows: Sequence[Row], texts: Mapping[str, bytes]) -> int:
    """How many of the rows were new."""
    database.executemany("INSERT OR REPLACE INTO texts VALUES (?, ?)", texts.items())
    statement = f"INSERT OR IGNORE INTO answers VALUES (?{', ?' * 12})"
    return database.executemany(statement, map(msgspec.structs.astuple, rows)).rowcount if rows else 0


def deflate(text: str) -> bytes:
    return zlib.compress(text.encode(errors="replace"))


def inflate(deflated: bytes) -> str:
    return zlib.decompress(deflated).decode()


def _intact(content: bytes) -> tuple[list[Row], dict[str, bytes], int | None]:
    """The answers, the texts, and the highest id ever given if that is still known."""
    rows: dict[int, Row] = {}
    texts: dict[str, bytes] = {}
    last_id: int | None = None
    for id_, values in readable_rows(content):
        match values:
            case ["answers", int(highest)]:
                last_id = highest
            case [_, bytes(deflated)]:
                with suppress(zlib.error, UnicodeError):
                    texts[text_hash(inflate(deflated))] = deflated
            case _ if row := _answer_row(values):
                row.id = None if id_ in rows or id_ > 2**31 else id_
                rows[id_ if row.id else -len(rows)] = row
    is_plausible = last_id is not None and len(rows) <= last_id < 2**31
    return sorted(rows.values(), key=lambda row: row.id is None), texts, last_id if is_plausible else None


def _answer_row(values: list[Value]) -> Row | None:
    try:
        row = msgspec.convert(values, Row, strict=False)
    except msgspec.ValidationError:
        return None
    row.time = row.time if is_timestamp(row.time) else now()
    return row


def _file_with(rows: Sequence[Row], texts: Mapping[str, bytes], last_id: int) -> bytes:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        for statement in (f"PRAGMA page_size = {PAGE_SIZE}", *_TABLES, f"PRAGMA user_version = {FORMAT_VERSION}"):
            database.execute(statement)
        database.execute("INSERT INTO sqlite_sequence VALUES ('answers', ?)", (last_id,))  # No id is used twice.
        insert(database, rows, texts)
        return database.serialize()


@contextmanager
def _as_damage(*codes: int) -> Iterator[None]:
    """A full disk or a busy store is no damage."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF  # Undecodable text has none.
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, *codes):
            raise Damaged from error
        raise
    except (msgspec.ValidationError, zlib.error, UnicodeDecodeError, TypeError) as error:
        raise Damaged from error


@contextmanager
def _failing_as(failure: str, path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, Damaged) as error:
        cause = getattr(error, "strerror", None) or str(error) or "the file is damaged"
        raise SmellwiseError(f"{failure}: {cause} ({path}).") from None
