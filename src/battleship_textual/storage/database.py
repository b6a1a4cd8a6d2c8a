"""The SQLite file: opening it, upgrading it, and what to do when it fails.

The file opens on first use, and again after any failure, so saving resumes as soon as it can. A
lock or a full disk raises a StorageError that names the cause. Damage is of two sizes:

- A damaged file is kept as `damaged-….db`, and a new one is made of the rows that can be read. The
  read or write that met the damage is then tried once more.
- A damaged row stays where it is, since a newer release may be able to read it. Whoever meets it
  calls `leave_out`. The player is told once, and a copy of the file is kept.
"""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from ..engine import plural, printable
from . import files
from .errors import BAD_VALUE_ERRORS, Notices, StorageError
from .salvage import salvage
from .saver import Saver
from .schema import MIGRATIONS, migrate, stated_version, true_version

T = TypeVar("T")

_PATIENCE = 1.0  # seconds to wait for another window's lock
_DAMAGE_CODES = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG}
_DAMAGE_MESSAGES = ("no such table", "unsupported file format")
_TOLD_BEFORE = "SELECT name FROM settings WHERE name GLOB 'damaged *' AND typeof(name) = 'text'"
_NOTE_AS_TOLD = "INSERT OR IGNORE INTO settings VALUES (?, 'true')"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "the save file is locked by another program",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the save file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the save folder cannot be written to",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


class _DamagedFileError(Exception):
    pass


