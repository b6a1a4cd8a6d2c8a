"""How many more shots the coach would need, and its chance of winning. No numpy here.

The hits to come are known, so only the misses have to be foretold. A few are spent on finishing
ships. The rest fall during the search for the unhit ships, and a search that covers some share of
the open cells fires at that share of the water. docs/internals/coach.md gives the formula.
"""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil, exp, sqrt
from typing import TYPE_CHECKING, NamedTuple

from ..engine.rules import Rules
from ..engine.view import Answer, View
from ..odds.evidence import Evidence
from .search import Search

if TYPE_CHECKING:
    from ..players.expert import Expert

_TRACE = 1e-9  # a smaller chance is an error of rounding
_UNSURE = 1e-6  # how far from 0 and 1 a chance stays unless it is certain


class Constants(NamedTuple):
    """The formula's constants, as `python -m benchmarks.forecast fit` makes them."""

    fresh: float = 0.921  # this and the next are explained in `Search`
    detour: float = 0.185
    doubt: float = 1.596  # scales the misses spent on finishing ships
    unhit: float = 0.167  # the doubt that an unhit ship will bring once it is found
    untold: float = 0.826  # more misses for each unhit ship, where no sinking is told
    cleared: float = 0.554  # the share of the cells around a ship that are spared if none may touch


_FITTED = Constants()


@dataclass(frozen=True)
class Forecast:
    """A Forecast tells how a position should end if the coach fires from here on.

    `shots` is the mean number still needed, with no limit. `win_chance` is the chance of sinking
    the fleet with the shots that are left, or None if there is no limit.
    """

    shots: float
    win_chance: float | None


def forecast_from(view: View, expert: "Expert") -> Forecast:
    """Forecast a view, given the Expert who weighs it."""
    outlook, left = Outlook.of(view, expert), view.shots_left
    return Forecast(outlook.shots(), None if left is None else outlook.win_chance(left))


def par(rules: Rules) -> float:
    """Return the coach's mean shots for these rules, which is the forecast of the empty board."""
    return Outlook.at_start(rules).shots()


def even_shots(rules: Rules) -> int:
    """Return the fewest shots with which the coach should win at least half its games."""
    return bisect_left(range(rules.cells), 0.5, key=Outlook.at_start(rules).win_chance)


@dataclass(frozen=True)
class Outlook:
    """An Outlook holds what the formula needs to know of a position."""

    evidence: Evidence
    hits: int  # the ships' cells that are still to be hit
    cells: int  # the unopened cells on which a ship may lie
    unhit: Mapping[int, float]  # the unhit ships to expect, by length
    doubt: float  # the sum of p(1 - p) over each unopened cell's chance of a damaged ship
    constants: Constants = _FITTED

    @classmethod
    def of(cls, view: View, expert: "Expert") -> "Outlook":
        """Read a position from the Expert who weighs it."""
        maps = expert.maps
        unopened = maps.flags([maps.evidence.unopened])[0]
        struck = expert.struck[unopened].clip(0, 1)
        made = len({shot.cell for shot in view.shots if shot.answer is not Answer.MISS})
        hits = max(sum(view.rules.lengths) - made, 0)
        cells = int((struck + expert.unhit[unopened] > _TRACE).sum())
        expected = zip(maps.kinds, expert.expected.tolist(), strict=True)
        unhit = {length: ships for length, ships in expected if ships > _TRACE}
        return cls(maps.evidence, hits, max(cells, hits), unhit, float(struck @ (1 - struck)))

    @classmethod
    def at_start(cls, rules: Rules) -> "Outlook":
        """Read the empty board, which needs no Expert."""
        evidence = Evidence(View(rules))
        return cls(evidence, sum(rules.lengths), rules.cells, evidence.fleet, 0)

    def shots(self) -> float:
        """Return the mean number of shots still needed."""
        water = self.cells - self.hits
        if not (self.hits and water):
            return float(self.hits)
        finishing = self._finishing()
        searched = self._search.mean() / self._sweep()
        # The search ends halfway through the shot that finds the last ship, and that is no miss.
        searching = (water + 1 - finishing) * searched - min(sum(self.unhit.values()), 1) / 2
        return self.hits + min(finishing + max(searching, 0), water)

    def win_chance(self, shots: int) -> float:
        """Return the chance of sinking the fleet within this many more shots."""
        spare, water = shots - self.hits, self.cells - self.hits
        if spare < 0:
            return 0.0
        if spare >= water or not self.hits:
            return 1.0
        # The misses spent on finishing ships vary as a Poisson count. Each unhit ship adds about
        # one to it, which the search then gains back.
        regained = self._long_ships()
        mean, sweep = self._finishing() + regained, self._sweep()
        chance, likelihood = 0.0, exp(-mean)
        for count in range(ceil(min(spare + 1 + regained, mean + 5 * sqrt(mean) + 1))):
            finishing = count - regained
            searched = (spare + 1 - finishing) / (water + 1 - finishing)
            chance += likelihood * self._search.found(searched * sweep)
            likelihood *= mean / (count + 1)
        return min(max(chance, _UNSURE), 1 - _UNSURE)

    @cached_property
    def _search(self) -> Search:
        return Search(self.evidence, self.unhit, self.constants.fresh, self.constants.detour)

    def _long_ships(self) -> float:
        """The unhit ships that will not sink at their first hit."""
        return sum(ships for length, ships in self.unhit.items() if length > 1)

    def _finishing(self) -> float:
        """The misses spent on finishing ships, beyond those that serve the search too."""
        untold = self.evidence.rules.hides_sinking
        misses = self.constants.doubt * sqrt(self.doubt + self.constants.unhit * self._long_ships())
        misses += untold * self.constants.untold * self._long_ships()
        water = self.cells - self.hits
        return water * (1 - exp(-misses / water))  # no cell is missed twice

    def _sweep(self) -> float:
        """The length of a search that would fire at all the water."""
        rules = self.evidence.rules
        if rules.touching:
            return self.cells
        around = sum(ships * (2 * length + 6) for length, ships in self.unhit.items())
        return self.cells * exp(self.constants.cleared * around / rules.cells)
