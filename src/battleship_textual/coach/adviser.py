"""The one adviser for a position, which both advises and judges."""

from collections.abc import Collection

from ..engine.bitgrid import Cell
from ..engine.view import View
from ..odds.probability import ArrayOdds, Odds, odds_after
from ..players.strategies import expert_for
from .cost import Costs
from .habits import Habit
from .hint import Hint, explain
from .judging import Judgement, judge
from .position import Position


class Adviser:
    """An Adviser works out a position once. `marked` cells are already in the salvo.

    `on_paper`, its advice and its chances allow for how people place ships. The adviser of an
    earlier position, `before`, can save much of the counting.
    """

    def __init__(self, view: View, before: "Adviser | None" = None, *, on_paper: bool = False):
        self.view, self.expert = view, expert_for(view, () if on_paper else None)
        earlier = (before.view, before._counted) if before else None
        self._counted: ArrayOdds = odds_after(earlier, view, self.expert.maps)
        self._chances = self.expert.chances(self._counted.chances)
        self._exact = self._counted.exact and not on_paper
        self._costs: Costs | None = None

    def odds(self) -> Odds:
        """Return each cell's chance of a ship, as the hints and judgements give it."""
        return Odds(tuple(self._chances.tolist()), self._counted.layouts, self._exact)

    def position(self, marked: Collection[int] = ()) -> Position:
        """Return the position with the coach's shot."""
        return Position(self.view, self.expert, self._chances, self._exact, marked)

    def hint(self, marked: Collection[int] = ()) -> Hint:
        """Advise a shot, the same for a view every time."""
        return explain(self.position(marked))

    def judge(
        self, cell: int, marked: Collection[int] = (), taught: Habit = Habit.ROOM
    ) -> Judgement:
        """Judge a shot. If it can, the reason names no later habit than the one `taught`."""
        evidence = self.expert.maps.evidence
        if self._costs is None or self._costs.position.marked != evidence.mask(marked):
            self._costs = Costs(self.position(marked))
        return judge(self._costs, evidence.bit(Cell(cell)), taught)
