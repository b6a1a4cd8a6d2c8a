"""Carrying what can be read of a damaged file over to a new one, whatever its tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from . import files
from .versions import Migrations, migrate, nearest_version

# SQLite's own message may quote bytes that are not UTF-8, and a spoilt length may be vast.
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)
# SQLite's header up to the version: 4,096-byte pages, a log, schema format 4, UTF-8.
_HEADER = b"SQLite format 3\0\x10\0\2\2\0\x40\x20\x20" + bytes(23) + b"\4" + bytes(11) + b"\1"
_NO_SCHEMA = b"\x0d\0\0\0\0\x10\0\0"  # follows the 100-byte header: a page with no rows
_SMALLEST_GAME = 64  # bytes, which bounds the row numbers worth trying


def salvage(damaged: Path, new: Path, migrations: Migrations) -> None:
    """Make `new`, at the damaged file's version, of its readable rows. `damaged` is not changed."""
    scratch = new.with_name("scratch.db")
    files.copy(damaged, scratch)
    _overwrite(scratch, 0, _HEADER)
    version = len(migrations)
    stored: list[Any] = []
    with suppress(*_UNREADABLE), closing(_open_leniently(scratch)) as source:
        version = nearest_version(source, migrations)
        stored.extend(source.execute("SELECT name, sql, rootpage FROM sqlite_master"))
    with closing(files.connect(new)) as target:
        target.executescript("PRAGMA foreign_keys = ON; BEGIN")  # no shots without their game
        migrate(target, migrations[:version], 0)
        tables = target.execute(
            "SELECT name, sql, rootpage FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
        ).fetchall()
        with suppress(*_UNREADABLE):
            _mend_schema(scratch, tables, stored)
        with closing(_open_leniently(scratch)) as source:
            for table, _, _ in tables:
                _carry(source, target, table, scratch.stat().st_size // _SMALLEST_GAME)
        target.execute("COMMIT")


def _overwrite(path: Path, at: int, data: bytes) -> None:
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def _open_leniently(path: Path) -> sqlite3.Connection:
    connection = files.connect(path)
    with suppress(*_UNREADABLE):
        connection.executescript("PRAGMA writable_schema = ON; PRAGMA synchronous = OFF")
    return connection


def _mend_schema(path: Path, tables: list[Any], stored: list[Any]) -> None:
    """Put the true schema over the stored one. Indexes are dropped, since they may mislead."""
    _overwrite(path, 100, _NO_SCHEMA)
    pages = range(2, path.stat().st_size // 4096 + 2)
    with closing(_open_leniently(path)) as file:
        for table, sql, usual in tables:
            found = (page for name, text, page in stored if name == table or text == sql)
            # Where its entry is lost, a table most likely starts where it does in a new file.
            row = (table, table, next((page for page in found if page in pages), usual), sql)
            file.execute("INSERT INTO sqlite_master VALUES ('table', ?, ?, ?, ?)", row)


def _carry(source: sqlite3.Connection, target: sqlite3.Connection, table: str, most: int) -> None:
    columns = target.execute("SELECT name, pk FROM pragma_table_info(?)", (table,)).fetchall()
    key = next((name for name, place in columns if place == 1), "rowid")
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
    for row in _rows(source, table, key, most):
        with suppress(sqlite3.IntegrityError):
            target.execute(insert, row)


def _rows(file: sqlite3.Connection, table: str, key: str, most: int) -> Iterator[Any]:
    """Every row that can be reached, some of them twice."""
    select = f"SELECT * FROM {table} NOT INDEXED"
    with suppress(*_UNREADABLE):
        yield from file.execute(select)
        return
    # A bad page ends a scan, so come from the other end, and then ask for each number between.
    with suppress(*_UNREADABLE):
        yield from file.execute(f"{select} ORDER BY {key} DESC")
    for number in range(most):
        with suppress(*_UNREADABLE):
            yield from file.execute(f"{select} WHERE {key} = ?", (number,))
