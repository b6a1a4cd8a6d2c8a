"""The form of janko.at's collection: size and fleet, column counts, row counts and grid."""

from collections.abc import Sequence

from ..model import Puzzle
from .lines import TextLine, assemble, check_size, from_counts, read_counts, read_fleet, read_grid

_MARKS = dict(zip("-xonswem", ".~o^v<>#", strict=True))


def read_janko(lines: Sequence[TextLine]) -> Puzzle | None:
    """The puzzle, or None if the lines are not in this form."""
    data = from_counts(lines, r"[0-9?-]+( [0-9?-]+){2,}", _MARKS)
    if not data or not _MARKS.keys() & set(data[3].words):
        return None
    heading = data[0]
    if len(heading.words) < 3 or {"-", "?"} & set(heading.text):
        return None
    height, width = (count or 0 for count in read_counts(heading, heading.words[:2]))
    check_size(height, width)
    for line in data[1:3]:
        if len(line.words) != height:
            raise line.fault(f"there are {len(line.words)} counts for a size of {height}.")
    columns, rows = (read_counts(line, line.words) for line in data[1:3])
    fleet = read_fleet(heading, heading.words[2:])
    return assemble(fleet, rows, columns, read_grid(data[3:], height, _MARKS))
