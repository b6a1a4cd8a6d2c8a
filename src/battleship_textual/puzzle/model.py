"""A solitaire puzzle: its fleet, the count of ship cells in each line, and its given cells.

A board is written as a string of marks, one for each cell, row after row. The solver works on
sets of cells as bit masks, and `Puzzle.mask` and `Puzzle.cells` convert to and from those.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..engine import BattleshipError, BitGrid, RulesError
from ..engine.layout import Layout, is_vertical
from ..engine.notation import row_letters
from ..engine.rules import Rules, fleet_of

FLEETS = {6: (3, 2, 2, 1, 1, 1), 8: (4, 3, 2, 2, 1, 1, 1), 10: (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)}
"""The sizes that are generated, each with its fleet."""
PUZZLE_LEVELS = ("easy", "medium", "hard")

MARKS = ".~o#<>^v@"
# ANY_PIECE is a cell that is given as ship, without its shape.
UNKNOWN, WATER, SINGLE, MIDDLE, LEFT, RIGHT, TOP, BOTTOM, ANY_PIECE = tuple(MARKS)

Counts = tuple[int | None, ...]
"""The ship cells in each row or each column. None stands for a count that is left out."""


class PuzzleError(BattleshipError):
    """A puzzle cannot be read, solved or played."""


class Line(NamedTuple):
    """A row or a column."""

    name: str
    mask: int
    wanted: int | None  # its count


@dataclass(frozen=True)
class Puzzle:
    fleet: tuple[int, ...]  # the ships' lengths, longest first
    rows: Counts
    columns: Counts
    given: str  # the marks before the player has made any

    @property
    def size(self) -> int:
        return len(self.rows)

    @cached_property
    def grid(self) -> BitGrid:
        return BitGrid(rules_for(self.size, self.fleet))

    @cached_property
    def lines(self) -> list[Line]:
        """The rows, and then the columns. Lines are numbered in this order everywhere."""
        size, width = self.size, self.grid.width
        row, column = self.mask(range(size)), self.mask(range(0, size * size, size))
        rows = [(f"row {row_letters(at)}", row << at * width, n) for at, n in enumerate(self.rows)]
        columns = [(f"column {at + 1}", column << at, n) for at, n in enumerate(self.columns)]
        return [Line(*line) for line in rows + columns]

    @cached_property
    def given_as(self) -> dict[str, int]:
        """For each mark, the cells that are given with it."""
        masks = dict.fromkeys(MARKS, 0)
        for cell, mark in enumerate(self.given):
            masks[mark] |= 1 << self.grid.bit(cell)
        return masks

    def mask(self, cells: Iterable[int]) -> int:
        return self.grid.mask(cells)

    def cells(self, mask: int) -> tuple[int, ...]:
        return tuple(self.grid.cells(mask & self.grid.water))

    def in_rows(self, marks: str) -> list[str]:
        return [marks[at : at + self.size] for at in range(0, len(marks), self.size)]


def rules_for(size: int, fleet: tuple[int, ...]) -> Rules:
    """Return the engine's rules for a puzzle. Raises PuzzleError if the fleet cannot fit."""
    try:
        return Rules(name="puzzle", rows=size, cols=size, fleet=fleet_of(*fleet), touching=False)
    except RulesError as error:
        raise PuzzleError(str(error).replace(" unless ships may touch", "")) from None


def total(counts: Counts) -> int:
    return sum(count or 0 for count in counts)


def drawn(rules: Rules, layout: Layout) -> str:
    """Return the marks of a solved board."""
    marks = [WATER] * rules.cells
    for cells in layout:
        first, last = (TOP, BOTTOM) if is_vertical(rules, cells) else (LEFT, RIGHT)
        pieces = first + MIDDLE * (len(cells) - 2) + last if len(cells) > 1 else SINGLE
        for cell, piece in zip(cells, pieces, strict=True):
            marks[cell] = piece
    return "".join(marks)
