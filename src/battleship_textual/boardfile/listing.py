"""Reading a list of ships.

The file is split into passages, each of which may describe one ship: a line, a paragraph or an
item in brackets. Each way to split it is tried with each way to write a cell, such as `B2`, `2B` or
`B, 2`. All the readings that give a legal fleet must agree.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, product
from typing import NamedTuple

from ..engine import MAX_SHIPS, Layout, Notation, Rules, Ship
from ..engine.notation import cell_name, other_alphabet
from .descriptions import CELL, NUMBER, UNCLEAR, as_ship, names_for_messages, read_description
from .fleet import as_layout
from .text import BoardFileError, TextLine, error_at

_MAX_CHARACTERS = 30_000  # the largest fleet, cell by cell in JSON, takes less
_MAX_DEPTH = 4  # of brackets
_LETTERED_CELLS = (
    CELL,
    re.compile(r"\b(\d++)([A-Z]{1,2})\b"),
    re.compile(r"\b(?![XY]\b)([A-Z])\W++(?:(?:COL|ROW|Y)[A-Z]*+\W++)?(\d++)"),  # X and Y are axes
)
_LONE_NUMBER = re.compile(r"(?<![A-Z\d])(\d++)")
_BRACKETED_NUMBER = re.compile(r"\b(\d++)(?=(?:\s*+,\s*+\d++){,20}+[\s,]*+\])")  # [6, 16, 26]
_LETTER_FIRST = re.compile(r"\D*?\b[A-J]\W++(?:COL[A-Z]*+\W++)?(?:10|\d)\b")
_NUMBER_FIRST = re.compile(r"\b[HV]\W++\d++\W++[A-J]\b|\d\W++[A-J]\W++[HV]\W++\d")  # 4,V,1,A
_NOISE = re.compile(  # numbers that are neither cells nor lengths: `1. `, `10x10` or `id: 3`
    r"^\W*+\d++[.)]\s|(?<!\d)\d++ ?X ?\d++|\b(?:ID|NO|PLAYER|HITS)\W*+\d++|SHIP_?\d++"
)
_KEY = re.compile(r"(HORIZ|VERT)[A-Z]{,7}+[\"']?\s*+[:=](?!\W*+[A-Z]{1,2}\d)")
_FLAG = re.compile(r"(?:IS_?)?(HORIZ|VERT)[A-Z]{,7}+[\"']?\s*+[:=]\W*+(TRUE|YES|1|FALSE|NO|0)\b")
_BARE = "bare numbers do not say which is the row, or where counting starts. Write cells like B2."


class _Failure(NamedTuple):
    doubt: int  # how unlikely it is that the writer meant this reading
    cells_found: int  # in the ships of the fleet that it did find
    error: BoardFileError


def read_list(lines: list[TextLine], rules: Rules, cells_to_beat: int) -> Layout | None:
    """Return the listed ships, or None if the file is not a list.

    A faulty list raises BoardFileError if it explains more ship cells than `cells_to_beat`, which
    is how well the file reads as a grid.
    """
    lines = [TextLine(number, text.strip(" ")) for number, text in lines]  # padding has no limit
    if sum(len(text) for _, text in lines) > _MAX_CHARACTERS:
        return None
    readings = [reading for reading in _readings(lines, rules) if reading]
    layouts = [reading for reading in readings if not isinstance(reading, _Failure)]
    if len({frozenset(layout) for layout in layouts}) > 1:
        raise BoardFileError("the list is ambiguous. Give each ship's two ends, like B2-B6.")
    if layouts:
        return layouts[0]
    failures = [reading for reading in readings if isinstance(reading, _Failure)]
    likeliest = min(failures, key=lambda failure: failure.doubt, default=None)
    if not likeliest or likeliest.cells_found <= cells_to_beat:
        return None
    unclear = [number for number, text in lines if _NUMBER_FIRST.search(text)]
    if len(unclear) * 2 > len(rules.fleet):
        raise error_at(UNCLEAR, unclear[0])
    raise likeliest.error


def _readings(lines: list[TextLine], rules: Rules) -> Iterator[Layout | _Failure | None]:
    for splitting in _passage_splittings(lines):
        passages = _with_numbers(splitting)
        if len(passages) > 4 * MAX_SHIPS:
            continue
        # One cell to a passage is tried too, because in `B 2 H 5` only the first pair is a cell.
        for pattern, max_cells in product(_cell_patterns(passages, rules), (0, 1)):
            yield _read(passages, pattern, max_cells, rules)
        yield _bare_numbers_failure(passages, rules)


def _passage_splittings(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    """Split the file by lines, then by paragraphs, then into the items at each bracket depth."""
    yield _with_headings([line for line in lines if line.text.strip()])
    pieces: list[tuple[TextLine, int]] = []  # each with its depth
    depth = 0
    for number, text in lines:
        for piece in re.split(r"([\[\]{}(),;]|^\s*+- |^\s*+$)", text):
            pieces.append((TextLine(number, piece), depth - (piece in list("]})"))))
            depth += (piece in list("[{(")) - (piece in list("]})"))
        pieces.append((TextLine(number, "\n" if text.strip() else "\n\n"), depth))
    yield _joined([(line, line.text.strip(" ") not in ("-", "\n\n")) for line, _ in pieces])
    for level in range(_MAX_DEPTH + 1):
        ends = (",", ";") if level else (",", ";", "\n")
        yield _joined([(p, at > level or (at == level and p.text not in ends)) for p, at in pieces])


def _joined(pieces: list[tuple[TextLine, bool]]) -> list[TextLine]:
    """Make a passage of each run of pieces that are flagged True. The others are separators."""
    runs = ([line for line, _ in run] for keep, run in groupby(pieces, lambda p: p[1]) if keep)
    passages = []
    for run in runs:
        if written := [line for line in run if line.text.strip()]:
            passages.append(TextLine(written[0].number, "".join(line.text for line in run)))
    return passages


def _with_headings(lines: list[TextLine]) -> list[TextLine]:
    """Put a table's headings before their values, as in `START: B2, LENGTH: 3`."""
    keys: list[str] = []
    passages: list[TextLine] = []
    for number, text in lines:
        if passages and passages[-1].text.count('"') % 2 and text.count('"') % 2:
            start = passages.pop()  # a spreadsheet's cell may hold a line break
            number, text = start.number, f"{start.text} {text}"
        fields = re.split("[,;\t|]", text)
        if not re.search(r"\d", text):
            headings = [field for field in fields if re.search("[A-Z]", field)]
            keys = fields if len(headings) > 1 else keys
        elif len(fields) == len(keys):
            text = ", ".join(f"{key}: {field}" for key, field in zip(keys, fields, strict=True))
        passages.append(TextLine(number, text))
    return passages


