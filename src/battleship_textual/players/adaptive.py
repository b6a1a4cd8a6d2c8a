"""The duel's expert, which allows for how people place their ships.

It chooses as `Expert` does, but from other odds. It weighs each style of placing (`styles.py`) by
how well it explains the answers so far, starting from what the player's earlier `fleets` suggest
(`leanings.py`). After two ships are found along the border, it looks there for the rest. Of the
fleet in play it sees only the View.
"""

from collections.abc import Collection
from random import Random

from ..engine import View
from ..odds.arrays import Floats, Ints, np
from ..odds.boxes import NOWHERE
from ..odds.partials import FACTORIALS, Partials, resample
from .expert import Expert
from .fleets import Fleets
from .leanings import MOST_PLACES, NEARNESS, expectation, nearness
from .styles import place_table

_MOST_PARTIALS = 2000
_OPENINGS = 4
_UNSURE = 0.001  # quick odds prove nothing, so they are kept this far from 0 and 1


class AdaptiveExpert(Expert):
    def __init__(self, view: View, fleets: Fleets = ()) -> None:
        super().__init__(view)
        self._quick_if_dealt = self.damaged + self.unhit
        self._places = places = place_table(view.rules)
        self._weights: Floats | None = None  # the unhit ships to expect in each place
        if self.partials is not None and places.fits.size <= MOST_PLACES:
            self._weigh(self.partials, fleets)

    def choose(self, rng: Random, marked: Collection[int] = ()) -> int:
        """Open on any of the best few cells, so that the first shot cannot be foreseen."""
        if self.evidence.view.shots or marked:
            return super().choose(rng, marked)
        return int(rng.choice(np.argsort(-self.merits(marked), kind="stable")[:_OPENINGS].tolist()))

    def chances(self, if_dealt: Floats) -> Floats:
        """Shift each cell's odds as far as the styles shift its quick odds. A 0 or a 1 stays."""
        placed, dealt = (
            self.maps.by_cell(quick).clip(_UNSURE, 1 - _UNSURE)
            for quick in (self.damaged + self.unhit, self._quick_if_dealt)
        )
        ship, water = if_dealt * placed / dealt, (1 - if_dealt) * (1 - placed) / (1 - dealt)
        return np.asarray(ship / (ship + water))

    def place_weights(self, length: int) -> Floats | None:
        if self._weights is None:
            return None
        return np.ravel(self._weights[self._places.length[:, 0] == length])

    def unhit_avoiding(self, mask: int) -> Floats:
        if self._weights is None:
            return super().unhit_avoiding(mask)
        return self._places.coverage(self._weights * self._places.avoiding(mask)[0])

    def _weigh(self, partials: Partials, fleets: Fleets) -> None:
        """Weigh every style, spacing and partial layout together, and remake the quick odds.

        Those three are the axes of `odds`. The total weights go by style, spacing and length.
        """
        maps, places, evidence = self.maps, self._places, self.evidence
        styles, _, prior = expectation(maps.rules, fleets)
        partials = self._thinned(partials)
        # The unhit ships, by length and partial layout, with a row even for a sunk length.
        left = np.equal.outer(places.lengths, list(maps.kinds)) @ partials.left.astype(float)

        # The places that the found ships leave free, and those of them that no miss rules out.
        beside_found = nearness(places, evidence.found)
        still_free = beside_found * places.avoiding(evidence.ruled_out)[0][:, :, None]
        weight_beside_found = self._total_weight(styles, beside_found)
        weight_free = self._total_weight(styles, still_free)

        # Bayes' rule. The chance that a ship fits the answers is the weight of the places that fit
        # them, as a share of the weight of all the places that the other ships leave free.
        placed_later = self._ships_placed_later(partials, left)
        by_style, by_spacing = self._fit_of_found_ships(partials, styles)
        log_odds = (
            np.log(prior)[:, :, None]
            + by_style[:, None]
            + by_spacing
            + np.log(weight_free) @ left
            - (np.log(weight_beside_found) @ placed_later)[:, :, None]
            + np.log(partials.weights)
            - np.log(FACTORIALS[partials.left]).sum(0)  # ships of one length are interchangeable
        )
        odds = np.exp(log_odds - log_odds.max())
        odds /= odds.sum()

        # Each style and spacing spreads the unhit ships that it expects over its free places.
        ships_per_weight = odds @ left.T / weight_free
        shares = np.moveaxis(ships_per_weight @ places.by_length.T, 2, 0)
        self._weights = ((styles.swapaxes(1, 2) @ shares) * still_free).sum(2)
        partial_odds = odds.sum((0, 1))
        self.expected = partials.left @ partial_odds
        if len(maps.hits):
            self.damaged = maps.coverage(partials.boxes, partial_odds)
        self.unhit = places.coverage(self._weights) * (1 - self.damaged)

    def _thinned(self, partials: Partials) -> Partials:
        if len(partials.weights) <= _MOST_PARTIALS:
            return partials
        layouts = partials.completions(self.maps)
        kept = resample(layouts, _MOST_PARTIALS, np.random.default_rng(0))
        return partials.take(kept)._replace(weights=partials.weights[kept] / layouts[kept])

    def _total_weight(self, styles: Floats, weights: Floats) -> Floats:
        """By style, spacing and length, the sum of these weights of the places. It is never 0."""
        return np.tensordot(styles @ weights, self._places.by_length, (0, 0)).clip(1e-300)

    def _ships_placed_later(self, partials: Partials, left: Floats) -> Floats:
        """By length, how many ships had to be placed around the ships that are found.

        An unhit ship has all the found ones in its way, and a found one had about half of them.
        """
        layouts = partials.completions(self.maps)
        unhit = left @ layouts / layouts.sum()
        found = [self.maps.rules.lengths.count(length) for length in self._places.lengths] - unhit
        return np.asarray(unhit + found * (0.5 - 0.5 / max(found.sum(), 1)))

    def _fit_of_found_ships(self, partials: Partials, styles: Floats) -> tuple[Floats, Floats]:
        """The log likelihood of each partial layout and the wrecks, by style and by spacing."""
        maps, places = self.maps, self._places
        wrecks = [
            places.shapes.index((wreck.length, wreck.step)) * places.size + wreck.bow
            for wreck in maps.evidence.wrecks
        ]
        placed = partials.boxes != NOWHERE
        used, where = np.unique(
            np.append(self._indices(partials)[placed], wrecks).astype(int), return_inverse=True
        )
        uses = np.zeros((len(used), len(partials.weights)))
        uses[where[: placed.sum()], placed.nonzero()[1]] = 1
        uses[where[placed.sum() :]] = 1
        rows, bits = np.divmod(used, places.size)
        contacts = list(map(self._contact, rows.tolist(), bits.tolist()))
        # A contact is counted for both ships of the pair, so each takes half.
        by_spacing = np.log(NEARNESS[:, contacts]) / 2
        return np.log(styles[rows, :, bits]).T @ uses, by_spacing @ uses

    def _indices(self, partials: Partials) -> Ints:
        """Each ship of each partial layout as an index into the flattened PlaceTable."""
        maps, places, boxes = self.maps, self._places, partials.boxes.astype(np.int64)
        top, left, bottom = boxes & 255, boxes >> 8 & 255, 127 - (boxes >> 16 & 255) - maps.margin
        first_rows = [places.shapes.index((length, 1)) for length in maps.kinds]
        rows = np.repeat(first_rows, maps.ships)[:, None] + (bottom > top)
        return np.asarray(rows * places.size + top * maps.width + left)

    def _contact(self, row: int, bit: int) -> int:
        """0 if a place touches no other found ship, 1 if only at a corner, 2 if along a side."""
        grid, (length, step) = self._places.grid, self._places.shapes[row]
        ship = dict(grid.shapes[length])[step] << bit
        others = self.evidence.found & ~ship
        return bool(others & grid.around(ship)) + bool(others & grid.beside(ship))
