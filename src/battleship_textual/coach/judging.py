"""One shot compared with the coach's, on what could be known when it was chosen."""

from dataclasses import dataclass
from math import inf

from .habits import Habit, Picture, Reason

GOOD, _FAIR = 0.2, 0.5  # a shot earns these verdicts with less waste than this
# These decide no verdict. They are the shares of the coach's chance that a player would expect with
# each one. Outside that range, the verdict gets a `note` to explain it.
_EXPECTED_SHARE = {"best": (0.9, inf), "good": (0.6, 0.9), "fair": (1 / 3, 2 / 3), "poor": (0, 0.4)}
_LITTLE_LOST = 0.5  # shots
_SELDOM = 0.35  # a mistake makes a drill only if at most this share of the open cells are good


@dataclass(frozen=True)
class Judgement:
    lost: float  # what the choice should add to the game, in shots
    waste: float  # from 0 for a best shot to 1 for a useless one: see cost.py
    chance: float
    better: int  # the coach's cell, even if the player's ties with it
    better_chance: float
    exact: bool
    repeat: bool
    strays: bool  # whether it leaves a ship that is surely damaged, or the line of its hits
    pursues: bool  # whether it is likelier to hit a damaged ship than to find another
    why: Reason | None  # None for a best shot
    random_lost: float  # what an unopened cell taken at random would lose
    random_good: float  # the chance that such a cell would be a good shot
    fits_a_drill: bool  # whether the board is small enough, and no salvo is half chosen
    hard: bool  # whether the best shots were few, and no hit pointed to them

    @property
    def cannot_hit(self) -> bool:
        return not self.chance

    @property
    def good(self) -> bool:
        """Whether the verdict is `good` or `best`.

        A shot that obviously breaks a habit is never good, unless it only has a little less room.
        """
        breaks_a_habit = self.why and self.why.obvious and self.why.habit is not Habit.ROOM
        return self.waste < GOOD and not breaks_a_habit

    @property
    def obvious(self) -> bool:
        """Whether the shot is a mistake that a player could have seen by counting cells."""
        return not self.good and self.why is not None and self.why.obvious

    @property
    def matters(self) -> bool:
        return self.obvious or self.waste >= _FAIR

    @property
    def makes_a_drill(self) -> bool:
        return self.fits_a_drill and self.obvious and self.random_good <= _SELDOM

    @property
    def verdict(self) -> str:
        if not self.waste:
            return "best"
        if self.cannot_hit:
            return "repeat" if self.repeat else "wasted"
        if self.strays or self.waste >= _FAIR:
            return "poor"
        return "good" if self.good else "fair"

    @property
    def served(self) -> str:
        return "probed a damaged ship" if self.pursues else "helped the search"

    @property
    def note(self) -> str | None:
        """A few words on the verdict, if the two chances alone would suggest another."""
        if self.cannot_hit:
            return None
        (low, high), share = _EXPECTED_SHARE[self.verdict], self.chance / self.better_chance
        if self.habit and (self.strays or share > high):
            return f"Marked down because {self.habit.lapse}."
        return f"Less likely, but still {self.served}." if share < low else None

    @property
    def habit(self) -> Habit | None:
        return self.why.habit if self.why else None

    @property
    def reason(self) -> str | None:
        """Why the coach's shot was better, and why a poor shot cost little if it did."""
        if self.why and self.strays and self.lost < _LITTLE_LOST:
            return f"{self.why.sentence} It cost little only because it still {self.served}."
        return self.why.sentence if self.why else None

    @property
    def picture(self) -> Picture | None:
        return self.why.picture if self.why else None
