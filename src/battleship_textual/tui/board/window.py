"""How large the cells are, and which of them are in sight."""

from dataclasses import dataclass, replace
from functools import cached_property

from textual.geometry import Offset, Region, Size, clamp

from .art import SHEETS

# Each cell in sight is a widget. A thousand are bearable, but 10,000 take many seconds to start.
_MOST_IN_SIGHT = 32
_FEWEST_ROWS = 8  # a board that scrolls gets flat cells sooner than show fewer rows
_TALL, _FLAT = Size(5, 2), Size(3, 1)


@dataclass(frozen=True)
class Window:
    """The part of a board in sight. Each place in it is a slot, counted row after row."""

    board: Size = Size(1, 1)  # in cells
    shown: Size = Size()  # in cells
    pitch: Size = _FLAT  # one cell, in characters
    corner: Offset = Offset()  # the first cell shown

    @classmethod
    def fitting(cls, board: Size, space: Size, narrowest: int) -> "Window":
        """The largest cells that show the whole board, or else a size that scrolls well."""
        most = Size(min(board.width, _MOST_IN_SIGHT), min(board.height, _MOST_IN_SIGHT))
        scrolling = _TALL if space.height >= _TALL.height * _FEWEST_ROWS else _FLAT
        fits = (
            pitch
            for pitch in SHEETS
            if max(narrowest, 0 if most == board else _TALL.width) <= pitch.width
            and pitch.width * most.width <= space.width
            and pitch.height * most.height <= space.height
        )
        pitch = next(fits, scrolling)
        across, down = space.width // pitch.width, space.height // pitch.height
        return cls(board, Size(clamp(across, 1, most.width), clamp(down, 1, most.height)), pitch)

    @property
    def scrolls(self) -> bool:
        return bool(self.shown) and self.shown != self.board

    @cached_property
    def slots(self) -> dict[int, int]:
        """The slot of each cell in sight."""
        (left, top), (cols, rows) = self.corner, self.shown
        firsts = (row * self.board.width + left for row in range(top, top + rows))
        cells = (cell for first in firsts for cell in range(first, first + cols))
        return {cell: slot for slot, cell in enumerate(cells)}

    def locate(self, cell: int) -> Offset:
        row, col = divmod(cell, self.board.width)
        return Offset(col, row)

    def cell_at(self, place: Offset) -> int:
        """The cell at a column and row, or the nearest one on the board."""
        col, row = place.clamp(*self.board)
        return row * self.board.width + col

    def region(self, slot: int) -> Region:
        """The characters that a slot takes up."""
        (row, col), (width, height) = divmod(slot, self.shown.width), self.pitch
        return Region(col * width, row * height, width, height)

    def scrolled_to(self, corner: Offset) -> "Window":
        spare = self.board - self.shown
        return replace(self, corner=corner.clamp(spare.width + 1, spare.height + 1))

    def showing(self, cell: int) -> "Window":
        """This window, scrolled as little as brings the cell into sight."""
        at, (cols, rows), (left, top) = self.locate(cell), self.shown, self.corner
        return self.scrolled_to(
            Offset(clamp(left, at.x - cols + 1, at.x), clamp(top, at.y - rows + 1, at.y))
        )

    def nearest(self, cell: int) -> int:
        return self.cell_at((self.locate(cell) - self.corner).clamp(*self.shown) + self.corner)
