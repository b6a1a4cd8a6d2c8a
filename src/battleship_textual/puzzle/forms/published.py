"""The forms in which others publish puzzles: two university courses, and janko.at's collection."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ...engine import MAX_SHIPS, quoted, whole_number
from ..model import FLEETS, UNKNOWN, Counts, Puzzle, PuzzleError
from .lines import TextLine, assemble, check_size, mostly_counts, read_counts

_LISBON_MARKS = dict(zip("wctblrm", "~o^v<>#", strict=True))
_TORONTO_MARKS = dict(zip("0.s<>^vm", ".~o<>^v#", strict=True))  # a dot is water here
_JANKO_MARKS = dict(zip("-xonswem", ".~o^v<>#", strict=True))


def read_lisbon(lines: Sequence[TextLine]) -> Puzzle | None:
    """Read lines that begin with ROW, COLUMN and HINT. A hint here is a given cell."""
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
    if line.words[3] not in _LISBON_MARKS:
        raise line.fault(f"{quoted(line.words[3])} is not a mark. Use one of W C T B L R M")
    return row * size + column, _LISBON_MARKS[line.words[3]]


def read_toronto(lines: Sequence[TextLine]) -> Puzzle | None:
    """Read the rows' counts, the columns' counts, the fleet and the grid, all without gaps."""
    data = _data_lines(lines, r"[0-9?]{3,}", _TORONTO_MARKS)
    if not data or not _TORONTO_MARKS.keys() & set(data[3].text):
        return None
    rows, columns = (read_counts(line, line.text.strip()) for line in data[:2])
    check_size(len(rows), len(columns))
    fleet = _read_fleet(data[2], data[2].text.strip())
    return assemble(fleet, rows, columns, _read_grid(data[3:], len(rows), _TORONTO_MARKS))


def read_janko(lines: Sequence[TextLine]) -> Puzzle | None:
    """Read the size with the fleet, the columns' counts, the rows' counts and the grid."""
    data = _data_lines(lines, r"[0-9?-]+( [0-9?-]+){2,}", _JANKO_MARKS)
    if not data or not _JANKO_MARKS.keys() & set(data[3].words):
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
    fleet = _read_fleet(heading, heading.words[2:])
    return assemble(fleet, rows, columns, _read_grid(data[3:], height, _JANKO_MARKS))


def _data_lines(lines: Sequence[TextLine], pattern: str, marks: Iterable[str]) -> list[TextLine]:
    """Return the lines that hold data, beginning at three in a row that match the pattern.

    If a whole grid follows, one match is enough, so that a typo in the other two can be reported.
    """
    data = [line for line in lines if re.search(r"[\w.-]", line.text) and not line.is_prose]
    data = [line for line in data if not line.text.lstrip().startswith("#")]  # never a mark here
    matches = [re.fullmatch(pattern, " ".join(line.words)) for line in data]
    for at in range(len(data) - 3):
        three = matches[at : at + 3]
        if all(three) or (any(three) and _is_grid(data[at + 3 :], set(marks))):
            return data[at:]
    return []


def _is_grid(lines: Sequence[TextLine], marks: set[str]) -> bool:
    rows = ("".join(line.words) for line in lines)
    return all(len(row) == len(lines) > 1 and marks >= set(row) for row in rows)


def _read_fleet(line: TextLine, words: Sequence[str]) -> tuple[int, ...]:
    """The words are the number of ships of length 1, 2, 3 and so on."""
    fleet: list[int] = []
    for length, word in enumerate(words, 1):
        ships = whole_number(word)
        if ships is None or ships > MAX_SHIPS:
            raise line.fault(f"{quoted(word)} is not a number of ships from 0 to {MAX_SHIPS}.")
        fleet += [length] * ships
    return tuple(fleet)


def _read_grid(lines: Sequence[TextLine], size: int, marks: Mapping[str, str]) -> str:
    if len(lines) != size:
        raise PuzzleError(f"the grid has {len(lines)} rows, and there are counts for {size}.")
    given = ""
    for line in lines:
        row = "".join(line.words)
        if wrong := next((letter for letter in row if letter not in marks), None):
            raise line.fault(f"{quoted(wrong)} is not a mark. Use one of {' '.join(marks)}")
        if len(row) != size:
            raise line.fault(f"the row has {len(row)} cells, and there are counts for {size}.")
        given += "".join(marks[letter] for letter in row)
    return given
