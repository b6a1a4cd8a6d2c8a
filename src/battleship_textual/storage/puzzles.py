"""Saving puzzles, and listing them."""

import json
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import ClassVar, NamedTuple

from ..puzzle.forms import parse_puzzle
from ..puzzle.forms.own import format_puzzle
from ..puzzle.model import MARKS, Puzzle
from .conditions import SOUND_PUZZLE
from .database import Database
from .errors import BAD_VALUE_ERRORS, DamagedGameError
from .saver import Work

_TRIAL = "trial"
_LOOKED = """
    UPDATE puzzles SET seconds = max(seconds, ?), assisted = assisted OR ?
    WHERE key = ? AND NOT solved
"""
_SEEN = "You have begun this puzzle before, so this try sets no record."


class Change(NamedTuple):
    """One step of undo: the new mark of each of some cells, and whether a trial begins or ends."""

    marks: dict[int, str]
    trial: bool | None = None


@dataclass
class PuzzleRecord(Work):
    """A puzzle as it is stored. The first `done` moves stand, and the rest were undone."""

    noun: ClassVar[str] = "puzzle"

    puzzle: Puzzle
    level: str | None = None  # None, as is the seed, for one from a file
    seed: int | None = None
    daily: date | None = None
    moves: list[Change] = field(default_factory=list)
    done: int = 0
    seconds: float = 0
    assisted: bool = False
    seen: bool = False  # the player has begun this puzzle before
    solved: bool = False
    moved: bool = False  # whether there is a move to save
    updated: float = field(default=0, compare=False)  # as it was read from the file

    @property
    def title(self) -> str:
        """The puzzle's name as the player sees it."""
        return puzzle_title(self.puzzle.size, self.level)

    def store(self, file: sqlite3.Connection) -> str | None:
        """Write the puzzle. A window that has only looked adds its time and its hints, no more."""
        text = format_puzzle(self.puzzle)
        query = "SELECT key, assisted FROM puzzles WHERE text = ? OR key = ?"
        tries = dict(file.execute(query, (text, self.key)).fetchall())
        if self.key in tries and not self.moved:
            file.execute(_LOOKED, (self.seconds, self.assisted, self.key))
            return None
        self.assisted, self.moved = self.assisted or bool(tries.get(self.key)), False
        split = self.store_row(
            file,
            "puzzles",
            text=text,
            size=self.puzzle.size,
            level=self.level,
            seed=None if self.seed is None else str(self.seed),
            daily=self.daily and self.daily.isoformat(),
            moves=json.dumps([_move_data(move) for move in self.moves]),
            done=self.done,
            seconds=self.seconds,
            assisted=self.assisted,
            seen=self.seen,
            solved=self.solved,
        )
        if not tries or self.key in tries:
            return None
        self.seen = True
        file.execute("UPDATE puzzles SET seen = 1 WHERE key = ?", (self.key,))
        return f"{split} It sets no record." if split else _SEEN


class PuzzleEntry(NamedTuple):
    """A stored puzzle, without its cells and moves."""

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
        """Whether it was solved for the record: unassisted, at the first try."""
        return bool(self.solved and not (self.assisted or self.seen))


def puzzle_title(size: int, level: str | None) -> str:
    """A name such as `Puzzle 8x8, hard`."""
    return f"Puzzle {size}x{size}" + (f", {level}" if level else "")


def _move_data(move: Change) -> dict[str, str | bool]:
    marks: dict[str, str | bool] = {str(cell): mark for cell, mark in move.marks.items()}
    return marks if move.trial is None else marks | {_TRIAL: move.trial}


def _read_move(data: dict[str, str], cells: int) -> Change:
    """Each `index` raises for a value that is out of range."""
    trial = bool(data.pop(_TRIAL)) if _TRIAL in data else None
    marks = {range(cells).index(int(c)): MARKS[MARKS.index(mark)] for c, mark in data.items()}
    return Change(marks, trial)


def load_puzzle(database: Database, key: str) -> PuzzleRecord:
    """Read the puzzle with this key, or raise DamagedGameError."""
    rows = database.read(f"SELECT * FROM puzzles WHERE key = ? AND {SOUND_PUZZLE}", key)
    try:
        (row,) = rows
        puzzle = parse_puzzle(row["text"].encode())
        moves = [_read_move(data, len(puzzle.given)) for data in json.loads(row["moves"])]
        return PuzzleRecord(
            puzzle,
            row["level"],
            None if row["seed"] is None else int(row["seed"]),
            date.fromisoformat(row["daily"]) if row["daily"] else None,
            moves,
            range(len(moves) + 1).index(row["done"]),
            row["seconds"],
            assisted=bool(row["assisted"]),
            seen=bool(row["seen"]),
            solved=bool(row["solved"]),
            key=key,
            revision=int(row["revision"]),
            updated=row["updated"],
        )
    except BAD_VALUE_ERRORS:
        database.leave_out("puzzle", key)
        raise DamagedGameError("this puzzle's entry is missing or damaged") from None


def puzzle_entries(database: Database) -> list[PuzzleEntry]:
    """List the stored puzzles, the one played last first. A notice tells of any left out."""
    columns = ", ".join(PuzzleEntry._fields)
    rows = database.read(
        f"SELECT ({SOUND_PUZZLE}) AS sound, {columns} FROM puzzles", check="puzzles"
    )
    damaged, now, entries = database.was_left_out("puzzle"), time.time(), []
    for row in rows:
        with suppress(DamagedGameError):
            if not row["sound"] or row["key"] in damaged:
                load_puzzle(database, row["key"])
            entries.append(PuzzleEntry._make(row[1:]))
    return sorted(entries, key=lambda it: (it.updated <= now, it.updated), reverse=True)
