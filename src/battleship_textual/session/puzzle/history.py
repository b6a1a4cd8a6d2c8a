"""The stored puzzles: which to take up again, and what they add up to."""

from collections.abc import Iterable
from statistics import median

from ...puzzle.model import FLEETS, PUZZLE_LEVELS
from ...storage.database import Database
from ...storage.games import first_to_load
from ...storage.puzzles import PuzzleEntry, PuzzleRecord, load_puzzle, puzzle_entries


def stored_puzzles(database: Database) -> list[PuzzleEntry]:
    """The stored puzzles, or none if the file cannot be read."""
    with database.notices.on_failure():
        return puzzle_entries(database)
    return []


def first_try(database: Database, record: PuzzleRecord) -> PuzzleRecord:
    """The puzzle itself, unless it is a daily one that was begun already."""
    same = record.daily and record.daily.isoformat(), record.puzzle.size, record.level
    tries = (
        e for e in stored_puzzles(database) if (e.daily, e.size, e.level) == same and not e.seen
    )
    return (record.daily and _take_up(database, tries)) or record


def puzzle_to_resume(database: Database) -> PuzzleRecord | None:
    """The unfinished puzzle that was played last."""
    return _take_up(database, (entry for entry in stored_puzzles(database) if not entry.solved))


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


def clock(seconds: float) -> str:
    """A time such as `4:07` or `1:02:07`."""
    minutes, second = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{second:02}"
        if minutes >= 60
        else f"{minutes}:{second:02}"
    )


def _take_up(database: Database, entries: Iterable[PuzzleEntry]) -> PuzzleRecord | None:
    with database.notices.on_failure():
        if entry := first_to_load(database, entries, load_puzzle):
            return load_puzzle(database, entry.key)
    return None
