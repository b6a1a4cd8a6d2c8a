"""The one adviser for a position, which both advises and judges."""

from collections.abc import Collection
from random import Random

from ..engine.bitgrid import Cell
from ..engine.errors import ShotError
from ..engine.view import View
from ..odds.probability import ArrayOdds, Odds, odds_after
from ..players.strategies import expert_for
from .cost import Costs
from .habits import Habit
from .hint import Hint, explain
from .judging import Judgement, judge
from .position import Position

_CREDIBLE = 0.8  # on paper, the least share of the best chance on the screen that a search may have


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
        self._least = _CREDIBLE if on_paper and not self.expert.leads(0).any() else 0
        self._costs: Costs | None = None

    def odds(self) -> Odds:
        """Return each cell's chance of a ship, as the hints and judgements give it."""
        return Odds(tuple(self._chances.tolist()), self._counted.layouts, self._exact)

    def position(self, marked: Collection[int] = ()) -> Position:
        """Return the position with the expert's shot, or its next best if that is too unlikely."""
        expert, chances, maps = self.expert, self._chances, self.expert.maps
        if not maps.evidence.unopened & ~(mask := maps.evidence.mask(marked)):
            raise ShotError("There is no cell left to fire at.")
        likely = chances > self._least * maps.by_bit(chances)[expert.unopened].max()
        if not likely[cell := expert.choose(Random(0), marked)]:
            useful = (expert.merits(marked) + 1) * likely
            cell = int(useful.argmax()) if useful.any() else cell
        return Position(self.view, expert, chances, self._exact, Cell(cell), mask)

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
