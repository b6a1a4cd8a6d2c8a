"""The duel's expert, which weighs the ways in which its opponent may have placed the fleet."""

from collections.abc import Collection
from random import Random

from ..engine.view import View
from ..odds.arrays import Floats, Ints, np
from ..odds.boxes import NOWHERE
from ..odds.covers import Covers, log_orders, resample
from .expert import Expert
from .fleets import Fleets
from .leanings import MOST_PLACES, NEARNESS, expectation, nearness
from .places import places_for

_MOST_COVERS = 2000
_OPENINGS = 4
_DOUBT = 0.001  # quick odds prove nothing, so they are kept this far from 0 and 1


class AdaptiveExpert(Expert):
    """An Expert whose odds come from a mix of styles, each weighed by how well it fits the view.

    `fleets` are those that the player placed in earlier duels. Of this one it has the view alone.
    """

    def __init__(self, view: View, fleets: Fleets = ()) -> None:
        super().__init__(view)
        self._if_dealt = self.struck + self.unhit
        self._opening = not view.shots
        self._places = places = places_for(view.rules)
        self._weights: Floats | None = None  # the unhit ships to expect in each place
        if self.covers is not None and places.fits.size <= MOST_PLACES:
            self._weigh(self.covers, fleets)

    def choose(self, rng: Random, marked: Collection[int] = ()) -> int:
        """Choose the best cell, but open on any of the best few, so as not to be foreseen."""
        if not self._opening or marked:
            return super().choose(rng, marked)
        return int(rng.choice(np.argsort(-self.merits(marked), kind="stable")[:_OPENINGS].tolist()))

    def chances(self, uniform: Floats) -> Floats:
        """Shift each cell's odds as far as the styles shift its quick odds. A 0 or a 1 stays."""
        placed, dealt = (
            self.maps.by_cell(quick).clip(_DOUBT, 1 - _DOUBT)
            for quick in (self.struck + self.unhit, self._if_dealt)
        )
        ship, water = uniform * placed / dealt, (1 - uniform) * (1 - placed) / (1 - dealt)
        return np.asarray(ship / (ship + water))

    def place_weights(self, length: int) -> Floats | None:
        """How likely an unhit ship of this length is in each place, by direction and bit."""
        if self._weights is None:
            return None
        return np.ravel(self._weights[self._places.length[:, 0] == length])

    def unhit_clear_of(self, mask: int) -> Floats:
        """Map the unhit ships that avoid these bits."""
        if self._weights is None:
            return super().unhit_clear_of(mask)
        return self._places.cover(self._weights * self._places.avoiding(mask)[0])

    def _weigh(self, covers: Covers, fleets: Fleets) -> None:
        """Work out the odds of each style, spacing and cover together, and from those the maps."""
        maps, places, evidence = self.maps, self._places, self.maps.evidence
        styles, _, first_odds = expectation(maps.rules, fleets)
        covers = self._thinned(covers)
        left = self._ships_left(covers)
        known = evidence.hits | sum(wreck.mask for wreck in evidence.wrecks)

        # The places that the ships found so far leave, and those of them that no miss rules out.
        beside_found = nearness(places, known)
        still_free = beside_found * places.avoiding(evidence.barred)[0][:, :, None]
        room_beside_found = self._room(styles, beside_found)
        room = self._room(styles, still_free)

        # Bayes' rule, by style, spacing and cover. A ship's chance is the weight of the places
        # that it may have, as a share of the room that the other ships leave it.
        by_style, by_spacing = self._fit_of_found_ships(covers, styles, known)
        log_odds = (
            np.log(first_odds)[:, :, None]
            + by_style[:, None]
            + by_spacing
            + np.log(room) @ left
            - (np.log(room_beside_found) @ self._hindered(covers, left))[:, :, None]
            + np.log(covers.weights)
            - log_orders(covers.left)
        )
        odds = np.exp(log_odds - log_odds.max())
        odds /= odds.sum()

        # Each style and spacing spreads the unhit ships that it expects over its free places.
        ships_per_room = odds @ left.T / room
        shares = np.moveaxis(ships_per_room @ places.by_length.T, 2, 0)
        self._weights = ((styles.swapaxes(1, 2) @ shares) * still_free).sum(2)
        cover_odds = odds.sum((0, 1))
        self.expected = covers.left @ cover_odds
        if len(maps.hits):
            self.struck = maps.coverage(covers.boxes, cover_odds)
        self.unhit = places.cover(self._weights) * (1 - self.struck)

    def _thinned(self, covers: Covers) -> Covers:
        """The covers, or a weighted sample of them if there are too many to weigh quickly."""
        if len(covers.weights) <= _MOST_COVERS:
            return covers
        layouts = covers.completions(self.maps)
        kept = resample(layouts, _MOST_COVERS, np.random.default_rng(0))
        return covers.take(kept)._replace(weights=covers.weights[kept] / layouts[kept])

    def _ships_left(self, covers: Covers) -> Floats:
        """By each length of the fleet and by cover, the ships that no shot has found."""
        lengths = self._places.lengths
        left = np.zeros((len(lengths), len(covers.weights)))
        left[[lengths.index(length) for length in self.maps.kinds]] = covers.left
        return left

    def _room(self, styles: Floats, weights: Floats) -> Floats:
        """By style, spacing and length, the sum of these weights of the places. It is never 0."""
        return np.tensordot(styles @ weights, self._places.by_length, (0, 0)).clip(1e-300)

    def _hindered(self, covers: Covers, left: Floats) -> Floats:
        """By length, how many ships had to be placed around the ones that are found.

        An unhit ship has all the found ones in its way, and a found one had about half of them.
        """
        layouts = covers.completions(self.maps)
        unhit = left @ layouts / layouts.sum()
        found = [self.maps.rules.lengths.count(length) for length in self._places.lengths] - unhit
        return np.asarray(unhit + found * (0.5 - 0.5 / max(found.sum(), 1)))

    def _fit_of_found_ships(
        self, covers: Covers, styles: Floats, known: int
    ) -> tuple[Floats, Floats]:
        """The logarithm of how well each cover and the wrecks suit each style, and each spacing."""
        maps, places = self.maps, self._places
        wrecks = [
            places.shapes.index((wreck.length, wreck.step)) * places.size + wreck.bow
            for wreck in maps.evidence.wrecks
        ]
        placed = covers.boxes != NOWHERE
        used, where = np.unique(
            np.append(self._indices(covers)[placed], wrecks).astype(int), return_inverse=True
        )
        uses = np.zeros((len(used), len(covers.weights)))
        uses[where[: placed.sum()], placed.nonzero()[1]] = 1
        uses[where[placed.sum() :]] = 1
        rows, bits = np.divmod(used, places.size)
        meetings = [
            self._meeting(row, bit, known)
            for row, bit in zip(rows.tolist(), bits.tolist(), strict=True)
        ]
        # Both ships of a pair that meet are weighed for it, so each takes half.
        by_spacing = np.log(NEARNESS[:, meetings]) / 2
        return np.log(styles[rows, :, bits]).T @ uses, by_spacing @ uses

    def _indices(self, covers: Covers) -> Ints:
        """Each ship of each cover as an index into the places, row after row."""
        maps, places, boxes = self.maps, self._places, covers.boxes.astype(np.int64)
        top, left, bottom = boxes & 255, boxes >> 8 & 255, 127 - (boxes >> 16 & 255) - maps.margin
        first_rows = [places.shapes.index((length, 1)) for length in maps.kinds]
        rows = np.repeat(first_rows, maps.ships)[:, None] + (bottom > top)
        return np.asarray(rows * places.size + top * maps.width + left)

    def _meeting(self, row: int, bit: int, known: int) -> int:
        """0 if a place is clear of the other ships found, 1 if it meets a corner, 2 if a side."""
        grid, (length, step) = self._places.grid, self._places.shapes[row]
        ship = dict(grid.shapes[length])[step] << bit
        others = known & ~ship
        return bool(others & grid.around(ship)) + bool(others & grid.beside(ship))
