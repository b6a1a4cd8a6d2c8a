"""What each habit is worth in each game, as measured on simulated pupils. No numpy here."""

from itertools import pairwise
from typing import NamedTuple

from ..engine.describe import plural
from ..engine.rules import Rules, Scoring
from .habits import Habit


class Results(NamedTuple):
    """A pupil's mean shots to sink all, and its ships sunk and games won within any limit."""

    shots: float
    sunk: float = 0
    won: float = 0


class Worth(NamedTuple):
    """A habit's Worth is the difference between a pupil without it and the same pupil with it."""

    rules: Rules
    before: Results
    after: Results

    @property
    def trifling(self) -> bool:
        """Say whether the habit gains too little to be worth a lesson."""
        if self.rules.shots:
            return self.after.sunk - self.before.sunk < 0.03
        return self.before.shots - self.after.shots < 0.5

    @property
    def gain(self) -> str:
        """Say what the habit does, in the game's own terms and in words that can follow "This"."""
        sunk = self.after.sunk - self.before.sunk
        before, after = round(100 * self.before.won), round(100 * self.after.won)
        if not self.rules.shots:
            return (
                f"saves about {plural(round(self.before.shots - self.after.shots), 'shot')} a game"
            )
        if self.rules.scoring is Scoring.SHIPS_SUNK:
            return f"scores {sunk:.1f} more points a game"
        if after > before:
            return f"wins {after} games in 100, not {before}"
        return f"sinks {100 * sunk:.0f} more ships in 100 games"


def worth_of(rules: Rules, habit: Habit) -> Worth | None:
    """Look a habit up in a standard game, or return None if that has not been measured."""
    steps = dict(zip(_ORDER, pairwise(_MEASURED.get(rules.name, ())), strict=False))
    return Worth(rules, *steps[habit]) if habit in steps else None


# Leaving a done ship gains nothing for a pupil who would only search at random, so it comes last.
_ORDER = Habit.FINISH, Habit.LINE, Habit.FIT, Habit.PATTERN, Habit.ROOM, Habit.DONE

# From `python -m benchmarks.lessons worth`: a pupil with no habit, then one more each time.
_MEASURED: dict[str, tuple[Results, ...]] = {
    "admiral": (
        Results(91.7, 0.48, 0.000),
        Results(66.6, 2.01, 0.040),
        Results(66.5, 2.07, 0.041),
        Results(64.9, 2.07, 0.042),
        Results(62.1, 2.16, 0.049),
        Results(60.2, 2.45, 0.082),
    ),
    "numbers": (
        Results(95.2),
        Results(66.9),
        Results(65.7),
        Results(64.4),
        Results(60.6),
        Results(57.1),
        Results(52.9),
    ),
    "seven": (
        Results(96.3, 0.97, 0.000),
        Results(65.3, 5.62, 0.160),
        Results(65.3, 5.62, 0.160),
        Results(51.4, 6.45, 0.533),
        Results(43.1, 7.00, 1.000),
        Results(42.0, 7.00, 1.000),
    ),
    "classic": (
        Results(95.2),
        Results(62.3),
        Results(60.0),
        Results(55.2),
        Results(50.6),
        Results(45.5),
    ),
    "russian": (
        Results(96.3),
        Results(87.8),
        Results(87.7),
        Results(59.1),
        Results(58.5),
        Results(57.7),
    ),
}
