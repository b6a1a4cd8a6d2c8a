"""The expert's choice of shot."""

from collections.abc import Collection
from functools import lru_cache
from random import Random

from ..engine.rules import Sinking
from ..engine.view import View
from ..odds.arrays import Flags, Floats, Ints, np
from ..odds.covers import Covers, all_covers, quick_heat, sample_covers
from ..odds.estimate.balance import balance
from ..odds.evidence import Evidence
from ..odds.maps import EvidenceMaps, HeatMaps
from .glance import beside, covered
from .lookahead import MOST_CELLS, discounted_density, search_costs

# A ship that was hit will be finished anyway, so finding another is worth more than hitting it.
_FINISH = 0.4
_FINISH_SOONER = 0.6  # where a ship's end is found only by a miss, or that miss serves the search
_OFF_PATTERN = 1.3
_SURE = 0.9  # the cells of damaged ships still to be hit, from which one is taken to be afloat
_LEAD = 0.5  # a cell works on such a ship if it has this share of the best chance of hitting one
_CANDIDATES = 8  # cells from which the search for the last ship is played out

_COVER_STEPS = 300_000
_MOST_HITS = 40  # beyond these, sampling covers takes too long
_DRAWS = 1000


class Expert:
    """An Expert weighs the cells of one view, for the computer's shots and the coach's advice.

    `struck` and `unhit` are maps, as in `HeatMaps`.
    """

    def __init__(self, view: View) -> None:
        self.maps = maps = EvidenceMaps(Evidence(view))
        heat, self.expected, self.covers = _estimate(maps)
        self.struck, self.unhit = heat.struck, heat.unhit
        self.unopened: Flags = maps.flags([maps.evidence.unopened])[0]
        self.bias = self._bias()
        self.looks_ahead = maps.rules.cells <= MOST_CELLS and not maps.rules.horizontal

    def merits(self, marked: Collection[int] = ()) -> Floats:
        """Return what a shot at each cell is worth, and -1 where none may fall.

        `marked` cells belong to the same salvo: a ship on one of them needs no second finding.
        """
        maps, evidence = self.maps, self.maps.evidence
        sooner = maps.rules.sinking is Sinking.UNTOLD or maps.rules.horizontal
        finish = _FINISH_SOONER if sooner else _FINISH
        fresh, allowed = self.unhit, self.unopened
        if marked:
            mask = sum(1 << evidence.bit(cell) for cell in set(marked))
            allowed = allowed & ~maps.flags([mask])[0]
            fresh = self.unhit_clear_of(mask) * (1 - self.struck)
            fresh += finish * (self.unhit - fresh) / 4  # but it may be hit twice
        elif self.looks_ahead:
            fresh = discounted_density(maps, self.expected, self.place_weights) * (1 - self.struck)
        merits = finish * self.struck + self.bias * fresh
        merits = np.maximum(merits, 0)
        merits += merits.max() * self.leads(marked)  # which puts them before all other cells
        return maps.by_cell(np.where(allowed, merits, -1))

    def leads(self, marked: Collection[int] = ()) -> Flags:
        """Flag the cells that work on a surely damaged ship, unless a `marked` one does so."""
        maps, evidence = self.maps, self.maps.evidence
        near = self.struck * maps.flags([beside(evidence, evidence.hits)])[0]
        leads = near > _LEAD * near.max()
        begun = any(leads[evidence.bit(cell)] for cell in marked)
        return np.asarray(leads & (self.struck @ self.unopened > _SURE and not begun))

    def choose(self, rng: Random, marked: Collection[int] = ()) -> int:
        """Choose the best cell that is not `marked`, breaking ties at random."""
        merits = self.merits(marked)
        length = self._last_ship() if self.looks_ahead and not marked else None
        if length:
            cells = np.argsort(-merits, kind="stable")[:_CANDIDATES]
            cells = cells[merits[cells] > 0]
            if len(cells) > 1:
                bits = np.array([self.maps.evidence.bit(cell) for cell in cells.tolist()])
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

    def _bias(self) -> Floats:
        return np.where(self._pattern(), 1, 1 / _OFF_PATTERN)

    def _last_ship(self) -> int | None:
        """Return the last ship's length, if all that is left is to search for it."""
        maps, expected = self.maps, self.expected.tolist()
        begun = maps.evidence.unopened != maps.evidence.grid.water  # the opening is left to chance
        alone = sum(expected) < 1.001 and max(expected, default=0) > 0.999
        if begun and alone and self.struck @ self.unopened < 0.001:
            length = list(maps.kinds)[expected.index(max(expected))]
            return length if length > 1 else None
        return None

    def _pattern(self) -> Flags:
        """The cells of the shortest search that is sure to find the smallest unhit ship."""
        maps = self.maps
        lengths = [
            length
            for length, ships in zip(maps.kinds, self.expected.tolist(), strict=True)
            if length > 1 and ships > 0.3
        ]
        if not lengths:
            return self.unopened
        spacing = min(lengths)
        usable = covered(places for places in maps.evidence.unhit if places.length == spacing)
        cells = maps.flags([usable])[0]
        if maps.rules.horizontal:  # each gap in a row can then be searched on its own
            before, after = _run_before(cells), _run_before(cells[::-1])[::-1]
            return np.asarray(cells & ((before == spacing - 1) | (after == spacing - 1)))
        classes = _diagonals(maps.size, maps.width, spacing)
        sizes = np.bincount(classes.compress(cells, 1).ravel(), minlength=2 * spacing)
        return np.asarray((sizes == sizes.min())[classes].any(0))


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


def _run_before(cells: Flags) -> Ints:
    """How many of these cells come just before each one."""
    index = np.arange(len(cells))
    return np.asarray(index - np.maximum.accumulate(np.where(cells, -1, index)) - 1)


@lru_cache(maxsize=32)
def _diagonals(size: int, width: int, spacing: int) -> Ints:
    """Each cell's class of rising diagonals, and of falling ones, numbered after those."""
    row, col = np.divmod(np.arange(size), width)
    return np.array([(row + col) % spacing, (row - col) % spacing + spacing])
