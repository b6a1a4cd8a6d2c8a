"""Finding the grid among a file's titles, labels, frames and notes.

A line can be read in several ways: `ABCDEFGHIJ` may be column labels, or cells of ten ships. So
each way is tried, and the right grid is the one with the rules' shape and number of ship cells.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import dropwhile, islice, takewhile
from math import isqrt

from ..engine.notation import row_letters
from ..engine.rules import MAX_SIZE, Rules
from .grid import Grid, Water
from .text import BLANK, Marks, Row, TextLine, error_at, row_splittings

_USUAL_WATER = frozenset({".", "O", "0", ""})
_MAX_TRIES = 4  # more than a real file needs, and a bound on the time that an odd one takes
_MAX_DISTANCE = 50  # half of the usual board
_MIN_LABELS = 3  # one or two lines may begin like labels by chance
_RULER = re.compile(r"[ +]*+[-=_][-=_+ ]*")


def find_grid(lines: list[TextLine], rules: Rules) -> Grid | None:
    """Return the grid that fits the rules, or else the nearest, from which to word an error."""
    near: list[Grid] = []
    tried: list[list[Row]] = [[]]
    for rows in row_splittings(lines, rules):
        if rows in tried:
            continue
        tried.append(rows)
        for water in _likely_waters(rows):
            if not _far_too_large(rows) and not (whole := Grid(rows, water)).distance(rules):
                return whole
            grids = list(_likely_grids(rows, water, rules))
            if fitting := [grid for grid in grids if not grid.distance(rules)]:
                return _choose(fitting)
            near += [
                g for g in grids if g.looks_like_board(rules) or g.distance(rules) < _MAX_DISTANCE
            ]
    return min(near, key=lambda grid: grid.distance(rules), default=None)


def _far_too_large(rows: list[Row]) -> bool:
    return len(rows) > 4 * MAX_SIZE or sum(len(row.marks) for row in rows) > 2 * MAX_SIZE**2


def _likely_waters(rows: list[Row]) -> list[Water]:
    counts = Counter(mark for row in rows for mark in row.marks)
    if " " in counts:
        return [frozenset(" ")]
    return [_USUAL_WATER, *(frozenset({mark}) for mark, _ in counts.most_common(3))]


def _choose(fitting: list[Grid]) -> Grid:
    """Prefer the fewest different marks, because a title mistaken for a row adds many letters."""

    def variety(grid: Grid) -> int:
        return len(set(grid.ship_marks.values()))

    best = min(fitting, key=variety)
    if any(variety(g) == variety(best) and g.ship_marks != best.ship_marks for g in fitting):
        cause = "it is ambiguous which rows belong to the board."
        raise error_at(f"{cause} Remove the others, or write the water as dots.", *best.line_span)
    return best


def _likely_grids(all_rows: list[Row], water: Water, rules: Rules) -> Iterator[Grid]:
    """Yield the grids that have row labels, and then those that have none."""
    rows = [row for row in all_rows if not _RULER.fullmatch("".join(row.marks))]
    if sure := _sure_rows(rows, water):
        for run in _labelled_runs(rows, rows[sure[0]].number, water, rules)[:_MAX_TRIES]:
            end = run[-1].number
            if end > rows[sure[-1]].number and len(run) > len(run[0].marks):
                run.pop()  # a note that begins as the next label would, such as "Key" under row J
            bad_label = next((row.number for row in rows[: sure[-1] + 1] if row.number > end), None)
            yield Grid(_without_margins(run, water, rules), water, bad_label)
    # Where dashes are water, a ruler as long as a row is a row.
    widths = {len(rows[at].marks) for at in sure} or {rules.cols, rules.cells}
    kept = set(rows)
    rows = [r for r in all_rows if r in kept or (len(r.marks) in widths and water & {*r.marks})]
    if sure := _sure_rows(rows, water):
        if len(sure) == 1:
            yield from (Grid(board, water) for board in _one_line_boards(rows[sure[0]], rules))
        for run in islice(_full_height_runs(rows, sure[0], sure[-1], water, rules), _MAX_TRIES):
            yield Grid(_without_margins(run, water, rules), water)


def _sure_rows(rows: list[Row], water: Water) -> list[int]:
    """Return the indexes of the rows that must be part of the board."""
    watery = [at for at, row in enumerate(rows) if _is_mostly_water(row.marks, water)]
    if rows and not watery:  # a crowded board, or no board
        width = Grid(rows, water).width
        alike = [at for at, row in enumerate(rows) if len(row.marks) == width]
        return alike if len(alike) > 2 and not _far_too_large(rows[alike[0] : alike[-1]]) else []
    # Each cell votes for its row's width, so that a board on one line outvotes a short title.
    votes = Counter[int]()
    for at in watery:
        votes[len(rows[at].marks)] += len(rows[at].marks)
    width = max(votes, key=votes.__getitem__, default=0)
    sure = [at for at in watery if len(rows[at].marks) * 2 > width]
    return [] if sure and _far_too_large(rows[sure[0] : sure[-1] + 1]) else sure


def _is_mostly_water(marks: Marks, water: Water) -> bool:
    if water.isdisjoint(marks) or BLANK.issuperset(marks):  # a blank may be a gap under the title
        return False
    return sum(map(marks.count, water)) > 0.6 * len(marks) or len(set(marks) - water) <= 2


def _one_line_boards(row: Row, rules: Rules) -> Iterator[list[Row]]:
    for marks in {row.marks, row.marks if row.marks[-1] else row.marks[:-1]}:
        width = rules.cols if len(marks) == rules.cells else isqrt(len(marks))
        if len(marks) in (rules.cells, width * width) and 0 < width <= MAX_SIZE:
            yield [Row(row.number, marks[at : at + width]) for at in range(0, len(marks), width)]


def _full_height_runs(
    rows: list[Row], first: int, last: int, water: Water, rules: Rules
) -> Iterator[list[Row]]:
    """Extend rows `first` to `last` to the board's height, with likely rows above and below."""
    width = Grid(rows[first : last + 1], water).width
    sure = Grid(_without_margins(rows[first : last + 1], water, rules), water)
    # Once the fleet is all there, a line such as "Battleship" cannot be a crowded row.
    has_fleet = len(sure.ship_marks) >= sum(rules.lengths)

    def may_be_row(marks: Marks) -> bool:
        if len(marks) == width and (BLANK.issuperset(marks) or not has_fleet):
            return True
        return _is_mostly_water(marks, water)

    def count_above_and_below(test: Callable[[Marks], bool]) -> tuple[int, int]:
        above = takewhile(test, (row.marks for row in reversed(rows[:first])))
        below = takewhile(test, (row.marks for row in rows[last + 1 :]))
        return len(list(above)), len(list(below))

    if rules.sizes:  # the file sets the size, so no empty row can be known to be spare
        up, down = count_above_and_below(BLANK.issuperset)
        first, last = first - up, last + down
    up, down = count_above_and_below(may_be_row)
    missing = (width if rules.sizes else rules.rows) - (last + 1 - first)
    missing = max(0, min(missing, up + down))
    for from_above in range(max(0, missing - down), min(missing, up) + 1):
        yield rows[first - from_above : last + 1 + missing - from_above]


