"""A puzzle: its fleet, its counts and the cells that are given."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..engine.bitgrid import BitGrid
from ..engine.errors import BattleshipError, RulesError
from ..engine.layout import Layout, is_vertical
from ..engine.rules import Rules, fleet_of

FLEETS = {6: (3, 2, 2, 1, 1, 1), 8: (4, 3, 2, 2, 1, 1, 1), 10: (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)}
"""The sizes that are generated, each with its fleet."""
STANDARD_FLEETS = {
    sum(fleet): fleet for fleet in (*FLEETS.values(), (5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1))
}
"""The fleets that puzzles are published with, by their number of cells."""
PUZZLE_LEVELS = ("easy", "medium", "hard")
MAX_SIZE = 15

UNKNOWN, WATER, SINGLE, MIDDLE = ".", "~", "o", "#"
LEFT, RIGHT, TOP, BOTTOM = "<>^v"
ANY_PIECE = "@"
"""A cell that is given as ship, without its shape."""
MARKS = ".~o#<>^v@"

Counts = tuple[int | None, ...]
"""The ship cells in each row or each column. None stands for a count that is left out."""


class PuzzleError(BattleshipError):
    """A puzzle cannot be read, solved or played. The text says why."""


@dataclass(frozen=True)
class Puzzle:
    """`given` has one of `MARKS` for each cell, row after row."""

    fleet: tuple[int, ...]
    rows: Counts
    columns: Counts
    given: str

    @property
    def size(self) -> int:
        """The cells along a side."""
        return len(self.rows)

    @cached_property
    def rules(self) -> Rules:
        """The board and fleet as the engine knows them."""
        return rules_for(self.size, self.fleet)

    @cached_property
    def grid(self) -> BitGrid:
        """The board as bits."""
        return BitGrid(self.rules)

    def mask(self, cells: Iterable[int]) -> int:
        """These cells as bits of the grid."""
        return self.grid.mask(cells)

    def cells(self, mask: int) -> tuple[int, ...]:
        """The cells that these bits stand for."""
        return self.grid.layout([mask & self.grid.water])[0]

    def lines(self, marks: str) -> list[str]:
        """One mark for each cell, cut into rows."""
        return [marks[at : at + self.size] for at in range(0, len(marks), self.size)]


def rules_for(size: int, fleet: tuple[int, ...]) -> Rules:
    """Rules under which this fleet keeps apart. Raises PuzzleError if it cannot."""
    try:
        return Rules(name="puzzle", rows=size, cols=size, fleet=fleet_of(*fleet), touching=False)
    except RulesError as error:
        raise PuzzleError(str(error).replace(" unless ships may touch", "")) from None


def total(counts: Counts) -> int:
    """The sum of the counts that are not left out."""
    return sum(count or 0 for count in counts)


def drawn(rules: Rules, layout: Layout) -> str:
    """A mark for each cell of a solved board."""
    marks = [WATER] * rules.cells
    for cells in layout:
        first, last = (TOP, BOTTOM) if is_vertical(rules, cells) else (LEFT, RIGHT)
        pieces = first + MIDDLE * (len(cells) - 2) + last if len(cells) > 1 else SINGLE
        for cell, piece in zip(cells, pieces, strict=True):
            marks[cell] = piece
    return "".join(marks)
