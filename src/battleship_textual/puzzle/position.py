"""What is known of a puzzle so far, as bit masks, and what can be read straight off that."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..engine.notation import row_letters
from .model import MIDDLE, UNKNOWN, WATER, Puzzle


class ContradictionError(Exception):
    """A position cannot be completed. The text ends a sentence that begins with "then"."""

    def __init__(self, reason: str, focus: int) -> None:
        """`focus` holds the cells or the line that break a rule."""
        super().__init__(reason)
        self.focus = focus


class Line(NamedTuple):
    """A row or a column, with its count of ship cells if it has one."""

    name: str
    mask: int
    wanted: int | None


@lru_cache(maxsize=16)
def lines_of(puzzle: Puzzle) -> list[Line]:
    """The rows, and then the columns."""
    size, width = puzzle.size, puzzle.grid.width
    row, column = (1 << size) - 1, sum(1 << at * width for at in range(size))
    return [
        *(Line(f"row {row_letters(at)}", row << at * width, n) for at, n in enumerate(puzzle.rows)),
        *(Line(f"column {at + 1}", column << at, n) for at, n in enumerate(puzzle.columns)),
    ]


@lru_cache(maxsize=128)
def given_mask(puzzle: Puzzle, marks: str) -> int:
    """The cells that are given with one of these marks."""
    return puzzle.mask([cell for cell, mark in enumerate(puzzle.given) if mark in marks])


def each_cell(mask: int) -> Iterator[int]:
    """Each set bit as a mask of its own, lowest first."""
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


class Position:
    """The cells of a puzzle that are known to be ship, and those known to be water."""

    def __init__(
        self, puzzle: Puzzle, ship: int, water: int, ruled_out: frozenset[int] = frozenset()
    ) -> None:
        """`ruled_out` holds places in which a ship was supposed, and found not to be."""
        self.puzzle, self.grid, self.ruled_out = puzzle, puzzle.grid, ruled_out
        self.ship, self.water = ship, water
        self.open = self.grid.water & ~water  # where a ship may be
        self.unknown = self.open & ~ship
        self._places: dict[int, list[int]] = {}

    @classmethod
    def given(cls, puzzle: Puzzle) -> "Position":
        """The position before any deduction."""
        water = given_mask(puzzle, WATER)
        return cls(puzzle, puzzle.grid.water & ~given_mask(puzzle, UNKNOWN + WATER), water)

    def adding(self, ship: int, water: int) -> "Position":
        """This position with more known. Raises ContradictionError if that cannot be."""
        ship, water = self.ship | ship, (self.water | water) & self.grid.water
        if ship & ~self.grid.water:
            raise ContradictionError("a ship would run off the board", ship)
        if clash := ship & water:
            raise ContradictionError(f"{self.name(clash)} would be both ship and water", clash)
        return Position(self.puzzle, ship, water, self.ruled_out)

    def without(self, places: Iterable[int]) -> "Position":
        """This position with more places ruled out."""
        return Position(self.puzzle, self.ship, self.water, self.ruled_out.union(places))

    def name(self, mask: int) -> str:
        """The name of the first of these cells."""
        row, col = divmod((mask & -mask).bit_length() - 1, self.grid.width)
        return f"{row_letters(row)}{col + 1}"

    def corners(self, mask: int) -> int:
        """The cells that meet these at a corner."""
        sides = mask << 1 | mask >> 1
        return (sides << self.grid.width | sides >> self.grid.width) & self.grid.water

    @cached_property
    def runs(self) -> list[int]:
        """The groups of ship cells that are joined by their sides."""
        runs, rest, beside = [], self.ship, self.grid.beside
        while run := rest & -rest:
            while (longer := beside(run) & rest) != run:
                run = longer
            runs.append(run)
            rest ^= run
        return runs

    @cached_property
    def whole(self) -> list[int]:
        """The runs that have no unknown cell beside them, and so are whole ships."""
        return [run for run in self.runs if not self.grid.beside(run) & self.unknown]

    @cached_property
    def left(self) -> dict[int, int]:
        """How many ships of each length are not yet whole, longest first."""
        left = Counter(self.grid.lengths)
        for length in map(int.bit_count, self.whole):
            if not left[length]:
                alike = sum(run for run in self.whole if run.bit_count() == length)
                raise ContradictionError(f"there would be too many {length}-cell ships", alike)
            left[length] -= 1
        return {length: ships for length, ships in left.items() if ships}

    @cached_property
    def missing(self) -> list[int | None]:
        """How many more ship cells each row, and then each column, needs, if it has a count."""
        return [
            None if wanted is None else wanted - (self.ship & mask).bit_count()
            for _, mask, wanted in lines_of(self.puzzle)
        ]

    def places(self, length: int) -> list[int]:
        """Where a ship of this length that is not yet whole could lie."""
        if length not in self._places:
            self._places[length] = [p for p in self._fitting(length) if p not in self.ruled_out]
        return self._places[length]

    def _fitting(self, length: int) -> list[int]:
        grid, ship, size, places = self.grid, self.ship, self.puzzle.size, []
        middles, lines = given_mask(self.puzzle, MIDDLE), lines_of(self.puzzle)
        free = grid.berths(length, self.water | sum(self.whole))
        for (step, _), (shape, bows) in zip(grid.shapes[length], free, strict=True):
            # No ship cell may lie just beyond either end, and a middle piece is no end.
            bows &= ~(
                ship << step | ship >> length * step | middles | middles >> (length - 1) * step
            )
            if length == 1:
                bows &= ~(ship << grid.width | ship >> grid.width)
            for at in range(size) if step == 1 else range(size, 2 * size):
                missing, starts = self.missing[at], bows & lines[at].mask
                if missing is None:
                    missing = length  # a line with no count takes any ship
                while starts and (missing >= length or ship & lines[at].mask):
                    place, starts = shape * (starts & -starts), starts & starts - 1
                    if missing >= length or (place & ~ship).bit_count() <= missing:
                        places.append(place)
        return places
