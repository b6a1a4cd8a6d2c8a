"""The coach's figures for finished games, kept so that they are worked out once."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from .database import Database
from .saver import Work

_GAME = "CASE WHEN json_valid(rules) THEN json_extract(rules, '$.game') END"
_MISTAKES = f"""
    SELECT key, mistakes FROM games WHERE mistakes NOT NULL AND NOT (assisted OR seen OR practice)
    AND {_GAME} = ? ORDER BY id DESC LIMIT ?
"""
_NAMES = f"SELECT {_GAME} FROM games WHERE won NOT NULL AND NOT practice ORDER BY id DESC LIMIT ?"
_GRADE = "UPDATE games SET skill = ?, luck = ?, mistakes = ? WHERE key = ? AND won NOT NULL"
_UNGRADED = """
    SELECT 1 FROM games WHERE won NOT NULL AND fired AND NOT practice
    AND (skill IS NULL OR luck IS NULL) AND key NOT IN (SELECT value FROM json_each(?)) LIMIT 1
"""
_DRILL = "INSERT OR IGNORE INTO drills (game, habit, shot, lost) VALUES (?, ?, ?, ?)"

# For each habit: the shots lost by breaking it, and the number of the shot that shows it best.
Mistakes = Mapping[str, tuple[float, int]]


@dataclass
class Grade(Work):
    noun: ClassVar[str] = "grade"

    key: str  # of the game
    skill: float
    luck: float  # in shots
    mistakes: Mistakes
    drills: Sequence[str] = ()  # the habits whose key moments have a clear answer

    def store(self, file: sqlite3.Connection) -> None:
        values = self.skill, self.luck, json.dumps(self.mistakes), self.key
        if file.execute(_GRADE, values).rowcount:
            for habit in self.drills:
                lost, shot = self.mistakes[habit]
                file.execute(_DRILL, (self.key, habit, shot, lost))


def any_ungraded(database: Database) -> bool:
    return bool(database.read(_UNGRADED, json.dumps(list(database.was_left_out("game")))))


def recent_names(database: Database, most: int) -> list[str]:
    """List what the latest finished games were, such as "classic". Practice does not count."""
    return [str(name) for (name,) in database.read(_NAMES, most)]


def recent_mistakes(database: Database, game: str, most: int) -> list[tuple[str, Mistakes]]:
    """List the key and mistakes of the latest graded games of this name, if for the record."""
    rows = database.read(_MISTAKES, game, most)
    found: list[tuple[str, Mistakes]] = []
    damaged = database.was_left_out("game")
    for key, text in (row for row in rows if row["key"] not in damaged):
        with database.reading_row("grade", key):
            habits = json.loads(text).items()
            found.append((key, {h: (float(lost), int(shot)) for h, (lost, shot) in habits}))
    return found
