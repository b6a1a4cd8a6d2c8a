"""Positions to train on, each with a hidden fleet, and the verdict on a shot in one.

A drill's position is from the player's own game. A lesson's is picked from simulated games, and
must test that lesson's habit: a pupil who lacks only that habit has to go wrong there at least half
the time, and the coach has to name that habit as the fault.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from ..engine import Answer, BattleshipError, Game, Layout, Shot, View, deal, unlimited
from ..odds.evidence import Evidence
from ..players.geometry import cross_off_done_ships, room_sizes
from ..players.pupils import UP_TO_FIT, UP_TO_PATTERN, Pupil
from ..players.strategies import Strategy, volley_assuming_misses
from .adviser import Adviser
from .habits import Habit, Reason
from .lessons import Lesson
from .reasons import draw_habit

_GUESSABLE = 0.5  # the most that a pupil without the habit may get right by chance
_CRAMPED = 0.48  # in a lesson on room, the median cell has at most this share of the best room
_PATTERN_SHOWS = 10  # the shots needed before a lesson on the pattern
_OPENING_MISSES = 14
_MOST_GAMES = 500  # to look through for one exercise


class Verdict(NamedTuple):
    """The judgement of a choice, whether or not the shot hit."""

    view: View  # once the shot has landed
    chance: float  # of a hit, before the shot
    mistake: Reason | None
    best: int
    teaching: Reason  # shown with the answer: the lesson's habit, or a drill's old mistake
    lenient: bool = False  # whether the shot is right only because a habit is still untaught


@dataclass(frozen=True, eq=False)
class Exercise:
    """Asks for one shot, either in a `lesson` or in a drill, where the player fired `old_shot`."""

    view: View
    layout: Layout
    lesson: Lesson | None = None
    old_shot: int | None = None

    def verdict(self, cell: int | None) -> Verdict:
        """Fire at an unopened cell and judge that, or with None only give the answer."""
        if cell is None:
            return Verdict(self.view, 0, None, self.best, self._teaching(self.best))
        game = Game(self.view.rules, self.layout, [*(shot.cell for shot in self.view.shots), cell])
        fault, judged = self.fault(cell), self._adviser.judge(cell)
        teaching = self._teaching(self.best if fault else cell)
        return Verdict(game.view(), judged.chance, fault, self.best, teaching, judged.matters)

    def fault(self, cell: int) -> Reason | None:
        """Say what is wrong with a shot. A lesson finds no fault that it has not taught."""
        lesson = self.lesson
        if lesson is None:
            judged = self._adviser.judge(cell)
            # On a turned board the coach breaks ties otherwise, and may judge the old shot kindly.
            return judged.why if judged.matters or cell == self.old_shot else None
        judged = self._adviser.judge(cell, taught=lesson.habit)
        taught = [each.habit for each in lesson.so_far if not each.left_out]
        if cell in self._by_the_lesson or judged.good or judged.habit not in taught:
            return None
        # The lesson has just shown its own habit, so a breach of it need not be obvious.
        shown = judged.habit is lesson.habit and lesson.habit is not Habit.ROOM
        return judged.why if judged.matters or shown else None

    @cached_property
    def best(self) -> int:
        """The coach's shot if the lesson allows it, or else the likeliest cell that it allows."""
        advised = self._adviser.hint().cell
        if self.lesson is None or advised in self._by_the_lesson:
            return advised
        return max(self._by_the_lesson, key=self._adviser.odds().probabilities.__getitem__)

    def goes_on(self, view: View) -> bool:
        """Whether an exercise that pursues a ship asks for another shot in this later position."""
        pursues = self.lesson is not None and self.lesson.habit in (Habit.FINISH, Habit.LINE)
        if not pursues or view.shots[-1].answer is Answer.SUNK:
            return False
        return bool(Pupil(UP_TO_FIT, view.rules.hides_sinking).follow_ups(view))

    @cached_property
    def _adviser(self) -> Adviser:
        return Adviser(self.view)

    @cached_property
    def _by_the_lesson(self) -> list[int]:
        """The cells at which a pupil who keeps the habits so far might fire."""
        return pupil_after(self.lesson.so_far).choices(self.view) if self.lesson else []

    def _teaching(self, cell: int) -> Reason:
        if self.lesson:
            assessment, habit = self._adviser.assess(), self.lesson.habit
            shown = cell if habit is Habit.ROOM else self.best
            picture = draw_habit(assessment, habit, assessment.evidence.grid.bit(shown))
            return Reason(habit, self.lesson.rule, "", picture)
        cells = [] if self.old_shot is None else [self.old_shot]
        reasons = (self._adviser.judge(cell).why for cell in (*cells, *self.view.unopened))
        return next(filter(None, reasons))


def pupil_after(lessons: Sequence[Lesson]) -> Pupil:
    crosses_off = any(lesson.habit is Habit.DONE for lesson in lessons)
    return Pupil(len(lessons) - crosses_off, crosses_off)


