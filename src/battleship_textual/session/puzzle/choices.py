"""Getting the puzzle that the player asks for: generated, read from a file, or pasted."""

import secrets
from dataclasses import replace
from datetime import date

from ...engine import BattleshipError, printable
from ...puzzle.forms import MAX_BYTES, parse_puzzle
from ...puzzle.generating import generate
from ...puzzle.knowledge import Knowledge
from ...puzzle.links import holds_address
from ...puzzle.marks import is_solved
from ...puzzle.model import FLEETS, PUZZLE_LEVELS, Puzzle, PuzzleError
from ...puzzle.solving import only_solution
from ...storage.board_files import read_file
from ...storage.puzzles import PuzzleRecord
from ..daily import DAILY_PUZZLE, today

DEFAULT_SIZE, DEFAULT_LEVEL = DAILY_PUZZLE
ALREADY_SOLVED = "This puzzle is already solved: every ship is given."


def new_puzzle(
    size: int, level: str, seed: int | None = None, *, daily: bool = False
) -> PuzzleRecord:
    if daily:
        return daily_puzzle(today(), size, level)
    if seed is None:
        seed = secrets.randbelow(1_000_000)
    return PuzzleRecord(generate(size, level, seed), level, seed)


def daily_puzzle(day: date, size: int = DEFAULT_SIZE, level: str = DEFAULT_LEVEL) -> PuzzleRecord:
    """A day's seed is its date, as in 20260301."""
    return replace(new_puzzle(size, level, int(f"{day:%Y%m%d}")), daily=day)


def read_puzzle(source: str) -> Puzzle:
    """Read an address or a file. A PuzzleError names the source and the cause."""
    try:
        if holds_address(source):
            return parse_puzzle(source.encode(errors="replace"))
        if source.lower().startswith(("http://", "https://")):
            raise PuzzleError("nothing is fetched, so an address must hold ?battleship/.")
        return parse_puzzle(read_file(source, MAX_BYTES))
    except BattleshipError as error:
        raise PuzzleError(f"{printable(source, 200)}: {error}") from None


def playable(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle, or raise PuzzleError unless it has one solution still to be found."""
    only_solution(puzzle)
    if is_solved(Knowledge.of(puzzle)):
        raise PuzzleError(ALREADY_SOLVED)
    return puzzle


def pasted_puzzle(text: str) -> PuzzleRecord:
    try:
        puzzle = parse_puzzle(text.encode(errors="replace"))
    except PuzzleError as error:
        raise PuzzleError(f"That puzzle cannot be read: {error}") from None
    return PuzzleRecord(playable(puzzle))


def next_level(size: int, level: str) -> tuple[int, str] | None:
    """Return the size and level that come next: the next level, or after `hard` the next size."""
    if level != PUZZLE_LEVELS[-1]:
        return size, PUZZLE_LEVELS[PUZZLE_LEVELS.index(level) + 1]
    return next(((larger, level) for larger in FLEETS if larger > size), None)
