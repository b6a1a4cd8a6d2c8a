"""The list of stored games."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from ..engine.describe import title
from ..engine.match import Turns
from ..engine.rules import Rules
from .database import Database, StorageError
from .games import dump_rules, load_rules


class RuleSet(NamedTuple):
    """A RuleSet groups the games that can be compared with each other."""

    rules: Rules
    level: str | None
    turns: Turns | None
    title: str


class Entry(NamedTuple):
    """An Entry lists a stored game without its shots. `won` is None until it is finished."""

    key: str
    updated: float
    daily: str | None
    practice: bool
    assisted: bool
    seen: bool
    fired: int
    hits: int
    won: bool | None
    score: int | None
    rule_set: RuleSet

    @property
    def ranked(self) -> bool:
        """Say whether the game counts for the record."""
        return not (self.assisted or self.seen or self.practice)


def entries(database: Database) -> list[Entry]:
    """List every stored game, the one played last first."""
    return _select(database, "1")


def latest_unfinished(database: Database) -> Entry | None:
    """Find the game to resume: the unfinished one that was played last."""
    return next(iter(_select(database, "won IS NULL", limit=20)), None)


def unfinished_daily(database: Database, rules: Rules, day: date) -> Entry | None:
    """Find the first attempt at a daily board, if it is still unfinished."""
    where = "daily = ? AND rules = ? AND won IS NULL AND NOT seen"
    return next(iter(_select(database, where, day.isoformat(), dump_rules(rules))), None)


def dailies(database: Database) -> Sequence[Entry]:
    """List the games played on daily boards, the one played last first."""
    return _select(database, "daily IS NOT NULL")


def _select(database: Database, where: str, *values: object, limit: int = -1) -> list[Entry]:
    # As one JSON value: sqlite3 yields to other threads at every row, and the coach may be busy.
    columns = ", ".join((*Entry._fields[:-1], "rules", "level", "turns"))
    result = database.read(
        f"SELECT json_group_array(json_array({columns})) FROM"
        f" (SELECT * FROM games WHERE {where} ORDER BY updated DESC, id DESC LIMIT {limit})",
        *values,
    )
    found = []
    for row in json.loads(result[0][0]) if result else ():
        with suppress(StorageError):  # one unreadable game must not hide the rest
            found.append(Entry._make((*row[:-3], _rule_set(*row[-3:]))))
    return found


@lru_cache(maxsize=256)
def _rule_set(text: str, level: str | None, turn_rule: str | None) -> RuleSet:
    rules = load_rules(text)
    turns = next((turns for turns in Turns if turns.value == turn_rule), None)
    return RuleSet(rules, level, turns, title(rules, level, turns))
