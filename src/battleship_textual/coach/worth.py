"""What each habit is worth in each game, as `python -m benchmarks.lessons worth` measures it.

Each row starts with a simulated pupil who has no habit, and adds the habits one at a time.
"""

from itertools import pairwise
from typing import NamedTuple

from ..engine.describe import plural
from ..engine.rules import Rules
from .habits import Habit

# Leaving a done ship gains nothing for a pupil who would only search at random, so it comes last.
_ORDER = Habit.FINISH, Habit.LINE, Habit.FIT, Habit.PATTERN, Habit.ROOM, Habit.DONE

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
