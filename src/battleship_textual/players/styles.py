"""The ways in which people place a fleet.

A *style* is a weight for each place in the `PlaceTable`: "border" gives 1 to the places along the
edge, and 0 to the rest. A *way* of placing has one style or several: "quarter" has one per quarter.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import product

from ..engine import BitGrid, Rules
from ..odds.arrays import Flags, Floats, Ints, np, unpack

Style = Floats | Flags

# The percent of 56,837 classic fleets placed by people that had a ship on each cell, from
# C. Liam Brown's cliambrown/battleship-data (MIT licence).
_PEOPLES_RATES = """
18.4 17.8 19.5 19.2 19.5 18.9 18.7 19.0 17.8 17.2
18.2 16.6 17.0 17.2 17.0 17.0 17.0 16.9 16.8 19.0
20.2 17.0 15.7 15.2 14.9 14.8 15.4 15.8 17.0 20.6
19.8 17.5 15.5 15.0 14.9 15.3 15.6 15.6 17.4 19.9
19.9 17.7 15.4 15.2 15.5 15.9 15.2 15.5 16.6 19.5
19.2 17.7 15.4 15.3 15.4 15.8 15.1 15.4 16.3 19.0
18.9 17.5 15.8 15.4 15.2 15.2 14.9 15.3 16.3 18.5
19.0 16.6 15.7 15.4 15.2 15.2 15.0 15.5 16.0 18.8
17.1 16.3 16.8 17.0 16.4 16.5 16.3 16.2 15.7 18.1
16.9 18.3 19.9 19.2 19.0 18.2 18.1 18.5 18.4 18.7
"""
_FITTING_ROUNDS = 12


class PlaceTable:
    """Every place on the empty board: a row for each length and direction, a column for each bow.

    `fits` tells which places are on the board. `top`, `left`, `bottom` and `right` are their sides.
    `rows_in` and `cols_in` count the cells to the nearer border each way, and `depth` is the less.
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
        self.rows_in = np.minimum(self.top, rules.rows - 1 - self.bottom)
        self.cols_in = np.minimum(self.left, rules.cols - 1 - self.right)
        self.depth = np.minimum(self.rows_in, self.cols_in)
        # Multiplying by this adds up the rows of each length.
        self.by_length: Floats = (self.length == self.lengths).astype(float)

    def index(self, cells: tuple[int, ...]) -> tuple[int, int]:
        down = cells[-1] - cells[0] >= len(cells)
        row = self.shapes.index((len(cells), self.grid.width if down else 1))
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


def _ring(places: PlaceTable, depth: int) -> Flags:
    """The places that lie wholly this many cells in from the border."""
    in_row = (places.top == places.bottom) & (places.rows_in == depth)
    in_col = (places.left == places.right) & (places.cols_in == depth)
    return np.asarray((in_row | in_col) & (places.depth == depth))


def _smallest(places: PlaceTable, style: Flags) -> Flags:
    """The shortest ships in this style, and the others anywhere."""
    return np.asarray(style | (places.length > min(places.lengths)))


def _within(places: PlaceTable, rows: tuple[float, float], cols: tuple[float, float]) -> Flags:
    """The places in a part of the board, whose sides are given as shares of it."""
    top, bottom = np.round(np.multiply(rows, places.rules.rows))
    left, right = np.round(np.multiply(cols, places.rules.cols))
    inside = (places.top >= top) & (places.bottom < bottom)
    return np.asarray(inside & (places.left >= left) & (places.right < right))


def _as_people_do(places: PlaceTable) -> Floats:
    """Weights under which each cell holds a ship about as often as it did for people."""
    rules, rates = places.rules, np.array(_PEOPLES_RATES.split(), float).reshape(10, 10)
    rows, cols = (np.arange(size) * 10 // size for size in (rules.rows, rules.cols))
    wanted = rates[rows][:, cols]  # stretched to this board
    ships = places.by_length @ [rules.lengths.count(length) for length in places.lengths]
    weights = places.normalised(places.fits)
    for _ in range(_FITTING_ROUNDS):
        held = places.coverage(weights * ships[:, None]).reshape(rules.rows, -1)[:, :-1]
        weights = places.normalised(weights * np.exp(1.5 * places.mean_over(np.log(wanted / held))))
    return weights


_HALVES, _WHOLE = [(0, 0.5), (0.5, 1)], (0, 1)
_PATCHES = [(0, 0.6), (0.2, 0.8), (0.4, 1)]

STYLES: Mapping[str, Callable[[PlaceTable], list[Style]]] = {
    "uniform": lambda p: [p.fits],
    "people": lambda p: [_as_people_do(p)],
    "border": lambda p: [_ring(p, 0)],
    "touching-border": lambda p: [p.depth == 0],
    "second-ring": lambda p: [_ring(p, 1)],
    "inland": lambda p: [p.depth > 0],
    "corners": lambda p: [0.25 ** (p.rows_in + p.cols_in).clip(0, 8)],
    "small-on-border": lambda p: [_smallest(p, _ring(p, 0))],
    "small-in-corner": lambda p: [_smallest(p, p.rows_in + p.cols_in == 0)],
    "one-direction": lambda p: [p.across | (p.length == 1), ~p.across | (p.length == 1)],
    "quarter": lambda p: [_within(p, *part) for part in product(_HALVES, _HALVES)],
    "cluster": lambda p: [_within(p, *part) for part in product(_PATCHES, _PATCHES)],
    "half": lambda p: [_within(p, *part) for h in _HALVES for part in ((h, _WHOLE), (_WHOLE, h))],
}
