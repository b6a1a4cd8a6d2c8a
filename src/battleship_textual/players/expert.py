"""How the expert chooses a shot. Its choice is also the coach's hint.

The expert works from quick odds, in which unhit ships ignore each other. It fires at the cell with
the most *merit*, and breaks ties at random:

    merit = _FINISH * P(a damaged ship is here) + pattern weight * P(an unhit ship is here)

The pattern weight favours the search pattern (`Pattern`). Two rules come before the merit. While a
ship is surely damaged, the expert chooses only among the likely cells beside a hit, its
*follow-ups*. And on a small board, it plays out the search for the last ship (`search_costs`).
"""

from collections.abc import Collection
from functools import cached_property, lru_cache
from random import Random

from ..engine import View
from ..odds.arrays import Flags, Floats, Ints, np
from ..odds.estimate import rough_odds
from ..odds.evidence import Evidence
from ..odds.maps import EvidenceMaps, OddsMaps
from ..odds.partials import Partials, all_partials, quick_odds, sample_partials
from .geometry import Pattern, beside

# A damaged ship will be finished anyway, so hitting it is worth less than finding another.
_FINISH = 0.4
_FINISH_SOONER = 0.6  # where no sinking is told, or ships lie only across
_OFF_PATTERN = 1.3  # the chance of an unhit ship is divided by this off the search pattern
_FOUND_TWICE = 0.25  # the worth of finding a ship that the salvo finds anyway, against finishing it
_SURELY_DAMAGED = 0.9  # the least sum of the open cells' chances of a damaged ship
_FOLLOW_UP = 0.5  # a follow-up has over this share of the best chance beside a hit
_CANDIDATES = 8  # the best cells, from which the search for the last ship is played out

_LISTING_STEPS = 300_000
_MOST_HITS = 40  # with more, sampling partial layouts takes too long
_DRAWS = 1000
_MOST_CELLS = 144  # on a larger board, the expert does not look ahead
_DISCOUNT = 0.3  # the share of its weight that a place loses in open water


