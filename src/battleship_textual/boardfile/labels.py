"""Row labels and frames. What is above or below the grid needs no reading: it is no row."""

from itertools import dropwhile, takewhile

from ..engine.notation import row_letters
from ..engine.rules import MAX_SIZE, Rules
from .cells import BLANK, Cells, Row

_FEWEST = 3  # one or two lines may begin like labels by chance


def labelled_runs(
    rows: list[Row], first: int, water: frozenset[str], rules: Rules
) -> list[list[Row]]:
    """Runs of rows with labels that count up, from line `first` or above, without the labels."""

    def is_margin(cell: str) -> bool:
        return cell in BLANK or not (cell in water or cell[0].isalnum())

    rows = [Row(n, rest) for n, cells in rows if (rest := tuple(dropwhile(is_margin, cells)))]
    latest = sum(row.number < first for row in rows)
    counts = range(MAX_SIZE)
    schemes = [
        [row_letters(row) for row in counts],
        [f"{row + 1}" for row in counts],
        [f"{row + 1:02}" for row in counts],
        [f"{row * rules.cols}+" for row in counts],
        [f"{row}" for row in counts],
        [f"{row * rules.cols + 1}" for row in counts],
    ]
    runs = (
        _run(rows[start : start + MAX_SIZE], labels)
        for labels in schemes
        for start in range(latest, max(latest - MAX_SIZE, -1), -1)
    )
    return sorted((run for run in runs if len(run) >= _FEWEST), key=len, reverse=True)


def _run(rows: list[Row], labels: list[str]) -> list[Row]:
    pairs = zip(rows, labels, strict=False)
    run = list(takewhile(lambda pair: _without(pair[0].cells, pair[1]) != pair[0].cells, pairs))
    left = [Row(number, _without(cells, label)) for (number, cells), label in run]
    both = [
        Row(number, _without(cells, label, side=-1))
        for (number, cells), label in zip(left, labels, strict=False)
    ]
    return left if set(left[:_FEWEST]) & set(both) else both


def _without(cells: Cells, label: str, side: int = 1) -> Cells:
    """The cells less a label at one side, where it is one cell or a cell to each character."""
    for cut in ((label,), tuple(label)):
        if cells[::side][: len(cut)] == cut[::side]:
            return cells[::side][len(cut) :][::side]
    return cells


def unframed(rows: list[Row], water: frozenset[str], rules: Rules) -> list[Row]:
    """Without the spare columns that are a frame, labels in another alphabet, or counts."""
    width = len(rows) if rules.sizes else rules.cols
    for side in (-1, 0, -1, 0):
        column = [cell for _, cells in rows for cell in (cells[-1:] if side else cells[:1])]
        marks = sorted(set(column))
        frame = len(marks) == 1 and marks[0] not in water | BLANK
        labels = marks == column and len(marks) >= _FEWEST
        counts = all(_is_counted(cells if side else cells[::-1], water) for _, cells in rows)
        widest = max(len(row.cells) for row in rows)
        # A delimiter may end each line, unless this could be a larger board that lacks a row.
        delimiter = side and marks == [""] and widest == width + 1 and not rules.sizes
        if widest > width and (frame or labels or counts or delimiter):
            rows = [Row(n, cells[:-1] if side else cells[1:]) for n, cells in rows]
    return rows


def _is_counted(cells: Cells, water: frozenset[str]) -> bool:
    """Whether a row ends in the number of its ships' cells, as a puzzle's does."""
    return cells[-1:] == (str(len(cells) - 1 - sum(map(cells[:-1].count, water))),)
