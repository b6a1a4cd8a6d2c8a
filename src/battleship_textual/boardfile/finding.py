"""Finding the grid among a file's titles, labels and notes.

A line can be taken in several ways: `ABCDEFGHIJ` may be labels, or the bows of ten ships. So
each way is tried, and the rules decide: only the grid has their shape and their fleet's cells.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from math import isqrt

from ..engine.rules import MAX_SIZE, Rules
from .cells import BLANK, Cells, Row, cuttings
from .errors import fault
from .grid import Grid
from .labels import labelled_runs, unframed
from .text import TextLine

Water = frozenset[str]

_USUAL_WATER = frozenset({".", "O", "0", ""})
_MOST_WAYS = 4  # more than a real file has, and a bound on the time an odd one takes
_FAR = 50  # slips: half of the usual board
_RULER = re.compile(r"[ +]*+[-=_][-=_+ ]*")


def find_grid(lines: list[TextLine], rules: Rules) -> Grid | None:
    """The grid that fits the rules, or else the nearest one, whose faults are worth telling."""
    nearest: list[Grid] = []
    tried: list[list[Row]] = [[]]
    for rows in cuttings(lines, rules):
        if rows in tried:
            continue
        tried.append(rows)
        for water in _waters(rows):
            if not _is_vast(rows) and not (whole := Grid(rows, water)).slips(rules):
                return whole
            grids = list(_grids(rows, water, rules))
            if fitting := [grid for grid in grids if not grid.slips(rules)]:
                return _only(fitting)
            nearest += [g for g in grids if g.is_evident(rules) or g.slips(rules) < _FAR]
    return min(nearest, key=lambda grid: grid.slips(rules), default=None)


def _is_vast(rows: list[Row]) -> bool:
    """Whether the rows are too far beyond the largest board to be worth a closer look."""
    return len(rows) > 4 * MAX_SIZE or sum(len(row.cells) for row in rows) > 2 * MAX_SIZE**2


def _waters(rows: list[Row]) -> list[Water]:
    """The usual marks for water, and then each of the commonest alone."""
    counts = Counter(cell for row in rows for cell in row.cells)
    if " " in counts:
        return [frozenset(" ")]
    return [_USUAL_WATER, *(frozenset({mark}) for mark, _ in counts.most_common(3))]


def _only(grids: list[Grid]) -> Grid:
    """The one among grids that all fit. A title taken for a row shows in its many letters."""

    def variety(grid: Grid) -> int:
        return len(set(grid.marks.values()))

    best = min(grids, key=variety)
    if any(variety(grid) == variety(best) and grid.marks != best.marks for grid in grids):
        cause = "it is ambiguous which rows belong to the board."
        raise fault(f"{cause} Remove the others, or write the water as dots.", *best.place)
    return best


def _grids(every: list[Row], water: Water, rules: Rules) -> Iterator[Grid]:
    """Each way to take the rows as a grid, the likeliest first."""
    rows = [row for row in every if not _RULER.fullmatch("".join(row.cells))]
    if sure := _sure_rows(rows, water):
        for run in labelled_runs(rows, rows[sure[0]].number, water, rules)[:_MOST_WAYS]:
            end = run[-1].number
            if end > rows[sure[-1]].number and len(run) > len(run[0].cells):
                run.pop()  # a note that begins as the next label would: "Key", under row J
            stray = next((row.number for row in rows[: sure[-1] + 1] if row.number > end), None)
            yield Grid(unframed(run, water, rules), water, stray)
    # Where dashes are water, a ruler as long as a row is a row.
    widths = {len(rows[at].cells) for at in sure} or {rules.cols, rules.cells}
    kept = set(rows)
    rows = [r for r in every if r in kept or (len(r.cells) in widths and water & {*r.cells})]
    if sure := _sure_rows(rows, water):
        if len(sure) == 1:
            yield from (Grid(folded, water) for folded in _folded(rows[sure[0]], rules))
        for placing in islice(_placings(rows, sure[0], sure[-1], water, rules), _MOST_WAYS):
            yield Grid(unframed(placing, water, rules), water)


def _sure_rows(rows: list[Row], water: Water) -> list[int]:
    """Where the lines are that can only be rows of the board."""
    watery = [at for at, row in enumerate(rows) if _is_watery(row.cells, water)]
    if rows and not watery:  # a crowded board, or no board
        width = Grid(rows, water).width
        alike = [at for at, row in enumerate(rows) if len(row.cells) == width]
        return alike if len(alike) > 2 and not _is_vast(rows[alike[0] : alike[-1]]) else []
    # Weighed by their cells, so that a board on one line outvotes a short title.
    widths = Counter[int]()
    for at in watery:
        widths[len(rows[at].cells)] += len(rows[at].cells)
    width = max(widths, key=widths.__getitem__, default=0)
    sure = [at for at in watery if len(rows[at].cells) * 2 > width]
    return [] if sure and _is_vast(rows[sure[0] : sure[-1] + 1]) else sure


def _is_watery(cells: Cells, water: Water) -> bool:
    if water.isdisjoint(cells) or BLANK.issuperset(cells):  # maybe only a gap under the title
        return False
    return sum(map(cells.count, water)) > 0.6 * len(cells) or len(set(cells) - water) <= 2


def _folded(row: Row, rules: Rules) -> Iterator[list[Row]]:
    """A whole board written on one line, cut into its rows."""
    for cells in {row.cells, row.cells if row.cells[-1] else row.cells[:-1]}:
        width = rules.cols if len(cells) == rules.cells else isqrt(len(cells))
        if len(cells) in (rules.cells, width * width) and 0 < width <= MAX_SIZE:
            yield [Row(row.number, cells[at : at + width]) for at in range(0, len(cells), width)]


def _placings(
    rows: list[Row], first: int, last: int, water: Water, rules: Rules
) -> Iterator[list[Row]]:
    """The sure rows, made up to the board's height with likely lines on either side."""
    width = Grid(rows[first : last + 1], water).width
    sure = Grid(unframed(rows[first : last + 1], water, rules), water)
    # Once the fleet is all there, a line such as "Battleship" is no crowded row.
    complete = len(sure.marks) >= sum(rules.lengths)

    def may_be_row(cells: Cells) -> bool:
        if len(cells) == width and (BLANK.issuperset(cells) or not complete):
            return True
        return _is_watery(cells, water)

    def reach(test: Callable[[Cells], bool]) -> tuple[int, int]:
        """How many lines pass the test, going up from the first row and down from the last."""
        above = takewhile(test, (row.cells for row in reversed(rows[:first])))
        below = takewhile(test, (row.cells for row in rows[last + 1 :]))
        return len(list(above)), len(list(below))

    if rules.sizes:  # the size is the file's, so no empty row can be known to be spare
        up, down = reach(BLANK.issuperset)
        first, last = first - up, last + down
    up, down = reach(may_be_row)
    missing = (width if rules.sizes else rules.rows) - (last + 1 - first)
    missing = max(0, min(missing, up + down))
    for taken in range(max(0, missing - down), min(missing, up) + 1):
        yield rows[first - taken : last + 1 + missing - taken]
