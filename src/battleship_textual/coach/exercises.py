"""Positions to train on, each with a hidden fleet, and the verdict on a shot in one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from statistics import median
from typing import NamedTuple

from ..engine.bitgrid import Cell
from ..engine.dealing import deal
from ..engine.errors import BattleshipError
from ..engine.game import Game
from ..engine.layout import Layout
from ..engine.rules import Sinking
from ..engine.view import Answer, View
from ..odds.evidence import Evidence
from ..players.glance import counting_done_ships, room
from ..players.pupils import Pupil
from ..players.simulation import play, unlimited
from .adviser import Adviser
from .habits import Habit
from .lessons import Lesson
from .pictures import draw_habit
from .reasons import Reason

_GUESSABLE = 0.45  # the most that a pupil without the habit may get right by chance
_CRAMPED = 0.7  # the share of the most room that a usual cell may have, for the eye to tell
_MOST_GAMES = 500  # to look through for one exercise


class Verdict(NamedTuple):
    """A Verdict judges a choice apart from its result. With no shot, it only gives the answer."""

    view: View  # once the shot has landed
    chance: float  # that it had of a hit
    fault: Reason | None
    best: int
    moral: Reason  # what is shown with the answer


@dataclass(frozen=True, eq=False)
class Exercise:
    """An Exercise asks for a shot, in a `lesson` or where the player once fired `old_shot`."""

    view: View
    layout: Layout
    lesson: Lesson | None = None
    old_shot: int | None = None

    def verdict(self, cell: int | None) -> Verdict:
        """Fire at an unopened cell, and judge that."""
        if cell is None:
            return Verdict(self.view, 0, None, self.best, self._moral(self.best))
        game = Game(self.view.rules, self.layout, [*(shot.cell for shot in self.view.shots), cell])
        fault, chance = self.fault(cell), self._adviser.judge(cell).chance
        return Verdict(
            game.view(), chance, fault, self.best, self._moral(self.best if fault else cell)
        )

    def fault(self, cell: int) -> Reason | None:
        """Say what is wrong with a shot. A lesson finds no fault that it has not taught."""
        lesson = self.lesson
        if lesson is None:
            judged = self._adviser.judge(cell)
            # On a turned board the coach breaks ties otherwise, and may mind the same shot less.
            return judged.why if judged.matters or cell == self.old_shot else None
        judged = self._adviser.judge(cell, taught=lesson.habit)
        taught = [each.habit for each in lesson.so_far if not each.left_out]
        if cell in self._keeping or judged.good or judged.habit not in taught:
            return None
        # The lesson has just shown its own habit, so a breach of it need not be plain to see.
        shown = judged.habit is lesson.habit is not Habit.ROOM
        return judged.why if judged.matters or shown else None

    @cached_property
    def best(self) -> int:
        """Return the coach's shot, or the likeliest cell that the lesson allows if it does not."""
        advised = self._adviser.hint().cell
        if self.lesson is None or advised in self._keeping:
            return advised
        return max(self._keeping, key=self._adviser.odds().probabilities.__getitem__)

    def goes_on(self, view: View) -> bool:
        """Say whether an exercise that pursues a ship has more to ask in this later position."""
        pursues = self.lesson is not None and self.lesson.habit in (Habit.FINISH, Habit.LINE)
        if not (pursues and self.lesson) or view.shots[-1].answer is Answer.SUNK:
            return False
        return bool(Pupil(3, _counts(self.lesson)).leads(view))

    @cached_property
    def _adviser(self) -> Adviser:
        return Adviser(self.view)

    @cached_property
    def _keeping(self) -> list[int]:
        return pupil_after(self.lesson.so_far).choices(self.view) if self.lesson else []

    def _moral(self, cell: int) -> Reason:
        """A lesson's habit, drawn to point to this cell, or a drill's old mistake."""
        if self.lesson:
            position, habit = self._adviser.position(), self.lesson.habit
            shown = cell if habit is Habit.ROOM else self.best
            picture = draw_habit(position, habit, position.evidence.bit(Cell(shown)))
            return Reason(habit, self.lesson.rule, "", picture)
        cells = [] if self.old_shot is None else [self.old_shot]
        reasons = (self._adviser.judge(cell).why for cell in (*cells, *self.view.unopened))
        return next(filter(None, reasons))


def pupil_after(lessons: Sequence[Lesson]) -> Pupil:
    """Return the simulated pupil who keeps the habits of a game's first few lessons."""
    counts = any(lesson.habit is Habit.DONE for lesson in lessons)
    return Pupil(len(lessons) - counts, counts)


def find_exercise(lesson: Lesson, stage: float, rng: Random) -> Exercise:
    """Find a fair position in simulated games, near this share of the way through one."""
    rules, level = lesson.rules, pupil_after(lesson.so_far).habits
    player = Pupil(min(max(level, 3), 4), _counts(lesson))  # it leaves gaps, or shows a pattern
    for _ in range(_MOST_GAMES):
        layout = deal(rules, f"lesson {rng.random()}")
        shots = tuple(play(rules, layout, player, rng))[: rules.shots]
        # Positions before the first hit are slow to count.
        first_hit = next((at for at, shot in enumerate(shots) if shot.hit), len(shots))
        for fired in sorted(
            range(first_hit + 1, len(shots)), key=lambda n: abs(n / len(shots) - stage)
        ):
            exercise = Exercise(View(unlimited(rules), shots[:fired]), layout, lesson)
            if _suits(lesson, exercise.view) and _is_fair(lesson, exercise):
                return exercise
    raise BattleshipError("The coach found no exercise for this lesson.")


def _counts(lesson: Lesson) -> bool:
    """Whether the lesson's game leaves it to the player to know when a ship is done."""
    return lesson.rules.sinking is Sinking.UNTOLD


def _is_fair(lesson: Lesson, exercise: Exercise) -> bool:
    """Whether a pupil who has every habit but this one is mostly wrong here."""
    keeping = pupil_after(lesson.so_far).choices(exercise.view)
    guessing = pupil_after(lesson.so_far[:-1]).choices(exercise.view)
    breaking = [cell for cell in guessing if cell not in keeping]
    needed = (1 - _GUESSABLE) * len(guessing)
    if len(breaking) < needed:  # this spares asking the coach
        return False
    faults = filter(None, map(exercise.fault, breaking))
    return sum(fault.habit is lesson.habit for fault in faults) >= needed


def _suits(lesson: Lesson, view: View) -> bool:
    """Whether the position is of the kind that the lesson speaks of."""
    evidence = counting_done_ships(view) if _counts(lesson) else Evidence(view)
    habit, hits = lesson.habit, evidence.hits.bit_count()
    if evidence.sinkings:  # it would show a sinking without its wreck
        return False
    if habit in (Habit.FINISH, Habit.LINE):
        untaught = _counts(lesson) and evidence.wrecks  # a ship that is done needs lesson 3
        return not untaught and min(hits, 2) == (1 if habit is Habit.FINISH else 2)
    if hits or not evidence.fleet:
        return False
    if habit in (Habit.DONE, Habit.FIT):
        return True
    if not (view.rules.horizontal or 2 in evidence.fleet):  # the pattern would be no checkerboard
        return False
    if habit is Habit.PATTERN:
        return True
    searched = map(evidence.grid.bit, pupil_after(lesson.so_far[:-1]).choices(view))
    rooms = [room(evidence, bit, max(evidence.fleet)).bit_count() for bit in searched]
    return median(rooms) <= _CRAMPED * max(rooms)
