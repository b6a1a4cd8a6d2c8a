"""The daily boards and puzzle: the day and its number, how each was played, and the streak."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property

from ..engine import GAMES, Rules
from ..storage.database import Database
from ..storage.history import Entry, entries
from ..storage.puzzles import PuzzleEntry, puzzle_entries

FIRST_DAY = date(2026, 1, 1)  # which is #1
DAILY_PUZZLE = 10, "easy"  # its size and level

_DAY = timedelta(days=1)
# A puzzle is first saved at its first mark, so one opened before midnight may be dated after it.
_GRACE = timedelta(hours=1)

DailyEntry = Entry | PuzzleEntry


def now() -> datetime:
    return datetime.now(UTC)


def today() -> date:
    """The date of the daily board, which is the same all over the world."""
    return now().date()


def day_number(day: date) -> str:
    """A day's number, as in `#42`. A day before the first has only its date."""
    return f"#{(day - FIRST_DAY).days + 1}" if day >= FIRST_DAY else day.isoformat()


def numbered_tags(day: date | None, unranked: Iterable[str]) -> tuple[str, ...]:
    """Words such as `daily #42` and `assisted`."""
    return (f"daily {day_number(day)}", *unranked) if day else tuple(unranked)


def share_heading(title: str, day: date | None, unranked: Iterable[str]) -> str:
    """The first line of a shared result."""
    return " · ".join([f"Battleship: {title}", *numbered_tags(day, unranked)])


def until_next() -> str:
    """How long it is until the next daily board, as in `5h 12m`."""
    left = datetime.combine(today() + _DAY, time(), UTC) - now()
    hours, minutes = divmod(-(-int(left.total_seconds()) // 60), 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}m"


def is_finished(attempt: DailyEntry | None) -> bool:
    if isinstance(attempt, Entry):
        return attempt.won is not None
    return bool(attempt and attempt.solved)


def is_late(attempt: DailyEntry) -> bool:
    """Whether a daily board or puzzle was begun after its date."""
    if isinstance(attempt, Entry):
        return attempt.late
    begun = datetime.fromtimestamp(attempt.started, UTC) - _GRACE
    return begun.date().isoformat() > str(attempt.daily)


def counts_for_streak(attempt: DailyEntry) -> bool:
    """Whether it was a standard board or puzzle, begun on its date and finished without help."""
    standard = isinstance(attempt, PuzzleEntry) or attempt.rule_set.rules in GAMES.values()
    done = attempt.ranked and is_finished(attempt)
    return bool(attempt.daily and standard and done and not is_late(attempt))


@dataclass(frozen=True, eq=False)
class Dailies:
    """The player's attempts at the daily boards and puzzles. Other entries are ignored."""

    games: Sequence[Entry] = ()  # each the one played last first
    puzzles: Sequence[PuzzleEntry] = ()

    @cached_property
    def by_day(self) -> dict[date, list[DailyEntry]]:
        days: dict[date, list[DailyEntry]] = {}
        attempts: list[DailyEntry] = [*self.games, *self.puzzles]
        for attempt in attempts:
            if attempt.daily:
                days.setdefault(date.fromisoformat(attempt.daily), []).append(attempt)
        return days

    @cached_property
    def counted(self) -> set[date]:
        return {day for day, tries in self.by_day.items() if any(map(counts_for_streak, tries))}

    @property
    def streak(self) -> int:
        """The days in a row, up to today, on which a daily board or puzzle counted.

        Two boards are in a row if their UTC dates are, or if the player's own dates were, so that
        one game each evening keeps the streak in any time zone. Today's may still be unplayed.
        """
        run, later, own_later = 0, today(), now().astimezone().date()
        for day in sorted((day for day in self.counted if day <= today()), reverse=True):
            # Practice counts as having played that day, for one who found its board done already.
            own = [date.fromtimestamp(it.started) for it in self.by_day[day] if not is_late(it)]
            if later - day > _DAY and own_later - max(own) > _DAY:
                break
            run, later, own_later = run + 1, day, min(own)
        return run

    def attempts(self, day: date) -> list[DailyEntry | None]:
        """The attempt that counts at each game's board of this day, and last at its puzzle."""
        tries = sorted(self.by_day.get(day, ()), key=lambda attempt: attempt.seen)
        kinds = [*GAMES.values(), DAILY_PUZZLE]
        return [next((it for it in tries if _kind(it) == kind), None) for kind in kinds]


def read_dailies(database: Database) -> Dailies:
    """The stored daily boards and puzzles, as far as the file can be read."""
    with database.notices.on_failure():
        return Dailies(entries(database, only_daily=True), puzzle_entries(database))
    return Dailies()


def _kind(attempt: DailyEntry) -> Rules | tuple[int, str | None]:
    return attempt.rule_set.rules if isinstance(attempt, Entry) else (attempt.size, attempt.level)
