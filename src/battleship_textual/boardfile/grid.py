"""Rows that may be the board, and how far they are from fitting the rules."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ..engine import Rules, RulesError
from .cells import BLANK, Row
from .text import BoardFileError, error_at

Water = frozenset[str]  # the marks that are taken for water


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    water: Water
    bad_label_line: int | None = None  # where the row labels stop counting up

    @cached_property
    def width(self) -> int:
        """The length that most of the rows have."""
        return Counter(len(row.marks) for row in self.rows).most_common(1)[0][0]

    @cached_property
    def ship_marks(self) -> dict[int, str]:
        """The mark of each cell that is not water."""
        marks = [mark for row in self.rows for mark in row.marks]
        used, water = set(marks), self.water
        if "".join(used - water).isdigit() and used & water - {"0"}:
            water -= {"0"}  # the ships are numbered from 0, and water is written some other way
        return {cell: mark for cell, mark in enumerate(marks) if mark not in water}

    @property
    def line_span(self) -> tuple[int, int]:
        return self.rows[0].number, self.rows[-1].number

    def distance(self, rules: Rules) -> int:
        """Count the cells to add, remove or change to give the rules' size and ship cells."""
        height, width = rules.rows, rules.cols
        if rules.sizes:
            height = width = min(max(self.width, rules.sizes[0]), rules.sizes[-1])
        ragged = sum(abs(len(row.marks) - width) for row in self.rows)
        surplus = len(self.ship_marks) - sum(rules.lengths)
        if self.bad_label_line:  # the rows are cut short there, so none can be called missing
            return 1 + ragged * width + max(surplus, 0)
        return ragged + abs(len(self.rows) - height) * width + abs(surplus)

    def looks_like_board(self, rules: Rules) -> bool:
        water = sum(len(row.marks) for row in self.rows) - len(self.ship_marks)
        return self.width * 2 >= rules.cols and water > max(len(self.ship_marks), 30)

    def sized(self, rules: Rules) -> Rules:
        """Return the rules at this grid's size, or raise BoardFileError for a bad shape."""
        if line := self.bad_label_line:
            raise error_at("the row's label does not follow from the one above.", line)
        height, width = len(self.rows), self.width
        advice = ""
        if any(BLANK.intersection(row.marks) for row in self.rows):
            advice = " Empty cells do not show where it ends: write its water as dots."
        for number, marks in self.rows:
            if len(marks) != width:
                cause = f"the row has {len(marks)} cells, and the others have {width}."
                raise error_at(cause + advice, number)
        if (height, width) == (rules.rows, rules.cols):
            return rules
        shape = f"the board has {height} row{'s' * (height != 1)} of {width}"
        if height != width:
            wanted = "square" if rules.sizes else f"{rules.rows}x{rules.cols}"
            raise error_at(f"{shape}, and must be {wanted}.{advice}", *self.line_span)
        try:
            return rules.adjust(size=height)
        except RulesError as error:
            raise error_at(f"{shape}. {error}", *self.line_span) from None

    def error(self, cause: str, cell: int) -> BoardFileError:
        return BoardFileError(f"line {self.line_of(cell)} ({self.cell_name(cell)}): {cause}")

    def line_of(self, cell: int) -> int:
        return self.rows[cell // self.width].number

    def cell_name(self, cell: int) -> str:
        row, col = divmod(cell, self.width)
        return f"row {row + 1}, column {col + 1}"  # true whatever the grid's own labels are
