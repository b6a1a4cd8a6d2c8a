"""Finding the grid among a file's titles, labels and notes.

A line can be taken in several ways: `ABCDEFGHIJ` may be labels, or the bows of ten ships. So
each way is tried, and the rules decide: only the grid has their shape and their fleet's cells.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile
from math import isqrt

from ..notation import row_letters
from ..rules import MAX_SIZE, Rules
from .errors import BoardFileError, fault
from .grid import WATER, Grid
from .text import EMPTY, Line, characters, fields

Rows = Sequence[Line]

_MOST_PLACINGS = 8


def find_grid(lines: Rows, rules: Rules) -> Grid:
    """The grid that fits the rules, or else the likeliest one, whose faults are worth telling."""
    written, table = _cells(lines, characters), _cells(lines, fields)
    if not written:
        raise BoardFileError("there is no board in the file.")
    if _fits(whole := Grid(tuple(written)), rules):
        return whole
    likeliest = []
    for rows in [written] if table == written else [written, table]:
        grids = list(_grids(rows, rules))
        fitting = [grid for grid in grids if _fits(grid, rules)]
        if any(grid.marks != fitting[0].marks for grid in fitting):
            raise fitting[0].fault(
                "it is ambiguous which of the empty rows belong to the board. "
                "Remove the others, or write the water as dots."
            )
        if fitting:
            return fitting[0]
        likeliest += grids
    if _mostly_empty(table):
        likeliest = grids
    if not likeliest:
        cause = "no board was found. A board is rows of cells, with O or . for water."
        raise fault(cause, written[0].number, written[-1].number)
    return next((grid for grid in likeliest if _has_shape(grid, rules)), likeliest[0])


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
    if first == last and (folded := _folded(lines[first], rules)):
        yield _trimmed(folded)
        return
    if labelled := _labelled(lines, first, last, rules):
        yield _trimmed(labelled)
    yield from map(_trimmed, islice(_placings(lines, first, last, rules), _MOST_PLACINGS))


def _sure_rows(lines: Rows) -> list[int]:
    """Where the lines are that can only be rows of the board."""
    watery = [at for at, line in enumerate(lines) if _is_watery(line.text)]
    if not watery:  # a crowded board, or no board
        watery = [at for at, line in enumerate(lines) if len(line.text) > 1 and line.text.strip()]
        usual = Counter(len(lines[at].text) for at in watery).most_common(1)
        return [at for at in watery if len(lines[at].text) == usual[0][0] and usual[0][1] > 2]
    # Weighed by their cells, so that a board on one line outvotes a short title.
    widths = Counter[int]()
    for at in watery:
        widths[len(lines[at].text)] += len(lines[at].text)
    width = widths.most_common(1)[0][0]
    return [at for at in watery if len(lines[at].text) * 2 > width]


def _is_watery(text: str) -> bool:
    water = sum(map(text.count, WATER))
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


def _labelled(lines: Rows, first: int, last: int, rules: Rules) -> Rows:
    """The rows without their labels, if labels count up through all the sure rows."""
    counts = range(MAX_SIZE)
    schemes = (
        [row_letters(row) for row in counts],
        [f"{row + 1}" for row in counts],
        [f"{row + 1:02}" for row in counts],
        [f"{row}" for row in counts],
        [f"{row * rules.cols}+" for row in counts],
        [f"{row * rules.cols + 1}" for row in counts],
    )
    below = [line for line in lines[first : last + 2 * MAX_SIZE] if line.text.strip()]
    above = [line for line in lines[:first] if line.text.strip()][-MAX_SIZE:]
    nearby = above + [Line(number, text) for number, text in below[: 2 * MAX_SIZE]]
    nearby = [Line(number, text.lstrip()) for number, text in nearby]
    for labels in schemes:
        for start in reversed(range(len(above) + 1)):
            pairs = zip(nearby[start:], labels, strict=False)
            run = list(takewhile(lambda pair: pair[0].text.startswith(pair[1]), pairs))
            if len(run) < 3 or run[-1][0].number < lines[last].number:
                continue
            rows = [Line(number, text[len(label) :]) for (number, text), label in run]
            if all(row.text.endswith(label) for row, label in zip(rows[:3], labels, strict=False)):
                pairs = zip(rows, labels, strict=False)
                rows = [Line(number, text.removesuffix(label)) for (number, text), label in pairs]
            # A note under the board may begin as the next label would: "Key", after row J.
            if rows[-1].number > lines[last].number and len(rows) > len(rows[0].text):
                rows.pop()
            return rows
    return []


def _placings(lines: Rows, first: int, last: int, rules: Rules) -> Iterator[Rows]:
    """The sure rows, made up to the board's height with lines of their width on either side."""
    width = Grid(tuple(lines[first : last + 1])).width

    def reach(side: Rows, test: Callable[[str], bool]) -> int:
        return len(list(takewhile(lambda line: len(line.text) == width and test(line.text), side)))

    above, below = lines[:first][::-1], lines[last + 1 :]
    if rules.sizes:  # the size is the file's, so no empty row can be told to be spare
        first, last = first - reach(above, str.isspace), last + reach(below, str.isspace)
        above, below = lines[:first][::-1], lines[last + 1 :]
    up, down = reach(above, bool), reach(below, bool)
    missing = (width if rules.sizes else rules.rows) - (last + 1 - first)
    missing = max(0, min(missing, up + down))
    for taken in range(max(0, missing - down), min(missing, up) + 1):
        yield lines[first - taken : last + 1 + missing - taken]


def _trimmed(rows: Rows) -> Grid:
    """Without the empty columns that a delimiter at the end of each line would add."""
    height = len(rows)
    if all(text[height:].isspace() for _, text in rows) and len({len(r.text) for r in rows}) == 1:
        rows = [Line(number, text[:height]) for number, text in rows]
    return Grid(tuple(rows))