def _with_numbers(passages: list[TextLine]) -> list[TextLine]:
    """Keep the passages that may hold a cell, drop their noise, and turn flags into directions."""
    # A list that has only one of `horizontal` and `vertical` as a key uses it for true or false.
    has_flags = len({key for _, text in passages for key in _KEY.findall(text)}) == 1

    def direction(flag: re.Match[str]) -> str:
        return " ACROSS " if (flag[1] == "HORIZ") == (flag[2] in "TRUE YES 1") else " DOWN "

    def tidy(text: str) -> str:
        text = _FLAG.sub(direction, _NOISE.sub(" ", text))
        return re.sub("HORIZ|VERT", "", text) if has_flags else text  # as in `vertical: flase`

    return [TextLine(number, tidy(text)) for number, text in passages if NUMBER.search(text)]


def _cell_patterns(passages: list[TextLine], rules: Rules) -> tuple[re.Pattern[str], ...]:
    # Numbers that all stop at the board's width are rows and columns, not numbered cells.
    top = max((int(n[:9]) for _, text in passages for n in NUMBER.findall(text)), default=0)
    lettered = sum(bool(_LETTER_FIRST.match(text)) for _, text in passages)
    if top <= rules.cols or lettered * 2 > len(rules.fleet):
        return _LETTERED_CELLS
    if rules.notation is Notation.NUMBER:
        return *_LETTERED_CELLS, _LONE_NUMBER
    # A numbered cell's row depends on the width, so the board must have a fixed size.
    return _LETTERED_CELLS if rules.sizes else (*_LETTERED_CELLS, _BRACKETED_NUMBER)


