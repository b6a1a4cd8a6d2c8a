"""A game's lessons, one for each habit. Their words follow from its rules. This needs no numpy."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ..engine import BattleshipError, Rules, game_named, plural
from .habits import Habit

EXERCISES, TO_PASS = 5, 4  # a lesson's exercises, and how many of them must be right
RUN_SHOTS, RUN_MISTAKES = 10, 1  # the run of shots that ends a lesson, and the mistakes allowed
DRILL_SIZE = 15  # the most rows and columns of a board that a drill can show at 80x24

# Leaving a done ship gains nothing for a pupil who would only search at random, so it comes last.
_ORDER = Habit.FINISH, Habit.LINE, Habit.FIT, Habit.PATTERN, Habit.ROOM, Habit.DONE
# What each habit is worth, as `python -m benchmarks.lessons worth` measures it. Each row starts
# with a simulated pupil who has no habit, and adds the habits one at a time, in that order.
_SHOTS = {  # to sink the fleet, in the games that have no limit
    "numbers": (95.2, 66.9, 65.7, 64.4, 60.6, 57.1, 52.9),
    "classic": (95.2, 62.3, 60.0, 55.2, 50.6, 45.5),
    "russian": (96.3, 87.8, 87.7, 59.1, 58.5, 57.7),
}
# In 100 games with a shot limit: the ships sunk, and the games won.
_SUNK = {"admiral": (48, 201, 207, 207, 216, 245), "seven": (97, 562, 562, 645, 700, 700)}
_WON = {"admiral": (0, 4, 4, 4, 5, 8), "seven": (0, 16, 16, 53, 100, 100)}


class Worth(NamedTuple):
    gain: str  # in words that can follow "This"
    trifling: bool  # whether that is too little for a lesson


def worth_of(rules: Rules, habit: Habit) -> Worth | None:
    shots, sunk, won = (
        dict(zip(_ORDER, pairwise(table.get(rules.name, ())), strict=False)).get(habit)
        for table in (_SHOTS, _SUNK, _WON)
    )
    if shots:
        saved = shots[0] - shots[1]
        return Worth(f"saves about {plural(round(saved), 'shot')} a game", saved < 0.5)
    if not (sunk and won):
        return None
    more, (before, after) = sunk[1] - sunk[0], won
    wins = f"wins {after} games in 100, not {before}"
    return Worth(wins if after > before else f"sinks {more} more ships in 100 games", more < 3)


class Lesson(NamedTuple):
    rules: Rules
    habit: Habit
    number: int  # its place among the game's lessons, from 1
    rule: str  # the habit in one sentence
    text: str
    task: str
    worth: Worth | None  # None for a game that has not been measured

    @property
    def promise(self) -> str:
        return f"This {self.worth.gain}." if self.worth else ""

    @property
    def left_out(self) -> str:
        """Why the lesson is not given in this game, or an empty string if it is."""
        if not (self.worth and self.worth.trifling):
            return ""
        if self.habit is Habit.LINE and self.rules.horizontal:
            return f"Ships lie only across, so lesson {self.number - 1} covers it."
        if self.habit is Habit.FIT and 1 in self.rules.lengths:
            return "The ship of one cell fits in any gap."
        return "It gains next to nothing in this game."

    @property
    def so_far(self) -> tuple["Lesson", ...]:
        return lessons_for(self.rules)[: self.number]


@cache
def lessons_for(rules: Rules) -> tuple[Lesson, ...]:
    """The lessons for the standard rules of this game, including those that are left out."""
    rules = game_named(rules.name)
    habits = [habit for habit in Habit if habit is not Habit.DONE or rules.hides_sinking]
    return tuple(
        Lesson(rules, habit, number, *_WORDS[habit](rules), worth_of(rules, habit))
        for number, habit in enumerate(habits, 1)
    )


def lesson_for(rules: Rules, habit: str) -> Lesson | None:
    given = (lesson for lesson in lessons_for(rules) if not lesson.left_out)
    return next((lesson for lesson in given if lesson.habit == habit), None)


def lesson_numbered(rules: Rules, number: int) -> Lesson:
    lessons, game = lessons_for(rules), rules.name.title()
    if not 1 <= number <= len(lessons):
        known = "; ".join(f"{it.number}, {it.habit.label}" for it in lessons if not it.left_out)
        raise BattleshipError(f"{game} has no lesson {number}. Its lessons are: {known}.")
    if reason := lessons[number - 1].left_out:
        raise BattleshipError(f"Lesson {number} is left out of {game}. {reason}")
    return lessons[number - 1]


# Each of these returns a habit's rule, its explanation, and the task of its exercises.


def _finish(rules: Rules) -> tuple[str, str, str]:
    afloat, end = ("only once", "is done") if rules.hides_sinking else ("and not sunk", "sinks")
    ship = f"A ship that is hit {afloat}"
    task = f"A ship is hit. Go after it until it {end}."
    if rules.horizontal:
        text = f"Ships lie only across. {ship} runs on to the left or right of the hit."
        return "After a hit, follow its row.", f"{text} Follow the row until it {end}.", task
    text = f"{ship} runs on through a cell above, below, left or right of the hit."
    return "After a hit, fire right beside it.", f"{text} Fire beside it until it {end}.", task


def _line(rules: Rules) -> tuple[str, str, str]:
    show = "nearly always show" if rules.touching else "show"
    return (
        "With two hits in a row, fire at an end.",
        f"Ships are straight, so two hits in a row {show} which way one lies. Fire at an end of"
        " the line, and not beside it. If that misses, go to the other end.",
        "The hits show how a ship lies. Follow it to its end.",
    )


def _done(rules: Rules) -> tuple[str, str, str]:
    return (
        "Leave a ship that is closed at both ends.",
        "No sinking is told, so count. A line of hits is done when a miss or the edge closes each"
        " end, or when no longer ship is left. Cross its length off, and search elsewhere. Come"
        f" back only if you end up short of {sum(rules.lengths)} hits.",
        "Is any ship still open? Fire where it helps.",
    )


def _fit(rules: Rules) -> tuple[str, str, str]:
    task = "Fire where a ship that is left still fits."
    if not rules.touching:
        return (
            "Skip the cells around a wreck.",
            "Ships never touch, not even at a corner. So the cells around a wreck are free: you"
            " know that they are empty without a shot. Never fire at one.",
            task,
        )
    smallest = "that is not done" if rules.hides_sinking else "that is left"
    ways = "" if rules.horizontal else ", across or down"
    return (
        "Skip gaps too short for any ship left.",
        f"Think of the smallest ship {smallest}. A cell can hold it only if that many open cells"
        f" lie in a row there{ways}. Never fire into a shorter gap.",
        task,
    )


def _pattern(rules: Rules) -> tuple[str, str, str]:
    if rules.horizontal:
        length = min(rules.lengths)
        return (
            f"Count {length} from the end of a gap.",
            f"No ship is shorter than {length}. Count {length} open cells from either end of a gap,"
            " and fire at the last. If it misses, no ship fits behind it, so one shot clears"
            f" {length} cells.",
            f"Fire where one shot clears {length} cells.",
        )
    text = "A ship of two cells or more lies on both colours of a checkerboard, so one colour finds"
    text += " it. Keep to the colour that has most of your misses."
    if 1 in rules.lengths:
        text += " No pattern finds a ship of one cell. Sink the others cheaply, and save your shots"
        text += " for it: that part is pure luck."
    task = "The misses have begun a checkerboard. Keep to it."
    return "Search one colour of a checkerboard.", text, task


def _room(rules: Rules) -> tuple[str, str, str]:
    ways = "left and right" if rules.horizontal else "up, down, left and right"
    return (
        "Take the cell with the most open water.",
        f"From a cell on your pattern, count the open cells {ways}, as far as the longest ship left"
        " could reach. The higher the count, the more ways a ship can lie there.",
        "Find the most room, and keep to the pattern.",
    )


_WORDS = {
    Habit.FINISH: _finish,
    Habit.LINE: _line,
    Habit.DONE: _done,
    Habit.FIT: _fit,
    Habit.PATTERN: _pattern,
    Habit.ROOM: _room,
}
