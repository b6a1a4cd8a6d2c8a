"""Every place that a game's ships could have on the empty board, as a table."""

from functools import lru_cache

from ..engine.bitgrid import BitGrid
from ..engine.rules import Rules
from ..odds.arrays import Flags, Floats, Ints, np, unpack


class PlaceTable:
    """There is a row for each length and direction, and a column for each bit as the bow.

    `fits` tells which places are on the board. `top`, `left`, `bottom` and `right` are their sides.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self.grid = rules, BitGrid(rules)
        self.size = rules.rows * self.grid.width
        self.lengths = sorted(self.grid.shapes, reverse=True)
        self.shapes = [(n, step) for n in self.lengths for step, _ in self.grid.shapes[n]]
        self.length, step = np.array(self.shapes).T[:, :, None]
        self.across: Flags = step == 1
        self.top, self.left = np.divmod(np.arange(self.size) + 0 * step, self.grid.width)
        self.bottom = self.top + (self.length - 1) * ~self.across
        self.right = self.left + (self.length - 1) * self.across
        self.fits: Flags = (self.bottom < rules.rows) & (self.right < rules.cols)
        # Multiplying by this adds up the rows of each length.
        self.by_length: Floats = (self.length == self.lengths).astype(float)

    def index(self, length: int, cells: tuple[int, ...]) -> tuple[int, int]:
        down = cells[-1] - cells[0] >= length
        row = self.shapes.index((length, self.grid.width if down else 1))
        return row, self.grid.bit(cells[0])

    def avoiding(self, *masks: int) -> Flags:
        """For each mask of cells, which places have none of them."""
        found = [
            bows for mask in masks for n in self.lengths for _, bows in self.grid.berths(n, mask)
        ]
        return unpack(found, self.size).reshape(len(masks), len(self.shapes), self.size)

    def coverage(self, weights: Floats) -> Floats:
        total = np.zeros(self.size)
        for (length, step), row in zip(self.shapes, weights, strict=True):
            for shift in range(0, min(length * step, self.size), step):
                total[shift:] += row[: self.size - shift]
        return total

    def mean_over(self, values: Floats) -> Floats:
        """For each place, the mean over its cells of a value given by row and column."""
        flat = np.pad(values, ((0, max(self.lengths)), (0, 1))).ravel()
        return np.array(
            [
                np.mean([flat[at * step :][: self.size] for at in range(length)], 0)
                for length, step in self.shapes
            ]
        )

    def normalised(self, weights: Floats | Flags | Ints) -> Floats:
        """Weights scaled so that the places of each length add up to 1, if any has weight."""
        kept = weights * self.fits
        totals = self.by_length @ (kept.sum(1) @ self.by_length)
        return np.asarray(kept / np.where(totals, totals, 1)[:, None])


place_table = lru_cache(maxsize=8)(PlaceTable)
