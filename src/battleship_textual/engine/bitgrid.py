"""The board as the bits of an integer, for placing many ships quickly."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from .layout import Layout
from .rules import Rules

Berths = list[tuple[int, int]]
"""For each direction, a ship's shape and the bits that it can start at."""


class BitGrid:
    """A BitGrid lets sets of cells be bit masks, so that ships can be placed quickly.

    Each row has a spare column, so that no ship wraps round an edge. `water` is the whole board.
    """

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

    def bit(self, cell: int) -> int:
        """Return the position of the bit that stands for a cell."""
        return cell + cell // self.rules.cols

    def cell(self, bit: int) -> int:
        """Return the cell that the bit at this position stands for."""
        return bit - bit // self.width

    def mask(self, cells: Iterable[int]) -> int:
        """Return these cells as a bit mask."""
        return sum(1 << self.bit(cell) for cell in cells)

    def claim(self, ship: int) -> int:
        """Return the cells that a ship denies to the others."""
        return ship if self.rules.touching else self.around(ship)

    def beside(self, ship: int) -> int:
        """Return a ship's cells and those that share a side with them."""
        return ship | ship << 1 | ship >> 1 | ship << self.width | ship >> self.width

    def around(self, ship: int) -> int:
        """Return a ship's cells and all that touch them, corners included."""
        wide = ship | ship << 1 | ship >> 1
        return wide | wide << self.width | wide >> self.width

    def berths(self, length: int, claimed: int) -> Berths:
        """Find where a ship of this length fits."""
        free = self.water & ~claimed
        found = []
        for step, shape in self.shapes[length]:
            bows = free
            for at in range(1, length):
                bows &= free >> step * at
            found.append((shape, bows))
        return found

    def layout(self, ships: Sequence[int]) -> Layout:
        """Turn ships given as bit masks into a `Layout`."""
        return tuple(tuple(map(self.cell, bits(ship))) for ship in ships)


def bits(mask: int) -> list[int]:
    """List the positions of the set bits, lowest first."""
    return [at for at, bit in enumerate(reversed(f"{mask:b}")) if bit == "1"]


def nth_bit(mask: int, nth: int) -> int:
    """Return `bits(mask)[nth]` without listing the bits."""
    bounds = range(mask.bit_length())
    return bisect_right(bounds, nth, key=lambda at: (mask & (2 << at) - 1).bit_count())
