"""How a list describes a ship: by its cells, its two ends, or its start and direction."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from ..engine.errors import ShotError, printable, quoted
from ..engine.notation import cell_name, parse_cell, parse_row
from ..engine.rules import Notation, Rules, Ship
from .errors import fault
from .fleet import Found
from .text import TextLine

Direction = tuple[int, int]  # the rows down and the columns right from one cell to the next

# `B2ACROSS` begins with a cell, and `D5STROYER` does not.
CELL = re.compile(r"(?<![A-Z])([A-Z]{1,2})(\d++)(?!(?!HORIZ|VERT|ACROSS|RIGHT|[NS]O.TH)[A-Z]{5})")
NUMBER = re.compile(r"(\d++)")
UNCLEAR = "it is not clear which letter and number are the cell. Write a ship like B2 H 5."

_MOST = 0.65  # of a list's descriptions: two in three
_LONGEST_NAME = 3  # words; more are a remark
_LONG_WORD = re.compile(r"[^\W\d_]{3,}")
_ROW_FIRST = "A letter names the row, and a number the column."
_TRANSPOSED = re.compile(r"\b(?:COL[A-Z]*+|X)\W++[A-Z]\b")
_STRAY = re.compile(r"ROW\W++[A-Z]\W++\w\W++COL")  # between the row and the column
_NOT_TWO_ENDS = re.compile(r"\b([A-Z])(\d++)\W++(?!\1)[A-Z]\W++(?!\2\b)\d")  # as in B2 H 5
_DIRECTIONS = {
    re.compile("H|HOR|HORIZ.*|ACROSS|R|RIGHT.*|E|EAST.*"): (0, 1),
    re.compile("V|VER|VERT.*|D|DOWN.*|S|SOUTH.*"): (1, 0),
    re.compile("L|LEFT.*|W|WEST.*"): (0, -1),
    re.compile("U|UP|UPWARD.*|N|NORTH.*"): (-1, 0),
}
_WAYS = {(0, 1): "right", (1, 0): "down", (0, -1): "left", (-1, 0): "up"}


class Description(NamedTuple):
    """What a passage says of a ship."""

    passage: TextLine
    calls: list[str]
    named: Ship | None
    name: list[str]  # the words or the letter that name that ship
    words: list[str]  # all that may be a name, in the fleet or not
    numbers: set[int]  # those that are no part of a cell
    ways: dict[str, Direction]  # the words that name a direction
    passed_over: bool  # whether something else in the passage looks more like its cell


def read_description(
    passage: TextLine, pattern: re.Pattern[str], most: int, names: dict[str, Ship], rules: Rules
) -> Description:
    """Take a passage apart. Its cells are the first `most` that `pattern` finds, or all for 0."""
    calls = [" ".join(each.groups()) for each in pattern.finditer(passage.text)][: most or None]
    rest = pattern.sub(" ", passage.text, count=most)
    words, numbers = re.findall("[A-Z]+", rest), {int(n[:9]) for n in NUMBER.findall(rest)}
    named = next((s for name, s in names.items() if name in rest or name[:3] in words), None)
    initials = {ship.letter: ship for ship in rules.fleet if ship.name[0].upper() == ship.letter}
    naming = {word for word in {*words} for key in names if key in word or key[:3] == word}
    name = [word for word in dict.fromkeys(words) if word in naming]
    if not named and words and words[0] in initials and (words[1:] or calls[1:]):
        name = [words.pop(0)]
        named = initials[name[0]]
    ways = {
        word: direction
        for word in {*words}
        for spelling, direction in _DIRECTIONS.items()
        if spelling.fullmatch(word)
    }
    earlier = CELL.search(pattern.split(passage.text, maxsplit=1)[0])
    other = {*re.findall(r"(?<![A-Z])([A-J])\d", rest)} - ways.keys()
    passed_over = bool(earlier or other or _STRAY.search(passage.text))
    long_words = [word for word in _LONG_WORD.findall(rest) if word not in ways]
    return Description(passage, calls, named, name, long_words, numbers, ways, passed_over)


def as_ship(said: Description, name: str, whole_list: list[Description], rules: Rules) -> Found:
    """The ship that one of the list's descriptions stands for. Raises BoardFileError."""
    blame = partial(fault, first=said.passage.number)
    if _TRANSPOSED.search(said.passage.text):
        raise blame("a letter names a column, and here letters name rows. Write cells like B2.")
    places = []
    advice = "" if said.calls[0].isdigit() else f" {_ROW_FIRST}"
    for call in said.calls:
        written = replace(rules, notation=Notation.NUMBER) if call.isdigit() else rules
        try:
            places.append(divmod(parse_cell(written, call), rules.cols))
        except ShotError:
            span = f"{cell_name(written, 0)} to {cell_name(written, rules.cells - 1)}"
            cell = quoted(call.replace(" ", ""))
            raise blame(f"{cell} is off the board, {span}.{advice}") from None
    if len(places) == 1:
        if said.passed_over:
            raise blame(UNCLEAR)
        (row, col), length = places[0], _length(said, whole_list, rules)
        down, right = _direction(said, whole_list, length, rules)
        places.append((row + down * (length - 1), col + right * (length - 1)))
        if not (length and 0 <= places[1][0] < rules.rows and 0 <= places[1][1] < rules.cols):
            subject = f"{name}, of length {length}," if name else f"a ship of length {length}"
            start, way = said.calls[0].replace(" ", ""), _WAYS[down, right]
            raise blame(f"{subject} leaves the board going {way} from {start}.{advice}")
    if len(places) == 2:
        (top, left), (bottom, right) = sorted(places)
        if top != bottom and left != right:
            raise blame(f"{name or 'the ship'}'s ends are not in one row or column.")
        places = list(product(range(top, bottom + 1), range(left, right + 1)))
    cells = tuple(sorted({row * rules.cols + col for row, col in places}))
    return Found(cells, said.named.name if said.named else "", name, said.passage.number, blame)


