"""Reading a list of ships, each as its cells, its two ends, or its start and direction."""

import re
from functools import partial
from itertools import product

from ..errors import ShotError, quoted
from ..layout import Layout
from ..notation import cell_name, other_alphabet, parse_cell
from ..rules import MAX_SHIPS, Notation, Rules, Ship
from .errors import BoardFileError, fault
from .fleet import Found, as_fleet
from .records import groupings
from .text import Line

_MAX_CHARACTERS = 30_000  # the largest fleet, cell by cell in JSON, takes less
_CELLS = (
    re.compile(r"(?<![A-Z])([A-Z]{1,2})(\d++)"),
    re.compile(r"\b(\d++)([A-Z]{1,2})\b"),
    # X and Y are axes, not rows.
    re.compile(r"\b(?![XY]\b)([A-Z])\W++(?:(?:COL|ROW|Y)[A-Z]*+\W++)?(\d++)"),
)
_NUMBER = re.compile(r"(\d++)")
_NOISE = re.compile(r"^\W*+\d++[.)]\s|\d++ ?X ?\d++|\b(?:ID|NO|PLAYER|HITS)\W*+\d++|SHIP_?\d++")
_TRANSPOSED = re.compile(r"\b(?:COL[A-Z]*+|X)\W++[A-Z]\b")
_FLAG = re.compile(r"(?:IS_?)?(HORIZ|VERT)[A-Z]{,7}+[\"']?\s*+[:=]\W*+(TRUE|YES|1|FALSE|NO|0)\b")
_STEPS = {
    "H|HOR|HORIZ.*|ACROSS|R|RIGHT.*|E|EAST.*": (0, 1),
    "V|VER|VERT.*|D|DOWN.*|S|SOUTH.*": (1, 0),
    "L|LEFT.*|W|WEST.*": (0, -1),
    "U|UP|UPWARD.*|N|NORTH.*": (-1, 0),
}
_BARE = "bare numbers do not say which is the row, or where counting starts. Write cells like B2."


def read_list(lines: list[Line], rules: Rules) -> Layout | None:
    """The listed ships, or None if the file is no list. Raises BoardFileError."""
    if sum(len(text.strip()) for _, text in lines) > _MAX_CHARACTERS:
        return None
    layouts: dict[frozenset[tuple[int, ...]], Layout] = {}
    failures: list[tuple[int, BoardFileError]] = []
    for grouping in groupings(lines):
        tidy = [Line(n, _tidy(text)) for n, text in grouping if _NUMBER.search(text)]
        if len(tidy) > 4 * MAX_SHIPS:
            continue
        # Numbers that all stop at the board's width are rows and columns, not numbered cells.
        top = max((int(n[:9]) for _, text in tidy for n in _NUMBER.findall(text)), default=0)
        numbered = rules.notation is Notation.NUMBER and top > rules.cols
        patterns = (*_CELLS, _NUMBER) if numbered else _CELLS
        # In `B 2 H 5`, only the first that looks like a cell is one.
        for pattern, most in product(patterns, (0, 1)):
            records = [line for line in tidy if pattern.search(line.text)]
            if pattern is _CELLS[0]:  # elsewhere a lone number may be part of a cell
                records = _uncounted(records)
            ships, errors, names = [], [], _names(records, rules)
            for record in records:
                try:
                    ships.append(_ship(record, pattern, most, names, rules))
                except BoardFileError as error:
                    errors.append(error)
            try:
                if ships and not errors:
                    layout = as_fleet(ships, rules, (records[0].number, records[-1].number))
                    layouts.setdefault(frozenset(layout), layout)
            except BoardFileError as error:
                errors.append(error)
            if errors and len(records) * 2 >= len(rules.fleet):
                failures.append((_doubt(records, ships, rules), errors[0]))
        if len(paired := [line for line in tidy if _NUMBER.findall(line.text)[1:]]) > 2:
            cause = other_alphabet("".join(re.findall(r"\w(?=\d)", paired[0].text))) or _BARE
            failures.append((_doubt(paired, [], rules) - 1, fault(cause, paired[0].number)))
    if len(layouts) > 1:
        raise BoardFileError("the list is ambiguous. Give each ship's two ends, like B2-B6.")
    if failures and not layouts:
        raise min(failures, key=lambda failure: failure[0])[1]
    return next(iter(layouts.values()), None)


