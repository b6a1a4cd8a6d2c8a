"""What the save file says of the player's results."""

from ...engine.match import Turns
from ...engine.rules import Rules
from ...storage.database import Database
from ...storage.games import Record, duel_rules
from ...storage.history import RuleSet, finished_duels, games_like
from ...storage.statistics import scoring_of
from ..daily import counts_for_streak, read_dailies
from .result import Standing, standing


def standing_of(database: Database, record: Record) -> Standing | None:
    """Where the game falls among the player's others of the same rules."""
    with database.notices.on_failure():
        if games := games_like(database, record):
            return standing(record.key, games, scoring_of(games[0].rule_set))
    return None


def daily_streak_with(database: Database, record: Record) -> int:
    """The daily streak, if this game is part of it, and otherwise 0."""
    if not record.daily:
        return 0
    dailies = read_dailies(database)
    counts = any(game.key == record.key and counts_for_streak(game) for game in dailies.games)
    return dailies.streak if counts else 0


def running_score(database: Database, rules: Rules, level: str, turns: Turns) -> str:
    """The duels by these rules against this level, as in `2 won, 1 lost`. At first, nothing."""
    with database.notices.on_failure():
        duels = finished_duels(database, RuleSet.of(duel_rules(rules), level, turns))
        if results := [game.won for game in duels]:
            return f"{results.count(True):,} won, {results.count(False):,} lost"
    return ""
