"""A puzzle in progress: marks, trials, undo, hints, the clock, and saving all of them."""

import time
from dataclasses import replace
from functools import lru_cache

from ...puzzle.forms.address import format_address
from ...puzzle.hints import PuzzleHint
from ...puzzle.marks import SHIP, Marking, is_solved, obvious_water, position
from ...puzzle.model import UNKNOWN, WATER, Puzzle
from ...puzzle.position import lines_of
from ...storage.database import Database
from ...storage.puzzles import Change, PuzzleRecord
from ...storage.settings import recall, remember
from ..daily import share_heading
from ..state import Unranked, tags_of
from .history import clock, stored_puzzles
from .state import PuzzleState, ShownHint

_CYCLE = {UNKNOWN: WATER, WATER: SHIP, SHIP: UNKNOWN}
_AUTO_WATER = "auto water"


class PuzzleSession:
    """A puzzle being played. Each move is saved before it appears in `state`."""

    state: PuzzleState

    def __init__(self, record: PuzzleRecord, database: Database) -> None:
        self.record, self.database = database.saver.newest(record), database
        self._first = all(entry.key == record.key for entry in stored_puzzles(database))
        self._since: float | None = None  # when the running clock was last read
        self._auto_water = recall(database, _AUTO_WATER) is True
        self._publish()

    def next_mark(self, cell: int) -> str:
        """What a click makes of a cell: water, then ship, then unknown again."""
        return _CYCLE.get(self.state.marks[cell], UNKNOWN)

    def mark(self, marking: Marking, *, joined: bool = False) -> PuzzleState:
        """Mark cells that are not given. A `joined` move is undone with the one before it."""
        puzzle, marks = self.record.puzzle, self.state.marks
        by_hand = {cell: mark for cell, mark in marking.items() if puzzle.given[cell] == UNKNOWN}
        if self.record.solved or all(marks[cell] == mark for cell, mark in by_hand.items()):
            return self.state
        water = self._water_after(by_hand) if self._auto_water else {}
        return self._make(Change(by_hand | water), joined=joined)

    def fill(self, line: int) -> PuzzleState:
        """Make water of what is unknown in a line. The columns are counted after the rows."""
        puzzle = self.record.puzzle
        unknown = self.state.position.unknown & lines_of(puzzle)[line].mask
        return self.mark(dict.fromkeys(puzzle.cells(unknown), WATER))

    def fill_obvious(self) -> PuzzleState:
        """Fill in the water that the marks so far make obvious."""
        return self._make(Change(dict.fromkeys(obvious_water(self.state.position), WATER)))

    def switch_auto_water(self) -> PuzzleState:
        """Begin or stop filling in the obvious water after every move, in every puzzle."""
        self._auto_water = not self._auto_water
        remember(self.database, _AUTO_WATER, self._auto_water)
        self._publish()
        return self.fill_obvious() if self._auto_water else self.state

    def switch_trial(self) -> PuzzleState:
        """Set a checkpoint, or keep the marks that were made since it."""
        return self._make(Change({}, trial=self.state.checkpoint is None))

    def go_back(self) -> PuzzleState:
        """Return to the checkpoint, as one move that can be undone."""
        if self.state.checkpoint is None:
            return self.state
        return self._make(Change(dict(enumerate(self.state.checkpoint)), trial=False))

    def restart(self) -> PuzzleState:
        """Clear every mark and any checkpoint, as one move that can be undone."""
        trial = None if self.state.checkpoint is None else False
        return self._make(Change(dict(enumerate(self.record.puzzle.given)), trial))

    def step(self, by: int) -> PuzzleState:
        """Undo with -1, and redo with 1."""
        record = self.record
        if record.solved or not 0 <= record.done + by <= len(record.moves):
            return self.state
        move = record.moves[min(record.done, record.done + by)]
        self.state = replace(self._go_to(record.done + by), changed=next(iter(move.marks), None))
        return self.state

    def show_hint(self, hint: PuzzleHint) -> PuzzleState:
        """Show where a hint says to look, which makes the puzzle assisted."""
        self.record.assisted = True
        self._save()
        self._publish()
        return self.view_hint(ShownHint(hint))

    def view_hint(self, hint: ShownHint | None) -> PuzzleState:
        """Show more of the hint in hand, or put it away."""
        self.state = replace(self.state, hint=hint)
        return self.state

    def run_clock(self, running: bool) -> None:
        """Start the clock, or stop it and save its time."""
        was_running = self._since is not None
        self._read_clock()
        self._since = time.monotonic() if running and not self.record.solved else None
        if was_running and not running and (self.record.revision or self.record.moved):
            self._save()

    def tick(self) -> PuzzleState:
        """Bring the time shown up to date."""
        self._read_clock()
        self.state = replace(self.state, seconds=self.record.seconds)
        return self.state

    def share_text(self) -> str:
        """Any result, and the address and the command with which a friend plays the same puzzle."""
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

    def _water_after(self, by_hand: dict[int, str]) -> dict[int, str]:
        """The automatic water, worked out afresh so that none outlasts the marks that caused it."""
        marks, drained = self.state.marks, dict.fromkeys(self._obvious_when_marked(), UNKNOWN)
        poured = {*obvious_water(position(self.record.puzzle, _marked(marks, drained | by_hand)))}
        if all(mark == UNKNOWN and marks[cell] != SHIP for cell, mark in by_hand.items()):
            poured &= drained.keys()  # or clearing one cell of water would fill the last again
        water = drained | dict.fromkeys(poured, WATER)
        return {cell: mark for cell, mark in water.items() if cell not in by_hand}

    def _obvious_when_marked(self) -> set[int]:
        """The water that followed from the other marks, rather than from the player's reasoning."""
        puzzle, found = self.record.puzzle, set[int]()
        marks = puzzle.given
        for move in self.record.moves[: self.record.done]:
            marks = _marked(marks, move.marks)
            found -= move.marks.keys()
            found |= _obvious_among(puzzle, marks, tuple(move.marks))
        return found

    def _make(self, move: Change, *, joined: bool = False) -> PuzzleState:
        """Add a move, unless it changes nothing."""
        record, marks = self.record, self.state.marks
        changes = {cell: mark for cell, mark in move.marks.items() if marks[cell] != mark}
        if record.solved or not (changes or move.trial is not None):
            return self.state
        del record.moves[record.done :]
        if joined:
            changes = record.moves.pop().marks | changes
        record.moves.append(Change(changes, move.trial))
        return self._go_to(len(record.moves))

    def _go_to(self, done: int) -> PuzzleState:
        record = self.record
        record.done, record.moved = done, True
        record.solved = is_solved(position(record.puzzle, self._replay()[0]))
        self._save()
        return self._publish()

    def _replay(self) -> tuple[str, str | None]:
        """The marks, and those at the checkpoint if a trial is under way."""
        marks, checkpoint = dict(enumerate(self.record.puzzle.given)), None
        for move in self.record.moves[: self.record.done]:
            marks |= move.marks
            if move.trial is not None:
                checkpoint = "".join(marks.values()) if move.trial else None
        return "".join(marks.values()), checkpoint

    def _read_clock(self) -> None:
        if self._since is not None:
            now = time.monotonic()
            self.record.seconds, self._since = self.record.seconds + now - self._since, now

    def _save(self) -> None:
        self._read_clock()
        if self.record.solved:
            self._since = None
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
            first_puzzle=self._first,
        )
        return self.state


def _marked(marks: str, marking: Marking) -> str:
    return "".join(marking.get(cell, mark) for cell, mark in enumerate(marks))


@lru_cache(maxsize=1024)  # each move asks again about all those before it
def _obvious_among(puzzle: Puzzle, marks: str, cells: tuple[int, ...]) -> set[int]:
    return {
        cell
        for cell in cells
        if marks[cell] == WATER
        and cell in obvious_water(position(puzzle, _marked(marks, {cell: UNKNOWN})))
    }
