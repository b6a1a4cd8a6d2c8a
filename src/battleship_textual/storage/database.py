"""The SQLite file: opening it, upgrading it, and what to do when it fails."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_data_path

from ..engine.errors import BattleshipError, printable
from .schema import MIGRATIONS

T = TypeVar("T")

_PATIENCE = 1.0  # seconds to wait for another copy's lock
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_DAMAGE_WITHOUT_A_CODE = ("no such table", "unsupported file format", "Could not decode")
_CAUSES = {
    sqlite3.SQLITE_BUSY: "the save file is locked by another program",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the save file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the save folder cannot be written to",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


class StorageError(BattleshipError):
    """Saved games cannot be read or written."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"Saved games cannot be read: {cause}.")
        self.cause = cause


class _DamageError(Exception):
    """The file is not, or is no longer, a save file."""


def default_path() -> Path:
    """Return where games are saved: in BATTLESHIP_HOME, or else in the user's data folder."""
    home = os.environ.get("BATTLESHIP_HOME")
    folder = Path(home) if home else user_data_path("battleship-textual", appauthor=False)
    return Path(os.path.expanduser(folder), "battleship.db")  # noqa: PTH111 (never raises)


class Database:
    """A Database reads and writes the save file, and turns its failures into StorageError.

    It opens on first use, and again after any failure, so that saving resumes when it can.
    """

    def __init__(
        self, path: Path | None = None, migrations: Sequence[Sequence[str]] = MIGRATIONS
    ) -> None:
        self.path = path or default_path()
        self._migrations = migrations
        self._connection: sqlite3.Connection | None = None
        self._opened: tuple[int, int] | None = None
        self._failing = False
        self._news: str | None = None

    def read(self, query: str, *values: object) -> list[Any]:
        """Return the rows of a query. Reading creates no file."""
        if self._identity() is None:
            return []
        return self._run(lambda connection: connection.execute(query, values).fetchall())

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do `work` as one transaction. It may be tried twice."""

        def transact(connection: sqlite3.Connection) -> T:
            with _transaction(connection):
                self._version(connection)  # a newer release may have upgraded it since
                return work(connection)

        return self._run(transact)

    def take_news(self) -> str | None:
        """Return, only once, a message about something that happened to the file."""
        news, self._news = self._news, None
        return news

    def close(self) -> None:
        """Close the file. The next read or write opens it again."""
        if self._connection:
            self._connection.close()
            self._connection = None

    def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            try:
                return self._attempt(work)
            except _DamageError:
                self._set_aside()
                return self._attempt(work)
        except _DamageError:
            raise StorageError("the save file is damaged") from None
        except (FileExistsError, NotADirectoryError):
            raise StorageError("a file is in the way of the save folder") from None
        except OSError as error:
            cause = (error.strerror or "unknown cause").lower()
            raise StorageError(f"the save folder cannot be used ({cause})") from None

    def _attempt(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            result = work(self._connect())
        except sqlite3.Error as error:
            self.close()
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _DAMAGE or str(error).startswith(_DAMAGE_WITHOUT_A_CODE):
                raise _DamageError from error
            self._failing = True
            raise StorageError(_CAUSES.get(code, printable(str(error)))) from error
        except (StorageError, _DamageError):
            self.close()
            raise
        self._failing = False
        return result

    def _connect(self) -> sqlite3.Connection:
        if self._connection and self._opened == self._identity():
            return self._connection
        self.close()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # A lock that has outlasted our patience once must not slow every later shot.
        patience = 0.02 if self._failing else _PATIENCE
        connection = sqlite3.connect(self.path, timeout=patience, isolation_level=None)
        self._connection = connection
        connection.row_factory = sqlite3.Row
        self._opened = self._identity()
        outdated = self._version(connection) < len(self._migrations)
        # A commit then outlives the process at once, without waiting for the disk at each shot.
        connection.execute("PRAGMA synchronous = NORMAL")
        if outdated:
            _use_write_ahead_log(connection, patience)
            with _transaction(connection):
                for migration in self._migrations[self._version(connection) :]:
                    for statement in migration:
                        connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {len(self._migrations)}")
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version, tables = connection.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > len(self._migrations):
            raise StorageError("the save file is from a newer release, and is left alone")
        if version < 0 or (version == 0 and tables):
            raise _DamageError
        return int(version)

    def _identity(self) -> tuple[int, int] | None:
        """Which file the path names now: another copy may have set ours aside."""
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        except OSError:
            return (0, 0)  # let opening it name the cause
        return status.st_dev, status.st_ino

    def _set_aside(self) -> None:
        if self._opened != self._identity():
            return
        name = f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.db"
        for suffix in ("-wal", "-shm", ""):
            part = self.path.with_name(self.path.name + suffix)
            if part.exists():
                part.rename(part.with_name(name + suffix))
        self._news = f"The save file was damaged and is set aside as {name}. A new one is begun."


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _use_write_ahead_log(connection: sqlite3.Connection, patience: float) -> None:
    """SQLite does not wait for a lock here, and two copies may be creating the file at once."""
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
        else:
            return
