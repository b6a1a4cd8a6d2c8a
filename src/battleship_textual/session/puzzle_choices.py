"""From what the player asks for to a puzzle to play, and what the stored puzzles add up to."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from statistics import median

from ..engine.errors import BattleshipError, printable
from ..puzzle.forms import MAX_BYTES, parse_puzzle
from ..puzzle.forms.address import holds_address
from ..puzzle.generating import generate
from ..puzzle.hints import solution_of
from ..puzzle.marks import is_solved
from ..puzzle.model import FLEETS, PUZZLE_LEVELS, Puzzle, PuzzleError
from ..puzzle.position import Position
from ..storage.board_files import read_file
from ..storage.database import Database, StorageError
from ..storage.games import first_to_load
from ..storage.puzzles import PuzzleEntry, PuzzleRecord, load_puzzle, puzzle_entries
from .daily import streak, today

DEFAULT_SIZE, DEFAULT_LEVEL = 10, "easy"
ALREADY_SOLVED = "This puzzle is already solved: every ship is given."


class AlreadySolvedError(PuzzleError):
    """A puzzle leaves the player nothing to find."""


def new_puzzle(
    size: int, level: str, seed: int | None = None, *, daily: bool = False
) -> PuzzleRecord:
    """Generate a puzzle. The daily one's seed is its date, as in 20260301."""
    day = today() if daily else None
    if seed is None:
        seed = int(f"{day:%Y%m%d}") if day else secrets.randbelow(1_000_000)
    return PuzzleRecord(generate(size, level, seed), level, seed, day)


def read_puzzle(source: str) -> Puzzle:
    """The puzzle at an address or in a file. A PuzzleError names the source and the cause."""
    try:
        if holds_address(source):
            return parse_puzzle(source.encode(errors="replace"))
        if source.lower().startswith(("http://", "https://")):
            raise PuzzleError("nothing is fetched, so an address must hold ?battleship/.")
        return parse_puzzle(read_file(source, MAX_BYTES))
    except BattleshipError as error:
        raise PuzzleError(f"{printable(source, 200)}: {error}") from None


def playable(puzzle: Puzzle) -> Puzzle:
    """The puzzle itself, if it has one solution that is still to be found. Raises PuzzleError."""
    solution_of(puzzle)
    if is_solved(Position.given(puzzle)):
        raise AlreadySolvedError(ALREADY_SOLVED)
    return puzzle


def pasted_puzzle(text: str) -> PuzzleRecord:
    """The puzzle at the address in some text, ready to play. Raises PuzzleError."""
    try:
        puzzle = parse_puzzle(text.encode(errors="replace"))
    except PuzzleError as error:
        raise PuzzleError(f"That puzzle cannot be read: {error}") from None
    return PuzzleRecord(playable(puzzle))


def next_level(size: int, level: str) -> tuple[int, str] | None:
    """The next level up, or after the hardest the next size, if there is one."""
    if level != PUZZLE_LEVELS[-1]:
        return size, PUZZLE_LEVELS[PUZZLE_LEVELS.index(level) + 1]
    return next(((larger, level) for larger in FLEETS if larger > size), None)


def stored_puzzles(database: Database) -> list[PuzzleEntry]:
    """The stored puzzles, or none if the file cannot be read, which saving will tell of."""
    with suppress(StorageError):
        return puzzle_entries(database)
    return []


def first_try(database: Database, record: PuzzleRecord) -> PuzzleRecord:
    """The puzzle itself, unless it is a daily one that was begun already."""
    same = record.daily and record.daily.isoformat(), record.puzzle.size, record.level
    tries = (
        e for e in stored_puzzles(database) if (e.daily, e.size, e.level) == same and not e.seen
    )
    return (record.daily and _take_up(database, tries)) or record


def puzzle_to_resume(database: Database, since: float = 0) -> PuzzleRecord | None:
    """The unfinished puzzle that was played last, if that was after the time `since`."""
    waiting = (e for e in stored_puzzles(database) if not e.solved and e.updated > since)
    return _take_up(database, waiting)


def best_times(entries: Iterable[PuzzleEntry]) -> dict[tuple[int, str | None], float]:
    """The fewest seconds for the record, by size and level."""
    ranked = sorted((e for e in entries if e.ranked and e.level), key=lambda e: -e.seconds)
    return {(entry.size, entry.level): entry.seconds for entry in ranked}


def best_and_usual(
    entries: Iterable[PuzzleEntry], like: PuzzleRecord
) -> tuple[float, float] | None:
    """The fewest and the median seconds of the other puzzles of this size and level, if any."""
    kind = like.puzzle.size, like.level
    times = [
        e.seconds for e in entries if e.ranked and (e.size, e.level) == kind and e.key != like.key
    ]
    return (min(times), median(times)) if times and like.level else None


def best_time_rows(entries: Iterable[PuzzleEntry]) -> dict[str, list[str]]:
    """The best times as a table: for each size's label, a time or a dash for each level."""
    times = {kind: clock(seconds) for kind, seconds in best_times(entries).items()}
    return {
        f"{size}x{size}": [times.get((size, level), "-") for level in PUZZLE_LEVELS]
        for size in FLEETS
    }


def puzzle_streak(entries: Sequence[PuzzleEntry]) -> int:
    """Days in a row with a daily puzzle solved for the record."""
    return streak((entry.daily, entry.started) for entry in entries if entry.daily and entry.ranked)


def clock(seconds: float) -> str:
    """A time such as `4:07` or `1:02:07`."""
    minutes, second = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{second:02}"
        if minutes >= 60
        else f"{minutes}:{second:02}"
    )


def _take_up(database: Database, entries: Iterable[PuzzleEntry]) -> PuzzleRecord | None:
    with suppress(StorageError):
        if entry := first_to_load(database, entries, load_puzzle):
            return load_puzzle(database, entry.key)
    return None