def _read(
    passages: list[TextLine], pattern: re.Pattern[str], max_cells: int, rules: Rules
) -> Layout | _Failure | None:
    """Read a ship from each passage that has a cell. Return None if too few of them have one."""
    passages = [passage for passage in passages if pattern.search(passage.text)]
    if not passages:
        return None
    if pattern is CELL:  # with the other patterns, a lone number may be part of a cell
        passages = _without_ship_numbers(passages)
    names = _fleet_names(passages, rules)
    descriptions = [read_description(each, pattern, max_cells, names, rules) for each in passages]
    ships, errors = [], []
    for description, name in zip(descriptions, names_for_messages(descriptions), strict=True):
        try:
            ships.append(as_ship(description, name, descriptions, rules))
        except BoardFileError as error:
            errors.append(error)
    if not errors:
        numbered = descriptions[0].cells[0].isdigit()
        written = replace(rules, notation=Notation.NUMBER if numbered else Notation.LETTER_NUMBER)
        span = passages[0].number, passages[-1].number
        try:
            return as_layout(ships, rules, span, partial(cell_name, written))
        except BoardFileError as error:
            errors.append(error)
    if len(passages) * 2 < len(rules.fleet):
        return None
    found = Counter(len(ship.cells) for ship in ships) & Counter(rules.lengths)
    return _Failure(_doubt(passages, found.total(), rules), sum(found.elements()), errors[0])


def _bare_numbers_failure(passages: list[TextLine], rules: Rules) -> _Failure | None:
    """Explain a list whose cells are pairs of numbers, or have letters of another alphabet."""
    paired = [passage for passage in passages if len(NUMBER.findall(passage.text)) > 1]
    if len(paired) <= 2:
        return None
    before_digits = "".join(re.findall(r"\w(?=\d)", paired[0].text))
    cause = other_alphabet(before_digits) or _BARE
    return _Failure(_doubt(paired, 0, rules) - 1, 0, error_at(cause, paired[0].number))


def _doubt(passages: list[TextLine], ships_found: int, rules: Rules) -> int:
    """The likeliest reading has one passage for each ship, and understands most of them."""
    return 2 * (abs(len(passages) - len(rules.fleet)) - ships_found)


def _without_ship_numbers(passages: list[TextLine]) -> list[TextLine]:
    """Drop the numbers that only count the ships, as in `Ship 1` and `Ship 2`."""
    parts = [_LONE_NUMBER.split(text, maxsplit=1) for _, text in passages]
    for start in (0, 1):
        if all(part[1:2] == [f"{count}"] for count, part in enumerate(parts, start)):
            pairs = zip(passages, parts, strict=True)
            return [TextLine(passage.number, " ".join(part[::2])) for passage, part in pairs]
    return passages


def _fleet_names(passages: list[TextLine], rules: Rules) -> dict[str, Ship]:
    names = {word: ship for ship in rules.fleet for word in ship.name.upper().split()}
    # The older board game has a cruiser of 3, and its destroyer is our patrol boat.
    text = " ".join(text for _, text in passages)
    if "CRUISER" in text and {"DESTROYER", "SUBMARINE", "PATROL"} <= names.keys():
        names["CRUISER"] = names["DESTROYER"]
        if not re.search("PATROL|BOAT", text):
            names["DESTROYER"] = names["PATROL"]
    return names
