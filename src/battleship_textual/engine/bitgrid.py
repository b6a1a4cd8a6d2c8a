"""The board as the bits of an integer, so that sets of cells can be combined quickly.

Each row has one spare bit at its end, so that a ship that is shifted right cannot wrap round to the
next row. On a board three cells wide, cell 3 is therefore bit 4.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NewType, TypeVar

from .layout import Layout
from .rules import Rules

T = TypeVar("T")

CellIndex = NewType("CellIndex", int)
"""A cell as the game numbers it, row after row."""

Bit = NewType("Bit", int)
"""A cell's position in a `BitGrid`'s masks, which count a spare column in each row."""

Berths = list[tuple[int, int]]
"""For each direction, a ship's shape and the bits that it can start at."""


class BitGrid:
    """Converts between cells and masks for one board. `water` is the mask of the whole board."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.lengths = rules.lengths
        self.width = rules.cols + 1
        self.water = sum(((1 << rules.cols) - 1) << row * self.width for row in range(rules.rows))
        # For each length and direction: the step between cells, and the ship at the top left.
        self.shapes = {
            length: [
                (step, sum(1 << step * at for at in range(length)))
                for step in ([1] if rules.horizontal or length == 1 else [1, self.width])
            ]
            for length in self.lengths
        }

    def bit(self, cell: int) -> Bit:
        return Bit(cell + cell // self.rules.cols)

    def cell(self, bit: int) -> CellIndex:
        return CellIndex(bit - bit // self.width)

    def mask(self, cells: Iterable[int]) -> int:
        return sum(1 << self.bit(cell) for cell in cells)

    def cells(self, mask: int) -> "CellSet":
        return CellSet(self, mask)

    def claim(self, ship: int) -> int:
        """Return the cells that a ship denies to the others."""
        return ship if self.rules.touching else self.around(ship)

    def grown(self, mask: int) -> int:
        """Add a cell right and down if ships keep apart. So grown, they need only not overlap."""
        wide = mask | mask << 1
        return mask if self.rules.touching else wide | wide << self.width

    def beside(self, ship: int) -> int:
        """Return a ship's cells and those that share a side with them."""
        return ship | ship << 1 | ship >> 1 | ship << self.width | ship >> self.width

    def around(self, ship: int) -> int:
        """Return a ship's cells and all that touch them, corners included."""
        wide = ship | ship << 1 | ship >> 1
        return wide | wide << self.width | wide >> self.width

    def runs(self, mask: int) -> list[int]:
        """Split cells into the groups that are joined by their sides, in reading order."""
        # Where ships lie across and may touch, the next row is another ship.
        down = 0 if self.rules.touching and self.rules.horizontal else self.width
        runs = []
        while run := mask & -mask:  # grow a run from the first cell that is in none yet
            while (longer := (run | run << 1 | run >> 1 | run << down | run >> down) & mask) != run:
                run = longer
            runs.append(run)
            mask ^= run
        return runs

    def berths(self, length: int, claimed: int) -> Berths:
        """Find where a ship of this length fits without a `claimed` cell, across and then down."""
        free = self.water & ~claimed
        return [(shape, bows_within(free, length, step)) for step, shape in self.shapes[length]]

    def layout(self, ships: Sequence[int]) -> Layout:
        return tuple(tuple(map(self.cell, bits(ship))) for ship in ships)


class CellSet(Set[int]):
    """A mask that reads as a set of cells. It is small, so a review can keep thousands."""

    def __init__(self, grid: BitGrid, mask: int) -> None:
        self._grid, self._mask = grid, mask

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, int) and bool(self._mask >> self._grid.bit(cell) & 1)

    def __iter__(self) -> Iterator[CellIndex]:
        return map(self._grid.cell, bits(self._mask))

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __hash__(self) -> int:
        return hash(frozenset(self))

    @classmethod
    def _from_iterable(cls, cells: Iterable[T]) -> frozenset[T]:
        """What the operators of a Set return."""
        return frozenset(cells)


def bows_within(cells: int, length: int, step: int) -> int:
    """Return the first cell of each ship that would lie wholly on these cells."""
    for _ in range(length - 1):
        cells &= cells >> step
    return cells


def mask_of(found: Iterable[Bit]) -> int:
    """Return these bits, which must differ, as a mask."""
    return sum(1 << bit for bit in found)


def bits(mask: int) -> Iterator[Bit]:
    """Yield the positions of the set bits, lowest first."""
    return (Bit(one.start()) for one in re.finditer("1", f"{mask:b}"[::-1]))


def nth_bit(mask: int, nth: int) -> Bit:
    """Return the nth of `bits(mask)` without going through the others."""
    bounds = range(mask.bit_length())
    return Bit(bisect_right(bounds, nth, key=lambda at: (mask & (2 << at) - 1).bit_count()))
