"""The developer's answers, which any number of processes share."""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from smellwise import SmellwiseError
from smellwise.folders import data_folder
from smellwise.metrics import EXTRACTOR_VERSION
from smellwise.personal.answers import Measured, OwnAnswer, Recorded
from smellwise.personal.database import Database, Row, all_rows, deflate, inflate, insert
from smellwise.personal.measuring import measure_in
from smellwise.stamps import Stamp, is_settled
from smellwise.text import count

_NO_ANSWERS: list[OwnAnswer] = []
_decode_measured = msgspec.msgpack.Decoder(Measured).decode


class Removed(Struct):
    """All that it takes to bring answers back."""

    rows: list[Row]
    texts: dict[str, bytes]


class Store:
    """Every method raises SmellwiseError if the store is busy, unreadable or from a newer release."""

    def __init__(self, notify: Callable[[str], None], path: Path | None = None) -> None:
        self.path = path or data_folder() / "answers.sqlite"
        self._database, self._notify = Database(self.path, notify), notify
        self._stamp: Stamp | None = None
        self._revision: object = None
        self._history: list[OwnAnswer] = []

    def history(self) -> list[OwnAnswer]:
        """Every answer, replaced ones too; the same list until the store changes."""
        try:
            stamp = Stamp.of(self.path.stat())
        except (FileNotFoundError, NotADirectoryError):
            self._stamp = self._revision = None
            self._history = _NO_ANSWERS
            return self._history
        except OSError as error:
            raise SmellwiseError(f"The answers could not be read: {error.strerror} ({self.path}).") from None
        if stamp != self._stamp:
            lasting_stamp = stamp if is_settled(stamp) else None
            revision, rows = self._database.read(self._changed_rows)
            if rows is not None:
                self._history = self._answers(rows)
            self._revision, self._stamp = revision, lasting_stamp
        return self._history

    def add(self, answers: Sequence[tuple[Recorded, Measured | None]], texts: Mapping[str, str]) -> int:
        """Stores all the answers for good, or none. Returns how many were new."""
        rows = [Row(None, *_packed(measured), **msgspec.structs.asdict(given)) for given, measured in answers]
        deflated = {hash_: deflate(text) for hash_, text in texts.items()}
        return self._database.write(lambda database: insert(database, rows, deflated), "The answer was not saved")

    def remove(self, ids: Iterable[int]) -> Removed:
        def delete(database: sqlite3.Connection) -> Removed:
            rows = [row for row in all_rows(database) if row.id in wanted]
            texts = {hash_: text for hash_ in {row.text_hash for row in rows} if (text := _deflated(database, hash_))}
            database.executemany("DELETE FROM answers WHERE id = ?", [(row.id,) for row in rows])
            database.execute("DELETE FROM texts WHERE hash NOT IN (SELECT text_hash FROM answers)")
            return Removed(rows, texts)

        wanted = set(ids)
        return self._database.write(delete, "The answers were not removed")

    def restore(self, removed: Removed) -> None:
        """Under their old ids. A second time changes nothing."""
        self._database.write(lambda each: insert(each, removed.rows, removed.texts), "The answers were not restored")

    def recorded(self) -> list[Recorded]:
        """Every answer, those that cannot be measured too."""
        return [row.given for row in self._rows()]

    def ids(self) -> list[int]:
        """Of all that `recorded` gives."""
        return [row.id or 0 for row in self._rows()]

    def text_of(self, given: Recorded) -> str | None:
        """None if damage took it."""

        def select(database: sqlite3.Connection) -> str | None:
            deflated = _deflated(database, given.text_hash)
            return inflate(deflated) if deflated else None

        return self._database.read(select)

    def _rows(self) -> list[Row]:
        return self._database.read(all_rows) if self.path.exists() else []

    def _changed_rows(self, database: sqlite3.Connection) -> tuple[object, list[Row] | None]:
        # Ids are never used twice, so this differs after any change.
        revision = database.execute("SELECT count(*), max(id), total(id), max(time) FROM answers").fetchone()
        if revision == self._revision:
            return revision, None
        return revision, all_rows(database)

    def _answers(self, rows: list[Row]) -> list[OwnAnswer]:
        known = {(answer.id, answer.given.time): answer for answer in self._history}
        answers: list[OwnAnswer] = []
        unmeasured: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            if answer := known.get((row.id or 0, row.time)) or _answer(row):
                answers.append(answer)
            else:
                unmeasured[row.text_hash].append(row)
        if unmeasured:
            answers += self._measure_again(unmeasured.values())
        if len(answers) < len(rows):
            self._notify(
                f"{count(len(rows) - len(answers), 'answer')} in {self.path} cannot count, "
                "since the code that was answered is lost or no longer understood."
            )
        return sorted(answers, key=lambda answer: answer.id)

    def _measure_again(self, by_text: Iterable[list[Row]]) -> list[OwnAnswer]:
        answers = []
        for rows in by_text:
            given = [row.given for row in rows]
            measured = measure_in(self.text_of(given[0]) or "", given)
            answers += [
                OwnAnswer(row.id or 0, row.given, each) for row, each in zip(rows, measured, strict=True) if each
            ]
        update = "UPDATE answers SET extractor_version = ?, measured = ? WHERE id = ?"
        values = [(*_packed(answer.measured), answer.id) for answer in answers]
        with suppress(SmellwiseError):  # A full or read-only store is measured again next time.
            if values:
                self._database.write(lambda database: database.executemany(update, values), "")
        return answers


def _answer(row: Row) -> OwnAnswer | None:
    """None if it has to be measured again. The text is the record; the measurement only saves time."""
    if row.extractor_version != EXTRACTOR_VERSION:
        return None
    try:
        checksum, packed = row.measured[:4], row.measured[4:]
        return OwnAnswer(row.id or 0, row.given, _decode_measured(packed)) if checksum == _checksum(packed) else None
    except (msgspec.DecodeError, TypeError):
        return None


def _deflated(database: sqlite3.Connection, hash_: str) -> bytes | None:
    found = database.execute("SELECT deflated FROM texts WHERE hash = ?", (hash_,)).fetchone()
    return found[0] if found else None


def _packed(measured: Measured | None) -> tuple[int | None, bytes | None]:
    packed = msgspec.msgpack.encode(measured)
    return (EXTRACTOR_VERSION, _checksum(packed) + packed) if measured else (None, None)


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(4)
