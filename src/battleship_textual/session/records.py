"""What the save file says of a game that has just ended. If it cannot be read, it says nothing."""

from contextlib import suppress

from ..storage.database import Database, StorageError
from ..storage.games import Record
from ..storage.history import dailies, games_like
from ..storage.statistics import scoring_of
from .daily import counts_for_streak, daily_streak
from .result import Standing, standing


def standing_of(database: Database, record: Record) -> Standing | None:
    """Where the game falls among the player's others of the same rules."""
    with suppress(StorageError):
        if games := games_like(database, record):
            return standing(record.key, games, scoring_of(games[0].rule_set))
    return None


def daily_streak_with(database: Database, record: Record) -> int:
    """The daily streak, if this game is part of it, and otherwise 0."""
    with suppress(StorageError):
        games = dailies(database) if record.daily else ()
        if any(game.key == record.key and counts_for_streak(game) for game in games):
            return daily_streak(games)
    return 0
