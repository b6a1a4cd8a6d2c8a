"""The stored puzzles: which one to resume, and the player's best times."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from statistics import median

from ...puzzle.model import FLEETS, PUZZLE_LEVELS
from ...storage.database import Database
from ...storage.errors import DamagedGameError
from ...storage.puzzles import PuzzleEntry, PuzzleRecord, load_puzzle, puzzle_entries


def first_try(database: Database, record: PuzzleRecord) -> PuzzleRecord:
    """Return the stored first try at a daily puzzle if there is one, and otherwise this record."""
    if not record.daily:
        return record
    same = record.daily.isoformat(), record.puzzle.size, record.level
    tries = (e for e in puzzle_entries(database) if (e.daily, e.size, e.level) == same)
    return _load_first(database, (entry for entry in tries if not entry.seen)) or record


def puzzle_to_resume(database: Database) -> PuzzleRecord | None:
    """Load the unfinished puzzle that was played last."""
    return _load_first(database, (entry for entry in puzzle_entries(database) if not entry.solved))


def _load_first(database: Database, entries: Iterable[PuzzleEntry]) -> PuzzleRecord | None:
    with database.notices.on_failure():
        for entry in entries:
            with suppress(DamagedGameError):  # a notice tells of it
                return load_puzzle(database, entry.key)
    return None


def best_and_usual(
    entries: Iterable[PuzzleEntry], like: PuzzleRecord
) -> tuple[float, float] | None:
    """Return the best and the median time of the other puzzles of this size and level, if any."""
    times = _ranked_times((e for e in entries if e.key != like.key), like.puzzle.size, like.level)
    return (min(times), median(times)) if times and like.level else None


def best_time_rows(entries: Sequence[PuzzleEntry]) -> dict[str, list[str]]:
    """Return a table of the best times, with a row for each size and a column for each level."""
    rows = {}
    for size in FLEETS:
        by_level = (_ranked_times(entries, size, level) for level in PUZZLE_LEVELS)
        rows[f"{size}x{size}"] = [clock(min(times)) if times else "-" for times in by_level]
    return rows


def _ranked_times(entries: Iterable[PuzzleEntry], size: int, level: str | None) -> list[float]:
    return [e.seconds for e in entries if e.ranked and (e.size, e.level) == (size, level)]


def clock(seconds: float) -> str:
    """Write a time such as `4:07` or `1:02:07`."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