def _doubt(records: list[Line], ships: list[Found], rules: Rules) -> int:
    """How unlikely a reading is: the likeliest has a record to a ship, and most are understood."""
    sound = sum(len(ship.cells) in rules.lengths for ship in ships)
    return 2 * (abs(len(records) - len(rules.fleet)) - min(sound, len(rules.fleet)))


def _tidy(text: str) -> str:
    def direction(flag: re.Match[str]) -> str:
        return " ACROSS " if (flag[1] == "HORIZ") == (flag[2] in "TRUE YES 1") else " DOWN "

    return _FLAG.sub(direction, _NOISE.sub(" ", text))


def _uncounted(records: list[Line]) -> list[Line]:
    """Without the numbers that only count the ships: `Ship 1`, `Ship 2`."""
    for start in (0, 1):
        parts = [re.split(r"\b(\d++)\b", text, maxsplit=1) for _, text in records]
        if all(part[1:2] == [f"{count}"] for count, part in enumerate(parts, start)):
            return [Line(n, " ".join(p[::2])) for (n, _), p in zip(records, parts, strict=True)]
    return records


def _names(records: list[Line], rules: Rules) -> dict[str, Ship]:
    """The ship that each word stands for."""
    names = {word: ship for ship in rules.fleet for word in ship.name.upper().split()}
    # The older board game has a cruiser of 3, and its destroyer is our patrol boat.
    text = " ".join(text for _, text in records)
    if "CRUISER" in text and {"DESTROYER", "SUBMARINE", "PATROL"} <= names.keys():
        names["CRUISER"] = names["DESTROYER"]
        if not re.search("PATROL|BOAT", text):
            names["DESTROYER"] = names["PATROL"]
    return names


def _ship(
    record: Line, pattern: re.Pattern[str], most: int, names: dict[str, Ship], rules: Rules
) -> Found:
    blame = partial(fault, first=record.number)
    if _TRANSPOSED.search(record.text):
        raise blame("a letter names a column, and here letters name rows. Write cells like B2.")
    calls = [" ".join(each.groups()) for each in pattern.finditer(record.text)][: most or None]
    places = []
    for call in calls:
        try:
            places.append(divmod(parse_cell(rules, call), rules.cols))
        except ShotError:
            span = f"{cell_name(rules, 0)} to {cell_name(rules, rules.cells - 1)}"
            raise blame(f"{quoted(call.replace(' ', ''))} is off the board, {span}.") from None
    rest = pattern.sub(" ", record.text, count=most)
    words, numbers = re.findall("[A-Z]+", rest), {int(n[:9]) for n in _NUMBER.findall(rest)}
    named = next((s for name, s in names.items() if name in rest or name[:3] in words), None)
    initials = {ship.letter: ship for ship in rules.fleet if ship.name[0].upper() == ship.letter}
    if not named and words and words[0] in initials and (words[1:] or places[1:]):
        named = initials[words.pop(0)]
    steps = {step for word in words for way, step in _STEPS.items() if re.fullmatch(way, word)}
    if len(places) == 1:
        known = [named.length] if named else set(rules.lengths)
        lengths = numbers or ({*known} if steps or named or 1 not in known else {1})
        if len(numbers) > 1:
            raise blame("it is not clear which number is the ship's length.")
        if len(lengths) > 1:
            raise blame("the ship's length is not given. Write a ship like B2 H 5, or B2-B6.")
        length = lengths.pop()
        if not steps and (rules.horizontal or (length == 1 and not (named and named.length > 1))):
            steps = {(0, 1)}
        if len(steps) != 1:
            raise blame("the ship's direction is not clear. Write it as H or V.")
        (row, col), (down, right) = places[0], steps.pop()
        places.append((row + down * (length - 1), col + right * (length - 1)))
        if not (length and 0 <= places[1][0] < rules.rows and 0 <= places[1][1] < rules.cols):
            raise blame(f"a ship of length {length} leaves the board from there.")
    if len(places) == 2:
        (top, left), (bottom, right) = sorted(places)
        if top != bottom and left != right:
            raise blame("the ship's ends are not in one row or column.")
        places = list(product(range(top, bottom + 1), range(left, right + 1)))
    cells = tuple(sorted({row * rules.cols + col for row, col in places}))
    return Found(cells, named.name if named else "", blame)
