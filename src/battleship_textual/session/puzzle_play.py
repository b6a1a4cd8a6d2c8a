"""A puzzle in progress: marks, undo, hints, the clock, and saving all of them."""

import time
from dataclasses import dataclass, replace
from functools import cached_property

from ..puzzle.marks import SHIP, Marking, PuzzleHint, is_solved, position
from ..puzzle.model import UNKNOWN, WATER, Puzzle
from ..puzzle.position import Position, lines_of
from ..storage.database import Database, StorageError
from ..storage.puzzles import PuzzleRecord, save_puzzle
from .puzzle_choices import clock, stored_puzzles
from .state import Unranked, tags_of

_CYCLE = {UNKNOWN: WATER, WATER: SHIP, SHIP: UNKNOWN}


@dataclass(frozen=True, kw_only=True, eq=False)
class PuzzleState:
    """A puzzle at one moment. The puzzle screen binds its widgets to this."""

    title: str
    level: str | None
    puzzle: Puzzle
    marks: str  # the givens and the player's marks, one for each cell
    tags: tuple[str, ...]
    solved: bool
    seconds: float
    first_puzzle: bool
    unsaved: str | None
    hint: PuzzleHint | None = None

    @cached_property
    def position(self) -> Position:
        """The marks as masks."""
        return position(self.puzzle, self.marks)


class PuzzleSession:
    """A puzzle being played. Each move is saved before it appears in `state`."""

    state: PuzzleState

    def __init__(self, record: PuzzleRecord, database: Database) -> None:
        self.record, self.database = record, database
        self._first = all(entry.key == record.key for entry in stored_puzzles(database))
        self._since: float | None = None  # when the running clock was last read
        self._unsaved: str | None = None
        self._publish()

    def next_mark(self, cell: int) -> str:
        """What a click makes of a cell: water, then ship, then unknown again."""
        return _CYCLE.get(self.state.marks[cell], UNKNOWN)

    def mark(self, move: Marking, *, joined: bool = False) -> PuzzleState:
        """Mark cells that are not given. A `joined` move is undone with the one before it."""
        record, marks = self.record, self.state.marks
        move = {
            c: m for c, m in move.items() if record.puzzle.given[c] == UNKNOWN and marks[c] != m
        }
        if record.solved or not move:
            return self.state
        del record.moves[record.done :]
        record.moves.append((record.moves.pop() if joined and record.moves else {}) | move)
        return self._go_to(len(record.moves))

    def fill(self, line: int) -> PuzzleState:
        """Make water of what is unknown in a line. The columns are counted after the rows."""
        puzzle = self.record.puzzle
        unknown = self.state.position.unknown & lines_of(puzzle)[line].mask
        return self.mark(dict.fromkeys(puzzle.cells(unknown), WATER))

    def restart(self) -> PuzzleState:
        """Clear every mark, as one move that can be undone."""
        return self.mark(dict.fromkeys(range(len(self.state.marks)), UNKNOWN))

    def step(self, by: int) -> PuzzleState:
        """Undo with -1, and redo with 1."""
        record = self.record
        if record.solved or not 0 <= record.done + by <= len(record.moves):
            return self.state
        return self._go_to(record.done + by)

    def show_hint(self, hint: PuzzleHint) -> PuzzleState:
        """Show a hint, which makes the puzzle assisted."""
        self.record.assisted = True
        self._save()
        self.state = replace(self._publish(), hint=hint)
        return self.state

    def run_clock(self, running: bool) -> None:
        """Start the clock, or stop it and save its time."""
        was_running = self._since is not None
        self._read_clock()
        self._since = time.monotonic() if running and not self.record.solved else None
        if was_running and not running and (self.record.revision or self._unsaved):
            self._save()

    def tick(self) -> PuzzleState:
        """Bring the time shown up to date."""
        self._read_clock()
        self.state = replace(self.state, seconds=self.record.seconds)
        return self.state

    def share_text(self) -> str:
        """The result, and the command with which a friend plays the same puzzle."""
        record = self.record
        lines = [
            " · ".join([f"Battleship: {record.title}", *self.state.tags]),
            f"Solved in {clock(record.seconds)}",
        ]
        if record.level:
            flags = f"--size {record.puzzle.size} --level {record.level} --seed {record.seed}"
            lines.append(f"battleship puzzle {flags}")
        return "\n".join(lines)

    def _go_to(self, done: int) -> PuzzleState:
        record = self.record
        record.done = done
        record.solved = is_solved(position(record.puzzle, self._marks()))
        self._save()
        return self._publish()

    def _marks(self) -> str:
        marks = dict(enumerate(self.record.puzzle.given))
        for move in self.record.moves[: self.record.done]:
            marks |= move
        return "".join(marks.values())

    def _read_clock(self) -> None:
        if self._since is not None:
            now = time.monotonic()
            self.record.seconds, self._since = self.record.seconds + now - self._since, now

    def _save(self) -> None:
        self._read_clock()
        if self.record.solved:
            self._since = None
        try:
            save_puzzle(self.database, self.record)
        except StorageError as error:
            self._unsaved = f"This puzzle is not being saved: {error.cause}."
        else:
            self._unsaved = None

    def _publish(self) -> PuzzleState:
        record = self.record
        self.state = PuzzleState(
            title=record.title,
            level=record.level,
            puzzle=record.puzzle,
            marks=self._marks(),
            tags=tags_of(record.daily, Unranked.of(assisted=record.assisted, seen=record.seen)),
            solved=record.solved,
            seconds=record.seconds,
            first_puzzle=self._first,
            unsaved=self._unsaved,
        )
        return self.state
