"""The saver, through which all that a player does reaches the save file.

A session calls `Saver.save` after each shot, mark or answer, and before it shows the result. Only a
salvo's marks wait until it is fired. Each piece of work is one transaction that waits for the disk,
so what the player has seen survives a crash or a power cut. Trouble never stops the game:

- If the file is locked, read-only or on a full disk, the player is told why and plays on. The work
  waits in memory, and is tried again at every later save. The app also calls `catch_up` on a timer,
  and the command calls it on exit. Only work that still waits then is lost.
- If the file is damaged, `Database` replaces it with what can be rescued, and the save goes ahead.
  If even that fails, the work waits as above.
- If two windows go on with one game, the first to save keeps it. The other finds that out when it
  saves, and goes on under a new key, so neither overwrites the other. Work that fills one row finds
  it out by its `revision`. A game has many rows, so `games.py` compares its shots instead.
"""

import os
import sqlite3
import time
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar

from .errors import Notices, StorageError


@dataclass(kw_only=True)
class Work:
    """Something to save, such as a game or the answer to a drill."""

    noun: ClassVar[str]  # the noun for messages, as in "This game is not being saved"
    columns: ClassVar[tuple[str, ...]] = ()  # the attributes that go into its row as they are
    key: str = field(default_factory=lambda: os.urandom(12).hex())
    revision: int = 0  # counts its saves; if the file's is higher, another window has saved it

    def store(self, file: sqlite3.Connection) -> str | None:
        """Write the work as it is now, and return any notice for the player.

        This is called on a shallow copy, so it may set fields, but must not change a list in place.
        """
        raise NotImplementedError

    def split_off(self) -> str:
        """Take a new key, because another window has gone on under this one. Return the notice."""
        self.key = Work().key
        cause = f"This {self.noun} was continued in another window."
        return f"{cause} What you do here goes on as a separate {self.noun}."

    def store_row(self, file: sqlite3.Connection, table: str, **values: object) -> str | None:
        """Write work that fills one row, or split it off if another window has written that row."""
        query = f"SELECT 1 FROM {table} WHERE key = ? AND revision > ?"
        continued_elsewhere = file.execute(query, (self.key, self.revision)).fetchall()
        notice = self.split_off() if continued_elsewhere else None
        self.revision += 1
        self.write_row(file, table, revision=self.revision, **values)
        return notice

    def write_row(self, file: sqlite3.Connection, table: str, **values: object) -> None:
        """Insert or update the row of this key, with its `columns` and these other values."""
        row = {name: getattr(self, name) for name in self.columns}
        row |= {**values, "key": self.key, "updated": time.time()}
        names, marks = ", ".join(row), ", ".join(f":{name}" for name in row)
        insert = f"INSERT INTO {table} (started, {names}) VALUES (:updated, {marks})"
        file.execute(f"{insert} ON CONFLICT (key) DO UPDATE SET ({names}) = ({marks})", row)


W = TypeVar("W", bound=Work)
_Stored = tuple[Work, str | None]  # the work as storing has changed it, and any notice
_Transaction = Callable[[sqlite3.Connection], _Stored]


class Saver:
    def __init__(self, write: Callable[[_Transaction], _Stored], notices: Notices) -> None:
        self._write, self._notices = write, notices
        self._waiting: list[Work] = []
        self.trouble: str | None = None  # while work waits, a sentence that says why

    def save(self, work: Work) -> None:
        """Commit this work, after any that is still waiting."""
        self._waiting = [*(other for other in self._waiting if other is not work), work]
        self.catch_up()

    def catch_up(self) -> None:
        """Commit the waiting work in order, and post a notice if trouble begins or ends."""
        before, self.trouble = self.trouble, None
        try:
            while self._waiting:
                committed, notice = self._write(self._store_first)
                work = self._waiting.pop(0)
                for later in self._waiting:  # if a game took a new key, so does its waiting grade
                    if later.key == work.key:
                        later.key = committed.key
                # The copy is in the file, so the work takes over its fields, such as its revision.
                vars(work).update(vars(committed))
                self._notices.post(notice)
        except StorageError as error:
            in_hand = self._waiting[-1]  # what the player is doing now, whichever work failed
            self.trouble = f"This {in_hand.noun} is not being saved: {error.cause}."
        if self.trouble != before:
            self._notices.post(self.trouble or "Saving works again, and everything is saved.")

    def newest(self, work: W) -> W:
        """Given work that was read from the file, return any newer copy that waits to be saved."""
        same = (other for other in self._waiting if isinstance(other, type(work)))
        return next((other for other in same if other.key == work.key), work)

    def _store_first(self, file: sqlite3.Connection) -> _Stored:
        """Store a copy, because storing changes the work and the transaction may yet fail."""
        draft = copy(self._waiting[0])
        return draft, draft.store(file)