def _labelled_runs(rows: list[Row], first_line: int, water: Water, rules: Rules) -> list[list[Row]]:
    """List the runs of rows whose labels count up from `first_line` or above, the longest first."""

    def is_margin(mark: str) -> bool:
        return mark in BLANK or not (mark in water or mark[0].isalnum())

    rows = [Row(n, rest) for n, marks in rows if (rest := tuple(dropwhile(is_margin, marks)))]
    last_start = sum(row.number < first_line for row in rows)
    indexes = range(MAX_SIZE)
    schemes = [
        [row_letters(row) for row in indexes],
        [f"{row + 1}" for row in indexes],
        [f"{row + 1:02}" for row in indexes],
        [f"{row * rules.cols}+" for row in indexes],
        [f"{row}" for row in indexes],
        [f"{row * rules.cols + 1}" for row in indexes],
    ]
    runs = (
        _labelled_run(rows[start : start + MAX_SIZE], labels)
        for labels in schemes
        for start in range(last_start, max(last_start - MAX_SIZE, -1), -1)
    )
    return sorted((run for run in runs if len(run) >= _MIN_LABELS), key=len, reverse=True)


def _labelled_run(rows: list[Row], labels: list[str]) -> list[Row]:
    """Take rows for as long as they begin with these labels, and cut the labels off."""
    cut_left, cut_both = [], []
    for (number, marks), label in zip(rows, labels, strict=False):
        if (rest := _without_label(marks, label)) == marks:
            break
        cut_left.append(Row(number, rest))
        cut_both.append(Row(number, _without_label(rest, label, side=-1)))
    only_on_the_left = set(cut_left[:_MIN_LABELS]) & set(cut_both)
    return cut_left if only_on_the_left else cut_both


def _without_label(marks: Marks, label: str, side: int = 1) -> Marks:
    """Cut a label off the left, or with `side` -1 the right. Label 10 may be one mark or two."""
    for cut in ((label,), tuple(label)):
        if marks[::side][: len(cut)] == cut[::side]:
            return marks[::side][len(cut) :][::side]
    return marks


def _without_margins(rows: list[Row], water: Water, rules: Rules) -> list[Row]:
    """Cut off spare columns that are a frame, labels in another alphabet, or a puzzle's counts."""
    width = len(rows) if rules.sizes else rules.cols
    for right in (True, False, True, False):
        column = [mark for _, marks in rows for mark in (marks[-1:] if right else marks[:1])]
        distinct = sorted(set(column))
        frame = len(distinct) == 1 and distinct[0] not in water | BLANK
        labels = distinct == column and len(distinct) >= _MIN_LABELS
        counts = all(_ends_in_count(marks if right else marks[::-1], water) for _, marks in rows)
        widest = max(len(row.marks) for row in rows)
        # A delimiter may end each line, unless this could be a larger board that lacks a row.
        delimiter = right and distinct == [""] and widest == width + 1 and not rules.sizes
        if widest > width and (frame or labels or counts or delimiter):
            rows = [Row(n, marks[:-1] if right else marks[1:]) for n, marks in rows]
    return rows


def _ends_in_count(marks: Marks, water: Water) -> bool:
    ship_cells = sum(mark not in water for mark in marks[:-1])
    return marks[-1:] == (str(ship_cells),)
