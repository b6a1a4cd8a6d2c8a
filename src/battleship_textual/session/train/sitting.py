"""Working through a lesson or a round of drills, for either front end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from ...coach.habits import Habit
from ...coach.lessons import EXERCISES, LESSONS, TO_PASS
from ...engine.describe import plural
from ...engine.errors import ShotError
from ...engine.layout import symmetries
from ...engine.notation import cell_name
from ...engine.view import View
from ...storage.database import Database
from ...storage.games import Record, load_all
from ...storage.training import Drill, LessonRecord, begun_lesson
from ..coaching import coach_at_work
from ..review.replay import GameReplay
from ..state import BoardState
from .syllabus import local_day, reschedule

if TYPE_CHECKING:
    from ...coach.exercises import Exercise
    from ...coach.reasons import Reason


class Moment(NamedTuple):
    """A Moment is a drill's position, turned or mirrored as it is to be shown."""

    drill: Drill
    record: Record
    view: View
    fired: int  # where the player's shot in the game now lies

    @property
    def source(self) -> str:
        """Say which game the position is from."""
        day = date.fromtimestamp(self.drill.started)
        game = f"{self.record.titles[-1]}, {day.day} {day:%b %Y}"
        return f"{game}, shot {self.drill.shot}, turned or mirrored"


@dataclass(frozen=True, eq=False)
class Sitting:
    """A Sitting is a lesson or a round of drills, as far as the player has come in it."""

    exercises: Sequence["Exercise"]
    lesson: LessonRecord | None = None
    example: "Exercise | None" = None  # with which a lesson opens, until it is put away
    moments: Sequence[Moment] = ()  # of a round, one for each exercise
    at: int = 0
    firsts: tuple[bool, ...] = ()  # for each exercise so far, whether the first try was right
    slips: tuple[Habit, ...] = ()  # what the wrong ones broke
    cell: int | None = None  # the latest try
    given_up: bool = False

    @property
    def habit(self) -> Habit | None:
        """Return the habit that a lesson teaches."""
        return Habit(self.lesson.habit) if self.lesson else None

    @property
    def over(self) -> bool:
        """Say whether the last exercise has been left behind."""
        return self.at == len(self.exercises)

    @property
    def exercise(self) -> "Exercise":
        """Return the position in sight. The last one stays when all is over."""
        return self.example or self.exercises[-1 if self.over else self.at]

    @cached_property
    def target(self) -> BoardState:
        """Return that position as a board."""
        return BoardState(self.exercise.view)

    @property
    def moment(self) -> Moment | None:
        """Return where the drill in hand comes from."""
        return self.moments[self.at] if self.moments and not self.over else None

    @property
    def heading(self) -> str:
        """Name the exercise in hand, and count it."""
        return f"{'Exercise' if self.habit else 'Drill'} {self.at + 1} of {len(self.exercises)}"

    @property
    def task(self) -> str:
        """Say what to do. A drill does not name its habit, since seeing it is the test."""
        return LESSONS[self.habit].task if self.habit else "Find a good shot."

    @property
    def right(self) -> bool:
        """Say whether the latest try was a good answer."""
        return self.cell is not None and self.cell not in self.exercise.faults

    @property
    def asking(self) -> bool:
        """Say whether a shot is awaited."""
        return not (self.example or self.over or self.right or self.given_up)

    @property
    def reason(self) -> "Reason | None":
        """Return what was wrong with the latest try, or with the answer what the position shows."""
        exercise = self.exercise
        if self.cell is None:
            return None if self.asking else exercise.moral
        return exercise.faults.get(self.cell) or exercise.praise.get(self.cell, exercise.moral)

    @property
    def remark(self) -> str:
        """Put that reason into words."""
        past = self.moment and not self.asking
        return ("Your old mistake: " if past else "") + (
            self.reason.sentence if self.reason else ""
        )

    @property
    def heat(self) -> None:
        """Return no odds, since they would give the answer away."""

    @property
    def sequel(self) -> Habit | None:
        """Return the lesson to take after this one: the next, or if it was not passed the same."""
        if self.habit and self.passed:
            return next((habit for habit in Habit if habit.number > self.habit.number), None)
        return self.habit

    @property
    def passed(self) -> bool:
        """Say whether enough first tries were right to pass a lesson."""
        return sum(self.firsts) >= TO_PASS

    @property
    def summary(self) -> list[str]:
        """Sum the sitting up in a few sentences."""
        score = f"{sum(self.firsts)} of {len(self.firsts)} right at the first try."
        if self.habit:
            return [score, "Lesson passed!" if self.passed else f"It takes {TO_PASS} to pass."]
        if not self.slips:
            return [score, "Each comes back after a longer gap, until you know it."]
        weakest = max(self.slips, key=self.slips.count)
        again = f"Tomorrow brings {plural(len(self.slips), 'drill')} back."
        return [score, again, f"Work on this: {weakest.label}."]

    def onward(self) -> "Sitting":
        """Put the example away, or go to the next exercise."""
        at = self.at if self.example else self.at + 1
        return replace(self, example=None, at=at, cell=None, given_up=False)


