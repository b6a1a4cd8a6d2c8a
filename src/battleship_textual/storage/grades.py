"""The coach's figures for finished games, kept so that they are worked out once."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from .database import Database
from .errors import SPOILT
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

Mistakes = Mapping[str, tuple[float, int]]
"""For each habit: the shots lost by breaking it, and its key moment's number."""


@dataclass
class Grade(Work):
    """What a review found of a game."""

    kind: ClassVar[str] = "grade"

    key: str  # of the game
    skill: float
    luck: float  # shots
    mistakes: Mistakes
    drills: Sequence[str] = ()  # the habits whose key moments have a clear answer

    def store(self, file: sqlite3.Connection) -> None:
        """Write the grade, and those of its drills that are new."""
        values = self.skill, self.luck, json.dumps(self.mistakes), self.key
        if file.execute(_GRADE, values).rowcount:
            for habit in self.drills:
                lost, shot = self.mistakes[habit]
                file.execute(_DRILL, (self.key, habit, shot, lost))


def any_ungraded(database: Database) -> bool:
    """Say whether a finished game waits for its grade, damaged ones aside."""
    return bool(database.read(_UNGRADED, json.dumps(list(database.was_left_out("game")))))


def recent_names(database: Database, most: int) -> list[str]:
    """Name the game of each of the latest finished games, the latest first, practice aside."""
    return [str(name) for (name,) in database.read(_NAMES, most)]


def recent_mistakes(database: Database, game: str, most: int) -> list[tuple[str, Mistakes]]:
    """The key and the mistakes of the latest graded games for the record that have this name."""
    rows = database.read(_MISTAKES, game, most)
    found: list[tuple[str, Mistakes]] = []
    damaged = database.was_left_out("game")
    for key, text in (row for row in rows if row["key"] not in damaged):
        try:
            habits = json.loads(text).items()
            found.append((key, {h: (float(lost), int(shot)) for h, (lost, shot) in habits}))
        except SPOILT:
            database.leave_out("grade", key)
    return found
