"""Small things to remember as JSON, such as the theme. A missing or damaged one reads as None."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from .database import Database
from .errors import BAD_VALUE_ERRORS
from .saver import Work

_RECALL = "SELECT value FROM settings WHERE name = ?"
_REMEMBER = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
_RECENT, _MAX_RECENT = "recent", 100


@dataclass
class _Setting(Work):
    noun: ClassVar[str] = "setting"

    key: str
    value: object

    def store(self, file: sqlite3.Connection) -> None:
        file.execute(_REMEMBER, (self.key, json.dumps(self.value)))


def recall(database: Database, name: str) -> object:
    with database.notices.on_failure():
        return _value(database.read(_RECALL, name))
    return None


def remember(database: Database, name: str, value: object) -> None:
    database.saver.save(_Setting(name, value))


def recent_games(database: Database) -> list[str]:
    """List the keys of the games played last, the latest first, whatever the clock said."""
    return _keys(recall(database, _RECENT))


def note_played(file: sqlite3.Connection, key: str) -> None:
    """Put this game first among the recent ones, as part of saving it."""
    keys = _keys(_value(file.execute(_RECALL, (_RECENT,)).fetchall()))
    keys = list(dict.fromkeys([key, *keys]))[:_MAX_RECENT]
    file.execute(_REMEMBER, (_RECENT, json.dumps(keys)))


def _keys(value: object) -> list[str]:
    return list(map(str, value)) if isinstance(value, list) else []


def _value(rows: list[sqlite3.Row]) -> object:
    with suppress(*BAD_VALUE_ERRORS):
        return json.loads(rows[0]["value"])
    return None
