"""Rows of cells that may be the board, and how far they are from the rules."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ..engine.errors import RulesError
from ..engine.rules import Rules
from .cells import BLANK, Row
from .errors import BoardFileError, fault


@dataclass(frozen=True)
class Grid:
    """Rows of cells from a board file, and the marks that are taken for water."""

    rows: list[Row]
    water: frozenset[str]
    stray: int | None = None  # the line at which the row labels stop counting up

    @cached_property
    def width(self) -> int:
        """The length that most of the rows have."""
        return Counter(len(row.cells) for row in self.rows).most_common(1)[0][0]

    @cached_property
    def marks(self) -> dict[int, str]:
        """The mark of each cell that is not water."""
        cells = [mark for row in self.rows for mark in row.cells]
        used, water = set(cells), self.water
        if "".join(used - water).isdigit() and used & water - {"0"}:
            water -= {"0"}  # ships numbered from 0, in water that is written some other way
        return {cell: mark for cell, mark in enumerate(cells) if mark not in water}

    @property
    def place(self) -> tuple[int, int]:
        """The grid's first and last line."""
        return self.rows[0].number, self.rows[-1].number

    def slips(self, rules: Rules) -> int:
        """How many cells must be added, removed or changed to give the rules' size and fleet."""
        height, width = rules.rows, rules.cols
        if rules.sizes:
            height = width = min(max(self.width, rules.sizes[0]), rules.sizes[-1])
        ragged = sum(abs(len(row.cells) - width) for row in self.rows)
        spare = len(self.marks) - sum(rules.lengths)
        if self.stray:  # the rows are cut short there, so nothing can be known to be missing
            return 1 + ragged * width + max(spare, 0)
        shape = ragged + abs(len(self.rows) - height) * width
        return shape + abs(spare)

    def is_evident(self, rules: Rules) -> bool:
        """Whether this is wide and watery enough to be a grid, whatever its faults."""
        water = sum(len(row.cells) for row in self.rows) - len(self.marks)
        return self.width * 2 >= rules.cols and water > max(len(self.marks), 30)

    def reach(self, rules: Rules) -> int:
        """How far this reading got: the fleet's cells less the slips, or -1 if it is no grid."""
        return sum(rules.lengths) - self.slips(rules) if self.is_evident(rules) else -1

    def sized(self, rules: Rules) -> Rules:
        """The rules at this grid's size. Raises BoardFileError if they have no such size."""
        if self.stray:
            raise fault("the row's label does not follow from the one above.", self.stray)
        height, width = len(self.rows), self.width
        advice = ""
        if any(BLANK.intersection(row.cells) for row in self.rows):
            advice = " Empty cells do not show where it ends: write its water as dots."
        for number, cells in self.rows:
            if len(cells) != width:
                cause = f"the row has {len(cells)} cells, and the others have {width}."
                raise fault(cause + advice, number)
        if (height, width) == (rules.rows, rules.cols):
            return rules
        shape = f"the board has {height} row{'s' * (height != 1)} of {width}"
        if height != width:
            wanted = "square" if rules.sizes else f"{rules.rows}x{rules.cols}"
            raise fault(f"{shape}, and must be {wanted}.{advice}", *self.place)
        try:
            return rules.adjust(size=height)
        except RulesError as error:
            raise fault(f"{shape}. {error}", *self.place) from None

    def fault(self, cause: str, cell: int) -> BoardFileError:
        """An error at one cell."""
        return BoardFileError(f"line {self.line(cell)} ({self.spell(cell)}): {cause}")

    def line(self, cell: int) -> int:
        """The line of the file that holds a cell."""
        return self.rows[cell // self.width].number

    def spell(self, cell: int) -> str:
        """A cell by its row and column, which mean the same whatever the grid's labels are."""
        row, col = divmod(cell, self.width)
        return f"row {row + 1}, column {col + 1}"
