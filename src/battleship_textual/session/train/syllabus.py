"""What there is to train today, and how the player's habits have changed. No numpy here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from ...coach.habits import Habit
from ...coach.lessons import lessons_for
from ...engine.describe import plural
from ...engine.presets import CLASSIC
from ...storage.database import Database
from ...storage.grades import Mistakes, any_ungraded, recent_mistakes
from ...storage.training import Drill, DrillAnswer, answered_on, due_drills, passed_lessons
from .. import daily

ROUND = 10  # drills a day, at most
_GAPS = 1, 3, 7, 21  # days until a drill returns, after each right answer in a row
_RUN = 10  # games over which a habit's cost is averaged


class Trend(NamedTuple):
    """A habit's shots lost a game, over the latest games and those before. None without any."""

    latest: float | None
    before: float | None


@dataclass(frozen=True)
class Syllabus:
    """A Syllabus holds what is passed, what is due, and what the latest games have cost."""

    passed: frozenset[str] = frozenset()
    due: Sequence[Drill] = ()  # what is left of today's round, in order
    answered: int = 0  # drills, today
    games: Sequence[Mistakes] = ()  # the latest first
    ungraded: bool = False  # whether other games may yet bring drills

    @property
    def next_lesson(self) -> Habit | None:
        """Return the first habit whose lesson is not passed."""
        return next((it.habit for it in lessons_for(CLASSIC) if it.habit not in self.passed), None)

    @property
    def weakest(self) -> Habit:
        """Return the habit that has cost most of late, or else the next to learn."""
        costly = max(Habit, key=lambda habit: self.trend(habit).latest or 0)
        return costly if self.trend(costly).latest else self.next_lesson or Habit.ROOM

    @property
    def news(self) -> str:
        """Say in a sentence whether drills are due."""
        if self.due:
            return f"{plural(len(self.due), 'drill')} due today, from your own games."
        if self.answered:
            return "Today's round of drills is done."
        if self.ungraded:
            return "No drill is due yet. Some games are still to be graded."
        return "No drill is due. Your games' key moments become drills."

    @property
    def offer(self) -> str:
        """Say how drills are shown, or what there is to do without any."""
        if self.due:
            return "Each comes back turned or mirrored."
        return f"Try fresh exercises: {self.weakest.label}."

    def trend(self, habit: Habit) -> Trend:
        """Return what breaking a habit has cost in the last ten games, and in the ten before."""
        lost = [mistakes[habit][0] if habit in mistakes else 0 for mistakes in self.games]
        runs = lost[:_RUN], lost[_RUN : 2 * _RUN]
        return Trend(*(sum(run) / len(run) if run else None for run in runs))


def read_syllabus(database: Database) -> Syllabus:
    """Read the player's progress, and choose today's round."""
    day = local_day()
    answered = answered_on(database, day)
    due = [drill for habit in Habit for drill in due_drills(database, habit, day, ROUND)]
    games = [mistakes for _, mistakes in recent_mistakes(database)]
    passed = frozenset(Habit) & passed_lessons(database, "classic")
    return Syllabus(passed, _mixed(due, ROUND - answered), answered, games, any_ungraded(database))


def reschedule(database: Database, drill: Drill, *, right: bool) -> None:
    """Store the first answer to a drill, which decides when it returns."""
    day, streak = local_day(), drill.streak + 1 if right else 0
    retires = streak > len(_GAPS)
    due = None if retires else day + timedelta(days=_GAPS[drill.streak] if right else 1)
    database.saver.save(DrillAnswer(drill._replace(streak=streak), day, due))


def local_day() -> date:
    """Return the date by the player's own clock, so that a new round comes overnight."""
    return daily.now().astimezone().date()


def _mixed(due: list[Drill], most: int) -> list[Drill]:
    """Take returning drills first and then the costliest, changing habit where that can be."""
    chosen: list[Drill] = []
    taken: Counter[str] = Counter()

    def urgency(drill: Drill) -> tuple[bool, bool, float]:
        changes_habit = not chosen or drill.habit != chosen[-1].habit
        return drill.asked > 0, changes_habit, drill.lost / (1 + taken[drill.habit])

    while due and len(chosen) < most:
        chosen.append(max(due, key=urgency))
        due.remove(chosen[-1])
        taken[chosen[-1].habit] += 1
    return chosen
