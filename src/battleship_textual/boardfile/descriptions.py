"""Reading one ship of a list: its cells (`B2 B3 B4`), its ends (`B2-B4`) or its start (`B2 H 3`).

A ship that says less than the others in its list is refused as a likely typo. Among ships that are
given by their ends, `F2-H` is what is left of `F2-H2`, and not a horizontal ship that starts at F2.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from ..engine import Notation, Rules, Ship, ShotError, printable, quoted
from ..engine.notation import cell_name, parse_cell, parse_row
from .fleet import FoundShip
from .text import TextLine, error_at

Direction = tuple[int, int]  # the rows down and the columns right from one cell to the next

# `B2ACROSS` begins with a cell, and `D5STROYER` does not.
CELL = re.compile(r"(?<![A-Z])([A-Z]{1,2})(\d++)(?!(?!HORIZ|VERT|ACROSS|RIGHT|[NS]O.TH)[A-Z]{5})")
NUMBER = re.compile(r"(\d++)")
UNCLEAR = "it is not clear which letter and number are the cell. Write a ship like B2 H 5."

_MAJORITY = 0.65  # two in three of a list's ships
_MAX_NAME_WORDS = 3  # more are a remark
_LONG_WORD = re.compile(r"[^\W\d_]{3,}")
_LETTERED_COLUMN = re.compile(r"\b(?:COL[A-Z]*+|X)\W++[A-Z]\b")
_SPLIT_CELL = re.compile(r"ROW\W++[A-Z]\W++\w\W++COL")  # something is between row and column
_NOT_TWO_ENDS = re.compile(r"\b([A-Z])(\d++)\W++(?!\1)[A-Z]\W++(?!\2\b)\d")  # as in B2 H 5
_DIRECTIONS = {
    re.compile("H|HOR|HORIZ.*|ACROSS|R|RIGHT.*|E|EAST.*"): (0, 1),
    re.compile("V|VER|VERT.*|D|DOWN.*|S|SOUTH.*"): (1, 0),
    re.compile("L|LEFT.*|W|WEST.*"): (0, -1),
    re.compile("U|UP|UPWARD.*|N|NORTH.*"): (-1, 0),
}
_DIRECTION_NAMES = {(0, 1): "right", (1, 0): "down", (0, -1): "left", (-1, 0): "up"}


class Description(NamedTuple):
    passage: TextLine
    cells: list[str]  # as they are written
    ship: Ship | None  # the ship of the fleet that the passage names
    name: list[str]  # the words or the letter that name that ship
    words: list[str]  # all that may be a name, in the fleet or not
    numbers: set[int]  # those that are no part of a cell
    directions: dict[str, Direction]  # by the word that names each
    cell_in_doubt: bool  # something else in the passage looks more like its cell


def read_description(
    passage: TextLine, cell: re.Pattern[str], max_cells: int, names: dict[str, Ship], rules: Rules
) -> Description:
    """Take a passage apart. Its cells are the first `max_cells` matches of `cell`, or all for 0."""
    cells = [" ".join(each.groups()) for each in cell.finditer(passage.text)][: max_cells or None]
    rest = cell.sub(" ", passage.text, count=max_cells)
    words, numbers = re.findall("[A-Z]+", rest), {int(n[:9]) for n in NUMBER.findall(rest)}
    ship = next((s for name, s in names.items() if name in rest or name[:3] in words), None)
    initials = {ship.letter: ship for ship in rules.fleet if ship.name[0].upper() == ship.letter}
    name = [w for w in dict.fromkeys(words) if any(key in w or key[:3] == w for key in names)]
    if not ship and words and words[0] in initials and (words[1:] or cells[1:]):
        name = [words.pop(0)]
        ship = initials[name[0]]
    directions = {
        word: direction
        for word in {*words}
        for spelling, direction in _DIRECTIONS.items()
        if spelling.fullmatch(word)
    }
    earlier_cell = CELL.search(cell.split(passage.text, maxsplit=1)[0])
    other_rows = {*re.findall(r"(?<![A-Z])([A-J])\d", rest)} - directions.keys()
    in_doubt = bool(earlier_cell or other_rows or _SPLIT_CELL.search(passage.text))
    long_words = [word for word in _LONG_WORD.findall(rest) if word not in directions]
    return Description(passage, cells, ship, name, long_words, numbers, directions, in_doubt)


def as_ship(this: Description, name: str, whole_list: list[Description], rules: Rules) -> FoundShip:
    """Work out the cells of the ship that is described, or raise BoardFileError."""
    error = partial(error_at, line=this.passage.number)
    if _LETTERED_COLUMN.search(this.passage.text):
        raise error("a letter names a column, and here letters name rows. Write cells like B2.")
    places = []
    advice = "" if this.cells[0].isdigit() else " A letter names the row, and a number the column."
    for text in this.cells:
        written = replace(rules, notation=Notation.NUMBER) if text.isdigit() else rules
        try:
            places.append(divmod(parse_cell(written, text), rules.cols))
        except ShotError:
            span = f"{cell_name(written, 0)} to {cell_name(written, rules.cells - 1)}"
            cell = quoted(text.replace(" ", ""))
            raise error(f"{cell} is off the board, {span}.{advice}") from None
    if len(places) == 1:  # a start, from which to find the other end
        if this.cell_in_doubt:
            raise error(UNCLEAR)
        (row, col), length = places[0], _length(this, whole_list, rules)
        down, right = _direction(this, whole_list, length, rules)
        places.append((row + down * (length - 1), col + right * (length - 1)))
        if not (length and 0 <= places[1][0] < rules.rows and 0 <= places[1][1] < rules.cols):
            subject = f"{name}, of length {length}," if name else f"a ship of length {length}"
            start, way = this.cells[0].replace(" ", ""), _DIRECTION_NAMES[down, right]
            raise error(f"{subject} leaves the board going {way} from {start}.{advice}")
    if len(places) == 2:
        (top, left), (bottom, right) = sorted(places)
        if top != bottom and left != right:
            raise error(f"{name or 'the ship'}'s ends are not in one row or column.")
        places = list(product(range(top, bottom + 1), range(left, right + 1)))
    cells = tuple(sorted({row * rules.cols + col for row, col in places}))
    return FoundShip(cells, this.ship.name if this.ship else "", name, this.passage.number, error)


def names_for_messages(whole_list: list[Description]) -> Iterator[str]:
    """Yield what the list calls each ship, such as `the Cruiser`, or an empty text."""
    # A word that most ships have is a key, such as `start`, unless it is from the fleet.
    counts = Counter(word for each in whole_list for word in {*each.words})
    rare = {word for word in counts if counts[word] < _MAJORITY * len(whole_list)}
    have_names = _mostly([not rare.isdisjoint(each.words) for each in whole_list])
    for each in whole_list:
        words = [word for word in each.words if word in rare or word in each.name]
        if not (have_names and 0 < len(words) <= _MAX_NAME_WORDS):
            words = each.name
        name = printable(" ".join(dict.fromkeys(words)).title(), 30)
        yield f"ship {quoted(name)}" if len(name) == 1 else name and f"the {name}"


def _length(this: Description, whole_list: list[Description], rules: Rules) -> int:
    if len(this.numbers) > 1:
        raise error_at("it is not clear which number is the ship's length.", this.passage.number)
    if this.numbers:
        return min(this.numbers)
    if this.ship:
        return this.ship.length
    if 1 in rules.lengths and not this.directions:
        return 1
    if len(set(rules.lengths)) == 1 and not _mostly([bool(each.numbers) for each in whole_list]):
        return rules.lengths[0]
    cause = "the ship's length is not given. It has no name from the fleet either."
    raise error_at(f"{cause} Write a ship like B2 H 5, or B2-B6.", this.passage.number)


def _direction(
    this: Description, whole_list: list[Description], length: int, rules: Rules
) -> Direction:
    error = partial(error_at, line=this.passage.number)
    in_words = _mostly([any(len(word) > 1 for word in each.directions) for each in whole_list])
    directions = {way for word, way in this.directions.items() if len(word) > 1 or not in_words}
    one_cell = length == 1 and not (this.ship and this.ship.length > 1)
    all_across = rules.horizontal and not any(each.directions for each in whole_list)
    if not directions and (one_cell or all_across):
        directions = {(0, 1)}
    if len(directions) != 1:
        words = "across or down" if in_words else "H or V"
        raise error(f"the ship's direction is not clear. Write it as {words}.")
    by_ends = sum(len(each.cells) > 1 for each in whole_list)
    unusual = length > 1 and by_ends >= _MAJORITY * sum(size > 1 for size in rules.lengths)
    may_be_row = all(parse_row(rules, word) is not None for word in this.directions)
    if unusual and may_be_row and not _NOT_TWO_ENDS.search(this.passage.text):
        raise error("the ship has one end, and the others have two. Write it like B2-B6.")
    return directions.pop()


def _mostly(facts: list[bool]) -> bool:
    return sum(facts) >= _MAJORITY * len(facts)
