"""The SQLite file: opening it, upgrading it, and what to do when it fails."""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from ..engine.describe import plural
from ..engine.errors import printable
from . import files
from .errors import StorageError
from .location import default_path
from .notices import Notices
from .salvage import salvage
from .saver import Saver
from .schema import MIGRATIONS
from .versions import migrate, stated_version, true_version

T = TypeVar("T")

_PATIENCE = 1.0  # seconds to wait for another copy's lock
_BEFORE_UPGRADE = "before-upgrade.db"
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG}
_DAMAGE_WITHOUT_A_CODE = ("no such table", "unsupported file format")
_TOLD_BEFORE = "SELECT name FROM settings WHERE name GLOB 'damaged *' AND name < x''"
_NOTE_AS_TOLD = "INSERT OR IGNORE INTO settings VALUES (?, 'true')"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "the save file is locked by another program",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the save file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the save folder cannot be written to",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


class _DamageError(Exception):
    """The file is not, or is no longer, a save file."""


class Database:
    """A Database reads and writes the save file, and turns its failures into StorageError.

    It opens on first use, and again after any failure, so that saving resumes when it can.
    What the player does is written through its `saver`, and never by `write` alone.
    """

    def __init__(
        self, path: Path | None = None, migrations: Sequence[Sequence[str]] = MIGRATIONS
    ) -> None:
        self.path = path or default_path()
        self.notices = Notices()
        self.saver = Saver(self.write, self.notices)
        self._migrations = tuple(map(tuple, migrations))
        self._connection: sqlite3.Connection | None = None
        self._opened: tuple[int, int] | None = None
        self._patience = _PATIENCE
        self._checked: set[str] = set()
        self._kept: Path | None = None  # the damaged file, as this run has kept it aside
        self._left_out: set[str] = set()
        self._told: set[str] = set()

    def read(self, query: str, *values: object, check: str | None = None) -> list[Any]:
        """Return the rows of a query. Reading creates no file.

        A bad page can hide rows without an error. `check` names a table to search for one first.
        """

        def fetch(connection: sqlite3.Connection) -> list[Any]:
            if check and check not in self._checked:
                if connection.execute(f"PRAGMA integrity_check({check})").fetchone()[0] != "ok":
                    raise _DamageError
                self._checked.add(check)
            return connection.execute(query, values).fetchall()

        if self._identity() is None:
            return []
        with _naming_the_cause():
            return self._run_on_a_copy(fetch) if files.read_only(self.path) else self._run(fetch)

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do `work` as one transaction. It may be tried twice."""

        def transact(connection: sqlite3.Connection) -> T:
            with _transaction(connection):
                self._version(connection)  # a newer release may have upgraded it since
                return work(connection)

        try:
            with _naming_the_cause():
                result = self._run(transact)
        except StorageError:
            self._patience = 0.02  # a lock that outlasted us once must not slow every later shot
            raise
        self._patience = _PATIENCE
        return result

    def leave_out(self, kind: str, key: object) -> None:
        """Note that a damaged row, such as a game or a drill, was passed over."""
        if (name := f"damaged {kind} {key}") not in self._left_out:
            self._left_out.add(name)
            self.notices.listener()

    def was_left_out(self, kind: str) -> set[str]:
        """Return the keys of this kind that were passed over, in this run or an earlier one."""
        prefix, names = f"damaged {kind} ", self._left_out | self._told_before()
        return {name.removeprefix(prefix) for name in names if name.startswith(prefix)}

    def take_notices(self) -> str | None:
        """Return the waiting notices, with a count of the damaged rows that are newly found."""
        if untold := self._left_out - self._told:
            self._told |= untold
            if new := untold - self._told_before():
                self._tell_of(new)
        return self.notices.take()

    def close(self) -> None:
        """Close the file. The next read or write opens it again."""
        if self._connection:
            self._connection.close()
            self._connection = None
        self._checked.clear()

    def _told_before(self) -> set[str]:
        with self.notices.on_failure():
            return {name for (name,) in self.read(_TOLD_BEFORE)}
        return set()

    def _tell_of(self, names: set[str]) -> None:
        """The rows stay where they are, since a newer release may be able to read them."""
        for kind, count in Counter(name.split()[1] for name in sorted(names)).items():
            verb = "is" if count == 1 else "are"
            rows = plural(count, f"saved {kind}")
            self.notices.post(f"{rows} {verb} damaged and {verb} left out.")
        # A file that cannot note this is told of again by the next run, so it gets no copy.
        with self.notices.on_failure("No copy of the save file is kept"), _naming_the_cause():
            self.write(lambda file: file.executemany(_NOTE_AS_TOLD, [(name,) for name in names]))
            if not self._kept:
                self._kept = self._run(lambda _: files.back_up(self.path, files.aside(self.path)))
                self.notices.post(f"A copy of the save file is kept as {self._kept.name}.")

    def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return self._attempt(work)
        except _DamageError:
            self._set_aside()
            return self._attempt(work)

    def _run_on_a_copy(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Even to read, SQLite must write beside the file, and an upgrade must write in it."""
        self.close()
        with (
            TemporaryDirectory() as folder,
            closing(Database(Path(folder, self.path.name), self._migrations)) as copy,
        ):
            files.copy(self.path, copy.path)
            result = copy._run(work)
        if copy.take_notices():
            self.notices.post("The save file is damaged and read-only. Games may be missing.")
        return result

    def _attempt(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            result = work(self._connect())
        except sqlite3.Error as error:
            self.close()
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _DAMAGE or str(error).startswith(_DAMAGE_WITHOUT_A_CODE):
                raise _DamageError from error
            if code == sqlite3.SQLITE_READONLY and files.header_forbids_writing(self.path):
                raise _DamageError from error
            raise StorageError(_CAUSES.get(code, printable(str(error)))) from error
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the spoilt schema
            self.close()
            raise _DamageError from error
        except (StorageError, _DamageError):
            self.close()
            raise
        return result

    def _connect(self) -> sqlite3.Connection:
        if self._connection and self._opened == self._identity():
            self._connection.execute(f"PRAGMA busy_timeout = {self._patience * 1000:.0f}")
            return self._connection
        self.close()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        files.free_companions(self.path)
        connection = self._connection = files.connect(self.path, self._patience)
        connection.row_factory = sqlite3.Row
        self._opened = self._identity()
        with _transaction(connection, "DEFERRED"):  # another copy may be upgrading the file
            versions = {self._version(connection), stated_version(connection)}
        # Each commit waits for the disk, so that a power cut loses nothing. macOS needs both.
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        _use_write_ahead_log(connection, self._patience)  # a restored copy has lost this setting
        if versions != {len(self._migrations)}:
            with _transaction(connection):
                if 0 < (version := self._version(connection)) < len(self._migrations):
                    files.back_up(self.path, self.path.with_name(_BEFORE_UPGRADE))
                migrate(connection, self._migrations, version)
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        if stated_version(connection) > len(self._migrations):
            raise StorageError("the save file is from a newer release, and is left alone")
        version = true_version(connection, self._migrations)
        if version is None or (version == 0 and stated_version(connection)):
            raise _DamageError
        return version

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
        with TemporaryDirectory(prefix="salvage-", dir=self.path.parent) as folder:
            new = Path(folder, "new.db")
            try:
                outcome = salvage(self.path, new, self._migrations)
            except sqlite3.Error as error:
                raise StorageError(
                    f"the save file is damaged, and cannot be copied ({error})"
                ) from error
            if self._opened != self._identity():
                return
            try:
                self._kept = files.replace(self.path, new)
            except PermissionError:
                raise StorageError(
                    "the save file is damaged and cannot be replaced, "
                    "perhaps because another program has it open"
                ) from None
        self.notices.post(
            f"The save file was damaged and is set aside as {self._kept.name}. {outcome}"
        )


@contextmanager
def _naming_the_cause() -> Iterator[None]:
    try:
        yield
    except _DamageError:
        raise StorageError("the save file is damaged") from None
    except (FileExistsError, NotADirectoryError):
        raise StorageError("a file is in the way of the save folder") from None
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower()
        raise StorageError(f"the save folder cannot be used ({cause})") from None


@contextmanager
def _transaction(connection: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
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
