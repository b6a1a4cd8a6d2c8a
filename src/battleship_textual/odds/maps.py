"""The evidence as numpy arrays. A map has a number for each bit of the `BitGrid`."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from .arrays import Boxes, Flags, Floats, Ints, np, unpack
from .boxes import NOWHERE, cell_boxes, stretch
from .evidence import Evidence, PlaceSet, each_bit

_SIGNS = np.array([1.0, -1.0, -1.0, 1.0])  # of a rectangle's corners


class HeatMaps(NamedTuple):
    """HeatMaps give each cell's chance of a ship already hit, and of a ship not yet hit."""

    struck: Floats
    unhit: Floats
    layouts: float
    exact: bool = False


class EvidenceMaps:
    """EvidenceMaps turn the evidence into the arrays that counting and sampling work on.

    Ships of one length are one *kind*. Kinds are numbered from the longest.
    """

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.rules = evidence.rules
        self.width = evidence.grid.width
        self.size = self.rules.rows * self.width
        self.cells = cell_boxes(self.rules.rows + 1, self.width)
        self.margin = 0 if self.rules.touching else 1
        self.kinds = {length: kind for kind, length in enumerate(evidence.fleet)}
        self.ships = np.array(list(evidence.fleet.values()), np.int8)
        self.first_ship = np.array([0, *accumulate(evidence.fleet.values())])  # of each kind
        self.hits = np.array(list(each_bit(evidence.hits)), np.int64)
        self.room = np.zeros(len(self.kinds))  # how many places an unhit ship of each kind has
        for length, _, bows in evidence.unhit:
            self.room[self.kinds[length]] += bows.bit_count()

    @cached_property
    def struck(self) -> tuple[Boxes, Ints]:
        """Return every place that lies on a hit, and its kind, in the order of the kinds."""
        sunk: dict[tuple[int, int], int] = {}
        for places in self.evidence.sinkings:
            for length, step, bow, _ in places:
                sunk[length, step] = sunk.get((length, step), 0) | 1 << bow
        return self._places(
            [
                PlaceSet(length, step, bows | sunk.get((length, step), 0))
                for length, step, bows in self.evidence.wounded
            ]
        )

    @cached_property
    def unhit(self) -> list[Boxes]:
        """List the places where an unhit ship of each kind can lie."""
        places, kinds = self._places(self.evidence.unhit)
        return [places[kinds == kind] for kind in range(len(self.kinds))]

    def flags(self, masks: Sequence[int]) -> Flags:
        """Turn each bit mask into a map of booleans."""
        return unpack(masks, self.size)

    def mask(self, flags: Flags) -> int:
        """Turn a map of booleans into a bit mask."""
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")

    def by_bit(self, values: Floats) -> Floats:
        """Make a map of a value for each of the game's cells."""
        table = np.zeros((self.rules.rows, self.width))
        table[:, :-1] = values.reshape(self.rules.rows, -1)
        return table.ravel()

    def by_cell(self, values: Floats) -> Floats:
        """Drop a map's spare column, so that the game's cells index it."""
        return values.reshape(-1, self.width)[:, :-1].ravel()

    def coverage(self, boxes: Boxes, weights: Floats) -> Floats:
        """Map the total weight of the ships on each cell, by running sums from their corners."""
        placed = boxes != NOWHERE
        weights = (placed * weights)[placed]
        corners = self._corners(boxes[placed])
        sums = [np.bincount(each, weights, self.size + self.width) for each in corners]
        marks: Floats = _SIGNS @ sums
        return marks[: self.size].reshape(-1, self.width).cumsum(0, float).cumsum(1).ravel()

    def totals(self, boxes: Boxes, values: Floats) -> Floats:
        """Sum a map over each ship's cells."""
        table = np.zeros((self.rules.rows + 1, self.width))
        table[1:, 1:] = values.reshape(-1, self.width)[:, :-1].cumsum(0).cumsum(1)
        return np.asarray(_SIGNS @ table.take(self._corners(boxes)))

    def density(self, expected: Floats, places: Sequence[PlaceSet] | None = None) -> Floats:
        """Map the unhit ships to expect on each cell, given `expected` ships of each kind."""
        shares = (expected / np.maximum(self.room, 1)).tolist()
        water = (1 << self.size) - 1
        # Each place adds its share at its bow and takes it away again just past its stern.
        masks, factors = [], []
        for length, step, bows in self.evidence.unhit if places is None else places:
            share = shares[self.kinds[length]]
            masks += [bows, bows << length * step & water]
            factors += [share, 0, -share, 0] if step == 1 else [0, share, 0, -share]
        marks = np.array(factors).reshape(-1, 2).T @ self.flags(masks).astype(float)
        across, down = marks.reshape(2, -1, self.width)
        return np.asarray(across.cumsum(1) + down.cumsum(0)).ravel()

    def _corners(self, boxes: Boxes) -> Ints:
        """Return a row for each corner of the ships. The lower and right ones lie outside."""
        packed = boxes.astype("<u4", copy=False).view(np.uint8).reshape(-1, 4)
        sides = packed.T.astype(np.int16, order="C")  # small and in rows, for speed
        sides[2:] = 128 - self.margin - sides[2:]
        return (sides[::2, None] * self.width + sides[1::2]).reshape(4, -1)

    def _places(self, groups: Sequence[PlaceSet]) -> tuple[Boxes, Ints]:
        found = self.flags([group.mask for group in groups]).ravel().nonzero()[0]
        group, bow = np.divmod(found, self.size)
        kinds = np.array([self.kinds[length] for length, _, _ in groups], np.int64)
        growth = [
            stretch(self.margin, length - 1 + self.margin)
            if step == 1
            else stretch(length - 1 + self.margin, self.margin)
            for length, step, _ in groups
        ]
        return self.cells[bow] - np.array(growth, np.uint32)[group], kinds[group]
