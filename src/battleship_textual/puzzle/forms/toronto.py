"""The form of the Toronto course CSC384: row counts, column counts, fleet and grid, all gapless."""

from collections.abc import Sequence

from ..model import Puzzle
from .lines import TextLine, assemble, check_size, from_counts, read_counts, read_fleet, read_grid

_MARKS = dict(zip("0.s<>^vm", ".~o<>^v#", strict=True))  # a dot is water here


def read_toronto(lines: Sequence[TextLine]) -> Puzzle | None:
    """The puzzle, or None if the lines are not in this form."""
    data = from_counts(lines, r"[0-9?]{3,}", _MARKS)
    if not data or not _MARKS.keys() & set(data[3].text):
        return None
    rows, columns = (read_counts(line, line.text.strip()) for line in data[:2])
    check_size(len(rows), len(columns))
    fleet = read_fleet(data[2], data[2].text.strip())
    return assemble(fleet, rows, columns, read_grid(data[3:], len(rows), _MARKS))
