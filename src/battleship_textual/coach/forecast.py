"""How many more shots the coach would need, and its chance of winning. This needs no numpy.

One formula serves all rules, and no game is played out:

    shots = hits + finishing misses + searching misses

- The hits are known: one for each ship's cell that is not yet hit.
- Finishing misses fall beside a ship while we find out which way it runs and where it ends.
- Searching misses fall while we look for the unhit ships. `search.py` tells how many shots that
  takes, which is some share of the cells that are left. It misses at the same share of the empty
  ones: a search that must try half the cells misses at half of those that hold no ship.

On the empty board of `classic` that is 17 + 1.4 + 25.6 = 44.0 shots, which is called *par*. With
one ship of one cell among nine, the search tries half of them: 1 hit + (9 / 2 - 1 / 2) misses = 5.
"""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil, exp, sqrt
from typing import TYPE_CHECKING, NamedTuple

from ..engine import Rules, View
from ..odds.evidence import Evidence
from .search import Search

if TYPE_CHECKING:
    from ..players.expert import Expert

_ROUNDING = 1e-9
_UNSURE = 1e-6  # how far a chance stays from 0 and 1, unless it is certain


class Constants(NamedTuple):
    """Fitted by least squares to the shots that the expert needed from simulated positions.

    `python -m benchmarks.forecast fit` makes them again. The formula's shape is an approximation,
    and is justified only by its errors on other games: `python -m benchmarks.forecast errors`.
    """

    untested: float = 0.921  # of a cell's places, the share that no earlier shot has tested
    detour: float = 0.185  # the extra time to find a ship while the search aims at a shorter one
    misses_per_doubt: float = 1.596  # the finishing misses when the doubt is 1
    doubt_per_ship: float = 0.167  # the doubt that an unhit ship will bring once it is found
    untold_misses: float = 0.826  # more finishing misses for each ship, where no sinking is told
    spared: float = 0.554  # the weight of the cells beside ships, which need no shot if none touch


_FITTED = Constants()


class Forecast(NamedTuple):
    shots: float  # the mean number that the coach would still need, with no limit
    win_chance: float | None  # with the shots that are left, or None if there is no limit


def forecast_from(view: View, expert: "Expert") -> Forecast:
    outlook, left = Outlook.of(view, expert), view.shots_left
    return Forecast(outlook.shots(), None if left is None else outlook.win_chance(left))


def par(rules: Rules) -> float:
    return Outlook.at_start(rules).shots()


def even_shots(rules: Rules) -> int:
    """The fewest shots with which the coach should win at least half its games."""
    return bisect_left(range(rules.cells), 0.5, key=Outlook.at_start(rules).win_chance)


@dataclass(frozen=True)
class Outlook:
    """The formula, with what it needs to know about a position.

    `doubt` is how unsure we are where the damaged ships lie. It is the sum of p(1 - p) over the
    unopened cells, where p is the chance of a damaged ship. So a cell that is certain adds nothing.
    """

    evidence: Evidence
    hits_needed: int
    cells: int  # the unopened cells on which a ship may lie
    unhit_ships: Mapping[int, float]  # the number to expect, by length
    doubt: float
    constants: Constants = _FITTED

    @classmethod
    def of(cls, view: View, expert: "Expert") -> "Outlook":
        damaged = expert.damaged[expert.unopened].clip(0, 1)
        hits = max(sum(view.rules.lengths) - expert.evidence.found.bit_count(), 0)
        cells = int((damaged + expert.unhit[expert.unopened] > _ROUNDING).sum())
        unhit = {length: ships for length, ships in expert.unhit_ships.items() if ships > _ROUNDING}
        return cls(expert.evidence, hits, max(cells, hits), unhit, float(damaged @ (1 - damaged)))

    @classmethod
    def at_start(cls, rules: Rules) -> "Outlook":
        evidence = Evidence(View(rules))
        return cls(evidence, sum(rules.lengths), rules.cells, evidence.fleet, 0)

    def shots(self) -> float:
        empty = self.cells - self.hits_needed
        if not (self.hits_needed and empty):
            return float(self.hits_needed)
        finishing = self._finishing_misses()
        share_searched = self._search.mean_shots() / self._full_search()
        # The search goes through the empty cells that finishing leaves, and one cell that hits.
        to_search = empty - finishing + 1
        # A search is measured in fractions of a shot, so it counts half of that hit. Take that off.
        half_a_hit = min(sum(self.unhit_ships.values()), 1) / 2
        searching = to_search * share_searched - half_a_hit
        return self.hits_needed + min(finishing + max(searching, 0), empty)

    def win_chance(self, shots: int) -> float:
        """The chance that the search is over before the misses use up the shots to spare.

        It is an average over the possible numbers of finishing misses. For each, the spare shots
        that are left pay for some share of the search, which may or may not be enough.
        """
        spare, empty = shots - self.hits_needed, self.cells - self.hits_needed
        if spare < 0:
            return 0.0
        if spare >= empty or not self.hits_needed:
            return 1.0
        # The finishing misses are taken as a Poisson count, whose spread alone is too narrow. So
        # its mean is raised by `shift`, which is then taken off each value. That keeps the mean,
        # and adds a variance of 1 for each ship to finish: a rule of thumb, and not a fitted one.
        # A negative value stands for a very lucky finish.
        shift = self._long_ships()
        mean, full_search = self._finishing_misses() + shift, self._full_search()
        too_unlikely = mean + 5 * sqrt(mean) + 1  # five standard deviations above the mean
        chance, poisson = 0.0, exp(-mean)
        for count in range(ceil(min(spare + 1 + shift, too_unlikely))):
            finishing = count - shift
            share_affordable = (spare - finishing + 1) / (empty - finishing + 1)
            chance += poisson * self._search.chance_done(share_affordable * full_search)
            poisson *= mean / (count + 1)
        return min(max(chance, _UNSURE), 1 - _UNSURE)

    @cached_property
    def _search(self) -> Search:
        fitted = self.constants
        return Search(self.evidence, self.unhit_ships, fitted.untested, fitted.detour)

    def _long_ships(self) -> float:
        """The unhit ships that will not sink at their first hit."""
        return sum(ships for length, ships in self.unhit_ships.items() if length > 1)

    def _finishing_misses(self) -> float:
        """The misses beside ships that do not also help to search for the others.

        Most misses beside a ship do help, so these are few. They grow as the square root of the
        doubt, which is a variance, and so they grow as its standard deviation.
        """
        fitted, long_ships = self.constants, self._long_ships()
        misses = fitted.misses_per_doubt * sqrt(self.doubt + fitted.doubt_per_ship * long_ships)
        if self.evidence.rules.hides_sinking:  # only a miss shows where a ship ends
            misses += fitted.untold_misses * long_ships
        empty = self.cells - self.hits_needed
        return empty * (1 - exp(-misses / empty))  # this levels off, as no cell is missed twice

    def _full_search(self) -> float:
        """The length of a search that would miss at every empty cell.

        Where ships may not touch, each ship that is found clears the cells around it without a
        shot. A search then misses less often, as if it had more cells to go through. The ring
        round a ship has 2 * length + 6 cells. The exponential is only a shape that fits the games.
        """
        rules = self.evidence.rules
        if rules.touching:
            return self.cells
        around = sum(ships * (2 * length + 6) for length, ships in self.unhit_ships.items())
        return self.cells * exp(self.constants.spared * around / rules.cells)
