"""What the readers share: a file's lines, and the parts that several forms write alike."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...engine.errors import quoted
from ...engine.notation import whole_number
from ...engine.rules import MAX_SHIPS
from ..model import MAX_SIZE, Counts, Puzzle, PuzzleError, rules_for

FORMS = (
    "These forms are read: our own (rows of . ~ o # < > ^ v @, each with its count),"
    " the Lisbon course's (ROW, COLUMN and HINT lines), the Toronto course's (CSC384),"
    " the janko.at collection's, and a puzz.link address."
)

_LOOK_ALIKES = str.maketrans(
    {"·": ".", "…": "...", "≈": "~", "–": "-", "—": "-", "−": "-"}
    | dict.fromkeys('|",;\x1a', " ")
    | dict.fromkeys("\ufeff\u200b")
)
_COMMENT = re.compile(r"(?<!\S)(?:#|//|%) *(?![ovms]+\b)[^\W\d]{2}.*|^# \w{1,3}$")
_WORD = re.compile(r"(?![ovms]{3})[^\W\d]{3}")  # three letters that are not a run of marks
_MISSING = ("?", "-", "-1")


class TextLine(NamedTuple):
    """A line of a file, with its number for errors to cite."""

    number: int
    raw: str  # in lower case
    text: str  # also without any comment, and with spaces for separators

    @property
    def words(self) -> list[str]:
        """The parts between the separators."""
        return self.text.split()

    @property
    def is_prose(self) -> bool:
        """Whether it is a title or a remark, which no reader may blame."""
        return bool(_WORD.search(self.text))

    def fault(self, cause: str) -> PuzzleError:
        """The error for something wrong on this line."""
        return PuzzleError(f"line {self.number}: {cause}")


def split_lines(data: bytes) -> list[TextLine]:
    """A file's lines."""
    text = data.decode(json.detect_encoding(data), "replace").lower()
    return [
        TextLine(number, raw, _COMMENT.sub("", raw).translate(_LOOK_ALIKES))
        for number, raw in enumerate(text.splitlines(), 1)
    ]


def from_counts(lines: Sequence[TextLine], pattern: str, marks: Iterable[str]) -> list[TextLine]:
    """The lines that hold data, from the first three in a row that match a pattern.

    Above a whole grid of these marks, one match will do, so that a typo in the others is named.
    """
    data = [line for line in lines if re.search(r"[\w.-]", line.text) and not line.is_prose]
    data = [line for line in data if not line.text.lstrip().startswith("#")]  # it is no mark here
    matches = [re.fullmatch(pattern, " ".join(line.words)) for line in data]
    for at in range(len(data) - 3):
        three = matches[at : at + 3]
        if all(three) or (any(three) and _is_grid(data[at + 3 :], set(marks))):
            return data[at:]
    return []


def _is_grid(lines: Sequence[TextLine], marks: set[str]) -> bool:
    rows = ("".join(line.words) for line in lines)
    return all(len(row) == len(lines) > 1 and marks >= set(row) for row in rows)


def mostly_counts(words: Sequence[str]) -> bool:
    """Whether more than half of these are numbers, so that any other is a typo."""
    return sum(map(str.isdigit, words)) > len(words) / 2


def read_counts(line: TextLine, words: Sequence[str]) -> Counts:
    """Counts, of which any may be left out."""
    for word in words:
        if whole_number(word) is None and word not in _MISSING:
            raise line.fault(f"{quoted(word)} is not a count.")
    return tuple(map(whole_number, words))


def read_fleet(line: TextLine, words: Sequence[str]) -> tuple[int, ...]:
    """A fleet that is written as how many ships there are of 1 cell, of 2, and so on."""
    fleet: list[int] = []
    for length, word in enumerate(words, 1):
        ships = whole_number(word)
        if ships is None or ships > MAX_SHIPS:
            raise line.fault(f"{quoted(word)} is not a number of ships from 0 to {MAX_SHIPS}.")
        fleet += [length] * ships
    return tuple(fleet)


def read_grid(lines: Sequence[TextLine], size: int, marks: Mapping[str, str]) -> str:
    """The cells of a grid with one letter each, in our own marks."""
    if len(lines) != size:
        raise PuzzleError(f"the grid has {len(lines)} rows, and there are counts for {size}.")
    given = ""
    for line in lines:
        row = "".join(line.words)
        if stranger := next((letter for letter in row if letter not in marks), None):
            raise line.fault(f"{quoted(stranger)} is not a mark. Use one of {' '.join(marks)}")
        if len(row) != size:
            raise line.fault(f"the row has {len(row)} cells, and there are counts for {size}.")
        given += "".join(marks[letter] for letter in row)
    return given


def check_size(height: int, width: int) -> None:
    """Refuse a board that is too large or not square."""
    if height > MAX_SIZE:
        raise PuzzleError(f"the puzzle has {height} rows, and {MAX_SIZE} is the most.")
    if width != height:
        raise PuzzleError(f"the puzzle has {height} rows of {width} cells, and must be square.")


def assemble(fleet: Sequence[int], rows: Counts, columns: Counts, given: str) -> Puzzle:
    """The puzzle of these parts, if the fleet can fit."""
    longest_first = tuple(sorted(fleet, reverse=True))
    rules_for(len(rows), longest_first)
    return Puzzle(longest_first, rows, columns, given)
