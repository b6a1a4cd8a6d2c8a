"""What the readers share: the lines of a file, counts, and checks on the size and the fleet."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...engine import quoted, whole_number
from ..model import FLEETS, Counts, Puzzle, PuzzleError, rules_for

MAX_SIZE = 15
_LARGE_FLEET = (5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1)
STANDARD_FLEETS = {sum(fleet): fleet for fleet in (*FLEETS.values(), _LARGE_FLEET)}
"""The fleets that puzzles are published with, by their number of cells."""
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
# A comment is a sign and then a word, or a short tag such as "# v2". "# o v" is a row of marks.
_COMMENT = re.compile(r"(?<!\S)(?:#|//|%) *(?![ovms]+\b)[^\W\d]{2}.*|^# \w{1,3}$")
_WORD = re.compile(r"(?![ovms]{3})[^\W\d]{3}")  # three letters that are not a run of marks
_LEFT_OUT = ("?", "-", "-1")


class TextLine(NamedTuple):
    number: int
    raw: str  # in lower case
    text: str  # also without any comment, and with spaces for separators

    @property
    def words(self) -> list[str]:
        return self.text.split()

    @property
    def is_prose(self) -> bool:
        """Whether it is a title or a remark, which the readers skip."""
        return bool(_WORD.search(self.text))

    def fault(self, cause: str) -> PuzzleError:
        return PuzzleError(f"line {self.number}: {cause}")


def split_lines(data: bytes) -> list[TextLine]:
    text = data.decode(json.detect_encoding(data), "replace").lower()
    return [
        TextLine(number, raw, _COMMENT.sub("", raw).translate(_LOOK_ALIKES))
        for number, raw in enumerate(text.splitlines(), 1)
    ]


def mostly_counts(words: Sequence[str]) -> bool:
    """Whether more than half of these are numbers, in which case the others are typos."""
    return sum(map(str.isdigit, words)) > len(words) / 2


def read_counts(line: TextLine, words: Sequence[str]) -> Counts:
    for word in words:
        if whole_number(word) is None and word not in _LEFT_OUT:
            raise line.fault(f"{quoted(word)} is not a count.")
    return tuple(map(whole_number, words))


def check_size(height: int, width: int) -> None:
    if height > MAX_SIZE:
        raise PuzzleError(f"the puzzle has {height} rows, and {MAX_SIZE} is the most.")
    if width != height:
        raise PuzzleError(f"the puzzle has {height} rows of {width} cells, and must be square.")


def assemble(fleet: Sequence[int], rows: Counts, columns: Counts, given: str) -> Puzzle:
    """Make the puzzle, or raise PuzzleError if its fleet cannot fit."""
    longest_first = tuple(sorted(fleet, reverse=True))
    rules_for(len(rows), longest_first)
    return Puzzle(longest_first, rows, columns, given)
