"""The one saver, through which all that a player does reaches the save file.

Work that cannot be saved waits in memory. It is tried again with the next save of any kind, and
whenever a front end calls `catch_up`.
"""

import os
import sqlite3
import time
from collections.abc import Callable
from typing import ClassVar, NamedTuple, Protocol, TypeVar

from .errors import StorageError
from .notices import Notices


class Receipt(NamedTuple):
    """What follows from storing some work, once the transaction is committed."""

    fields: dict[str, object]  # new values for the work's attributes
    notice: str | None = None


class Work(Protocol):
    """Something to save, such as a game or the answer to a drill."""

    kind: ClassVar[str]  # as in "This game is not being saved"

    @property
    def key(self) -> str:
        """The work's name in the file."""

    def store(self, file: sqlite3.Connection) -> Receipt:
        """Write the work. The transaction may yet fail, so the work itself must not change."""


W = TypeVar("W", bound=Work)


class Saver:
    """Saves work at once, or as soon as it can, and tells the player which."""

    def __init__(
        self, write: Callable[[Callable[[sqlite3.Connection], Receipt]], Receipt], notices: Notices
    ) -> None:
        self._write, self._notices = write, notices
        self._waiting: list[Work] = []
        self.trouble: str | None = None  # says what is not saved, and why

    def save(self, work: Work) -> None:
        """Commit this work, after any that is still waiting."""
        self._waiting = [*(other for other in self._waiting if other is not work), work]
        self.catch_up()

    def catch_up(self) -> None:
        """Commit the waiting work in order, as far as the file allows."""
        before, self.trouble = self.trouble, None
        try:
            while self._waiting:
                receipt = self._write(self._waiting[0].store)
                vars(self._waiting.pop(0)).update(receipt.fields)
                if receipt.notice:
                    self._notices.post(receipt.notice)
        except StorageError as error:
            self.trouble = f"This {self._waiting[-1].kind} is not being saved: {error.cause}."
        if self.trouble != before:
            self._notices.post(self.trouble or "Saving works again, and everything is saved.")

    def newest(self, work: W) -> W:
        """Return work that was read from the file, or the newer copy that waits to be saved."""
        same = (other for other in self._waiting if isinstance(other, type(work)))
        return next((other for other in same if other.key == work.key), work)


def new_key() -> str:
    """Make a random key to identify some work in the save file."""
    return os.urandom(12).hex()


def split_notice(kind: str) -> str:
    """Explain why work has been given a new key."""
    return (
        f"This {kind} was continued in another window. "
        f"What you do here goes on as a separate {kind}."
    )


def store_row(
    file: sqlite3.Connection, table: str, work: Work, revision: int, **values: object
) -> Receipt:
    """Write work that fills one row, whose `revision` counts its saves.

    If another window has saved the row since this one read it, the work gets a row of its own.
    """
    newer = f"SELECT 1 FROM {table} WHERE key = ? AND revision > ?"
    split = bool(file.execute(newer, (work.key, revision)).fetchall())
    fields: dict[str, object] = {"key": new_key() if split else work.key, "revision": revision + 1}
    row = {**values, **fields, "updated": time.time()}
    file.execute(
        f"INSERT INTO {table} (started, {', '.join(row)}) VALUES (:updated, :{', :'.join(row)})"
        f" ON CONFLICT (key) DO UPDATE SET {', '.join(f'{name} = :{name}' for name in row)}",
        row,
    )
    return Receipt(fields, split_notice(work.kind) if split else None)
