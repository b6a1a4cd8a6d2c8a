"""Puzzles as text. The form is in docs/puzzles.md."""

import json
import re
from typing import NamedTuple

from ..engine.errors import RulesError, quoted
from ..engine.notation import parse_fleet, whole_number
from .model import FLEETS, MARKS, MAX_SIZE, UNKNOWN, Puzzle, PuzzleError, rules_for

MAX_BYTES = 20_000

_LOOK_ALIKES = str.maketrans({"·": ".", "…": "...", "≈": "~", "|": " ", '"': " ", "\x1a": " "})
_FLEET = re.compile(r"\W*fleet\b\W*(.*?)\W*")
_TOKEN = re.compile(r"[0-9]+|[^\s,;:]")
_EMPTY_FIELD = re.compile(r"(?:^|(?<=[,;\t])) *(?=[,;\t]|$)")


class _Line(NamedTuple):
    number: int
    text: str
    tokens: list[str]


def format_puzzle(puzzle: Puzzle, marks: str | None = None) -> str:
    """The puzzle as `parse_puzzle` reads it, with other marks in its cells if they are given."""
    width = len(str(max(puzzle.columns)))
    lines = [
        f"{' '.join(mark.rjust(width) for mark in row)}  {count}"
        for row, count in zip(puzzle.lines(marks or puzzle.given), puzzle.rows, strict=True)
    ]
    lines.append(" ".join(str(count).rjust(width) for count in puzzle.columns))
    if puzzle.fleet != FLEETS.get(puzzle.size):
        lines.insert(0, f"fleet: {','.join(map(str, puzzle.fleet))}")
    return "\n".join(lines)


def parse_puzzle(data: bytes) -> Puzzle:
    """The puzzle in a file. Raises PuzzleError, naming the line and the cause."""
    if len(data) > MAX_BYTES:
        raise PuzzleError(f"the file is over {MAX_BYTES // 1000} kB, too large to be a puzzle.")
    text = data.decode(json.detect_encoding(data), "replace").lower().translate(_LOOK_ALIKES)
    lines = [_Line(at, line, _TOKEN.findall(line)) for at, line in enumerate(text.splitlines(), 1)]
    rows = [line for line in lines if _is_row(line.tokens)]
    if not any(UNKNOWN in line.tokens for line in rows):  # a spreadsheet leaves them empty
        rows = _with_empty_cells(lines) or rows
    if not rows:
        raise PuzzleError("no puzzle was found. Each row is marks such as . ~ o # and a count.")
    size = len(rows)
    if size > MAX_SIZE:
        raise PuzzleError(f"the puzzle has {size} rows, and {MAX_SIZE} is the most.")
    marks, counts = zip(*map(_read_row, rows), strict=True)
    width = max(map(len, marks), key=[*map(len, marks)].count)
    for line, row in zip(rows, marks, strict=True):
        if len(row) != width:
            raise _fault(line, f"the row has {len(row)} cells, and the others have {width}.")
    if width != size:
        raise PuzzleError(f"the puzzle has {size} rows of {width} cells, and must be square.")
    fleet = _read_fleet(lines, size)
    rules_for(size, fleet)
    return Puzzle(fleet, counts, _read_columns(lines, rows), "".join(marks))


def _is_row(tokens: list[str]) -> bool:
    """Mostly marks. A line of one mark repeated, with no count, is a ruler."""
    marks = sum(token in MARKS for token in tokens)
    return marks >= 2 and marks > len(tokens) / 2 and (len(set(tokens)) > 1 or tokens[0] == UNKNOWN)


def _with_empty_cells(lines: list[_Line]) -> list[_Line]:
    filled = (
        line._replace(tokens=_TOKEN.findall(_EMPTY_FIELD.sub(UNKNOWN, line.text)))
        for line in lines
        if 0 < sum(map(str.isdigit, line.tokens)) <= 2
        and all(token in MARKS or token.isdigit() for token in line.tokens)
    )
    return [line for line in filled if _is_row(line.tokens)]


def _read_row(line: _Line) -> tuple[str, int]:
    tokens = list(line.tokens)
    counts = {
        whole_number(tokens.pop(end)) for end in (0, -1) if whole_number(tokens[end]) is not None
    }
    if stranger := next((token for token in tokens if token not in MARKS), None):
        raise _fault(line, f"{quoted(stranger)} is not a mark. Use one of {' '.join(MARKS)}")
    if len(counts) != 1:
        raise _fault(line, f"the row has {'two different counts' if counts else 'no count'}.")
    return "".join(tokens), counts.pop() or 0


def _read_columns(lines: list[_Line], rows: list[_Line]) -> tuple[int, ...]:
    size, found, near_miss = len(rows), set(), None
    for line in lines:
        numbers = [token for token in line.tokens if token not in "+-"]
        if numbers and all(whole_number(token) is not None for token in numbers):
            numbers = list(numbers[0]) if len(numbers) == 1 else numbers  # written without gaps
            if len(numbers) == size:
                found.add(tuple(whole_number(token) or 0 for token in numbers))
            elif len(numbers) > size / 2:
                near_miss = _fault(line, f"there are {len(numbers)} counts for {size} columns.")
    if len(found) > 1:
        raise PuzzleError("the columns' counts are given twice, and differ.")
    if not found:
        raise near_miss or PuzzleError("the columns' counts are missing. Put them on a line below.")
    return found.pop()


def _read_fleet(lines: list[_Line], size: int) -> tuple[int, ...]:
    for line in lines:
        if (found := _FLEET.fullmatch(line.text)) and found[1][:1].isdigit():
            try:
                return tuple(sorted(parse_fleet(found[1].replace(";", ",")), reverse=True))
            except RulesError as error:
                raise _fault(line, str(error)) from None
    if size not in FLEETS:
        raise PuzzleError(f"a puzzle of size {size} needs a first line such as fleet: 4,3,2,1.")
    return FLEETS[size]


def _fault(line: _Line, cause: str) -> PuzzleError:
    return PuzzleError(f"line {line.number}: {cause}")
