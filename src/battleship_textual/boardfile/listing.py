"""Reading a list of ships: each way to take the file is tried, and only one may fit the fleet."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from ..engine.layout import Layout
from ..engine.notation import cell_name, other_alphabet
from ..engine.rules import MAX_SHIPS, Notation, Rules, Ship
from .descriptions import CELL, NUMBER, UNCLEAR, as_ship, own_names, read_description
from .errors import BoardFileError, fault
from .fleet import as_fleet
from .passages import groupings
from .text import TextLine

_MAX_CHARACTERS = 30_000  # the largest fleet, cell by cell in JSON, takes less
_CELLS = (
    CELL,
    re.compile(r"\b(\d++)([A-Z]{1,2})\b"),
    # X and Y are axes, not rows.
    re.compile(r"\b(?![XY]\b)([A-Z])\W++(?:(?:COL|ROW|Y)[A-Z]*+\W++)?(\d++)"),
)
_LONE_NUMBER = re.compile(r"(?<![A-Z\d])(\d++)")
_DEPLOYED = re.compile(r"\b(\d++)(?=(?:\s*+,\s*+\d++){,20}+[\s,]*+\])")  # as in [6, 16, 26]
_LETTER_FIRST = re.compile(r"\D*?\b[A-J]\W++(?:COL[A-Z]*+\W++)?(?:10|\d)\b")
_NUMBER_FIRST = re.compile(r"\b[HV]\W++\d++\W++[A-J]\b|\d\W++[A-J]\W++[HV]\W++\d")  # 4,V,1,A
_NOISE = re.compile(
    r"^\W*+\d++[.)]\s|(?<!\d)\d++ ?X ?\d++|\b(?:ID|NO|PLAYER|HITS)\W*+\d++|SHIP_?\d++"
)
_KEY = re.compile(r"(HORIZ|VERT)[A-Z]{,7}+[\"']?\s*+[:=](?!\W*+[A-Z]{1,2}\d)")
_FLAG = re.compile(r"(?:IS_?)?(HORIZ|VERT)[A-Z]{,7}+[\"']?\s*+[:=]\W*+(TRUE|YES|1|FALSE|NO|0)\b")
_BARE = "bare numbers do not say which is the row, or where counting starts. Write cells like B2."


class _Failure(NamedTuple):
    """Why one way to read the file gives no layout, and how unlikely it is that it was meant."""

    doubt: int
    reach: int  # the cells of the fleet that it found ships for
    error: BoardFileError


def read_list(lines: list[TextLine], rules: Rules, to_beat: int) -> Layout | None:
    """The listed ships, or None if the file is no list.

    Raises BoardFileError for a faulty list, if it has ships for more cells than `to_beat`.
    """
    lines = [TextLine(number, text.strip(" ")) for number, text in lines]  # padding has no limit
    if sum(len(text) for _, text in lines) > _MAX_CHARACTERS:
        return None
    layouts, failures = [], []
    for reading in _readings(lines, rules):
        if isinstance(reading, _Failure):
            failures.append(reading)
        elif reading:
            layouts.append(reading)
    if len({frozenset(layout) for layout in layouts}) > 1:
        raise BoardFileError("the list is ambiguous. Give each ship's two ends, like B2-B6.")
    if layouts:
        return layouts[0]
    likeliest = min(failures, key=lambda failure: failure.doubt, default=None)
    if not likeliest or likeliest.reach <= to_beat:
        return None
    unclear = [number for number, text in lines if _NUMBER_FIRST.search(text)]
    if len(unclear) * 2 > len(rules.fleet):
        raise fault(UNCLEAR, unclear[0])
    raise likeliest.error


def _readings(lines: list[TextLine], rules: Rules) -> Iterator[Layout | _Failure | None]:
    """What comes of each way to cut the file into passages, with each way to write a cell."""
    for grouping in groupings(lines):
        passages = _with_numbers(grouping)
        if len(passages) > 4 * MAX_SHIPS:
            continue
        # In `B 2 H 5`, only the first that looks like a cell is one.
        for pattern, most in product(_patterns(passages, rules), (0, 1)):
            yield _read_cells(passages, pattern, most, rules)
        yield _refuse_bare_numbers(passages, rules)


def _with_numbers(passages: list[TextLine]) -> list[TextLine]:
    """The passages that hold a number, and so may hold a cell, without their noise."""
    # A list that has only one of the two words as a key uses it for true or false.
    flagged = len({key for _, text in passages for key in _KEY.findall(text)}) == 1
    return [
        TextLine(number, _without_noise(text, flagged=flagged))
        for number, text in passages
        if NUMBER.search(text)
    ]


def _read_cells(
    passages: list[TextLine], pattern: re.Pattern[str], most: int, rules: Rules
) -> Layout | _Failure | None:
    """Read a ship from each passage with a cell. None if too few have one for it to be a list."""
    passages = [passage for passage in passages if pattern.search(passage.text)]
    if not passages:
        return None
    if pattern is CELL:  # elsewhere a lone number may be part of a cell
        passages = _uncounted(passages)
    names = _names(passages, rules)
    descriptions = [read_description(passage, pattern, most, names, rules) for passage in passages]
    ships, errors = [], []
    for description, name in zip(descriptions, own_names(descriptions), strict=True):
        try:
            ships.append(as_ship(description, name, descriptions, rules))
        except BoardFileError as error:
            errors.append(error)
    if not errors:
        numbered = descriptions[0].calls[0].isdigit()
        written = replace(rules, notation=Notation.NUMBER if numbered else Notation.LETTER_NUMBER)
        place = passages[0].number, passages[-1].number
        try:
            return as_fleet(ships, rules, place, partial(cell_name, written))
        except BoardFileError as error:
            errors.append(error)
    if len(passages) * 2 < len(rules.fleet):
        return None
    sound = Counter(len(ship.cells) for ship in ships) & Counter(rules.lengths)
    return _Failure(_doubt(passages, sound.total(), rules), sum(sound.elements()), errors[0])


def _refuse_bare_numbers(passages: list[TextLine], rules: Rules) -> _Failure | None:
    """Why a list cannot be read if its cells are pairs of numbers, or have foreign letters."""
    paired = [passage for passage in passages if len(NUMBER.findall(passage.text)) > 1]
    if len(paired) <= 2:
        return None
    before_digits = "".join(re.findall(r"\w(?=\d)", paired[0].text))
    cause = other_alphabet(before_digits) or _BARE
    return _Failure(_doubt(paired, 0, rules) - 1, 0, fault(cause, paired[0].number))


def _patterns(passages: list[TextLine], rules: Rules) -> tuple[re.Pattern[str], ...]:
    """The ways in which these passages may write a cell."""
    # Numbers that all stop at the board's width are rows and columns, not numbered cells.
    top = max((int(n[:9]) for _, text in passages for n in NUMBER.findall(text)), default=0)
    lettered = sum(bool(_LETTER_FIRST.match(text)) for _, text in passages)
    if top <= rules.cols or lettered * 2 > len(rules.fleet):
        return _CELLS
    if rules.notation is Notation.NUMBER:
        return *_CELLS, _LONE_NUMBER
    return _CELLS if rules.sizes else (*_CELLS, _DEPLOYED)  # a number's row depends on the width


def _doubt(passages: list[TextLine], sound: int, rules: Rules) -> int:
    """How unlikely a reading is: the likeliest has a passage to a ship, and most are understood."""
    return 2 * (abs(len(passages) - len(rules.fleet)) - sound)


def _without_noise(text: str, *, flagged: bool) -> str:
    def direction(flag: re.Match[str]) -> str:
        return " ACROSS " if (flag[1] == "HORIZ") == (flag[2] in "TRUE YES 1") else " DOWN "

    text = _FLAG.sub(direction, _NOISE.sub(" ", text))
    return re.sub("HORIZ|VERT", "", text) if flagged else text  # `vertical: flase` tells nothing


def _uncounted(passages: list[TextLine]) -> list[TextLine]:
    """Without the numbers that only count the ships: `Ship 1`, `Ship 2`."""
    for start in (0, 1):
        parts = [_LONE_NUMBER.split(text, maxsplit=1) for _, text in passages]
        if all(part[1:2] == [f"{count}"] for count, part in enumerate(parts, start)):
            return [
                TextLine(n, " ".join(p[::2])) for (n, _), p in zip(passages, parts, strict=True)
            ]
    return passages


def _names(passages: list[TextLine], rules: Rules) -> dict[str, Ship]:
    """The ship that each word stands for."""
    names = {word: ship for ship in rules.fleet for word in ship.name.upper().split()}
    # The older board game has a cruiser of 3, and its destroyer is our patrol boat.
    text = " ".join(text for _, text in passages)
    if "CRUISER" in text and {"DESTROYER", "SUBMARINE", "PATROL"} <= names.keys():
        names["CRUISER"] = names["DESTROYER"]
        if not re.search("PATROL|BOAT", text):
            names["DESTROYER"] = names["PATROL"]
    return names
