"""The form of a course at IST Lisbon: lines that begin with ROW, COLUMN and HINT."""

from collections.abc import Sequence

from ...engine.errors import quoted
from ...engine.notation import whole_number
from ..model import FLEETS, UNKNOWN, Counts, Puzzle, PuzzleError
from .lines import TextLine, assemble, check_size, mostly_counts, read_counts

_MARKS = dict(zip("wctblrm", "~o^v<>#", strict=True))


def read_lisbon(lines: Sequence[TextLine]) -> Puzzle | None:
    row_lines, column_lines = _lines_with(lines, "row"), _lines_with(lines, "column")
    if not (row_lines and column_lines):
        return None
    rows, columns = _read_side(row_lines), _read_side(column_lines)
    size, hints = len(rows), _lines_with(lines, "hint")
    check_size(size, len(columns))
    for line in lines[max(row_lines[0].number, column_lines[0].number) :]:
        if whole_number(line.text) not in (None, len(hints)):
            found = f"there are {len(hints)} in the form HINT 0 3 W"
            raise line.fault(f"{line.text.strip()} hints are promised, and {found}.")
    given = [UNKNOWN] * size * size
    for line in hints:
        cell, mark = _read_hint(line, size)
        if given[cell] not in (UNKNOWN, mark):
            raise line.fault("this cell has another hint already.")
        given[cell] = mark
    return assemble(FLEETS[10], rows, columns, "".join(given))


def _lines_with(lines: Sequence[TextLine], keyword: str) -> list[TextLine]:
    """Find the lines that have this keyword and then values. `Row 3 is hard` is only a remark."""
    return [
        line
        for line in lines
        if line.words[:1] in ([keyword], [f"{keyword}:"])
        and (values := line.words[1:])
        and (mostly_counts(values) or not line._replace(text=" ".join(values)).is_prose)
    ]


def _read_side(lines: Sequence[TextLine]) -> Counts:
    if len(lines) > 1:
        raise PuzzleError(f"lines {lines[0].number} and {lines[1].number} both give those counts.")
    return read_counts(lines[0], lines[0].words[1:])


def _read_hint(line: TextLine, size: int) -> tuple[int, str]:
    if len(line.words) != 4:
        raise line.fault("a hint is a row, a column and a letter, as in HINT 0 3 W.")
    row, column = map(whole_number, line.words[1:3])
    if row is None or column is None or max(row, column) >= size:
        raise line.fault(f"a hint's row and column must be from 0 to {size - 1}.")
    if line.words[3] not in _MARKS:
        raise line.fault(f"{quoted(line.words[3])} is not a mark. Use one of W C T B L R M")
    return row * size + column, _MARKS[line.words[3]]
