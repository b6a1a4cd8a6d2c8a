"""The daily board: its date, and the streak of days played."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

from ..engine.presets import GAMES
from ..storage.history import Entry

_DAY = timedelta(days=1)


def now() -> datetime:
    """The time in UTC."""
    return datetime.now(UTC)


def today() -> date:
    """The date of the daily board, which is the same all over the world."""
    return now().date()


def until_next() -> str:
    """How long it is until the next daily board, as in `5h 12m`."""
    left = datetime.combine(today() + _DAY, time(), UTC) - now()
    hours, minutes = divmod(-(-int(left.total_seconds()) // 60), 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}m"


def counts_for_streak(game: Entry) -> bool:
    """Whether this is a standard daily board, finished for the record, and begun on its date."""
    standard = game.daily is not None and game.rule_set.rules in GAMES.values()
    return standard and game.ranked and game.won is not None and not game.late


def daily_streak(entries: Iterable[Entry]) -> int:
    """Days in a row with a daily board that counts."""
    plays = [game for game in entries if game.daily and not game.late]
    done = {game.daily for game in plays if counts_for_streak(game)}
    # Practice counts as having played that day, for one who found its board done already.
    return streak((str(game.daily), game.started) for game in plays if game.daily in done)


def streak(plays: Iterable[tuple[str, float]]) -> int:
    """The run of boards up to now, from each board's date and the times it was played.

    A board follows another if it does by UTC date or by the player's own. Today may yet come.
    """
    local: dict[date, list[date]] = {}
    for board, played in plays:
        local.setdefault(date.fromisoformat(board), []).append(date.fromtimestamp(played))
    days = [(day, local[day]) for day in sorted(local, reverse=True) if day <= today()]
    run = 0
    for (later, own_later), (day, own) in pairwise([(today(), [now().astimezone().date()]), *days]):
        if later - day > _DAY and min(own_later) - max(own) > _DAY:
            break
        run += 1
    return run
