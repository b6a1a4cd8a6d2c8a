"""What the save file says of the player's results."""

from ...storage.database import Database
from ...storage.games import Record
from ...storage.history import dailies, duels_against, games_like
from ...storage.statistics import scoring_of
from ..daily import counts_for_streak, daily_streak
from .result import Standing, standing


def standing_of(database: Database, record: Record) -> Standing | None:
    """Where the game falls among the player's others of the same rules."""
    with database.notices.on_failure():
        if games := games_like(database, record):
            return standing(record.key, games, scoring_of(games[0].rule_set))
    return None


def daily_streak_with(database: Database, record: Record) -> int:
    """The daily streak, if this game is part of it, and otherwise 0."""
    with database.notices.on_failure():
        games = dailies(database) if record.daily else ()
        if any(game.key == record.key and counts_for_streak(game) for game in games):
            return daily_streak(games)
    return 0


def running_score(database: Database, level: str) -> str:
    """The player's duels against this level, as in `2 won, 1 lost`, or nothing before the first."""
    with database.notices.on_failure():
        if results := [game.won for game in duels_against(database, level)]:
            return f"{results.count(True):,} won, {results.count(False):,} lost"
    return ""
