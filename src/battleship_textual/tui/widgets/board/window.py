"""How large the cells are, and which of them are in sight."""

from dataclasses import dataclass, replace

from textual.geometry import Offset, Region, Size, clamp

from ....engine.notation import row_label
from ....engine.rules import Rules

# A character is about twice as tall as it is wide, so these look square.
_SQUARE = [Size(2 * height, height) for height in range(6, 1, -1)]
_ROWS_WORTH_SCROLLING = 8


@dataclass(frozen=True)
class Window:
    """The part of a board in sight. Each place in it is a slot, counted row after row."""

    board: Size = Size()  # in cells
    shown: Size = Size()  # in cells
    corner: Offset = Offset()  # the first cell shown
    pitch: Size = Size(1, 1)  # a cell, in characters
    origin: Offset = Offset()  # where the first slot is drawn
    margin: int = 0  # the width of the row labels

    @classmethod
    def fitting(cls, rules: Rules, room: Size, narrowest: int) -> "Window":
        """The largest cells that show the whole board, or else a size that scrolls well."""
        board = Size(rules.cols, rules.rows)
        margin = len(row_label(rules, rules.rows - 1)) + 1
        width, height = max(room.width - margin, 0), max(room.height - 1, 0)
        flat = Size(narrowest, 1)
        scrolling = _SQUARE[-1] if height >= 2 * _ROWS_WORTH_SCROLLING else flat
        if scrolling is flat and rules.cols > 99:
            scrolling = Size(4, 1)  # or the last column labels run together
        pitch = next(
            (
                pitch
                for pitch in (*_SQUARE, flat)
                if pitch.width * board.width <= width and pitch.height * board.height <= height
            ),
            scrolling,
        )
        shown = Size(
            clamp(width // pitch.width, 1, board.width),
            clamp(height // pitch.height, 1, board.height),
        )
        origin = Offset(
            margin + max(0, width - shown.width * pitch.width) // 2,
            1 + max(0, height - shown.height * pitch.height) // 2,
        )
        return cls(board, shown, Offset(), pitch, origin, margin)

    @property
    def cells(self) -> list[int]:
        """The cell in each slot."""
        (left, top), (cols, rows) = self.corner, self.shown
        firsts = (row * self.board.width + left for row in range(top, top + rows))
        return [cell for first in firsts for cell in range(first, first + cols)]

    def slot(self, cell: int) -> int | None:
        at = self.locate(cell) - self.corner
        return at.y * self.shown.width + at.x if self.shown.contains_point(at) else None

    def locate(self, cell: int) -> Offset:
        row, col = divmod(cell, self.board.width)
        return Offset(col, row)

    def region(self, slot: int) -> Region:
        row, col = divmod(slot, self.shown.width)
        (x, y), (width, height) = self.origin, self.pitch
        return Region(x + col * width, y + row * height, width, height)

    def cell_at(self, point: Offset) -> int | None:
        x, y = point - self.origin
        at = Offset(x // self.pitch.width, y // self.pitch.height)
        col, row = at + self.corner
        return row * self.board.width + col if self.shown.contains_point(at) else None

    def scrolled_to(self, corner: Offset) -> "Window":
        spare = self.board - self.shown
        return replace(self, corner=corner.clamp(spare.width + 1, spare.height + 1))

    def showing(self, cell: int) -> "Window":
        """Scrolled as little as brings the cell into sight."""
        at, (cols, rows) = self.locate(cell), self.shown
        left, top = self.corner
        return self.scrolled_to(
            Offset(clamp(left, at.x - cols + 1, at.x), clamp(top, at.y - rows + 1, at.y))
        )

    def nearest(self, cell: int) -> int:
        """The cell in sight that is closest to this one."""
        col, row = (self.locate(cell) - self.corner).clamp(*self.shown) + self.corner
        return row * self.board.width + col
