"""The coach's figures for finished games, kept so that they are worked out once."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from .database import Database
from .games import SPOILT

_RECENT = 100  # games in which a player's habits are looked for

Mistakes = Mapping[str, tuple[float, float, int]]
"""For each habit: the shots lost by breaking it, the hits given up, and its key moment's number."""


class Grade(NamedTuple):
    """What a review found of a game."""

    skill: float
    luck: float
    mistakes: Mistakes


def save_grade(database: Database, key: str, grade: Grade) -> None:
    """Store a finished game's grade."""
    statement = "UPDATE games SET skill = ?, luck = ?, mistakes = ? WHERE key = ? AND won NOT NULL"
    values = grade.skill, grade.luck, json.dumps(grade.mistakes), key
    database.write(lambda file: file.execute(statement, values))


def recent_mistakes(database: Database) -> list[tuple[str, Mistakes]]:
    """The key and the mistakes of each recent game for the record that is graded."""
    rows = database.read(
        "SELECT key, mistakes FROM games WHERE mistakes NOT NULL"
        f" AND NOT (assisted OR seen OR practice) ORDER BY id DESC LIMIT {_RECENT}"
    )
    found: list[tuple[str, Mistakes]] = []
    damaged = database.was_left_out("game")
    for key, text in (row for row in rows if row["key"] not in damaged):
        try:
            habits = json.loads(text).items()
            found.append((key, {h: (float(a), float(b), int(n)) for h, (a, b, n) in habits}))
        except SPOILT:
            database.leave_out("grade", key)
    return found
