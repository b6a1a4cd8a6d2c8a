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


class AdaptiveExpert(Expert):
    """An Expert whose odds come from a mix of styles, each weighed by how well it fits the view.

    `fleets` are those that the player placed in earlier duels. Of this one it has the view alone.
    """

    def __init__(self, view: View, fleets: Fleets = ()) -> None:
        super().__init__(view)
        self._opening = not view.shots
        self._places = places = places_for(view.rules)
        self._weights: Floats | None = None  # the unhit ships to expect in each place
        if self.covers is not None and places.fits.size <= MOST_PLACES:
            self._weigh(self.covers, fleets)
            self.bias = self._bias()

    def choose(self, rng: Random, marked: Collection[int] = ()) -> int:
        """Choose the best cell, but open on any of the best few, so as not to be foreseen."""
        if not self._opening or marked:
            return super().choose(rng, marked)
        return int(rng.choice(np.argsort(-self.merits(marked), kind="stable")[:_OPENINGS].tolist()))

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
        if len(covers.weights) > _MOST_COVERS:
            ways = covers.completions(maps)
            kept = resample(ways, _MOST_COVERS, np.random.default_rng(0))
            covers = covers.take(kept)._replace(weights=covers.weights[kept] / ways[kept])
        known = evidence.hits | sum(wreck.mask for wreck in evidence.wrecks)
        near = nearness(places, known)
        still_free = near * places.avoiding(evidence.barred)[0][:, :, None]
        # By style, spacing and length: the weight of the places left by the ships found so far,
        # and of those among them that no miss rules out.
        open_, room = (
            np.tensordot(styles @ weights, places.by_length, (0, 0)).clip(1e-300)
            for weights in (near, still_free)
        )
        left = np.zeros((len(places.lengths), len(covers.weights)))
        left[[places.lengths.index(length) for length in maps.kinds]] = covers.left
        # A style's weights are shares of the places that the other ships leave open. An unhit ship
        # has all the found ones in its way, and a found one had about half of them.
        unhit = left @ (guess := covers.completions(maps)) / guess.sum()
        found = [maps.rules.lengths.count(length) for length in places.lengths] - unhit
        hindered = unhit + found * (0.5 - 0.5 / max(found.sum(), 1))
        by_style, by_spacing = self._fit_of_found_ships(covers, styles, known)
        log_odds = (
            np.log(first_odds)[:, :, None]
            + by_style[:, None]
            + by_spacing
            + np.log(room) @ left
            - (np.log(open_) @ hindered)[:, :, None]
            + np.log(covers.weights)
            - log_orders(covers.left)
        )
        odds = np.exp(log_odds - log_odds.max())
        odds /= odds.sum()
        shares = np.moveaxis((odds @ left.T / room) @ places.by_length.T, 2, 0)
        self._weights = ((styles.swapaxes(1, 2) @ shares) * still_free).sum(2)
        self.expected = covers.left @ (weights := odds.sum((0, 1)))
        if len(maps.hits):
            self.struck = maps.coverage(covers.boxes, weights)
        self.unhit = places.cover(self._weights) * (1 - self.struck)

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
        # Both ships of a pair that meet are weighed for it, so each takes half.
        meeting = (
            np.log(
                NEARNESS[
                    :,
                    [
                        self._meeting(*place, known)
                        for place in zip(rows.tolist(), bits.tolist(), strict=True)
                    ],
                ]
            )
            / 2
        )
        return np.log(styles[rows, :, bits]).T @ uses, meeting @ uses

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
