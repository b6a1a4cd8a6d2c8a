"""Positions to train on, each with the verdict on every cell worked out beforehand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from statistics import fmean, median

from ..engine.bitgrid import Cell
from ..engine.dealing import deal
from ..engine.presets import CLASSIC
from ..engine.view import View
from ..odds.evidence import Evidence
from ..players.glance import room
from ..players.pupils import Pupil
from ..players.simulation import play
from .adviser import Adviser
from .habits import Habit
from .judging import Judgement
from .lessons import EXERCISES, LESSONS
from .pictures import draw_habit
from .reasons import Reason

_GUESSABLE = 0.4  # the most that a pupil without the habit may get right by chance
_CLEARLY = 0.1  # the waste by which breaking a habit must be worse than keeping it, on average
_CRAMPED = 0.65  # the share of the most room that a usual cell may have, for the eye to tell


@dataclass(frozen=True, eq=False)
class Exercise:
    """An Exercise asks for one shot. Any open cell that is not among its `faults` is right."""

    view: View
    best: int  # the coach's shot
    faults: Mapping[int, Reason]
    moral: Reason  # what is shown with the answer
    praise: Mapping[int, Reason] = field(default_factory=dict)  # or instead with these right cells


def drill(view: View, fired: int) -> Exercise:
    """Make an exercise of a position in which the player `fired` at a poor cell."""
    judged = _judge(Adviser(view), view.unopened, Habit.ROOM)
    mistake, faults = judged[fired], _faults(judged, Habit.ROOM)
    # On a turned board the coach breaks ties otherwise, and may think less ill of the same shot.
    if mistake.why:
        faults[fired] = mistake.why
    moral = mistake.why or next(each.why for each in judged.values() if each.why)
    return Exercise(view, mistake.better, faults, moral)


def lesson_exercises(habit: Habit, rng: Random) -> tuple[Exercise, list[Exercise]]:
    """Find an example of a habit in simulated games, and exercises from plain to subtle."""
    found = islice(_fair_exercises(habit, rng), 1 + EXERCISES)
    example, *exercises = sorted(found, key=lambda exercise: _subtlety(habit, exercise))
    return example, exercises


def _fair_exercises(habit: Habit, rng: Random) -> Iterator[Exercise]:
    """Yield at most one from each simulated game, without end."""
    player = Pupil(max(Habit.FIT.number, min(habit.number, Habit.PATTERN.number)))
    while True:
        shots = tuple(play(CLASSIC, deal(CLASSIC, f"lesson {rng.random()}"), player, rng))
        first_hit = next(at for at, shot in enumerate(shots) if shot.hit)
        stages = list(range(first_hit + 1, len(shots)))  # earlier ones are slow to count
        rng.shuffle(stages)
        tried = (_if_fair(habit, View(CLASSIC, shots[:stage])) for stage in stages)
        yield from islice(filter(None, tried), 1)


def _if_fair(habit: Habit, view: View) -> Exercise | None:
    """Set a pupil who has just learned the habit beside one who has not, on this position."""
    if not _suits(habit, view):
        return None
    keeping, guessing = (Pupil(habit.number - fewer).choices(view) for fewer in (0, 1))
    breaking = [cell for cell in guessing if cell not in keeping]
    if len(breaking) < (1 - _GUESSABLE) * len(guessing):
        return None
    adviser = Adviser(view)
    position = adviser.position()
    best = position.evidence.cell(position.better)
    if best not in keeping:
        return None
    judged = _judge(adviser, [*keeping, *breaking], habit)
    wrong = list(_faults(judged, habit))
    if set(wrong) & set(keeping) or len(wrong) < (1 - _GUESSABLE) * len(guessing):
        return None
    broken, kept = (fmean(judged[cell].waste for cell in cells) for cells in (wrong, keeping))
    if broken < kept + _CLEARLY:
        return None
    faults = _faults(_judge(adviser, view.unopened, habit), habit)

    def moral(cell: int) -> Reason:
        picture = draw_habit(position, habit, position.evidence.bit(Cell(cell)))
        return Reason(habit, LESSONS[habit].rule, picture)

    own_room = [cell for cell in view.unopened if cell not in faults and habit is Habit.ROOM]
    return Exercise(view, best, faults, moral(best), {cell: moral(cell) for cell in own_room})


def _suits(habit: Habit, view: View) -> bool:
    """Whether the position is of the kind that the lesson speaks of."""
    evidence = Evidence(view)
    hits = evidence.hits.bit_count()
    if evidence.sinkings:  # it would show a sinking without its wreck
        return False
    if habit is Habit.FINISH:
        return hits == 1
    if habit is Habit.LINE:
        return hits > 1
    if habit is Habit.FIT:
        return not hits
    if hits or min(evidence.fleet) > 2:  # the pattern would be no checkerboard
        return False
    if habit is Habit.PATTERN:
        return True
    searched = map(evidence.grid.bit, Pupil(Habit.PATTERN.number).choices(view))
    rooms = [room(evidence, bit, max(evidence.fleet)).bit_count() for bit in searched]
    return median(rooms) <= _CRAMPED * max(rooms)


def _judge(adviser: Adviser, cells: Sequence[int], taught: Habit) -> dict[int, Judgement]:
    return {cell: adviser.judge(cell, taught=taught) for cell in cells}


def _faults(judged: Mapping[int, Judgement], taught: Habit) -> dict[int, Reason]:
    """Keep the mistakes that matter, less those that only a later lesson would prevent."""
    return {
        cell: shot.why
        for cell, shot in judged.items()
        if shot.why and shot.matters and (shot.wasted or shot.why.habit.number <= taught.number)
    }


def _subtlety(habit: Habit, exercise: Exercise) -> tuple[float, float]:
    """A long gap is hard to count, and so is the best of much room. A busy board hides the rest."""
    view = exercise.view
    wrong = len(exercise.faults) / len(view.unopened)
    if habit is Habit.FIT:
        return min(Evidence(view).fleet), wrong
    return wrong if habit is Habit.ROOM else len(view.shots), 0
