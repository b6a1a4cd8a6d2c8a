"""A puzzle in play: marks, undo, trials, hints and the clock, all saved as they change.

The record keeps only a list of changes, and the marks come from replaying those that are not
undone. A *trial* is the player's what-if mode, which the screen calls the pencil. It begins at a
checkpoint, and ends when the player either keeps the marks made since then or erases them.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ...puzzle.forms.address import format_address
from ...puzzle.hints import PuzzleHint, Statement
from ...puzzle.knowledge import Knowledge
from ...puzzle.marks import SHIP, Marking, is_solved, obvious_water
from ...puzzle.model import UNKNOWN, WATER, Puzzle
from ...storage.database import Database
from ...storage.puzzles import Change, PuzzleRecord, puzzle_entries
from ...storage.settings import recall, remember
from ..daily import share_heading
from ..state import Unranked, tags_of
from .history import clock

_NEXT_MARK = {UNKNOWN: WATER, WATER: SHIP, SHIP: UNKNOWN}
_AUTO_WATER = "auto water"


@dataclass(frozen=True)
class ShownHint:
    """A hint, and how much of it the player has asked for."""

    whole: PuzzleHint
    explained: bool = False  # until then, it says only where to look
    link: int | None = None  # the line of its chain that the player has picked out

    @property
    def statement(self) -> Statement:
        return self.whole.conclusion if self.explained else self.whole.pointer

    @property
    def chain(self) -> Sequence[Statement]:
        return self.whole.chain if self.explained else ()

    @property
    def contradiction(self) -> Statement | None:
        """The last line of the chain, unless that settles a cell, as it does after elimination."""
        last = self.chain[-1] if self.chain else None
        return None if last is None or last.ship or last.water else last


@dataclass(frozen=True, kw_only=True, eq=False)
class PuzzleState:
    title: str
    level: str | None
    puzzle: Puzzle
    marks: str  # the given cells and the player's marks
    checkpoint: str | None  # the marks when the trial began, if one is under way
    auto_water: bool
    tags: tuple[str, ...]
    solved: bool
    seconds: float
    first_puzzle: bool  # the player has begun no other
    hint: ShownHint | None = None
    changed_cell: int | None = None  # where an undo or a redo has just taken effect

    @cached_property
    def known(self) -> Knowledge:
        return Knowledge.of(self.puzzle, self.marks)

    def on_trial(self, cell: int) -> bool:
        """Whether a cell's mark was made since the checkpoint."""
        return self.checkpoint is not None and self.checkpoint[cell] != self.marks[cell]


