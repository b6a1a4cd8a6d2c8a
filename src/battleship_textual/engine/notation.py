"""Cells, numbers and fleets as people write them."""

import re
from string import ascii_uppercase

from .errors import RulesError, ShotError, quoted
from .rules import Notation, Rules

_LETTERS = "(?P<row>[A-Z]{1,2})"
_COLUMN = "(?P<col>[0-9]+)"
_GAP = "(?: ?[,-] ?| )"
_CALLS = (
    re.compile(f"{_LETTERS}{_GAP}?{_COLUMN}"),
    re.compile(f"{_COLUMN}{_GAP}?{_LETTERS}"),
    re.compile(f"(?P<row>[0-9]+){_GAP}{_COLUMN}"),
)
_HUGE = 10**9


def whole_number(text: str) -> int | None:
    """The value of ASCII digits, else None. Anything past every limit reads as 10**9."""
    text = text.strip()
    if not (text.isascii() and text.isdigit()):
        return None
    digits = text.lstrip("0")
    return int(digits or "0") if len(digits) < 10 else _HUGE


def row_letters(row: int) -> str:
    """A for row 0, Z for 25, AA for 26."""
    first, last = divmod(row, 26)
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


def row_label(rules: Rules, row: int) -> str:
    match rules.notation:
        case Notation.LETTER_NUMBER:
            return row_letters(row)
        case Notation.NUMBER:
            return f"{row * rules.cols}+"
        case Notation.ROW_COLUMN:
            return str(row + 1)


def cell_name(rules: Rules, cell: int) -> str:
    """The cell in the game's own notation."""
    row, col = divmod(cell, rules.cols)
    match rules.notation:
        case Notation.LETTER_NUMBER:
            return f"{row_letters(row)}{col + 1}"
        case Notation.NUMBER:
            return str(cell + 1)
        case Notation.ROW_COLUMN:
            return f"{row + 1} {col + 1}"


def parse_row(rules: Rules, text: str) -> int | None:
    text = text.strip().upper()
    number = whole_number(text)
    if number is not None:
        return number - 1 if 1 <= number <= rules.rows else None
    return next((row for row in range(rules.rows) if row_letters(row) == text), None)


def parse_cell(rules: Rules, text: str) -> int:
    """The cell that a call names. Raises ShotError, saying what would be valid."""
    call = " ".join(text.split())
    number = whole_number(call)
    if number is not None and rules.notation is Notation.NUMBER and 1 <= number <= rules.cells:
        return number - 1
    for pattern in _CALLS:
        if call.isascii() and (found := pattern.fullmatch(call.upper())):
            row, col = parse_row(rules, found["row"]), whole_number(found["col"])
            if row is not None and col and col <= rules.cols:
                return row * rules.cols + col - 1
    raise invalid_call(rules)


def other_alphabet(text: str) -> str | None:
    """What to tell a player whose text holds a letter that is not Latin, or None if it has none."""
    for char in text:
        if char.isalpha() and not char.isascii():
            return f"{quoted(char)} is not a letter from A to Z. Switch to a Latin keyboard layout."
    return None


def invalid_call(rules: Rules) -> ShotError:
    valid = f"Call one from {cell_name(rules, 0)} to {cell_name(rules, rules.cells - 1)}, row first"
    if rules.notation is Notation.ROW_COLUMN:
        valid = f"Give a row from 1 to {rules.rows} and a column from 1 to {rules.cols}"
    return ShotError(rules.wording.invalid or f"That is not a cell here. {valid}.")


def parse_fleet(text: str) -> tuple[int, ...]:
    """Ship lengths from text such as `5,4,3,3,2`."""
    lengths = []
    for word in text.replace(",", " ").split() or [text]:
        length = whole_number(word)
        if length is None:
            raise RulesError(f"{quoted(word)} is not a ship's length. Write a fleet as 5,4,3,3,2.")
        lengths.append(length)
    return tuple(lengths)


def format_fleet(rules: Rules) -> str:
    return ",".join(map(str, rules.lengths))
