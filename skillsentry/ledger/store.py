"""The ledger's SQLite file: one writer at a time, and any number of readers."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.ledger.entries import INTERRUPTED, MAY_FOLLOW, Data, LedgerEntry, OrderError, State

VERSION = 1

_APPLICATION = int.from_bytes(b"SkSy")
_PAGE = 200  # entries held in memory while iterating
_SCHEMA = (
    "CREATE TABLE about (purpose TEXT NOT NULL)",
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, item TEXT NOT NULL, attempt INTEGER NOT NULL,"
    " state TEXT NOT NULL, time TEXT NOT NULL, data TEXT NOT NULL)",
    "CREATE INDEX by_item ON entries (item, number)",
    "CREATE INDEX by_state ON entries (state, number)",
    *(
        f"CREATE TRIGGER no_{change} BEFORE {change} ON entries"
        " BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
        for change in ("update", "delete")
    ),
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)
_SELECT = "SELECT item, attempt, state, data, time, number FROM entries e"
_IS_LATEST = "NOT EXISTS (SELECT 1 FROM entries n WHERE n.item = e.item AND n.number > e.number)"


class Ledger:
    """Items go prepared → running → completed → scored, or running → failed → prepared again.

    Opening a ledger to write fails every item that an earlier writer left running, as `interrupted`.
    `purpose` keeps one command from taking another's file. Threads may share a ledger.
    """

    def __init__(self, path: Path, purpose: str, *, read_only: bool = False) -> None:
        self.path = path
        self._guard = threading.RLock()
        if read_only and not path.is_file():
            raise InputError(f"there is no ledger at {path}")
        with ExitStack() as opened, self._explained():
            if not read_only:
                self._connect(path.with_name(path.name + ".lock"), "rwc", opened).executescript(
                    "PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE"
                )
            self._db = self._connect(path, "ro" if read_only else "rwc", opened)
            is_new = not read_only and not self._value("SELECT count(*) FROM sqlite_master")
            if not is_new:
                self._check(purpose)
            if not read_only:
                self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
                opened.callback(self._settle)
                with self.together():
                    if is_new:
                        self._create(purpose)
                    for entry in self.entries(State.RUNNING):
                        self.fail(entry.item, INTERRUPTED)
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._guard:
            self._opened.close()

    def prepare(self, item: str, data: Data | None = None) -> LedgerEntry:
        """Adds an item, or a new attempt at one that failed."""
        return self._append(item, State.PREPARED, data)

    def start(self, item: str, data: Data | None = None) -> LedgerEntry:
        return self._append(item, State.RUNNING, data)

    def complete(self, item: str, data: Data | None = None) -> LedgerEntry:
        return self._append(item, State.COMPLETED, data)

    def fail(self, item: str, cause: str, data: Data | None = None) -> LedgerEntry:
        return self._append(item, State.FAILED, {**(data or {}), "cause": cause})

    def score(self, item: str, data: Data | None = None) -> LedgerEntry:
        return self._append(item, State.SCORED, data)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Everything appended in the block is recorded, or nothing is."""
        with self._guard, self._explained():
            if self._db.in_transaction:
                yield
                return
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield

    def latest(self, item: str, state: State | None = None) -> LedgerEntry | None:
        """The item's last entry, or its last one in `state`."""
        where = "item = ?1 AND (?2 IS NULL OR state = ?2)"
        rows = self._rows(f"{_SELECT} WHERE {where} ORDER BY number DESC LIMIT 1", (item, state))
        return _entry(rows[0]) if rows else None

    def history(self, item: str) -> list[LedgerEntry]:
        return [_entry(row) for row in self._rows(f"{_SELECT} WHERE item = ? ORDER BY number", (item,))]

    def entries(self, state: State | None = None) -> Iterator[LedgerEntry]:
        """Each item's last entry, oldest first. What is appended meanwhile is not visited."""
        after, end = 0, self._value("SELECT max(number) FROM entries")
        where = f"number > ?1 AND number <= ?2 AND {'state = ?3' if state else '?3 IS NULL'} AND {_IS_LATEST}"
        query = f"{_SELECT} WHERE {where} ORDER BY number LIMIT {_PAGE}"
        while rows := self._rows(query, (after, end, state)):
            yield from map(_entry, rows)
            after = rows[-1][-1]

    def counts(self) -> dict[State, int]:
        """How many items are now in each state."""
        found = dict(self._rows(f"SELECT state, count(*) FROM entries e WHERE {_IS_LATEST} GROUP BY state"))
        return {state: found.get(state, 0) for state in State}

    def _append(self, item: str, state: State, data: Data | None) -> LedgerEntry:
        with self.together():
            last = self.latest(item)
            if state not in MAY_FOLLOW[last.state if last else None]:
                raise OrderError(f"{item!r} is {last.state if last else 'unknown'}, so it cannot be {state}")
            attempt = (last.attempt if last else 0) + (state is State.PREPARED)
            row = (item, attempt, state, json.dumps(dict(data or {})), datetime.now(UTC).isoformat())
            self._db.execute("INSERT INTO entries (item, attempt, state, data, time) VALUES (?,?,?,?,?)", row)
        return _entry(row)

    def _rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        with self._guard, self._explained():
            return self._db.execute(query, values).fetchall()

    def _value(self, query: str) -> Any:
        return self._rows(query)[0][0]

    @staticmethod
    def _connect(path: Path, mode: str, opened: ExitStack) -> sqlite3.Connection:
        address = f"{path.absolute().as_uri()}?mode={mode}"
        connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
        opened.callback(connection.close)
        return connection

    def _create(self, purpose: str) -> None:
        for statement in _SCHEMA:
            self._db.execute(statement)
        self._db.execute("INSERT INTO about VALUES (?)", (purpose,))

    def _check(self, purpose: str) -> None:
        if self._value("PRAGMA application_id") != _APPLICATION:
            raise InputError(f"{self.path} is not a SkillSentry ledger")
        if (version := self._value("PRAGMA user_version")) != VERSION:
            raise InputError(f"{self.path} has ledger version {version}, and this release reads {VERSION}")
        if (found := self._value("SELECT purpose FROM about")) != purpose:
            raise InputError(f"{self.path} is the ledger of a {found}, not of a {purpose}")

    def _settle(self) -> None:
        """Leaves one plain file, which can be copied or read from a read-only folder."""
        with suppress(sqlite3.Error):  # with a reader or a full disk, the log stays beside the file
            self._db.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise InputError(f"another process is writing to {self.path}") from error
            if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise InputError(f"{self.path} is damaged, or is not a ledger: {error}") from error
            raise InfrastructureError(
                f"cannot use the ledger {self.path}: {error}",
                "What was recorded is safe. If the disk is full, free some space and run the command again.",
            ) from error


def _entry(row: Sequence[Any]) -> LedgerEntry:
    return LedgerEntry(row[0], row[1], State(row[2]), json.loads(row[3]), datetime.fromisoformat(row[4]))
