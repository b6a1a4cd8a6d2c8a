"""The one saver, through which all that a player does reaches the save file."""

import os
import sqlite3
import time
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar

from .errors import StorageError
from .notices import Notices


@dataclass(kw_only=True)
class Work:
    """Something to save, such as a game or the answer to a drill."""

    kind: ClassVar[str]  # as in "This game is not being saved"
    key: str = field(default_factory=lambda: os.urandom(12).hex())
    revision: int = 0  # counts the calls of `store_row`, to notice one by another window

    def store(self, file: sqlite3.Connection) -> str | None:
        """Write the work, and return any notice for the player."""
        raise NotImplementedError

    def split(self) -> str:
        """Take a new key, because another window has gone on under this one, and say so."""
        self.key = Work().key
        cause = f"This {self.kind} was continued in another window."
        return f"{cause} What you do here goes on as a separate {self.kind}."

    def store_row(self, file: sqlite3.Connection, table: str, **values: object) -> str | None:
        """Write work that fills one row, or split it off if another window has written that row."""
        newer = f"SELECT 1 FROM {table} WHERE key = ? AND revision > ?"
        notice = self.split() if file.execute(newer, (self.key, self.revision)).fetchall() else None
        self.revision += 1
        row = {**values, "key": self.key, "revision": self.revision, "updated": time.time()}
        names, marks = ", ".join(row), ", ".join(f":{name}" for name in row)
        insert = f"INSERT INTO {table} (started, {names}) VALUES (:updated, {marks})"
        file.execute(f"{insert} ON CONFLICT (key) DO UPDATE SET ({names}) = ({marks})", row)
        return notice


W = TypeVar("W", bound=Work)
Stored = tuple[Work, str | None]  # the work as it is once stored, and any notice


class Saver:
    """Saves work at once. What cannot be saved waits in memory for the next save or `catch_up`."""

    def __init__(
        self, write: Callable[[Callable[[sqlite3.Connection], Stored]], Stored], notices: Notices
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
                committed, notice = self._write(self._store_first)
                vars(self._waiting.pop(0)).update(vars(committed))
                self._notices.post(notice)
        except StorageError as error:
            self.trouble = f"This {self._waiting[-1].kind} is not being saved: {error.cause}."
        if self.trouble != before:
            self._notices.post(self.trouble or "Saving works again, and everything is saved.")

    def newest(self, work: W) -> W:
        """Return work that was read from the file, or the newer copy that waits to be saved."""
        same = (other for other in self._waiting if isinstance(other, type(work)))
        return next((other for other in same if other.key == work.key), work)

    def _store_first(self, file: sqlite3.Connection) -> Stored:
        """Storing changes the work, and the transaction may yet fail, so it is done to a copy."""
        draft = copy(self._waiting[0])
        return draft, draft.store(file)
