"""One shot judged in one position, on what could be known there."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from ..engine.view import View
from ..odds.arrays import Flags, Floats
from ..odds.probability import ArrayOdds, odds_as_array, opening_odds
from ..players.expert import Expert
from .cost import shots_lost, waste
from .habits import Habit, Picture
from .hint import advise
from .lessons import DRILL_SIZE
from .position import Position
from .reasons import Reason, why_not

_GOOD, _FAIR = 0.2, 0.5  # the waste from which a shot no longer earns these verdicts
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
        return "good" if self.good else "fair" if self.waste < _FAIR else "poor"

    @property
    def habit(self) -> Habit | None:
        """Return the habit that the shot broke."""
        return self.why.habit if self.why else None

    @property
    def reason(self) -> str | None:
        """Say why the coach's shot was better."""
        return self.why.sentence if self.why else None

    @property
    def picture(self) -> Picture | None:
        """Draw the reason."""
        return self.why.sketch.picture() if self.why else None


class _Prices(NamedTuple):
    position: Position
    better: int
    waste: Floats  # by cell
    lost: Floats
    allowed: Flags


class Study:
    """A Study works out a position once, so that judging each cell in it is cheap.

    The study of the position one shot `before` can save much of that work.
    """

    def __init__(self, view: View, before: "Study | None" = None) -> None:
        self.view, self._expert = view, Expert(view)
        follows = before and view.shots and before.view.shots == view.shots[:-1]
        quick = opening_odds(view, before._odds) if before and follows else None
        self._odds: ArrayOdds = quick or odds_as_array(self._expert.maps)
        self._chances, _, self._exact = self._odds
        self._marked: frozenset[int] | None = None

    def position(self) -> Position:
        """Return the position as the coach sees it, for drawing."""
        return self._priced(()).position

    def judge(
        self, cell: int, marked: Collection[int] = (), taught: Habit = Habit.ROOM
    ) -> Judgement:
        """Judge a shot at this cell. `marked` cells are already in the salvo.

        Where it can, the reason names no later habit than the one that is being `taught`.
        """
        position, better, wasted, lost, allowed = self._priced(marked)
        repeat, choices = not allowed[cell], wasted[allowed]
        rare = (choices == 0).sum() <= _FEW and (choices < 1).sum() >= _MANY
        return Judgement(
            lost=float(lost[cell]),
            waste=float(wasted[cell]),
            chance=0.0 if repeat else float(self._chances[cell]),
            better=better,
            better_chance=float(self._chances[better]),
            exact=self._exact,
            repeat=repeat,
            why=why_not(position, cell, better, taught) if wasted[cell] else None,
            blind_lost=float(lost[allowed].mean()),
            blind_good=float((choices < _GOOD).mean()),
            in_sight=self.view.rules.rows <= DRILL_SIZE and not marked,
            hard=bool(rare) and not position.pursues(position.evidence.bit(cell)),
        )

    def _priced(self, marked: Collection[int]) -> _Prices:
        if frozenset(marked) != self._marked:
            self._prices, self._marked = self._price(marked), frozenset(marked)
        return self._prices

    def _price(self, marked: Collection[int]) -> _Prices:
        position = Position(self._expert, self._chances, marked)
        better = advise(self._expert, self._chances, marked)
        wasted = waste(position, better)
        allowed = position.by_cell(position.evidence.unopened & ~position.marked)
        wasted[~allowed] = 1
        return _Prices(position, better, wasted, shots_lost(position, wasted), allowed)


def judge(view: View, cell: int, marked: Collection[int] = ()) -> Judgement:
    """Judge a shot at this cell. `marked` cells are already in the salvo."""
    return Study(view).judge(cell, marked)
