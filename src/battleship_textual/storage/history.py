"""Lists of stored games, the one played last first and none damaged, and of the fleets in them."""

import json
import time
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from ..engine import BattleshipError, Rules, checked_layout, encode
from .database import Database
from .errors import StorageError
from .games import load_all
from .rule_sets import RuleSet, load_rule_set, load_rules
from .schema import SOUND_GAME, json_matches
from .settings import recall, recent_games

_CHECKED_GAMES, _CHECKED_SHOTS = 100, 200  # replaying so many takes a tenth of a second
_UNFINISHED = "(won IS NULL OR won NOT IN (0, 1))"  # a damaged value is selected, to be reported
_FINISHED_SINCE = """
    SELECT 1 FROM (
        SELECT updated FROM games WHERE won IS NOT NULL
        UNION ALL SELECT updated FROM puzzles WHERE solved
        UNION ALL SELECT updated FROM papers WHERE finished
        UNION ALL SELECT updated FROM sittings WHERE finished
    ) WHERE updated > ? AND updated <= ? LIMIT 1
"""
# A damaged grade reads as none, so the game is kept and is graded again.
_GRADE = (
    "CASE WHEN skill BETWEEN 0 AND 1 THEN skill END",
    "CASE WHEN luck BETWEEN -1e5 AND 1e5 THEN luck END",
)
_REMEMBERED = 10
_FORGET = "INSERT OR REPLACE INTO settings SELECT 'forgotten', coalesce(max(id), 0) FROM games"


class Entry(NamedTuple):
    """A stored game without its shots. `won` is None until it is finished."""

    key: str
    started: float
    updated: float
    daily: str | None
    late: bool
    practice: bool
    assisted: bool
    seen: bool
    fired: int
    hits: int
    won: bool | None
    score: int | None
    skill: float | None  # None until the game is graded
    luck: float | None  # in shots, and None also while an older grade waits to be redone
    rule_set: RuleSet

    @property
    def ranked(self) -> bool:
        """Say whether the game counts for the record."""
        return not (self.assisted or self.seen or self.practice)


def entries(database: Database, *, only_daily: bool = False) -> list[Entry]:
    return _select(database, "daily IS NOT NULL" if only_daily else "TRUE")


def checked_entries(database: Database) -> list[Entry]:
    """List the games, and replay the latest short ones to find any damage in them."""
    games = entries(database)
    short = (game for game in games[:_CHECKED_GAMES] if game.fired <= _CHECKED_SHOTS)
    return that_load(database, games, short)


def latest_unfinished(database: Database) -> Entry | None:
    """Find the game to resume. Any real game goes before practice."""
    games = sorted(_select(database, _UNFINISHED), key=lambda game: game.practice)
    return _first_to_load(database, games)


def latest_finished(database: Database) -> Entry | None:
    return _first_to_load(database, _select(database, "won IS NOT NULL"))


def daily_attempt(database: Database, rules: Rules, day: date) -> Entry | None:
    """Find the first attempt at a daily board, finished or not."""
    games = _select(database, "daily = ?", day.isoformat())
    attempts = (game for game in games if game.rule_set.rules == rules and not game.seen)
    return _first_to_load(database, attempts)


def games_like(database: Database, rule_set: RuleSet) -> list[Entry]:
    """List the finished games of this rule set, without practice."""
    where = f"{json_matches('rules', 'game')} AND level IS ? AND won NOT NULL AND NOT practice"
    games = _select(database, where, rule_set.rules.name, rule_set.level)
    return [game for game in games if game.rule_set == rule_set]


def finished_since(database: Database, moment: float) -> bool:
    """Say whether any game, puzzle, paper game or lesson was finished between then and now."""
    return bool(database.read(_FINISHED_SINCE, moment, time.time()))


def that_load(database: Database, games: list[Entry], doubted: Iterable[Entry]) -> list[Entry]:
    """Replay the `doubted` games, and return `games` without those that prove to be damaged."""
    keys = {game.key for game in doubted}
    damaged = keys - load_all(database, keys).keys()
    return [game for game in games if game.key not in damaged]


def _first_to_load(database: Database, games: Iterable[Entry]) -> Entry | None:
    return next((game for game in games if load_all(database, [game.key])), None)


def _select(database: Database, where: str, *values: object) -> list[Entry]:
    # The rows come as one JSON value, because sqlite3 lets a busy coach thread run at every row.
    # In that value, a sound row is an array and a damaged one is only its key.
    columns = ", ".join((*Entry._fields[:-3], *_GRADE, "rules", "level", "turns"))
    listed = f"CASE WHEN {SOUND_GAME} THEN json_array({columns}) ELSE CAST(key AS TEXT) END"
    query = f"SELECT json_group_array({listed}) FROM games WHERE {where}"
    result = database.read(query, *values, check="games")
    found = []
    for row in json.loads(result[0][0]) if result else ():
        sound = isinstance(row, list) and row[0].isascii()
        if sound and (rule_set := load_rule_set(*row[-3:])):
            found.append(Entry._make([*row[:-3], rule_set]))
        else:
            database.leave_out("game", row[0] if isinstance(row, list) else row)
    # A game that once failed to load is tried again, and stays out for as long as it fails.
    damaged = database.was_left_out("game")
    found = that_load(database, found, (game for game in found if game.key in damaged))
    return _in_order_played(found, recent_games(database))


def _in_order_played(games: list[Entry], recent: list[str]) -> list[Entry]:
    """The clock may have been wrong, so dates order only the older games, future ones last."""
    now = time.time()
    ranks = {key: rank for rank, key in enumerate(reversed(recent), 1)}
    games.sort(key=lambda game: (ranks.get(game.key, 0), game.updated <= now, game.updated))
    return games[::-1]


def placed_fleets(database: Database) -> tuple[str, ...]:
    """List the player's fleets in the latest duels as game codes, oldest first, for the expert."""
    forgotten = recall(database, "forgotten")  # the id of the last game not to learn from
    after = forgotten if isinstance(forgotten, int) and 0 <= forgotten < 2**62 else 0
    query = (
        f"SELECT key, rules, duel FROM games WHERE id > ? AND {json_matches('duel', 'placed')}"
        f" AND won NOT NULL AND NOT practice ORDER BY id DESC LIMIT {_REMEMBERED}"
    )
    fleets = []
    with database.notices.on_failure():
        for key, text, duel in reversed(database.read(query, after, True)):
            with database.reading_row("game", key):
                rules = load_rules(text)
                fleets.append(encode(rules, checked_layout(rules, json.loads(duel)["fleet"])))
    return tuple(fleets)


def forget_fleets(database: Database) -> None:
    """Keep the games so far from teaching the expert. They stay in the history."""
    try:
        database.write(lambda file: file.execute(_FORGET))
    except StorageError as error:
        raise BattleshipError(f"The expert cannot forget: {error.cause}.") from None
