"""Our own form: rows of marks, each with its count, above a line of the columns' counts.

People type it by hand or save it from a spreadsheet, so each line is judged by what most of it is.
"""

import re
from collections import Counter
from collections.abc import Sequence

from ...engine import RulesError, parse_fleet, quoted, whole_number
from ..model import FLEETS, MARKS, UNKNOWN, Counts, Puzzle, PuzzleError, total
from .lines import FORMS, STANDARD_FLEETS, TextLine, assemble, check_size, mostly_counts

_NO_COUNT = "?"
_OTHER_MARKS = str.maketrans("-□", "~#")
_FLEET = re.compile(r"\W*fleet\b\W*(.*?)\W*")
_TOKEN = re.compile(r"[0-9]+|[^\s:]")
_EMPTY_FIELD = re.compile(r"(?:^|(?<=[,;\t])) *(?=[,;\t]|$)")


def format_puzzle(puzzle: Puzzle, marks: str | None = None) -> str:
    """Write the puzzle as `read_own` reads it, with these marks in place of the given ones."""
    rows, columns = ([*map(format_count, side)] for side in (puzzle.rows, puzzle.columns))
    width = max(map(len, columns))
    lines = [
        f"{' '.join(mark.rjust(width) for mark in row)}  {count}"
        for row, count in zip(puzzle.in_rows(marks or puzzle.given), rows, strict=True)
    ]
    lines.append(" ".join(count.rjust(width) for count in columns))
    if not puzzle.fleet == FLEETS.get(puzzle.size) == _fleet_by_total(puzzle.rows, puzzle.columns):
        lines.insert(0, f"fleet: {','.join(map(str, puzzle.fleet))}")
    return "\n".join(lines)


def format_count(count: int | None) -> str:
    return _NO_COUNT if count is None else str(count)


def read_own(lines: Sequence[TextLine]) -> Puzzle | None:
    data = [line for line in lines if not line.is_prose]
    grid = [line for line in data if _is_row(_tokens(line))]
    if not any(UNKNOWN in line.text for line in grid):  # a spreadsheet leaves unknown cells empty
        grid = _spreadsheet_rows(data) or grid
    if len(grid) < 2 or not any(_has_count(_tokens(line)) for line in grid):
        return None
    marks, rows = zip(*map(_read_row, grid), strict=True)
    width = Counter(map(len, marks)).most_common(1)[0][0]
    for line, row in zip(grid, marks, strict=True):
        if len(row) != width:
            raise line.fault(f"the row has {len(row)} cells, and the others have {width}.")
    check_size(len(grid), width)
    columns = _read_columns(data, width)
    fleet = _read_fleet(lines) or _standard_fleet(rows, columns)
    return assemble(fleet, rows, columns, "".join(marks))


def _tokens(line: TextLine) -> list[str]:
    return _TOKEN.findall(line.text)


def _is_count(token: str) -> bool:
    return token == _NO_COUNT or whole_number(token) is not None


def _is_mark(token: str) -> bool:
    return token.translate(_OTHER_MARKS) in MARKS


def _has_count(tokens: list[str]) -> bool:
    return bool(tokens) and (_is_count(tokens[0]) or _is_count(tokens[-1]))


def _is_row(tokens: list[str]) -> bool:
    """Whether a line is mostly marks, and is not a ruler such as `-----`."""
    marks = [token for token in tokens if _is_mark(token)]
    if not _has_count(tokens):
        marks = [mark for mark in marks if mark != "-"]
        is_ruler = len(set(marks)) == 1 and UNKNOWN not in marks
    else:  # a row of nothing but water cannot have ships
        is_ruler = set(marks) == {"-"} and not {"0", _NO_COUNT} & set(tokens)
    return not is_ruler and len(marks) >= 2 and len(marks) > len(tokens) / 2


def _spreadsheet_rows(lines: list[TextLine]) -> list[TextLine]:
    filled = (
        line._replace(text=re.sub('[,;"|]', " ", _EMPTY_FIELD.sub(UNKNOWN, line.raw)))
        for line in lines
        if 0 < sum(map(_is_count, _tokens(line))) <= 2
        and all(_is_mark(token) or _is_count(token) for token in _tokens(line))
    )
    return [line for line in filled if _is_row(_tokens(line))]


def _read_row(line: TextLine) -> tuple[str, int | None]:
    tokens = _tokens(line)
    counts = {whole_number(tokens.pop(end)) for end in (0, -1) if _is_count(tokens[end])}
    if wrong := next((token for token in tokens if not _is_mark(token)), None):
        raise line.fault(f"{quoted(wrong)} is not a mark. {FORMS}")
    if len(counts) > 1:
        raise line.fault("the row has two different counts.")
    if not counts:
        raise line.fault(f"the row has no count. Write {_NO_COUNT} for one that is left out.")
    return "".join(tokens).translate(_OTHER_MARKS), counts.pop()


def _read_columns(lines: list[TextLine], size: int) -> Counts:
    found, fault = set(), None
    for line in lines:
        counts = [token for token in _tokens(line) if token not in "+-"]
        if counts and all(map(_is_count, counts)):
            if len(counts) == 1 or "".join(counts) in line.words:  # written without gaps
                counts = list("".join(counts))
            if len(counts) == size:
                found.add(tuple(map(whole_number, counts)))
            elif len(counts) > size / 2:
                cause = f"there are {len(counts)} counts for {size} columns."
                fault = line.fault(f"{cause} Write {_NO_COUNT} for one that is left out.")
        elif len(line.words) == size and mostly_counts(line.words):
            wrong = next(word for word in line.words if not _is_count(word))
            fault = line.fault(f"{quoted(wrong)} is not a count.")
    if len(found) > 1:
        raise PuzzleError("the columns' counts are given twice, and differ.")
    if not found:
        cause = "the columns' counts are missing. Put them on a line below."
        raise fault or PuzzleError(f"{cause} {FORMS}")
    return found.pop()


def _read_fleet(lines: Sequence[TextLine]) -> tuple[int, ...] | None:
    for line in lines:
        for text in (line.text, line.raw):  # it may have a comment, or be written as one
            found = _FLEET.fullmatch(text)
            if found and found[1][:1].isdigit():
                try:
                    return parse_fleet(found[1].replace(";", ","))
                except RulesError as error:
                    raise line.fault(str(error)) from None
    return None


def _fleet_by_total(rows: Counts, columns: Counts) -> tuple[int, ...] | None:
    """Return the standard fleet that the rows' counts add up to, or else the columns'."""
    sums = [total(counts) for counts in (rows, columns) if None not in counts]
    return next((STANDARD_FLEETS[cells] for cells in sums if cells in STANDARD_FLEETS), None)


def _standard_fleet(rows: Counts, columns: Counts) -> tuple[int, ...]:
    if fleet := _fleet_by_total(rows, columns):
        return fleet
    cells = max(total(rows), total(columns))
    cause = f"the counts add up to {cells}, and no standard fleet (10, 14, 20 or 35 cells) does."
    if None in rows and None in columns:
        if len(rows) in FLEETS:  # take the size's own fleet, or a larger one if the counts need it
            least = max(cells, sum(FLEETS[len(rows)]))
            if large_enough := [cells for cells in STANDARD_FLEETS if cells >= least]:
                return STANDARD_FLEETS[min(large_enough)]
        cause = "some counts are left out, so they do not tell the fleet."
    raise PuzzleError(f"{cause} The puzzle needs a first line such as fleet: 4,3,2,1.")
