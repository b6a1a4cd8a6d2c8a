"""Finding the grid among a file's titles, labels and notes.

A line can be taken in several ways: `ABCDEFGHIJ` may be labels, or the bows of ten ships. So
each way is tried, and the rules decide: only the grid has their shape and their fleet's cells.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from math import isqrt

from ..rules import MAX_SIZE, Rules
from .errors import BoardFileError, fault
from .grid import WATER, Grid
from .labels import labelled_runs
from .text import EMPTY, Line, characters, fields

Rows = Sequence[Line]

_MOST_WAYS = 4  # more than a real file has, and a bound on the time an odd one takes


def find_grid(lines: Rows, rules: Rules) -> Grid:
    """The grid that fits the rules, or else the likeliest one, whose faults are worth telling."""
    written, table = _cells(lines, characters), _cells(lines, fields)
    if not written:
        raise BoardFileError("there is no board in the file.")
    if _fits(whole := Grid(tuple(written)), rules):
        return whole
    as_written = list(_grids(written, rules))
    as_table = as_written if table == written else list(_grids(table, rules))
    for grids in (as_written, as_table):
        if fitting := [grid for grid in grids if _fits(grid, rules)]:
            return _only(fitting)
    likely = as_table if _mostly_empty(table) else as_written
    if not likely:
        cause = "no board was found. A board is rows of cells, with O or . for water."
        raise fault(cause, written[0].number, written[-1].number)
    return next((grid for grid in likely if _has_shape(grid, rules)), likely[0])


def _only(grids: list[Grid]) -> Grid:
    """The one among grids that all fit. A title taken for a row shows in its many letters."""

    def variety(grid: Grid) -> int:
        return len(set(grid.marks.values()))

    best = min(grids, key=variety)
    if any(variety(grid) == variety(best) and grid.marks != best.marks for grid in grids):
        raise best.fault(
            "it is ambiguous which rows belong to the board. "
            "Remove the others, or write the water as dots."
        )
    return best


def _cells(lines: Rows, split: Callable[[str], str]) -> Rows:
    return [Line(number, cells) for number, text in lines if (cells := split(text))]


def _has_shape(grid: Grid, rules: Rules) -> bool:
    try:
        grid.sized(rules)
    except BoardFileError:
        return False
    return True


def _fits(grid: Grid, rules: Rules) -> bool:
    return _has_shape(grid, rules) and len(grid.marks) == sum(rules.lengths)


def _mostly_empty(rows: Rows) -> bool:
    cells = "".join(row.text for row in rows)
    return cells.count(EMPTY) > cells.count(".") + cells.count("O")


def _grids(lines: Rows, rules: Rules) -> Iterator[Grid]:
    """Each way to take the lines as a grid, the likeliest first."""
    sure = _sure_rows(lines)
    if not sure:
        return
    first, last = sure[0], sure[-1]
    alone = [len(line.text) for line in lines].count(len(lines[first].text)) == 1
    if first == last and alone and (folded := _folded(lines[first], rules)):
        yield Grid(tuple(folded))
        return
    for rows in labelled_runs(lines, first, rules)[:_MOST_WAYS]:
        end, width = rows[-1].number, len(rows[0].text)
        if end > lines[last].number and len(rows) > width:
            rows.pop()  # a note that begins as the next label would: "Key", under row J
        stray = next((line.number for line in lines[: last + 1] if line.number > end), None)
        yield replace(_trimmed(rows, rules), stray=stray)
    for placing in islice(_placings(lines, first, last, rules), _MOST_WAYS):
        yield _trimmed(placing, rules)


def _sure_rows(lines: Rows) -> list[int]:
    """Where the lines are that can only be rows of the board."""
    watery = [at for at, line in enumerate(lines) if _is_watery(line.text)]
    if not watery:  # a crowded board, or no board
        width = Grid(tuple(lines)).width
        alike = [at for at, line in enumerate(lines) if len(line.text) == width]
        return alike if len(alike) > 2 else []
    # Weighed by their cells, so that a board on one line outvotes a short title.
    widths = Counter[int]()
    for at in watery:
        widths[len(lines[at].text)] += len(lines[at].text)
    width = widths.most_common(1)[0][0]
    return [at for at in watery if len(lines[at].text) * 2 > width]


def _water(text: str) -> int:
    return sum(map(text.count, WATER))


def _is_watery(text: str) -> bool:
    water = _water(text)
    if not water or text.isspace():  # a row of empty cells may be only a gap under the title
        return False
    return water > 0.6 * len(text) or len(set(text).difference(WATER)) <= 2


def _folded(line: Line, rules: Rules) -> Rows:
    """A whole board written on one line, cut into its rows."""
    for text in (line.text, line.text.removesuffix(EMPTY)):
        width = rules.cols if len(text) == rules.cells else isqrt(len(text))
        if len(text) in (rules.cells, width * width) and width <= MAX_SIZE:
            return [Line(line.number, text[at : at + width]) for at in range(0, len(text), width)]
    return []


def _placings(lines: Rows, first: int, last: int, rules: Rules) -> Iterator[Rows]:
    """The sure rows, made up to the board's height with likely lines on either side."""
    sure = lines[first : last + 1]
    width = Grid(tuple(sure)).width
    # Once the fleet is all there, a line such as "Battleship" is no crowded row.
    complete = sum(len(text) - _water(text) for _, text in sure) >= sum(rules.lengths)

    def may_be_row(text: str) -> bool:
        return _is_watery(text) or (len(text) == width and (text.isspace() or not complete))

    def reach(test: Callable[[str], bool]) -> tuple[int, int]:
        """How many lines pass the test, going up from the first row and down from the last."""
        above = takewhile(test, (line.text for line in reversed(lines[:first])))
        below = takewhile(test, (line.text for line in lines[last + 1 :]))
        return len(list(above)), len(list(below))

    if rules.sizes:  # the size is the file's, so no empty row can be known to be spare
        up, down = reach(str.isspace)
        first, last = first - up, last + down
    up, down = reach(may_be_row)
    missing = (width if rules.sizes else rules.rows) - (last + 1 - first)
    missing = max(0, min(missing, up + down))
    for taken in range(max(0, missing - down), min(missing, up) + 1):
        yield lines[first - taken : last + 1 + missing - taken]


def _trimmed(rows: Rows, rules: Rules) -> Grid:
    """Without the empty column that a delimiter at the end of each line adds.

    Where the size is the file's, that cannot be told from a larger board that lacks a row.
    """
    if not rules.sizes and all(text[rules.cols :] == EMPTY for _, text in rows):
        rows = [Line(number, text[:-1]) for number, text in rows]
    return Grid(tuple(rows))
