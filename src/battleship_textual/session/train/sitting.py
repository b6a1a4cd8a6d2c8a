"""Working through a lesson or a round of drills, for either front end.

A lesson is an example, some exercises, and then a run of about ten shots in which the habit must be
kept unprompted. A round is the day's drills. Either is a `Sitting`: a frozen value from which
`tried` and `advanced` make the next. Those two, `begin_lesson` and `begin_round` ask the coach, and
may run in a thread. `save_answer` then stores what a try has decided.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from ...coach.habits import Habit, Picture
from ...coach.lessons import EXERCISES, RUN_MISTAKES, RUN_SHOTS, TO_PASS, Lesson, lessons_for
from ...engine import Answer, Shot, ShotError, plural
from ...storage.database import Database
from ...storage.training import LessonRecord, begun_lesson
from ..coaching import coach_at_work
from ..narration import already_fired
from ..state import BoardState
from .drills import Moment
from .syllabus import local_day, reschedule

if TYPE_CHECKING:
    from ...coach.exercises import Exercise, Verdict

_HOW_TO_PASS = f"To pass, get {TO_PASS} right, and make at most {RUN_MISTAKES} mistake in the run."


class Stage(Enum):
    EXAMPLE = auto()  # a lesson's explanation is being read
    ASKING = auto()
    ANSWERED = auto()
    OVER = auto()


@dataclass(frozen=True, eq=False)
class Sitting:
    """A lesson or a round of drills, as far as the player has come in it."""

    exercise: "Exercise"  # in which the next shot is to be chosen
    stage: Stage = Stage.ASKING
    record: LessonRecord | None = None
    moments: Sequence[Moment] = ()  # of a round, one for each exercise
    at: int = 0
    firsts: tuple[bool, ...] = ()  # for each exercise so far, whether it was right at the first try
    broken: tuple[Habit, ...] = ()  # by the first tries that were wrong
    verdict: "Verdict | None" = None  # on the latest try, or on giving up
    shot: Shot | None = None  # of that try
    wrongs: int = 0  # wrong tries: in an exercise those since the last right one, in a run all
    fired: int = 0  # shots that stand in this exercise

    @property
    def lesson(self) -> Lesson | None:
        return self.exercise.lesson

    @property
    def length(self) -> int:
        """The number of exercises. A lesson's run counts as one."""
        return EXERCISES + 1 if self.lesson else len(self.moments)

    @property
    def in_run(self) -> bool:
        return self.lesson is not None and self.at == EXERCISES

    @property
    def asking(self) -> bool:
        return self.stage is Stage.ASKING

    @property
    def scored(self) -> bool:
        """Whether the present exercise has been marked right or wrong."""
        return len(self.firsts) > self.at

    @property
    def moment(self) -> Moment | None:
        """The key moment of a game that the present drill comes from."""
        return self.moments[self.at] if self.at < len(self.moments) else None

    @cached_property
    def target(self) -> BoardState:
        """The board with the latest try on it. The next try takes a wrong one back."""
        return BoardState(self.verdict.view if self.verdict else self.exercise.view)

    @property
    def heading(self) -> str:
        if self.in_run:
            return f"Run: {self.fired} of {RUN_SHOTS} shots"
        kind, count = ("Exercise", EXERCISES) if self.lesson else ("Drill", self.length)
        return f"{kind} {self.at + 1} of {count}"

    @property
    def task(self) -> str:
        """What to do now. A drill and a run do not name the habit, since that is the test."""
        if not self.asking:
            return ""
        if self.in_run:
            return "Play on." if self.shot else f"Now play up to {RUN_SHOTS} shots unprompted."
        if self.shot:
            return "Go on with that ship." if self.right else "Try another in its place."
        return self.lesson.task if self.lesson else "Find a good shot."

    @property
    def right(self) -> bool:
        return bool(self.shot and self.verdict and not self.verdict.mistake)

    @property
    def outcome(self) -> str:
        """Say whether the latest try was a good choice, and separately whether it hit."""
        if not (self.shot and self.verdict):
            return ""
        shot, chance = self.shot, self.verdict.chance
        result = {Answer.MISS: "missed", Answer.HIT: "hit", Answer.SUNK: "sank a ship"}[shot.answer]
        if not self.right:
            return f"Wrong shot, though it {result}." if shot.hit else "Wrong shot. It missed."
        right = "Right shot for this lesson." if self.verdict.lenient else "Right shot."
        if shot.answer is Answer.SUNK:
            return f"{right} It hit, {_as_often_as(chance)}, and sank a ship."
        return f"{right} It {result}, {_as_often_as(chance if shot.hit else 1 - chance)}."

    @property
    def answer(self) -> int | None:
        """The coach's cell, once the player has given up or been wrong twice."""
        if not self.verdict or self.right or self.in_run or self.stage is Stage.EXAMPLE:
            return None
        return self.verdict.best if self.wrongs > 1 or not self.asking else None

    @property
    def picture(self) -> Picture | None:
        """The picture of why a try was wrong, or else of the habit if that gives nothing away."""
        if (verdict := self.verdict) is None:
            return None
        if verdict.mistake and self.answer is None:
            return verdict.mistake.picture.without_answer()
        if verdict.mistake and not self.lesson:
            return verdict.mistake.picture
        # The habit's picture is of the first position, and would mislead once the ship is pursued.
        board_has_moved_on = self.in_run or (self.right and (self.fired > 1 or self.asking))
        return None if board_has_moved_on else verdict.teaching.picture

    @property
    def remark(self) -> str:
        """Why a try was wrong, or else what there is to learn."""
        if self.verdict is None:
            return ""
        if mistake := self.verdict.mistake:
            return f"{mistake.habit.label}. {mistake.fault}"
        if self.in_run:
            return ""
        return ("" if self.lesson else "Your old mistake: ") + self.verdict.teaching.sentence

    @property
    def passed(self) -> bool:
        """Whether enough first tries were right, and the habit was kept in the run."""
        return sum(self.firsts[:EXERCISES]) >= TO_PASS and self.firsts[EXERCISES:] == (True,)

    @property
    def next_lesson(self) -> Lesson | None:
        """The lesson to take after this one: the next, or the same one if it was not passed."""
        if self.lesson and self.passed:
            later = lessons_for(self.lesson.rules)[self.lesson.number :]
            return next((lesson for lesson in later if not lesson.left_out), None)
        return self.lesson

    @property
    def summary(self) -> list[str]:
        answers = self.firsts[:EXERCISES] if self.lesson else self.firsts
        score = f"{sum(answers)} of {len(answers)} right at the first try."
        if self.lesson:
            run = "You kept the habit in the run." if self.firsts[-1] else "The run went wrong."
            return [score, run, "Lesson passed!" if self.passed else _HOW_TO_PASS]
        if not self.broken:
            return [score, "Each comes back after a longer gap, until you know it."]
        again = f"Tomorrow brings {plural(len(self.broken), 'drill')} back."
        return [score, again, f"Missed most: {max(self.broken, key=self.broken.count).label}."]

    def check(self, cell: int) -> int:
        """Return the cell, or raise ShotError if it cannot be fired at."""
        if self.target.view.board[cell]:
            raise ShotError(already_fired(self.target.rules, cell))
        return cell

    def tried(self, cell: int | None) -> "Sitting":
        """Fire at a cell that has passed `check`. None gives up, and shows the answer."""
        with coach_at_work():
            verdict = self.exercise.verdict(cell)
        wrongs = self.wrongs + (verdict.mistake is not None)
        shot = None if cell is None else verdict.view.shots[-1]
        after = replace(self, verdict=verdict, shot=shot, wrongs=wrongs)
        if shot is None:
            return replace(after, stage=Stage.ANSWERED)._decided(False, verdict.teaching.habit)
        if verdict.mistake and not self.in_run:  # the shot is taken back
            return after._decided(False, verdict.mistake.habit)
        after = replace(after, fired=self.fired + 1, wrongs=wrongs if self.in_run else 0)
        hits = sum(shot.hit for shot in verdict.view.shots)
        more = after.fired < RUN_SHOTS if self.in_run else self.exercise.goes_on(verdict.view)
        if more and hits < sum(verdict.view.rules.lengths):
            return replace(after, exercise=replace(self.exercise, view=verdict.view))
        # An exercise with a wrong try has been scored already.
        right = wrongs <= RUN_MISTAKES if self.in_run else True
        return replace(after, stage=Stage.ANSWERED)._decided(right)

    def advanced(self) -> "Sitting":
        """Put the example away, or go to the next exercise."""
        at = self.at + (self.stage is not Stage.EXAMPLE)
        if at == self.length:
            last = replace(self.exercise, view=self.target.view)
            return replace(self, exercise=last, stage=Stage.OVER, at=at, verdict=None, shot=None)
        exercise = _exercise(self.lesson, at) if self.lesson else _drill(self.moments[at])
        cleared = replace(self, verdict=None, shot=None, wrongs=0, fired=0)
        return replace(cleared, exercise=exercise, stage=Stage.ASKING, at=at)

    def _decided(self, right: bool, *broken: Habit) -> "Sitting":
        """Score the exercise, unless an earlier try has."""
        if self.scored:
            return self
        return replace(self, firsts=(*self.firsts, right), broken=self.broken + broken)


