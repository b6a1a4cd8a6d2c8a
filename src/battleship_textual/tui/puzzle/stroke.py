"""A drag of the mouse, which paints one row or one column."""

from dataclasses import dataclass, field

from ...puzzle.marks import Marking
from ...puzzle.model import UNKNOWN


@dataclass
class Stroke:
    """A drag from a cell. Whether it runs across or down is settled two cells from there."""

    size: int
    before: str  # the marks when it began
    start: int
    old: str  # the mark that it paints over, as it does unknown cells
    new: str
    _step: int = 0  # from a cell to the next along it
    _settled: bool = False
    _cells: set[int] = field(default_factory=set)
    _dropped: set[int] = field(default_factory=set)  # painted by a wobble the other way

    def reach(self, pointer: int) -> int:
        """Go on as far as the cell under the pointer, and return the cell at which that ends."""
        (row, col), (to_row, to_col) = divmod(self.start, self.size), divmod(pointer, self.size)
        if pointer == self.start:
            return pointer
        if not self._settled:
            across, down = abs(to_col - col), abs(to_row - row)
            self._step, self._settled = 1 if across >= down else self.size, max(across, down) > 1
            self._dropped, self._cells = self._dropped | self._cells, set()
        end = self.start + self._step * (to_col - col if self._step == 1 else to_row - row)
        self._cells.update(range(min(self.start, end), max(self.start, end) + 1, self._step))
        return end

    def marking(self) -> Marking:
        """The new mark, for each cell so far that takes it."""
        cells = self.start, *sorted(self._cells)
        painted = {cell: self.new for cell in cells if self.before[cell] in (UNKNOWN, self.old)}
        return painted | {cell: self.before[cell] for cell in self._dropped - painted.keys()}