class PuzzleSession:
    """Each action saves its change, and then returns the new `state`."""

    state: PuzzleState

    def __init__(self, record: PuzzleRecord, database: Database) -> None:
        self.record, self.database = database.saver.newest(record), database
        self._is_first = all(entry.key == record.key for entry in puzzle_entries(database))
        self._clock_read_at: float | None = None  # None while the clock is stopped
        self._auto_water = recall(database, _AUTO_WATER) is True
        self._publish()

    def next_mark(self, cell: int) -> str:
        return _NEXT_MARK.get(self.state.marks[cell], UNKNOWN)

    def mark(self, marking: Marking, *, joined: bool = False) -> PuzzleState:
        """Mark cells that are not given. A `joined` change is undone with the one before it."""
        puzzle, marks = self.record.puzzle, self.state.marks
        by_hand = {cell: mark for cell, mark in marking.items() if puzzle.given[cell] == UNKNOWN}
        if all(marks[cell] == mark for cell, mark in by_hand.items()):
            return self.state
        water = self._automatic_water(by_hand) if self._auto_water else {}
        return self._change(by_hand | water, joined=joined)

    def fill(self, line: int) -> PuzzleState:
        """Mark the unknown cells of one of `Puzzle.lines` as water."""
        puzzle = self.record.puzzle
        unknown = self.state.known.unknown & puzzle.lines[line].mask
        return self.mark(dict.fromkeys(puzzle.cells(unknown), WATER))

    def fill_obvious(self) -> PuzzleState:
        return self._change(dict.fromkeys(obvious_water(self.state.known), WATER))

    def switch_auto_water(self) -> PuzzleState:
        """Begin or stop filling in the obvious water after every change, in every puzzle."""
        self._auto_water = not self._auto_water
        remember(self.database, _AUTO_WATER, self._auto_water)
        self._publish()
        return self.fill_obvious() if self._auto_water else self.state

    def switch_trial(self) -> PuzzleState:
        """Begin a trial, or end it and keep its marks."""
        return self._change({}, trial=self.state.checkpoint is None)

    def erase_trial(self) -> PuzzleState:
        if self.state.checkpoint is None:
            return self.state
        return self._change(dict(enumerate(self.state.checkpoint)), trial=False)

    def restart(self) -> PuzzleState:
        """Clear every mark and end any trial, as one change that can be undone."""
        trial = None if self.state.checkpoint is None else False
        return self._change(dict(enumerate(self.record.puzzle.given)), trial)

    def step(self, by: int) -> PuzzleState:
        """Undo with -1, and redo with 1."""
        record = self.record
        if record.solved or not 0 <= record.done + by <= len(record.changes):
            return self.state
        change = record.changes[min(record.done, record.done + by)]
        first_cell = next(iter(change.marks), None)
        self.state = replace(self._go_to(record.done + by), changed_cell=first_cell)
        return self.state

    def show_hint(self, hint: PuzzleHint) -> PuzzleState:
        """Show the first stage of a new hint, which makes the puzzle assisted."""
        self.record.assisted = True
        self._save()
        self._publish()
        return self.update_hint(ShownHint(hint))

    def update_hint(self, hint: ShownHint | None) -> PuzzleState:
        self.state = replace(self.state, hint=hint)
        return self.state

    def run_clock(self, running: bool) -> None:
        """Start or stop the clock. Stopping saves the time, unless the puzzle was never touched."""
        was_running = self._clock_read_at is not None
        self._read_clock()
        self._clock_read_at = time.monotonic() if running and not self.record.solved else None
        if was_running and not running and (self.record.revision or self.record.has_new_change):
            self._save()

    def tick(self) -> PuzzleState:
        self._read_clock()
        self.state = replace(self.state, seconds=self.record.seconds)
        return self.state

    def share_text(self) -> str:
        """Return any result, with the address and the command that open the same puzzle."""
        record = self.record
        unranked = Unranked.of(assisted=record.assisted, seen=record.seen)
        lines = [share_heading(record.title, record.daily, unranked)]
        if record.solved:
            lines.append(f"Solved in {clock(record.seconds)}")
        lines.append(format_address(record.puzzle))
        if record.level:
            flags = f"--size {record.puzzle.size} --level {record.level} --seed {record.seed}"
            lines.append(f"battleship puzzle {flags}")
        return "\n".join(lines)

    def _automatic_water(self, by_hand: dict[int, str]) -> dict[int, str]:
        """Take away all the obvious water and fill it in again, so that none outlasts its cause."""
        marks, cleared = self.state.marks, dict.fromkeys(self._obvious_when_marked(), UNKNOWN)
        known = Knowledge.of(self.record.puzzle, _marked(marks, cleared | by_hand))
        refilled = set(obvious_water(known))
        only_clears_water = all(m == UNKNOWN and marks[c] != SHIP for c, m in by_hand.items())
        if only_clears_water:
            refilled &= cleared.keys()  # or the water that was cleared before would come back
        water = cleared | dict.fromkeys(refilled, WATER)
        return {cell: mark for cell, mark in water.items() if cell not in by_hand}

    def _obvious_when_marked(self) -> set[int]:
        """Find the water that followed from other marks, and not from the player's reasoning."""
        puzzle, found = self.record.puzzle, set[int]()
        marks = puzzle.given
        for change in self.record.changes[: self.record.done]:
            marks = _marked(marks, change.marks)
            found -= change.marks.keys()
            found |= _obvious_among(puzzle, marks, tuple(change.marks))
        return found

    def _change(
        self, marking: Marking, trial: bool | None = None, *, joined: bool = False
    ) -> PuzzleState:
        """Add a change in place of any that were undone, unless it would change nothing."""
        record = self.record
        new = {cell: mark for cell, mark in marking.items() if self.state.marks[cell] != mark}
        if record.solved or (not new and trial is None):
            return self.state
        del record.changes[record.done :]
        if joined:
            new = record.changes.pop().marks | new
        record.changes.append(Change(new, trial))
        return self._go_to(len(record.changes))

    def _go_to(self, done: int) -> PuzzleState:
        record = self.record
        record.done, record.has_new_change = done, True
        marks, _ = self._replay()
        record.solved = is_solved(Knowledge.of(record.puzzle, marks))
        self._save()
        return self._publish()

    def _replay(self) -> tuple[str, str | None]:
        """Return the marks, and those at the checkpoint if a trial is under way."""
        marks, checkpoint = dict(enumerate(self.record.puzzle.given)), None
        for change in self.record.changes[: self.record.done]:
            marks |= change.marks
            if change.trial is not None:
                checkpoint = "".join(marks.values()) if change.trial else None
        return "".join(marks.values()), checkpoint

    def _read_clock(self) -> None:
        if self._clock_read_at is not None:
            now = time.monotonic()
            self.record.seconds += now - self._clock_read_at
            self._clock_read_at = None if self.record.solved else now

    def _save(self) -> None:
        self._read_clock()
        self.database.saver.save(self.record)

    def _publish(self) -> PuzzleState:
        record = self.record
        marks, checkpoint = self._replay()
        self.state = PuzzleState(
            title=record.title,
            level=record.level,
            puzzle=record.puzzle,
            marks=marks,
            checkpoint=None if record.solved else checkpoint,
            auto_water=self._auto_water,
            tags=tags_of(record.daily, Unranked.of(assisted=record.assisted, seen=record.seen)),
            solved=record.solved,
            seconds=record.seconds,
            first_puzzle=self._is_first,
        )
        return self.state


def _marked(marks: str, marking: Marking) -> str:
    return "".join(marking.get(cell, mark) for cell, mark in enumerate(marks))


@lru_cache(maxsize=1024)  # each change asks again about all those before it
def _obvious_among(puzzle: Puzzle, marks: str, cells: tuple[int, ...]) -> set[int]:
    """Return those of the cells that are water, and that the other marks make obvious."""
    return {
        cell
        for cell in cells
        if marks[cell] == WATER
        and cell in obvious_water(Knowledge.of(puzzle, _marked(marks, {cell: UNKNOWN})))
    }
