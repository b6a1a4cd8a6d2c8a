"""A drag of the mouse, which paints one row or one column."""

from dataclasses import dataclass, field

from ...puzzle.marks import Marking
from ...puzzle.model import UNKNOWN


@dataclass
class Drag:
    """A drag's direction is fixed only two cells from its start, so a wobble does no harm."""

    size: int
    before: str  # the marks when it began
    start: int
    old: str  # it paints over this mark and over unknown cells, and leaves the others
    new: str
    _step: int = 0  # from a cell to the next along it
    _fixed: bool = False
    _cells: set[int] = field(default_factory=set)
    _wobbled: set[int] = field(default_factory=set)  # painted before the direction was fixed

    def reach(self, pointer: int) -> int:
        """Extend the drag towards the cell under the pointer, and return the cell where it ends."""
        (row, col), (to_row, to_col) = divmod(self.start, self.size), divmod(pointer, self.size)
        if pointer == self.start:
            return pointer
        if not self._fixed:
            across, down = abs(to_col - col), abs(to_row - row)
            self._step, self._fixed = 1 if across >= down else self.size, max(across, down) > 1
            self._wobbled, self._cells = self._wobbled | self._cells, set()
        end = self.start + self._step * (to_col - col if self._step == 1 else to_row - row)
        self._cells.update(range(min(self.start, end), max(self.start, end) + 1, self._step))
        return end

    def marking(self) -> Marking:
        """Return the marks to make, which also put back any cells that a wobble painted."""
        cells = self.start, *sorted(self._cells)
        painted = {cell: self.new for cell in cells if self.before[cell] in (UNKNOWN, self.old)}
        return painted | {cell: self.before[cell] for cell in self._wobbled - painted.keys()}
