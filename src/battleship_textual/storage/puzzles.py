"""Saving, loading and listing puzzles. Each try at a puzzle is one row."""

import json
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import ClassVar, NamedTuple

from ..puzzle.model import MARKS, Puzzle
from .database import Database
from .errors import DamagedGameError
from .saver import Work
from .schema import LATEST_FIRST, SOUND_PUZZLE

_SAVE_TIME_AND_HINTS = """
    UPDATE puzzles SET seconds = max(seconds, ?), assisted = assisted OR ?
    WHERE key = ? AND NOT solved
"""
_SECOND_TRY = "You have begun this puzzle before, so this try sets no record."


class Change(NamedTuple):
    """What one undo takes back. The save file calls it a move."""

    marks: dict[int, str]  # the new mark of each cell that changes
    trial: bool | None = None  # True if a trial begins here, and False if one ends


@dataclass
class PuzzleRecord(Work):
    noun: ClassVar[str] = "puzzle"
    columns = "level", "done", "seconds", "assisted", "seen", "solved"

    puzzle: Puzzle
    level: str | None = None  # a puzzle from a file has no level and no seed
    seed: int | None = None
    daily: date | None = None
    changes: list[Change] = field(default_factory=list)
    done: int = 0  # this many changes stand, and the rest were undone
    seconds: float = 0
    assisted: bool = False
    seen: bool = False  # the player has begun this puzzle before
    solved: bool = False
    has_new_change: bool = False  # made, undone or redone since the last save
    updated: float = field(default=0, compare=False)  # as it was read from the file

    @property
    def title(self) -> str:
        return puzzle_title(self.puzzle.size, self.level)

    def store(self, file: sqlite3.Connection) -> str | None:
        """A window that has changed no mark saves only its time and whether it took a hint."""
        from ..puzzle.forms.own import format_puzzle  # every start imports this module

        text = format_puzzle(self.puzzle)
        query = "SELECT key, assisted FROM puzzles WHERE text = ? OR key = ?"
        tries = dict(file.execute(query, (text, self.key)).fetchall())
        if self.key in tries and not self.has_new_change:
            file.execute(_SAVE_TIME_AND_HINTS, (self.seconds, self.assisted, self.key))
            return None
        self.assisted = self.assisted or bool(tries.get(self.key))  # perhaps in another window
        self.has_new_change = False
        split_notice = self.store_row(
            file,
            "puzzles",
            text=text,
            size=self.puzzle.size,
            seed=None if self.seed is None else str(self.seed),
            daily=self.daily and self.daily.isoformat(),
            moves=json.dumps([_write_change(change) for change in self.changes]),
        )
        if not tries or self.key in tries:
            return None
        self.seen = True
        file.execute("UPDATE puzzles SET seen = 1 WHERE key = ?", (self.key,))
        return f"{split_notice} It sets no record." if split_notice else _SECOND_TRY


class PuzzleEntry(NamedTuple):
    """A stored puzzle, without its cells and changes."""

    key: str
    started: float
    updated: float
    size: int
    level: str | None
    daily: str | None
    seconds: float
    assisted: bool
    seen: bool
    solved: bool

    @property
    def ranked(self) -> bool:
        """Whether its time counts: it was solved at the first try, without hints."""
        return bool(self.solved and not (self.assisted or self.seen))


def puzzle_title(size: int, level: str | None) -> str:
    return f"Puzzle {size}x{size}" + (f", {level}" if level else "")


def _write_change(change: Change) -> dict[str, str | bool]:
    marks: dict[str, str | bool] = {str(cell): mark for cell, mark in change.marks.items()}
    return marks if change.trial is None else marks | {"trial": change.trial}


def _read_change(data: dict[str, str], cells: int) -> Change:
    trial = bool(data.pop("trial")) if "trial" in data else None
    # Each `index` raises ValueError for a cell or a mark that does not exist.
    marks = {range(cells).index(int(c)): MARKS[MARKS.index(mark)] for c, mark in data.items()}
    return Change(marks, trial)


def load_puzzle(database: Database, key: str) -> PuzzleRecord:
    """Raises DamagedGameError if the puzzle is missing or cannot be read."""
    from ..puzzle.forms import parse_puzzle

    rows = database.read(f"SELECT * FROM puzzles WHERE key = ? AND {SOUND_PUZZLE}", key)
    with database.reading_row("puzzle", key):
        (row,) = rows
        puzzle = parse_puzzle(row["text"].encode())
        changes = [_read_change(data, len(puzzle.given)) for data in json.loads(row["moves"])]
        return PuzzleRecord(
            puzzle,
            row["level"],
            None if row["seed"] is None else int(row["seed"]),
            date.fromisoformat(row["daily"]) if row["daily"] else None,
            changes,
            range(len(changes) + 1).index(row["done"]),  # raises if it is out of range
            row["seconds"],
            assisted=bool(row["assisted"]),
            seen=bool(row["seen"]),
            solved=bool(row["solved"]),
            key=key,
            revision=int(row["revision"]),
            updated=row["updated"],
        )
    raise DamagedGameError("this puzzle's entry is missing or damaged")


def puzzle_entries(database: Database) -> list[PuzzleEntry]:
    """List the stored puzzles, the latest first. A notice tells of any that cannot be read."""
    columns = ", ".join(PuzzleEntry._fields)
    query = f"SELECT ({SOUND_PUZZLE}) AS sound, {columns} FROM puzzles {LATEST_FIRST}"
    entries = []
    with database.notices.on_failure():
        rows = database.read(query, time.time(), check="puzzles")
        damaged = database.was_left_out("puzzle")
        for row in rows:
            with suppress(DamagedGameError):
                if not row["sound"] or row["key"] in damaged:
                    load_puzzle(database, row["key"])  # it reports the damage, and raises
                entries.append(PuzzleEntry._make(row[1:]))
    return entries
