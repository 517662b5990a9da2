"""Outcomes, plans and excerpts, in an SQLite file that runs share. Checking never fails for want of it."""

import sqlite3
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from smellwise.folders import cache_folder

MOST_BYTES = 400_000_000
_DAY = 86_400
_KEYS_AT_ONCE = 500  # SQLite limits the variables of a statement.


class Cache:
    def __init__(self, enabled: bool = True) -> None:
        self._path = cache_folder() / "outcomes.sqlite"
        self._enabled = enabled
        self._today = int(time.time() // _DAY)

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        for start in range(0, len(keys), _KEYS_AT_ONCE) if self._enabled else ():
            some = keys[start : start + _KEYS_AT_ONCE]
            with suppress(sqlite3.Error, OSError), self._connection() as database:
                marks = ",".join("?" * len(some))
                rows = database.execute(f"SELECT key, day, sum, packed FROM outcomes WHERE key IN ({marks})", some)
                sound = [row for row in rows if isinstance(row[3], bytes) and zlib.crc32(row[3]) == row[2]]
                found |= {key: packed for key, _, _, packed in sound}
                stale = [(self._today, key) for key, day, _, _ in sound if day < self._today - 7]
                database.executemany("UPDATE outcomes SET day = ? WHERE key = ?", stale)
        return found

    def put(self, outcomes: Sequence[tuple[bytes, bytes]]) -> None:
        if self._enabled and outcomes:
            with suppress(sqlite3.Error, OSError), self._connection() as database:
                rows = [(key, self._today, zlib.crc32(packed), packed) for key, packed in outcomes]
                database.executemany("INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?, ?)", rows)
                while _bytes_in_use(database) > MOST_BYTES:
                    oldest = (
                        "SELECT rowid FROM outcomes ORDER BY day, rowid LIMIT (SELECT count(*) / 4 + 1 FROM outcomes)"
                    )
                    if not database.execute(f"DELETE FROM outcomes WHERE rowid IN ({oldest})").rowcount:
                        break

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        if not self._path.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._path.touch(mode=0o600)  # It holds the names in the user's code.
        database = sqlite3.connect(self._path, timeout=2)
        try:
            with database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute("CREATE TABLE IF NOT EXISTS outcomes (key BLOB PRIMARY KEY, day, sum, packed BLOB)")
                yield database
        except sqlite3.DatabaseError as error:
            database.close()
            if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                self._path.unlink()
            raise
        finally:
            database.close()


def _bytes_in_use(database: sqlite3.Connection) -> int:
    pages = "(SELECT * FROM pragma_page_count) - (SELECT * FROM pragma_freelist_count)"
    return int(database.execute(f"SELECT ({pages}) * (SELECT * FROM pragma_page_size)").fetchone()[0])
