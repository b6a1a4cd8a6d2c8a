"""Small things to remember. Losing one is not worth troubling the player."""

import json
from contextlib import suppress

from .database import Database, StorageError


def recall(database: Database, name: str) -> object:
    """Return the value remembered under this name, or None."""
    with suppress(ValueError, TypeError):  # a StorageError is a ValueError too
        for row in database.read("SELECT value FROM settings WHERE name = ?", name):
            return json.loads(row["value"])
    return None


def remember(database: Database, name: str, value: object) -> None:
    """Keep a JSON value under this name for later runs, if the file can be written."""
    statement = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
    with suppress(StorageError):
        database.write(lambda file: file.execute(statement, (name, json.dumps(value))))
