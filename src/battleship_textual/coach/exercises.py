"""Positions to train on, each with a hidden fleet, and the verdict on a shot in one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from ..engine.bitgrid import Cell
from ..engine.dealing import deal
from ..engine.errors import BattleshipError
from ..engine.game import Game
from ..engine.layout import Layout
from ..engine.view import Answer, Shot, View
from ..odds.evidence import Evidence
from ..players.glance import counting_done_ships, room
from ..players.pupils import Pupil
from ..players.simulation import unlimited
from ..players.strategies import Strategy, volley_assuming_misses
from .adviser import Adviser
from .habits import Habit
from .lessons import Lesson
from .pictures import draw_habit
from .reasons import Reason

_GUESSABLE = 0.5  # the most that a pupil without the habit may get right by chance
_CRAMPED = 0.48  # the share of the most room that a usual cell may have, for the eye to tell
_PATTERN_SHOWS = 10  # shots
_OPENING_MISSES = 14
_MOST_GAMES = 500  # to look through for one exercise


class Verdict(NamedTuple):
    """A Verdict judges a choice apart from its result. With no shot, it only gives the answer."""

    view: View  # once the shot has landed
    chance: float  # that it had of a hit
    fault: Reason | None
    best: int
    moral: Reason  # what is shown with the answer
    lenient: bool = False  # whether the shot is right only because a habit is still untaught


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
        fault, judged = self.fault(cell), self._adviser.judge(cell)
        moral = self._moral(self.best if fault else cell)
        return Verdict(game.view(), judged.chance, fault, self.best, moral, judged.matters)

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
        if not pursues or view.shots[-1].answer is Answer.SUNK:
            return False
        return bool(Pupil(3, view.rules.hides_sinking).leads(view))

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
    rules, player = lesson.rules, _setter(lesson, rng)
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


def _setter(lesson: Lesson, rng: Random) -> Strategy:
    """A simulated player whose games leave gaps, show a pattern, or keep room around one cell."""
    habits = 4 if lesson.habit in (Habit.PATTERN, Habit.ROOM) else 3
    pupil = Pupil(habits, lesson.rules.hides_sinking)
    row, col = (rng.randrange(3, size - 3) for size in (lesson.rules.rows, lesson.rules.cols))

    def keeping_room(view: View, rng: Random) -> int:
        if not view.shots:  # the first shot sets the pattern, which must have that cell
            return (row + 1) * view.rules.cols + col + 1
        if leads := pupil.leads(view):
            return rng.choice(leads)
        rooms, cols = _rooms(Evidence(view), pupil.searches(view)), view.rules.cols
        return max(
            rooms, key=lambda c: (c // cols != row and c % cols != col, rooms[c], rng.random())
        )

    return keeping_room if lesson.habit is Habit.ROOM else pupil


def _guesses(lesson: Lesson, view: View) -> list[int]:
    """The cells among which a pupil would choose who lacks only this habit."""
    return pupil_after(lesson.so_far[:-1]).choices(view)


def _tells_apart(lesson: Lesson, view: View) -> bool:
    """Whether that pupil would mostly break the habit, which is quick to find out."""
    keeping = pupil_after(lesson.so_far).choices(view)
    return fmean(cell in keeping for cell in _guesses(lesson, view)) <= _GUESSABLE


def _is_fair(lesson: Lesson, exercise: Exercise) -> bool:
    """Whether the coach agrees, and names this habit as the fault."""
    faults = [exercise.fault(cell) for cell in _guesses(lesson, exercise.view)]
    return fmean(not (fault and fault.habit is lesson.habit) for fault in faults) <= _GUESSABLE


def _suits(lesson: Lesson, view: View) -> bool:
    """Whether the position is of the kind that the lesson speaks of."""
    evidence = counting_done_ships(view) if lesson.rules.hides_sinking else Evidence(view)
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
    rooms = _rooms(evidence, _guesses(lesson, view)).values()
    return median(rooms) <= _CRAMPED * max(rooms)


def _rooms(evidence: Evidence, cells: list[int]) -> dict[int, int]:
    longest = max(evidence.fleet)
    return {cell: room(evidence, evidence.grid.bit(cell), longest).bit_count() for cell in cells}
