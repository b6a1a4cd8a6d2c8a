"""Arranging one's own fleet by hand."""

from dataclasses import dataclass, replace

from .layout import Layout, is_vertical, placement_fault, ship_cells
from .rules import Rules


@dataclass(frozen=True)
class HeldShip:
    """The ship that the player is moving, held by one of its cells."""

    index: int
    at: int  # which of its cells, from the top or left
    vertical: bool

    @classmethod
    def taking(cls, rules: Rules, fleet: Layout, cell: int) -> "HeldShip | None":
        for index, cells in enumerate(fleet):
            if cell in cells:
                return cls(index, cells.index(cell), is_vertical(rules, cells))
        return None

    def turned(self) -> "HeldShip":
        """Return this ship turned by a quarter, about the cell it is held by."""
        return replace(self, vertical=not self.vertical)

    def put(self, rules: Rules, fleet: Layout, cell: int) -> tuple[Layout, str | None]:
        """Move the ship to `cell`, kept within the edges. Return the fleet and any fault."""
        length = rules.fleet[self.index].length
        row, col = divmod(cell, rules.cols)
        if self.vertical:
            row = max(0, min(row - self.at, rules.rows - length))
        else:
            col = max(0, min(col - self.at, rules.cols - length))
        cells = ship_cells(rules, row * rules.cols + col, length, self.vertical)
        moved = (*fleet[: self.index], cells, *fleet[self.index + 1 :])
        return moved, placement_fault(rules, moved, self.index)
