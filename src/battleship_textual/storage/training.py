"""What the coach keeps: each game's grade, the lessons begun and passed, and the drills."""

import json
import sqlite3
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, NamedTuple

from .database import Database
from .saver import Work
from .schema import LAST_TIME, LATEST_FIRST

# For each habit: the shots lost by breaking it, and the number of the shot that shows it best.
Mistakes = Mapping[str, tuple[float, int]]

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

_SOUND_DRILL = (
    f"started BETWEEN 0 AND {LAST_TIME} AND shot BETWEEN 1 AND fired AND lost BETWEEN 0 AND 1e4"
    " AND streak BETWEEN 0 AND 99 AND asked BETWEEN 0 AND 1e6"
    " AND typeof(shot + streak + asked) = 'integer' AND due IS date(due)"
)
# Drills that come back go before new ones, to keep to the schedule. An answer dated in the future
# was given under a wrong clock, so its drill is due at once.
_DUE = f"""
    SELECT game, habit, shot, lost, streak, asked, started, {_SOUND_DRILL} FROM (
        SELECT * FROM drills WHERE habit = ? AND due NOT NULL
        AND (due <= ? OR answered > ? OR answered IS NULL OR due IS NOT date(due))
        ORDER BY asked = 0, lost DESC, id DESC LIMIT ?
    ) LEFT JOIN games ON key = game
"""
_NEXT_DUE = """
    SELECT due FROM drills WHERE due > ? AND due = date(due, '+0 days')
    AND game NOT IN (SELECT value FROM json_each(?)) ORDER BY due LIMIT 1
"""
_ANSWER = """
    UPDATE drills SET streak = ?, due = ?, answered = ?, asked = asked + 1
    WHERE game = ? AND habit = ?
"""
_ANSWERED_SINCE = "SELECT 1 FROM drills WHERE game = ? AND habit = ? AND asked > ?"
_FIRST_TRY = "This drill was answered already, perhaps in another window. The first try counts."
_BEGUN = f"""
    SELECT key, firsts, revision FROM sittings WHERE game = ? AND habit = ? AND finished IS NOT 1
    {LATEST_FIRST}
"""
_ALL_BEGUN = f"""
    SELECT game, habit, updated FROM sittings
    WHERE finished IS NOT 1 AND updated BETWEEN 0 AND {LAST_TIME} {LATEST_FIRST}
"""
_TAKEN_SINCE = """
    SELECT habit FROM sittings WHERE game = ? AND finished = 1
    AND updated >= (SELECT updated FROM games WHERE key = ?)
"""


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


class Drill(NamedTuple):
    """A key moment of a stored game, which comes back until it is learned."""

    game: str  # its key
    habit: str
    shot: int  # from 1
    lost: float  # what breaking the habit cost in that game
    streak: int  # right answers in a row
    asked: int  # all answers so far, which decides how the board is turned
    started: float  # when the game began

    @property
    def key(self) -> str:
        return f"{self.game}/{self.habit}"


@dataclass
class DrillAnswer(Work):
    """The answer to a drill. Of two windows that answer the same drill, the first counts."""

    noun: ClassVar[str] = "drill"

    drill: Drill  # with its new streak
    day: date
    due: date | None  # None retires the drill

    def store(self, file: sqlite3.Connection) -> str | None:
        drill = self.drill
        if file.execute(_ANSWERED_SINCE, (drill.game, drill.habit, drill.asked)).fetchall():
            return _FIRST_TRY
        due = self.due and str(self.due)
        file.execute(_ANSWER, (drill.streak, due, str(self.day), drill.game, drill.habit))
        return None


@dataclass
class LessonRecord(Work):
    """One try at a lesson, as it is stored."""

    noun: ClassVar[str] = "lesson"
    columns = "game", "habit", "finished"

    game: str  # its name
    habit: str
    firsts: tuple[bool, ...] = ()  # for each exercise so far, whether the first try was right
    finished: bool = False
    passed: date | None = None

    def store(self, file: sqlite3.Connection) -> str | None:
        if self.passed:
            values = self.game, self.habit, str(self.passed)
            file.execute("INSERT OR IGNORE INTO passes VALUES (?, ?, ?)", values)
        return self.store_row(file, "sittings", firsts=json.dumps(self.firsts))


def due_drills(database: Database, habit: str, day: date, most: int) -> list[Drill]:
    """List the most pressing drills in a habit, and leave out damaged ones."""
    damaged = database.was_left_out("game") | database.was_left_out("drill")
    rows = database.read(_DUE, habit, str(day), str(day), most + len(damaged), check="drills")
    found = []
    for *values, sound in rows:
        drill = Drill(*values)
        if not sound:
            database.leave_out("drill", drill.key)
        elif drill.game not in damaged:
            found.append(drill)
    return found


def next_due(database: Database, day: date) -> date | None:
    """Find the first day after this one on which a drill returns."""
    damaged = json.dumps(list(database.was_left_out("game")))
    for (due,) in database.read(_NEXT_DUE, str(day), damaged):
        return date.fromisoformat(due)
    return None


def answered_on(database: Database, day: date) -> int:
    """Count the drills that were last answered on this day."""
    return len(database.read("SELECT 1 FROM drills WHERE answered = ?", day.isoformat()))


def passed_lessons(database: Database, game: str) -> set[str]:
    rows = database.read("SELECT habit FROM passes WHERE game = ?", game, check="passes")
    return {habit for (habit,) in rows}


def lessons_taken_since(database: Database, game: str, key: str) -> set[str]:
    """Return the habits whose lessons were taken to their end after the game with this key."""
    return {habit for (habit,) in database.read(_TAKEN_SINCE, game, key, check="sittings")}


def begun_lesson(database: Database, game: str, habit: str) -> LessonRecord | None:
    """Read the unfinished try at a lesson that was answered last."""
    for key, firsts, revision in database.read(_BEGUN, game, habit, time.time(), check="sittings"):
        with database.reading_row("lesson", key):
            answers = tuple(right is True for right in json.loads(firsts))
            revision = int(revision) % 10**9  # a damaged one would overflow when it is next raised
            return LessonRecord(game, habit, answers, key=key, revision=revision)
    return None


def begun_lessons(database: Database) -> list[tuple[str, str, float]]:
    """List the game, habit and time of each unfinished lesson, the one answered last first."""
    return [*map(tuple, database.read(_ALL_BEGUN, time.time(), check="sittings"))]