def lesson_to_take(database: Database, habit: Habit) -> LessonRecord:
    """Return the try at a lesson that was left halfway, or else a new one."""
    with database.notices.on_failure():
        if begun := begun_lesson(database, habit):
            begun = database.saver.newest(begun)
            if len(begun.firsts) < EXERCISES:
                return begun
    return LessonRecord(habit)


def new_lesson(lesson: LessonRecord, *, explain: bool = True) -> Sitting:
    """Make fresh exercises for a lesson. This takes a moment, and may be done in a thread."""
    with coach_at_work():
        from ...coach.exercises import lesson_exercises

        example, exercises = lesson_exercises(Habit(lesson.habit), Random())
    opening = example if explain and not lesson.firsts else None
    return Sitting(exercises, lesson, opening, at=len(lesson.firsts), firsts=lesson.firsts)


def new_round(moments: Sequence[Moment]) -> Sitting:
    """Make a round of drills. This takes a moment, and may be done in a thread."""
    with coach_at_work():
        from ...coach.exercises import drill

        return Sitting([drill(moment.view, moment.fired) for moment in moments], moments=moments)


def answer(database: Database, sitting: Sitting, cell: int | None) -> Sitting:
    """Try a cell, or with None give up. A first answer is saved at once."""
    view = sitting.exercise.view
    if cell is not None and view.board[cell]:
        raise ShotError(f"{cell_name(view.rules, cell)} has been fired at. Choose another cell.")
    sitting = replace(sitting, cell=cell, given_up=cell is None)
    if len(sitting.firsts) > sitting.at:
        return sitting
    slip = (sitting.reason.habit,) if sitting.reason and not sitting.right else ()
    sitting = replace(sitting, firsts=(*sitting.firsts, sitting.right), slips=sitting.slips + slip)
    if sitting.moment:
        reschedule(database, sitting.moment.drill, right=sitting.right)
    elif lesson := sitting.lesson:
        lesson.firsts, lesson.finished = sitting.firsts, len(sitting.firsts) == EXERCISES
        lesson.passed = local_day() if sitting.passed else None
        database.saver.save(lesson)
    return sitting


def moments_of(database: Database, drills: Sequence[Drill]) -> list[Moment]:
    """Find each drill's position in its game. A notice tells of any that are left out."""
    records, moments = load_all(database, {drill.game for drill in drills}), []
    for drill in (drill for drill in drills if drill.game in records):
        record = records[drill.game]
        view = GameReplay(record).view
        moved = _next_symmetry(view, drill)
        *shots, own = (replace(shot, cell=moved[shot.cell]) for shot in view.shots[: drill.shot])
        firsts = {shot.cell: shot for shot in reversed(shots)}  # a repeat tells nothing
        position = View(view.rules, tuple(dict.fromkeys(firsts[shot.cell] for shot in shots)))
        moments.append(Moment(drill, record, position, own.cell))
    return moments


def _next_symmetry(view: View, drill: Drill) -> Sequence[int]:
    """A drill goes through the ways to turn its board, and never lies as it did in the game."""
    _, *others = symmetries(view.rules)
    return others[(drill.shot + drill.asked) % len(others)]
