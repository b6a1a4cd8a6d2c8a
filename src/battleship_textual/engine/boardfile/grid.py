"""Rows of cells, each with the line of the file that it came from."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ..errors import RulesError
from ..rules import Rules
from .errors import BoardFileError, fault
from .text import EMPTY, Line

WATER = ".O0" + EMPTY


@dataclass(frozen=True)
class Grid:
    """A Grid holds the rows of cells found in a board file, for the ships to be read from."""

    rows: tuple[Line, ...]
    stray: int | None = None  # the line at which the row labels stop counting up

    @cached_property
    def width(self) -> int:
        """Return the length that most of the rows have."""
        return Counter(len(row.text) for row in self.rows).most_common(1)[0][0]

    @cached_property
    def marks(self) -> dict[int, str]:
        """The character of each cell that is not water."""
        cells = "".join(row.text for row in self.rows)
        used = set(cells)
        others = "".join(used.difference(WATER))
        # Ships numbered from 0, in water that is written some other way.
        zero_is_ship = others.isdigit() and not used.isdisjoint(WATER.replace("0", ""))
        water = WATER.replace("0", "") if zero_is_ship else WATER
        return {cell: mark for cell, mark in enumerate(cells) if mark not in water}

    def sized(self, rules: Rules) -> Rules:
        """The rules at this grid's size. Raises BoardFileError if they have no such size."""
        if self.stray:
            raise fault("the row's label does not follow from the one above.", self.stray)
        height, width = len(self.rows), self.width
        for number, text in self.rows:
            if len(text) != width:
                raise fault(f"the row has {len(text)} cells, and the others have {width}.", number)
        if (height, width) == (rules.rows, rules.cols):
            return rules
        shape = f"the board has {height} row{'s' * (height != 1)} of {width}"
        if height != width:
            wanted = "square" if rules.sizes else f"{rules.rows}x{rules.cols}"
            advice = ""
            if any(EMPTY in row.text for row in self.rows):
                advice = " Empty cells do not show where it ends: write its water as dots."
            raise self.fault(f"{shape}, and must be {wanted}.{advice}")
        try:
            return rules.adjust(size=height)
        except RulesError as error:
            raise self.fault(f"{shape}. {error}") from None

    def fault(self, cause: str, cell: int | None = None) -> BoardFileError:
        """An error at one cell, or in the grid as a whole."""
        if cell is None:
            return fault(cause, self.rows[0].number, self.rows[-1].number)
        row, col = divmod(cell, self.width)
        line = self.rows[row].number
        return BoardFileError(f"line {line} (row {row + 1}, column {col + 1}): {cause}")
