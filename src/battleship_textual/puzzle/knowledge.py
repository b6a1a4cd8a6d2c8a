"""What is known of a puzzle so far: which cells are ship, and which are water.

Every set of cells here is a bit mask. A *run* is a group of ship cells that are joined by their
sides. It is a *complete* ship once no unknown cell lies beside it, so in the row `~##~#..` the
first run is complete and the second may still grow. A *place* is the cells that a ship could take.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from ..engine import cell_name
from .model import MIDDLE, UNKNOWN, WATER, Puzzle


class ContradictionError(Exception):
    """The cells in `focus` break a rule. The reason is worded to follow "But then"."""

    def __init__(self, reason: str, focus: int) -> None:
        super().__init__(reason)
        self.focus = focus


def each_cell(mask: int) -> Iterator[int]:
    """Yield each cell as a mask of its own, in reading order."""
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


class Knowledge:
    """An immutable value: `adding` and `without` return a new one."""

    def __init__(
        self, puzzle: Puzzle, ship: int, water: int, ruled_out: frozenset[int] = frozenset()
    ) -> None:
        self.puzzle, self.grid = puzzle, puzzle.grid
        self.ship, self.water = ship, water
        self.open = self.grid.water & ~water  # ship or unknown
        self.unknown = self.open & ~ship
        self.ruled_out = ruled_out  # places that are proved to hold no ship
        self._places: dict[int, list[int]] = {}

    @classmethod
    def of(cls, puzzle: Puzzle, marks: str | None = None) -> "Knowledge":
        """Return what these marks say, right or wrong, or else what the puzzle gives."""
        marks = marks or puzzle.given
        water = [cell for cell, mark in enumerate(marks) if mark == WATER]
        ship = [cell for cell, mark in enumerate(marks) if mark not in (UNKNOWN, WATER)]
        return cls(puzzle, puzzle.mask(ship), puzzle.mask(water))

    def adding(self, ship: int, water: int) -> "Knowledge":
        ship, water = self.ship | ship, (self.water | water) & self.grid.water
        if ship & ~self.grid.water:
            raise ContradictionError("a ship would run off the board", ship)
        if clash := ship & water:
            raise ContradictionError(f"{self.name(clash)} would be both ship and water", clash)
        return Knowledge(self.puzzle, ship, water, self.ruled_out)

    def without(self, places: Iterable[int]) -> "Knowledge":
        return Knowledge(self.puzzle, self.ship, self.water, self.ruled_out.union(places))

    def name(self, mask: int) -> str:
        """Name the first of these cells, as in `C4`."""
        return cell_name(self.grid.rules, self.grid.cell((mask & -mask).bit_length() - 1))

    def corners(self, mask: int) -> int:
        """Return the cells that meet these at a corner."""
        sides = mask << 1 | mask >> 1
        return (sides << self.grid.width | sides >> self.grid.width) & self.grid.water

    @cached_property
    def runs(self) -> list[int]:
        return self.grid.runs(self.ship)

    @cached_property
    def complete(self) -> list[int]:
        return [run for run in self.runs if not self.grid.beside(run) & self.unknown]

    @cached_property
    def ships_left(self) -> dict[int, int]:
        """How many ships of each length are not yet complete, longest first."""
        left = Counter(self.grid.lengths)
        for length in map(int.bit_count, self.complete):
            if not left[length]:
                alike = sum(run for run in self.complete if run.bit_count() == length)
                raise ContradictionError(f"there would be too many {length}-cell ships", alike)
            left[length] -= 1
        return {length: ships for length, ships in left.items() if ships}

    @cached_property
    def missing(self) -> list[int | None]:
        """How many more ship cells each line needs, if it has a count."""
        return [
            None if wanted is None else wanted - (self.ship & mask).bit_count()
            for _, mask, wanted in self.puzzle.lines
        ]

    def places(self, length: int) -> list[int]:
        """List the places of a ship of this length that is not yet complete."""
        if length not in self._places:
            self._places[length] = [p for p in self._fitting(length) if p not in self.ruled_out]
        return self._places[length]

    def _fitting(self, length: int) -> Iterator[int]:
        grid, ship, size = self.grid, self.ship, self.puzzle.size
        middles = self.puzzle.given_as[MIDDLE]
        free = grid.berths(length, self.water | sum(self.complete))
        for (step, _), (shape, starts) in zip(grid.shapes[length], free, strict=True):
            # No ship cell may lie just beyond either end, and neither end may be a middle piece.
            starts &= ~(ship << step | ship >> length * step)
            starts &= ~(middles | middles >> (length - 1) * step)
            if length == 1:
                starts &= ~(ship << grid.width | ship >> grid.width)
            for line in range(size) if step == 1 else range(size, 2 * size):
                missing = self.missing[line]
                for start in each_cell(starts & self.puzzle.lines[line].mask):
                    place = shape * start
                    if missing is None or (place & ~ship).bit_count() <= missing:
                        yield place