def progress_in(database: Database, lesson: Lesson) -> LessonRecord:
    """Return the try at a lesson that was left halfway, or else a new one."""
    with database.notices.on_failure():
        if begun := begun_lesson(database, lesson.rules.name, lesson.habit):
            begun = database.saver.newest(begun)
            if len(begun.firsts) <= EXERCISES:
                return begun
    return LessonRecord(lesson.rules.name, lesson.habit)


def begin_lesson(lesson: Lesson, record: LessonRecord, *, explain: bool = True) -> Sitting:
    """Open a lesson on its example, or on the exercise that its record has reached."""
    at = len(record.firsts)
    sitting = Sitting(_exercise(lesson, at), record=record, at=at, firsts=record.firsts)
    if not explain or at:
        return sitting
    with coach_at_work():
        return replace(sitting, stage=Stage.EXAMPLE, verdict=sitting.exercise.verdict(None))


def begin_round(moments: Sequence[Moment]) -> Sitting:
    return Sitting(_drill(moments[0]), moments=moments)


def save_answer(database: Database, before: Sitting, after: Sitting) -> None:
    """Store a try that has scored an exercise."""
    if after.firsts == before.firsts:
        return
    if after.moment:
        reschedule(database, after.moment.drill, right=after.firsts[-1])
    elif record := after.record:
        record.firsts, record.finished = after.firsts, len(after.firsts) == after.length
        record.passed = local_day() if after.passed else None
        database.saver.save(record)


def _exercise(lesson: Lesson, at: int) -> "Exercise":
    """The board gets busier from one exercise to the next. The run is from the middle of a game."""
    with coach_at_work():
        from ...coach.exercises import find_exercise

        how_far = 0.5 if at == EXERCISES else (at + 1) / (EXERCISES + 1)
        return find_exercise(lesson, how_far, Random())


def _drill(moment: Moment) -> "Exercise":
    with coach_at_work():
        from ...coach.exercises import Exercise

        return Exercise(moment.view, moment.layout, old_shot=moment.old_shot)


def _as_often_as(chance: float) -> str:
    """Say how often something with this chance happens, as in `as it will 4 times in 10`."""
    if chance > 1 - 1e-9:
        return "as it had to"
    tries = 10 if 0.05 < chance < 0.95 else 100
    times = min(max(round(chance * tries), 1), tries - 1)
    return f"as it will {plural(times, 'time')} in {tries}"
