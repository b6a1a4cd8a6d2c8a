"""Progress in training: the lessons passed, and when each drill comes back."""

from datetime import date
from typing import NamedTuple

from .database import Database

_SOUND = (
    "started BETWEEN 0 AND 1e11 AND shot BETWEEN 1 AND fired AND lost BETWEEN 0 AND 1e4"
    " AND streak BETWEEN 0 AND 99 AND asked BETWEEN 0 AND 1e6"
    " AND typeof(shot + streak + asked) = 'integer' AND due IS date(due)"
)
# Drills that come back go before new ones, lest the schedule slip.
_DUE = f"""
    SELECT game, habit, shot, lost, streak, asked, started, {_SOUND} FROM (
        SELECT * FROM drills WHERE habit = ? AND (due <= ? OR due IS NOT date(due))
        ORDER BY asked = 0, lost DESC, id DESC LIMIT ?
    ) LEFT JOIN games ON key = game
"""
_ANSWER = """
    UPDATE drills SET streak = ?, due = ?, answered = ?, asked = asked + 1
    WHERE game = ? AND habit = ?
"""


class Drill(NamedTuple):
    """A Drill is a key moment of a stored game, which comes back until it is learned."""

    game: str  # its key
    habit: str
    shot: int  # from 1
    lost: float  # what breaking the habit cost in that game
    streak: int  # right answers in a row
    asked: int
    started: float  # when the game was

    @property
    def key(self) -> str:
        """Return the name by which the drill is told of, should it be damaged."""
        return f"{self.game}/{self.habit}"


def due_drills(database: Database, habit: str, day: date, most: int) -> list[Drill]:
    """List the most pressing drills in a habit. The news tells of any that are left out."""
    damaged = database.was_left_out("game") | database.was_left_out("drill")
    rows = database.read(_DUE, habit, day.isoformat(), most + len(damaged), check="drills")
    found = []
    for *values, sound in rows:
        drill = Drill(*values)
        if not sound:
            database.leave_out("drill", drill.key)
        elif drill.game not in damaged:
            found.append(drill)
    return found


def answered_on(database: Database, day: date) -> int:
    """Count the drills that were last answered on this day."""
    rows = database.read("SELECT count(*) FROM drills WHERE answered = ?", day.isoformat())
    return int(rows[0][0]) if rows else 0


def save_answer(database: Database, drill: Drill, day: date, due: date | None) -> None:
    """Store a drill's streak after an answer, and the day on which it returns. None retires it."""
    values = drill.streak, due and due.isoformat(), day.isoformat(), drill.game, drill.habit
    database.write(lambda file: file.execute(_ANSWER, values))


def passed_lessons(database: Database) -> set[str]:
    """Return the habits whose lessons are passed."""
    return {habit for (habit,) in database.read("SELECT habit FROM lessons", check="lessons")}


def save_pass(database: Database, habit: str, day: date) -> None:
    """Note that a habit's lesson is passed."""
    statement = "INSERT OR IGNORE INTO lessons VALUES (?, ?)"
    database.write(lambda file: file.execute(statement, (habit, day.isoformat())))