class Expert:
    """Weighs the cells of one view. `marked` cells are already chosen for the same salvo.

    `damaged` and `unhit` map the quick odds. `expected` is the number of unhit ships of each kind.
    """

    def __init__(self, view: View) -> None:
        self.evidence = Evidence(view)
        self.maps = EvidenceMaps(self.evidence)
        odds, self.partials = _best_quick_odds(self.maps)
        self.damaged, self.unhit, self.expected, _ = odds
        self.unopened: Flags = self.maps.flags([self.evidence.unopened])[0]
        rules = view.rules
        self._looks_ahead = rules.cells <= _MOST_CELLS and not rules.horizontal
        self._finish = _FINISH_SOONER if rules.hides_sinking or rules.horizontal else _FINISH

    @property
    def unhit_ships(self) -> dict[int, float]:
        return dict(zip(self.maps.kinds, self.expected.tolist(), strict=True))

    @cached_property
    def pattern(self) -> Pattern:
        return Pattern(self.evidence, self.unhit_ships)

    @cached_property
    def pattern_weight(self) -> Floats:
        return np.where(self.maps.flags([self.pattern.cells])[0], 1, 1 / _OFF_PATTERN)

    def choose(self, rng: Random, marked: Collection[int] = ()) -> int:
        merits = self.merits(marked)
        length = self._last_ship() if self._looks_ahead and not marked else None
        if length:
            cells = np.argsort(-merits, kind="stable")[:_CANDIDATES]
            cells = cells[merits[cells] > 0]
            if len(cells) > 1:
                bits = np.array([self.evidence.grid.bit(cell) for cell in cells.tolist()])
                return int(cells[_any_highest(-self.search_costs(length, bits), rng)])
        return _any_highest(merits, rng)

    def volley(self, rng: Random, count: int) -> list[int]:
        cells: list[int] = []
        for _ in range(min(count, int(self.unopened.sum()))):
            cells.append(self.choose(rng, cells))
        return cells

    def merits(self, marked: Collection[int] = ()) -> Floats:
        """Each cell's merit, or -1 if it is opened or marked."""
        maps, mask = self.maps, self.evidence.grid.mask(set(marked))
        unhit = self.unhit_in_salvo(mask)
        if self._looks_ahead and not marked:
            unhit = self._discounted_density() * (1 - self.damaged)
        merits = np.maximum(self._finish * self.damaged + self.pattern_weight * unhit, 0)
        merits += merits.max() * self.follow_ups(mask)  # which puts them before all other cells
        return maps.by_cell(np.where(self.unopened & ~maps.flags([mask])[0], merits, -1))

    def follow_ups(self, marked: int) -> Flags:
        """Flag the follow-ups. Once a salvo has one, there are none: the rest of it may search."""
        near = self.damaged * self.maps.flags([beside(self.evidence, self.evidence.open_hits)])[0]
        likely = near > _FOLLOW_UP * near.max()
        surely_damaged = self.damaged @ self.unopened > _SURELY_DAMAGED
        return np.asarray(likely & (surely_damaged and not self.maps.mask(likely) & marked))

    def unhit_in_salvo(self, marked: int) -> Floats:
        """Map the unhit ships, giving little weight to those that the marked bits would find."""
        if not marked:
            return self.unhit
        untested = self.unhit_avoiding(marked) * (1 - self.damaged)
        return untested + self._finish * _FOUND_TWICE * (self.unhit - untested)

    def _last_ship(self) -> int | None:
        """The last ship's length, if all that is left to do is to search for it."""
        ships = self.unhit_ships
        begun = self.evidence.unopened != self.evidence.grid.water  # the opening is left to chance
        alone = begun and sum(ships.values()) < 1.001 and self.damaged @ self.unopened < 0.001
        return next((n for n in ships if alone and n > 1 and ships[n] > 0.999), None)

    def _discounted_density(self) -> Floats:
        """Map the unhit ships as `maps.density` does, but discount places that many others cross.

        Later shots at those other places may well find such a ship anyway.
        """
        total = np.zeros(self.maps.size)
        for length, ships in self.unhit_ships.items():
            if not ships:
                continue
            places, odds = self._unhit_places(length)
            if len(places):
                crowding = places @ places.sum(0) / (2 * length**2)  # 1 in open water
                weights = (1 - _DISCOUNT * crowding) * odds
                total += weights @ places * (ships / weights.sum())
        return total

    def search_costs(self, length: int, starts: Ints) -> Floats:
        """The misses to expect in sinking the last ship, for a search from each of these bits.

        Each goes on at the likeliest cell, favouring the pattern, until all places are tested.
        """
        places, odds = self._unhit_places(length)
        # For each bit, the places that a miss there leaves.
        spared_by = np.ascontiguousarray(1 - places.T)
        # By shot, search and place: the odds of the places that are not yet tested.
        untested = [np.tile(odds, (len(starts), 1)), spared_by[starts] * odds]
        while np.count_nonzero(untested[-1]):
            shots = (untested[-1] @ places * self.pattern_weight).argmax(1)
            untested.append(untested[-1] * spared_by.take(shots, 0))
        left = np.sum(untested, 2)
        # A ship found where it could lie in many ways takes more misses to finish.
        found, ways = left[:-1] - left[1:], -np.diff(np.count_nonzero(untested, 2), axis=0)
        finishing = (ways - 1 if length == 2 else np.log2(np.maximum(ways, 1))) / 2
        return np.asarray((left[1:] + found * finishing).sum(0) / len(places))

    def _unhit_places(self, length: int) -> tuple[Floats, Floats]:
        """A map for each place of an unhit ship, and each place's odds, scaled to average 1."""
        maps, weights = self.maps, self.place_weights(length)
        groups = [group for group in self.evidence.unhit if group.length == length]
        table = _every_place(maps.size, length, tuple(group.step for group in groups))
        free = maps.flags([group.mask for group in groups]).ravel()
        places = table.compress(free, 0)
        if weights is None or not len(places):
            return places, np.ones(len(places))
        odds = weights[free] + 1e-200  # never 0, so that a search leaves no place out
        return places, odds / odds.mean()

    # This expert takes every layout to be equally likely. AdaptiveExpert overrides these three.

    def chances(self, if_dealt: Floats) -> Floats:
        """Each cell's chance of a ship, given its odds for a fleet that was dealt at random."""
        return if_dealt

    def place_weights(self, length: int) -> Floats | None:
        """How likely each place of an unhit ship is, by direction and bow. None means all alike."""
        return None

    def unhit_avoiding(self, mask: int) -> Floats:
        return self.maps.density(self.expected, self.evidence.unhit_avoiding(mask))


def _any_highest(values: Floats, rng: Random) -> int:
    ties = (values >= values.max() - 1e-10).nonzero()[0]
    return int(ties[rng.randrange(len(ties))])


def _best_quick_odds(maps: EvidenceMaps) -> tuple[OddsMaps, Partials | None]:
    """List the partial layouts if that is quick, or else sample them, or else do without them."""
    partials = all_partials(maps, _LISTING_STEPS)
    if partials is not None and (quick := quick_odds(maps, partials)):
        return quick, partials
    rounds = min(12, 2 + 40_000 // (len(maps.hit_places[0]) + maps.size))
    rough, guide = rough_odds(maps, rounds)
    if len(maps.hits) <= _MOST_HITS:
        partials = sample_partials(maps, guide, _DRAWS, np.random.default_rng(0))
        if quick := quick_odds(maps, partials):
            return quick, partials
    return rough, None


@lru_cache(maxsize=32)
def _every_place(size: int, length: int, steps: tuple[int, ...]) -> Floats:
    """A map for each direction and bow, whether or not a ship could lie there."""
    return np.vstack(
        [sum(np.eye(size, k=at * step) for at in range(length)) for step in steps], dtype=float
    )
