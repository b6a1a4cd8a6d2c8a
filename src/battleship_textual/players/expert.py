"""The expert's choice of shot."""

from collections.abc import Collection
from functools import cached_property
from random import Random

from ..engine.bitgrid import Cell
from ..engine.view import View
from ..odds.arrays import Flags, Floats, np
from ..odds.covers import Covers, all_covers, quick_heat, sample_covers
from ..odds.estimate.balance import balance
from ..odds.evidence import Evidence
from ..odds.maps import EvidenceMaps, HeatMaps
from .glance import beside
from .lookahead import MOST_CELLS, discounted_density, search_costs
from .pattern import Pattern

# A ship that was hit will be finished anyway, so finding another is worth more than hitting it.
_FINISH = 0.4
_FINISH_SOONER = 0.6  # where a ship's end is found only by a miss, or that miss serves the search
_OFF_PATTERN = 1.3
_TWICE_FOUND = 0.25  # of that worth, for a ship that another shot of the salvo finds too
_SURE = 0.9  # the cells of damaged ships still to be hit, from which one is taken to be afloat
_LEAD = 0.5  # a cell works on such a ship if it has this share of the best chance of hitting one
_CANDIDATES = 8  # cells from which the search for the last ship is played out

_COVER_STEPS = 300_000
_MOST_HITS = 40  # beyond these, sampling covers takes too long
_DRAWS = 1000


class Expert:
    """An Expert weighs the cells of one view, for the computer's shots and the coach's advice.

    `struck` and `unhit` are maps, as in `HeatMaps`. `marked` cells belong to the same salvo.
    """

    def __init__(self, view: View) -> None:
        self.maps = maps = EvidenceMaps(Evidence(view))
        heat, self.expected, self.covers = _estimate(maps)
        self.struck, self.unhit = heat.struck, heat.unhit
        self.unopened: Flags = maps.flags([maps.evidence.unopened])[0]
        self.looks_ahead = maps.rules.cells <= MOST_CELLS and not maps.rules.horizontal
        sooner = maps.rules.hides_sinking or maps.rules.horizontal
        self._finish = _FINISH_SOONER if sooner else _FINISH

    @property
    def unhit_ships(self) -> dict[int, float]:
        """Return the unhit ships to expect of each length."""
        return dict(zip(self.maps.kinds, self.expected.tolist(), strict=True))

    @cached_property
    def pattern(self) -> Pattern:
        """Return the search pattern."""
        return Pattern(self.maps.evidence, self.unhit_ships)

    @cached_property
    def bias(self) -> Floats:
        """Map the weight of a search: 1 on the pattern, and less off it."""
        return np.where(self.maps.flags([self.pattern.cells])[0], 1, 1 / _OFF_PATTERN)

    def merits(self, marked: Collection[int] = ()) -> Floats:
        """Return what a shot at each cell is worth, and -1 where none may fall."""
        maps, mask = self.maps, self.maps.evidence.mask(marked)
        fresh = self.unhit_in_salvo(mask)
        if self.looks_ahead and not marked:
            fresh = discounted_density(maps, self.expected, self.place_weights) * (1 - self.struck)
        merits = np.maximum(self._finish * self.struck + self.bias * fresh, 0)
        merits += merits.max() * self.leads(mask)  # which puts them before all other cells
        return maps.by_cell(np.where(self.unopened & ~maps.flags([mask])[0], merits, -1))

    def leads(self, marked: int) -> Flags:
        """Flag the cells that work on a surely damaged ship, unless a `marked` bit does so."""
        maps, evidence = self.maps, self.maps.evidence
        near = self.struck * maps.flags([beside(evidence, evidence.wounds)])[0]
        leads = near > _LEAD * near.max()
        wanted = self.struck @ self.unopened > _SURE and not maps.mask(leads) & marked
        return np.asarray(leads & wanted)

    def unhit_in_salvo(self, marked: int) -> Floats:
        """Map the unhit ships, giving little weight to those that `marked` bits would find."""
        if not marked:
            return self.unhit
        fresh = self.unhit_clear_of(marked) * (1 - self.struck)
        return fresh + self._finish * _TWICE_FOUND * (self.unhit - fresh)

    def chances(self, uniform: Floats) -> Floats:
        """Return each cell's chance of a ship, given its chance if all layouts are alike."""
        return uniform

    def choose(self, rng: Random, marked: Collection[int] = ()) -> int:
        """Choose the best cell that is not `marked`, breaking ties at random."""
        merits = self.merits(marked)
        length = self._last_ship() if self.looks_ahead and not marked else None
        if length:
            cells = np.argsort(-merits, kind="stable")[:_CANDIDATES]
            cells = cells[merits[cells] > 0]
            if len(cells) > 1:
                bits = np.array([self.maps.evidence.bit(Cell(cell)) for cell in cells.tolist()])
                costs = search_costs(self.maps, length, bits, self.bias, self.place_weights)
                return int(cells[_best(-costs, rng)])
        return _best(merits, rng)

    def volley(self, rng: Random, count: int) -> list[int]:
        """Choose a salvo, spread so that its shots do not search for the same ship."""
        cells: list[int] = []
        for _ in range(min(count, int(self.unopened.sum()))):
            cells.append(self.choose(rng, cells))
        return cells

    def place_weights(self, length: int) -> Floats | None:
        """Return how likely an unhit ship is in each place, or None if all are alike."""
        return None

    def unhit_clear_of(self, mask: int) -> Floats:
        """Map the unhit ships that avoid these bits."""
        return self.maps.density(self.expected, self.maps.evidence.clear_of(mask))

    def _last_ship(self) -> int | None:
        """Return the last ship's length, if all that is left is to search for it."""
        evidence, ships = self.maps.evidence, self.unhit_ships
        begun = evidence.unopened != evidence.grid.water  # the opening is left to chance
        alone = begun and sum(ships.values()) < 1.001 and self.struck @ self.unopened < 0.001
        return next((n for n in ships if alone and n > 1 and ships[n] > 0.999), None)


def _best(merits: Floats, rng: Random) -> int:
    """The index of one of the highest values, allowing for rounding."""
    ties = (merits >= merits.max() - 1e-10).nonzero()[0]
    return int(ties[rng.randrange(len(ties))])


def _estimate(maps: EvidenceMaps) -> tuple[HeatMaps, Floats, Covers | None]:
    """Quick odds, the number of unhit ships of each kind, and the covers used, if any were."""
    if not len(maps.hits):
        expected = maps.ships.astype(float)
        heat = HeatMaps(np.zeros(maps.size), maps.density(expected), maps.room.prod())
        return heat, expected, all_covers(maps, 0)
    covers = all_covers(maps, _COVER_STEPS)
    if covers is not None and (quick := quick_heat(maps, covers)):
        return *quick, covers
    rough = balance(maps, rounds=min(12, 2 + 40_000 // (len(maps.struck[0]) + maps.size)))
    if len(maps.hits) <= _MOST_HITS:
        covers = sample_covers(maps, rough.guide, _DRAWS, np.random.default_rng(0))
        if quick := quick_heat(maps, covers):
            return *quick, covers
    return rough.heat, rough.expected, None