class Database:
    def __init__(
        self, path: Path | None = None, migrations: Sequence[Sequence[str]] = MIGRATIONS
    ) -> None:
        self.path = path or files.default_path()
        self.notices = Notices()
        self.saver = Saver(self.write, self.notices)
        self._migrations = tuple(map(tuple, migrations))
        self._connection: sqlite3.Connection | None = None
        self._opened_file: tuple[int, int] | None = None  # another window may replace it
        self._patience = _PATIENCE
        self._checked_tables: set[str] = set()
        self._kept_copy: Path | None = None  # of the damaged file, if this run has made one
        self._left_out: set[str] = set()  # names such as "damaged game KEY"
        self._told: set[str] = set()  # those of them that `take_notices` has dealt with

    def read(self, query: str, *values: object, check: str | None = None) -> list[Any]:
        """Return the rows of a query. Reading creates no file.

        A bad page can hide rows without an error, so `check` names a table to test for that first.
        """

        def fetch(connection: sqlite3.Connection) -> list[Any]:
            if check and check not in self._checked_tables:
                if connection.execute(f"PRAGMA integrity_check({check})").fetchone()[0] != "ok":
                    raise _DamagedFileError
                self._checked_tables.add(check)
            return connection.execute(query, values).fetchall()

        if files.identity(self.path) is None:
            return []
        with _as_storage_error():
            return self._run_on_a_copy(fetch) if files.read_only(self.path) else self._run(fetch)

    def write(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run `job`, perhaps twice, as one transaction. What a player does goes to `saver`."""

        def transact(connection: sqlite3.Connection) -> T:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                self._checked_version(connection)  # a newer release may have upgraded it since
                return job(connection)

        try:
            with _as_storage_error():
                result = self._run(transact)
        except StorageError:
            self._patience = 0.02  # a lock that outlasted us once must not slow every later shot
            raise
        self._patience = _PATIENCE
        return result

    def leave_out(self, noun: str, key: object) -> None:
        """Note that a damaged row was passed over. `noun` is a word such as "game" or "drill"."""
        if (name := f"damaged {noun} {key}") not in self._left_out:
            self._left_out.add(name)
            self.notices.listener()

    @contextmanager
    def reading_row(self, noun: str, key: object) -> Iterator[None]:
        """Leave the row out if its values cannot be read, and go on after the block."""
        try:
            yield
        except BAD_VALUE_ERRORS:
            self.leave_out(noun, key)

    def was_left_out(self, noun: str) -> set[str]:
        """Return the keys that were passed over under this noun, in this run or an earlier one."""
        prefix, names = f"damaged {noun} ", self._left_out | self._told_before()
        return {name.removeprefix(prefix) for name in names if name.startswith(prefix)}

    def take_notices(self) -> str | None:
        """Return the waiting notices, with a count of the damaged rows that are newly found."""
        if untold := self._left_out - self._told:
            self._told |= untold
            if new := untold - self._told_before():
                self._tell_of_damaged_rows(new)
        return self.notices.take()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
        self._checked_tables.clear()

    def _told_before(self) -> set[str]:
        with self.notices.on_failure():
            return {name for (name,) in self.read(_TOLD_BEFORE)}
        return set()

    def _tell_of_damaged_rows(self, names: set[str]) -> None:
        for noun, count in Counter(name.split()[1] for name in sorted(names)).items():
            rows, verb = plural(count, f"saved {noun}"), "is" if count == 1 else "are"
            self.notices.post(f"{rows} {verb} damaged and {verb} left out.")
        # Write the note first. Otherwise a file that cannot take it would be copied by every run.
        with self.notices.on_failure("No copy of the save file is kept"), _as_storage_error():
            self.write(lambda file: file.executemany(_NOTE_AS_TOLD, [(name,) for name in names]))
            if not self._kept_copy:
                target = files.name_for_damaged(self.path)
                self._kept_copy = self._run(lambda _: files.back_up(self.path, target))
                self.notices.post(f"A copy of the save file is kept as {target.name}.")

    def _run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return self._attempt(job)
        except _DamagedFileError:
            self._replace_damaged_file()
            return self._attempt(job)

    def _run_on_a_copy(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Read a read-only file. Even to read, SQLite must write beside it, or upgrade it."""
        self.close()
        with TemporaryDirectory() as folder:
            with closing(Database(Path(folder, self.path.name), self._migrations)) as copy:
                files.copy(self.path, copy.path)
                result = copy._run(job)
            if copy.take_notices():
                self.notices.post("The save file is damaged and read-only. Games may be missing.")
        return result

    def _attempt(self, job: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return job(self._connect())
        except Exception as error:
            self.close()
            if _means_damage(error, self.path):
                raise _DamagedFileError from error
            raise

    def _connect(self) -> sqlite3.Connection:
        if self._connection and self._opened_file == files.identity(self.path):
            self._connection.execute(f"PRAGMA busy_timeout = {self._patience * 1000:.0f}")
            return self._connection
        self.close()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        files.make_companions_writable(self.path)
        connection = self._connection = files.connect(self.path, self._patience)
        connection.row_factory = sqlite3.Row
        self._opened_file = files.identity(self.path)
        with connection:
            connection.execute("BEGIN")  # another window may be upgrading the file
            # A file may be an old one, or a new one that has lost its stated version in a dump.
            newest = len(self._migrations)
            up_to_date = self._checked_version(connection) == stated_version(connection) == newest
        # Each commit waits for the disk, so that a power cut loses nothing. macOS needs both.
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        _use_write_ahead_log(connection, self._patience)  # a restored backup has lost this setting
        if not up_to_date:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if 0 < (version := self._checked_version(connection)) < newest:
                    files.back_up(self.path, self.path.with_name("before-upgrade.db"))
                migrate(connection, self._migrations, version)
        return connection

    def _checked_version(self, connection: sqlite3.Connection) -> int:
        if stated_version(connection) > len(self._migrations):
            raise StorageError("the save file is from a newer release, and is left alone")
        version = true_version(connection, self._migrations)
        if version is None or (version == 0 and stated_version(connection)):
            raise _DamagedFileError
        return version

    def _replace_damaged_file(self) -> None:
        if self._opened_file != files.identity(self.path):  # another window has replaced it
            return
        with TemporaryDirectory(prefix="salvage-", dir=self.path.parent) as folder:
            new = Path(folder, "new.db")
            try:
                outcome = salvage(self.path, new, self._migrations)
            except sqlite3.Error as error:
                cause = f"the save file is damaged, and cannot be copied ({error})"
                raise StorageError(cause) from error
            if self._opened_file != files.identity(self.path):
                return
            try:
                kept = self._kept_copy = files.replace(self.path, new)
            except PermissionError:
                cause = "the save file is damaged and cannot be replaced"
                guess = "perhaps because another program has it open"
                raise StorageError(f"{cause}, {guess}") from None
        self.notices.post(f"The save file was damaged and is set aside as {kept.name}. {outcome}")


def _primary_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _means_damage(error: Exception, path: Path) -> bool:
    if not isinstance(error, sqlite3.Error):
        return isinstance(error, UnicodeDecodeError)  # SQLite's message quotes a damaged schema
    if _primary_code(error) == sqlite3.SQLITE_READONLY:
        return files.header_forbids_writing(path)
    return _primary_code(error) in _DAMAGE_CODES or str(error).startswith(_DAMAGE_MESSAGES)


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StorageError(_CAUSES.get(_primary_code(error), printable(str(error)))) from error
    except _DamagedFileError:
        raise StorageError("the save file is damaged") from None
    except (FileExistsError, NotADirectoryError):
        raise StorageError("a file is in the way of the save folder") from None
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower()
        raise StorageError(f"the save folder cannot be used ({cause})") from None


def _use_write_ahead_log(connection: sqlite3.Connection, patience: float) -> None:
    """Two windows may be creating the file at once, and SQLite does not wait for this lock."""
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
