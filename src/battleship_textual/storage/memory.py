"""The player's past fleets, from which the duel's expert learns where they like to hide ships."""

import json

from ..engine.errors import BattleshipError
from ..engine.layout import Layout, checked_layout
from ..engine.rules import Rules
from .conditions import json_matches
from .database import Database
from .errors import BAD_VALUE_ERRORS, StorageError
from .games import load_rules
from .settings import recall

_REMEMBERED = 10
_FORGET = "INSERT OR REPLACE INTO settings SELECT 'forgotten', coalesce(max(id), 0) FROM games"


def placed_fleets(database: Database) -> list[tuple[Rules, Layout]]:
    """List the fleets that the player placed in the latest finished duels, oldest first."""
    forgotten = recall(database, "forgotten")  # the id of the last game not to learn from
    rows = database.read(
        f"SELECT key, rules, duel FROM games WHERE id > ? AND {json_matches('duel', 'placed')}"
        f" AND won NOT NULL AND NOT practice ORDER BY id DESC LIMIT {_REMEMBERED}",
        forgotten if isinstance(forgotten, int) and 0 <= forgotten < 2**62 else 0,
        True,
    )
    fleets = []
    for key, text, duel in reversed(rows):
        try:
            rules = load_rules(text)
            fleets.append((rules, checked_layout(rules, json.loads(duel)["fleet"])))
        except BAD_VALUE_ERRORS:
            database.leave_out("game", key)
    return fleets


def forget_fleets(database: Database) -> None:
    """Keep the games so far from teaching the expert. They stay in the history."""
    try:
        database.write(lambda file: file.execute(_FORGET))
    except StorageError as error:
        raise BattleshipError(f"The expert cannot forget: {error.cause}.") from None