def find_exercise(lesson: Lesson, stage: float, rng: Random) -> Exercise:
    """Find a fair position near `stage`, which is a share of the way through a game."""
    rules = lesson.rules
    for _ in range(_MOST_GAMES):
        layout, shots = _simulated_game(lesson, rng)
        first_hit = next((at for at, shot in enumerate(shots) if shot.hit), len(shots))
        # Before the first hit, only a small fleet is quick to count.
        counts = range(first_hit + 1 if len(rules.fleet) > 4 else 1, len(shots))
        nearest = sorted(counts, key=lambda fired: abs(fired / len(shots) - stage))
        views = (View(unlimited(rules), shots[:fired]) for fired in nearest)
        promising = (view for view in views if _suits(lesson, view) and _tells_apart(lesson, view))
        for view in islice(promising, 2):  # the coach would think the same of the others
            if _is_fair(lesson, exercise := Exercise(view, layout, lesson)):
                return exercise
    raise BattleshipError("The coach found no exercise for this lesson.")


def _simulated_game(lesson: Lesson, rng: Random) -> tuple[Layout, tuple[Shot, ...]]:
    """Room is uneven only after many misses, so that lesson's fleet avoids the first shots."""
    rules, player = lesson.rules, _position_maker(lesson, rng)
    opens = lesson.habit is Habit.ROOM and rules.touching  # other fleets are slow to deal
    misses = volley_assuming_misses(player, View(rules), rng, _OPENING_MISSES if opens else 0)
    layouts = (deal(rules, f"lesson {rng.random()}") for _ in count())
    layout = next(each for each in layouts if not any(set(misses) & set(ship) for ship in each))
    game = Game(rules, layout, misses)
    # No lesson is set where only ships of one cell are left.
    needed = {cell for ship in layout if len(ship) > 1 for cell in ship}
    while needed and not game.over:
        needed.discard(game.fire(player(game.view(), rng)).cell)
    return layout, game.view().shots


def _position_maker(lesson: Lesson, rng: Random) -> Strategy:
    """A simulated player whose games leave gaps, show a pattern, or keep room around one cell."""
    habits = UP_TO_PATTERN if lesson.habit in (Habit.PATTERN, Habit.ROOM) else UP_TO_FIT
    pupil = Pupil(habits, lesson.rules.hides_sinking)
    row, col = (rng.randrange(3, size - 3) for size in (lesson.rules.rows, lesson.rules.cols))

    def keeping_room(view: View, rng: Random) -> int:
        if not view.shots:  # the first shot sets the pattern, which must have that cell
            return (row + 1) * view.rules.cols + col + 1
        if follow_ups := pupil.follow_ups(view):
            return rng.choice(follow_ups)
        rooms, cols = room_sizes(Evidence(view), pupil.searches(view)), view.rules.cols
        return max(
            rooms, key=lambda c: (c // cols != row and c % cols != col, rooms[c], rng.random())
        )

    return keeping_room if lesson.habit is Habit.ROOM else pupil


def _guesses(lesson: Lesson, view: View) -> list[int]:
    """The cells among which a pupil would choose who lacks only this habit."""
    return pupil_after(lesson.so_far[:-1]).choices(view)


def _tells_apart(lesson: Lesson, view: View) -> bool:
    """Whether such a pupil would mostly break the habit. This is quicker than `_is_fair`."""
    keeping = pupil_after(lesson.so_far).choices(view)
    return fmean(cell in keeping for cell in _guesses(lesson, view)) <= _GUESSABLE


def _is_fair(lesson: Lesson, exercise: Exercise) -> bool:
    """Whether the coach agrees, and names this habit as the fault."""
    faults = [exercise.fault(cell) for cell in _guesses(lesson, exercise.view)]
    return fmean(not (fault and fault.habit is lesson.habit) for fault in faults) <= _GUESSABLE


def _suits(lesson: Lesson, view: View) -> bool:
    """Whether the position shows what the lesson speaks of."""
    evidence = cross_off_done_ships(view) if lesson.rules.hides_sinking else Evidence(view)
    habit, hits = lesson.habit, evidence.hits.bit_count()
    if evidence.sinkings:  # it would show a sinking without its wreck
        return False
    if habit in (Habit.FINISH, Habit.LINE):
        untaught = view.rules.hides_sinking and evidence.wrecks  # a done ship needs lesson 3
        return not untaught and min(hits, 2) == (1 if habit is Habit.FINISH else 2)
    if hits or not evidence.fleet:
        return False
    if habit in (Habit.DONE, Habit.FIT):
        return True
    if not (view.rules.horizontal or 2 in evidence.fleet):  # the pattern would be no checkerboard
        return False
    if habit is Habit.PATTERN:
        return len(view.shots) >= _PATTERN_SHOWS
    rooms = room_sizes(evidence, _guesses(lesson, view)).values()
    return median(rooms) <= _CRAMPED * max(rooms)
