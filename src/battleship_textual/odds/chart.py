"""The evidence as arrays. A map is one number for each bit of the sea, spare column included."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from .arrays import Boxes, Flags, Floats, Ints, np
from .boxes import NOWHERE, box, sides
from .evidence import Bows, Evidence, each_bit


class Heat(NamedTuple):
    """Maps of the chance that a cell holds a ship that has been hit, and one that has not."""

    struck: Floats
    unhit: Floats
    layouts: float
    exact: bool = False


class Chart:
    """Ships of one length are one *kind*. Kinds are numbered from the longest."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.rules = evidence.rules
        self.width = evidence.sea.width
        self.size = self.rules.rows * self.width
        self.margin = 0 if self.rules.touching else 1
        self.kinds = {length: kind for kind, length in enumerate(evidence.fleet)}
        self.ships = np.array(list(evidence.fleet.values()), np.int8)
        self.hits = np.array(list(each_bit(evidence.hits)), np.int64)
        self.room = np.zeros(len(self.kinds))  # how many places an unhit ship of each kind has
        for length, _, bows in evidence.unhit:
            self.room[self.kinds[length]] += bows.bit_count()

    @cached_property
    def struck(self) -> tuple[Boxes, Ints]:
        """Every place that lies on a hit, and its kind, in the order of the kinds."""
        sunk: dict[tuple[int, int], int] = {}
        for places in self.evidence.sinkings:
            for length, step, bow, _ in places:
                sunk[length, step] = sunk.get((length, step), 0) | 1 << bow
        return self._places(
            [
                Bows(length, step, bows | sunk.get((length, step), 0))
                for length, step, bows in self.evidence.wounded
            ]
        )

    @cached_property
    def unhit(self) -> list[Boxes]:
        """The places of an unhit ship of each kind."""
        places, kinds = self._places(self.evidence.unhit)
        return [places[kinds == kind] for kind in range(len(self.kinds))]

    def flags(self, masks: Sequence[int]) -> Flags:
        """A map for each bit mask."""
        octets = (self.size + 7) // 8
        packed = np.frombuffer(b"".join(m.to_bytes(octets, "little") for m in masks), np.uint8)
        table = packed.reshape(len(masks), octets)
        return np.unpackbits(table, axis=1, count=self.size, bitorder="little").view(bool)

    def by_cell(self, values: Floats) -> Floats:
        """A map without its spare column, so that the game's cells index it."""
        return values.reshape(-1, self.width)[:, :-1].ravel()

    def coverage(self, boxes: Boxes, weights: Floats) -> Floats:
        """The weight of the ships on each cell: mark their corners, then sum along both axes."""
        placed = boxes != NOWHERE
        weights = np.broadcast_to(weights, boxes.shape)[placed]
        marks = np.zeros(self.size + self.width)
        for corner, sign in zip(self._corners(boxes[placed]), (1, -1, -1, 1), strict=True):
            marks += sign * np.bincount(corner, weights, len(marks))
        return marks.reshape(-1, self.width)[:-1].cumsum(0).cumsum(1).ravel()

    def totals(self, boxes: Boxes, values: Floats) -> Floats:
        """The sum of a map over each ship's cells."""
        table = np.zeros((self.rules.rows + 1, self.width))
        table[1:, 1:] = values.reshape(-1, self.width)[:, :-1].cumsum(0).cumsum(1)
        first, second, third, fourth = (table.take(corner) for corner in self._corners(boxes))
        return np.asarray(first - second - third + fourth)

    def density(self, expected: Floats, places: Sequence[Bows] | None = None) -> Floats:
        """The unhit ships on each cell if `expected` of each kind lie anywhere they can."""
        places = self.evidence.unhit if places is None else places
        shares = (expected / np.maximum(self.room, 1)).tolist()
        across, down = np.zeros((2, self.size + self.width))
        for (length, step, _), bows in zip(
            places, self.flags([p.mask for p in places]), strict=True
        ):
            marks, weights = across if step == 1 else down, bows * shares[self.kinds[length]]
            marks[: self.size] += weights
            sterns = marks[length * step :][: self.size]
            sterns -= weights[: len(sterns)]
        total = across.reshape(-1, self.width).cumsum(1) + down.reshape(-1, self.width).cumsum(0)
        return np.asarray(total[:-1].ravel())

    def _corners(self, boxes: Boxes) -> tuple[Ints, ...]:
        top, left, bottom, right = sides(boxes)
        top, bottom, right = (
            top * self.width,
            (bottom - self.margin) * self.width,
            right - self.margin,
        )
        return top + left, top + right, bottom + left, bottom + right

    def _places(self, groups: Sequence[Bows]) -> tuple[Boxes, Ints]:
        group, bow = np.divmod(np.flatnonzero(self.flags([g.mask for g in groups])), self.size)
        shapes = [
            (self.kinds[length], *((1, length) if step == 1 else (length, 1)))
            for length, step, _ in groups
        ]
        kind, height, width = np.array(shapes, np.int64).reshape(-1, 3).T[:, group]
        row, col = np.divmod(bow, self.width)
        return box(row, col, height + self.margin, width + self.margin), kind
