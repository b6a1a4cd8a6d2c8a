"""One shot judged in one position, on what could be known there."""

from dataclasses import dataclass
from math import inf

from ..engine.bitgrid import Bit
from .cost import Costs
from .habits import Habit, Picture
from .lessons import DRILL_SIZE
from .reasons import Reason, why_not

_GOOD, _FAIR = 0.2, 0.5  # the waste from which a shot no longer earns these verdicts
# A shot's chance as a share of the coach's, in the range for which its verdict needs no note.
_EVIDENT = {"best": (0.9, inf), "good": (0.6, 0.9), "fair": (1 / 3, 2 / 3), "poor": (0, 0.4)}
_SELDOM = 0.35  # of the open cells
_FEW, _MANY = 2, 20  # a best shot is hard to find if it is one of so few among so many


@dataclass(frozen=True)
class Judgement:
    """A Judgement compares one shot with the coach's, `better`, in the same position."""

    lost: float  # shots
    waste: float  # from 0 for a best shot to 1 for a useless one
    chance: float
    better: int
    better_chance: float
    exact: bool
    repeat: bool
    strays: bool  # whether it plainly leaves a hit, or the line of hits
    pursues: bool  # whether it is likelier to hit a damaged ship than to find another
    why: Reason | None  # None for a best shot
    blind_lost: float  # what an unopened cell taken at random would lose
    blind_good: float  # the chance that such a cell would waste little
    in_sight: bool  # whether a board that fits the screen shows all, with no salvo half marked
    hard: bool  # whether the best shots were few, and no hit pointed to them

    @property
    def wasted(self) -> bool:
        """Say whether the shot could not have hit."""
        return not self.chance

    @property
    def good(self) -> bool:
        """Say whether the shot is about as good as the coach's. Only room is a matter of degree."""
        breaks_a_rule = self.why and self.why.plain and self.why.habit is not Habit.ROOM
        return self.waste < _GOOD and not breaks_a_rule

    @property
    def plain(self) -> bool:
        """Say whether the shot is a mistake that a player could have seen by counting cells."""
        return not self.good and self.why is not None and self.why.plain

    @property
    def matters(self) -> bool:
        """Say whether the shot is a mistake that is either plain to see or costly."""
        return self.plain or self.waste >= _FAIR

    @property
    def makes_a_drill(self) -> bool:
        """Say whether a glance shows a better shot, which a guess would seldom find."""
        return self.in_sight and self.plain and self.blind_good <= _SELDOM

    @property
    def verdict(self) -> str:
        """Sum the shot up in a word."""
        if not self.waste:
            return "best"
        if self.wasted:
            return "repeat" if self.repeat else "wasted"
        return "poor" if self.strays or self.waste >= _FAIR else "good" if self.good else "fair"

    @property
    def served(self) -> str:
        """Say what good the shot did."""
        return "probed a damaged ship" if self.pursues else "helped the search"

    @property
    def note(self) -> str | None:
        """Explain the verdict in a few words, if the two chances alone would suggest another."""
        if self.wasted:
            return None
        (low, high), share = _EVIDENT[self.verdict], self.chance / self.better_chance
        if self.habit and (self.strays or share > high):
            return f"Marked down because {self.habit.lapse}."
        return f"Less likely, but still {self.served}." if share < low else None

    @property
    def habit(self) -> Habit | None:
        """Return the habit that the shot broke."""
        return self.why.habit if self.why else None

    @property
    def reason(self) -> str | None:
        """Say why the coach's shot was better, and why a poor shot cost little if it did."""
        if self.why and self.strays and self.lost < _FAIR:
            return f"{self.why.sentence} It cost little only because it still {self.served}."
        return self.why.sentence if self.why else None

    @property
    def picture(self) -> Picture | None:
        """Draw the reason."""
        return self.why.picture if self.why else None


def judge(costs: Costs, own: Bit, taught: Habit) -> Judgement:
    """Judge the shot at this bit."""
    position, repeat, choices = costs.position, not costs.allowed[own], costs.waste[costs.allowed]
    rare = (choices == 0).sum() <= _FEW and (choices < 1).sum() >= _MANY
    return Judgement(
        lost=float(costs.lost[own]),
        waste=float(costs.waste[own]),
        chance=0.0 if repeat else float(position.chances[own]),
        better=position.evidence.cell(position.better),
        better_chance=float(position.chances[position.better]),
        exact=position.exact,
        repeat=repeat,
        strays=bool(position.strays >> own & 1),
        pursues=position.pursues(own),
        why=why_not(position, own, taught) if costs.waste[own] else None,
        blind_lost=float(costs.lost[costs.allowed].mean()),
        blind_good=float((costs.waste < _GOOD)[costs.allowed & ~costs.strays].sum() / len(choices)),
        in_sight=position.evidence.rules.rows <= DRILL_SIZE and not position.marked,
        hard=bool(rare) and not position.pursues(own),
    )