def own_names(whole_list: list[Description]) -> Iterator[str]:
    """What the list calls each ship, as a message would put it, or nothing."""
    # A word that most ships have is a key, such as `start`, unless it is from the fleet.
    counts = Counter(word for each in whole_list for word in {*each.words})
    rare = {word for word in counts if counts[word] < _MOST * len(whole_list)}
    all_have_names = _usually([not rare.isdisjoint(each.words) for each in whole_list])
    for said in whole_list:
        words = [word for word in said.words if word in rare or word in said.name]
        if not (all_have_names and 0 < len(words) <= _LONGEST_NAME):
            words = said.name
        name = printable(" ".join(dict.fromkeys(words)).title(), 30)
        yield f"ship {quoted(name)}" if len(name) == 1 else name and f"the {name}"


def _length(said: Description, whole_list: list[Description], rules: Rules) -> int:
    """The length of a ship that is given by its start."""
    if len(said.numbers) > 1:
        raise fault("it is not clear which number is the ship's length.", said.passage.number)
    if said.numbers:
        return min(said.numbers)
    if said.named:
        return said.named.length
    if 1 in rules.lengths and not said.ways:
        return 1
    if len(set(rules.lengths)) == 1 and not _usually([bool(each.numbers) for each in whole_list]):
        return rules.lengths[0]
    cause = "the ship's length is not given. It has no name from the fleet either."
    raise fault(f"{cause} Write a ship like B2 H 5, or B2-B6.", said.passage.number)


def _direction(
    said: Description, whole_list: list[Description], length: int, rules: Rules
) -> Direction:
    """The direction of such a ship. One that says less than the others may be a typo's remains."""
    blame = partial(fault, first=said.passage.number)
    spelled_out = _usually([any(len(word) > 1 for word in each.ways) for each in whole_list])
    directions = {
        direction for word, direction in said.ways.items() if len(word) > 1 or not spelled_out
    }
    one_cell = length == 1 and not (said.named and said.named.length > 1)
    all_across = rules.horizontal and not any(each.ways for each in whole_list)
    if not directions and (one_cell or all_across):
        directions = {(0, 1)}
    if len(directions) != 1:
        words = "across or down" if spelled_out else "H or V"
        raise blame(f"the ship's direction is not clear. Write it as {words}.")
    # `F2-H` may be what is left of `F2-H2`, and `F3 H 3` of `F3 H3`.
    by_ends = sum(len(each.calls) > 1 for each in whole_list)
    unusual = length > 1 and by_ends >= _MOST * sum(size > 1 for size in rules.lengths)
    ways_are_rows = all(parse_row(rules, word) is not None for word in said.ways)
    if unusual and ways_are_rows and not _NOT_TWO_ENDS.search(said.passage.text):
        raise blame("the ship has one end, and the others have two. Write it like B2-B6.")
    return directions.pop()


def _usually(facts: list[bool]) -> bool:
    return sum(facts) >= _MOST * len(facts)
