"""The evidence as numpy arrays, for counting and sampling."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..engine import bits
from .arrays import Boxes, Flags, Floats, Ints, np, unpack
from .boxes import NOWHERE, cell_boxes, stretch
from .evidence import Evidence, PlaceSet

_SIGNS = np.array([1.0, -1.0, -1.0, 1.0])  # of a rectangle's corners in a summed-area table


class OddsMaps(NamedTuple):
    """Each cell's chance of a damaged ship, and of an unhit one. Their sum is its odds."""

    damaged: Floats
    unhit: Floats
    expected: Floats  # the unhit ships of each kind
    layouts: float  # how many fit the answers


class EvidenceMaps:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.rules = evidence.rules
        self.width = evidence.grid.width
        self.size = self.rules.rows * self.width
        self.cells = cell_boxes(self.rules.rows + 1, self.width)  # each bit as a box
        self.margin = 0 if self.rules.touching else 1  # by which a box is larger than its ship
        self.kinds = {length: kind for kind, length in enumerate(evidence.fleet)}
        self.ships = np.array(list(evidence.fleet.values()), np.int8)  # how many of each kind
        self.first_ship = self.ships.cumsum() - self.ships  # of each kind
        self.hits = np.array(list(bits(evidence.hits)), np.int64)
        self.place_counts = np.zeros(len(self.kinds))  # for an unhit ship of each kind
        for length, _, bows in evidence.unhit:
            self.place_counts[self.kinds[length]] += bows.bit_count()

    @cached_property
    def hit_places(self) -> tuple[Boxes, Ints]:
        """Every place that lies on a hit, and the kind of each, sorted by kind."""
        sunk: dict[tuple[int, int], int] = {}
        for places in self.evidence.sinkings:
            for length, step, bow, _ in places:
                sunk[length, step] = sunk.get((length, step), 0) | 1 << bow
        groups = [
            PlaceSet(length, step, bows | sunk.get((length, step), 0))
            for length, step, bows in self.evidence.damaged
        ]
        return self._as_boxes(groups)

    @cached_property
    def unhit_places(self) -> list[Boxes]:
        places, kinds = self._as_boxes(self.evidence.unhit)
        return [places[kinds == kind] for kind in range(len(self.kinds))]

    def flags(self, masks: Sequence[int]) -> Flags:
        return unpack(masks, self.size)

    def mask(self, flags: Flags) -> int:
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")

    def by_bit(self, values: Floats) -> Floats:
        table = np.zeros((self.rules.rows, self.width))
        table[:, :-1] = values.reshape(self.rules.rows, -1)
        return table.ravel()

    def by_cell(self, values: Floats) -> Floats:
        """Drop a map's spare column, so that the game's cells index it. `by_bit` undoes this."""
        return values.reshape(-1, self.width)[:, :-1].ravel()

    def coverage(self, boxes: Boxes, weights: Floats | float = 1.0) -> Floats:
        """Map the total weight of the boxes that lie on each cell."""
        placed = boxes != NOWHERE
        weights = (placed * weights)[placed]
        corners = self._corners(boxes[placed])
        sums = [np.bincount(each, weights, self.size + self.width) for each in corners]
        marks: Floats = _SIGNS @ sums
        return marks[: self.size].reshape(-1, self.width).cumsum(0, float).cumsum(1).ravel()

    def sums_over(self, boxes: Boxes, values: Floats) -> Floats:
        table = np.zeros((self.rules.rows + 1, self.width))
        table[1:, 1:] = values.reshape(-1, self.width)[:, :-1].cumsum(0).cumsum(1)
        return np.asarray(_SIGNS @ table.take(self._corners(boxes)))

    def density(self, expected: Floats, places: Sequence[PlaceSet] | None = None) -> Floats:
        """Map the unhit ships, with `expected` of each kind spread evenly over its places."""
        shares = (expected / np.maximum(self.place_counts, 1)).tolist()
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
        """A row for each corner of the boxes. The lower and right ones lie just outside."""
        packed = boxes.astype("<u4", copy=False).view(np.uint8).reshape(-1, 4)
        sides = packed.T.astype(np.int16, order="C")  # small and in rows, for speed
        sides[2:] = 128 - self.margin - sides[2:]
        return (sides[::2, None] * self.width + sides[1::2]).reshape(4, -1)

    def _as_boxes(self, groups: Sequence[PlaceSet]) -> tuple[Boxes, Ints]:
        found = self.flags([group.mask for group in groups]).ravel().nonzero()[0]
        group, bow = np.divmod(found, self.size)
        kinds = np.array([self.kinds[length] for length, _, _ in groups], np.int64)
        longer, margin = {1: stretch(0, 1), self.width: stretch(1, 0)}, stretch(1, 1) * self.margin
        growth = [(length - 1) * longer[step] + margin for length, step, _ in groups]
        return self.cells[bow] - np.array(growth, np.uint32)[group], kinds[group]
