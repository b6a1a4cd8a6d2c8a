"""Boards as programs and their authors write them: other marks, frames, code and lists."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from battleship_textual.boardfile import BoardFileError, parse_board
from battleship_textual.engine.dealing import deal
from battleship_textual.engine.presets import ADMIRAL, CLASSIC, GAMES, NUMBERS, RUSSIAN, SEVEN

BOARDS = Path(__file__).parents[1] / "fixtures" / "boards"
LAYOUTS = {
    "admiral": ((12, 13, 14, 15), (49, 59, 69), (71, 81), (45,)),
    "numbers": ((95, 96, 97, 98, 99), (41, 51, 61, 71), (9, 19, 29), (54, 55, 56), (25, 26)),
    "seven": tuple((bow, bow + 1, bow + 2) for bow in (3, 21, 26, 40, 57, 71, 96)),
    "russian": (
        *((0, 1, 2, 3), (9, 19, 29), (40, 50, 60), (23, 24), (56, 66), (98, 99)),
        *((6,), (48,), (73,), (91,)),
    ),
}
NAVY = LAYOUTS["numbers"]


def read(text, rules):
    return parse_board(text.encode(), rules)[1]


def refusal(text, rules):
    with pytest.raises(BoardFileError) as caught:
        read(text, rules)
    return str(caught.value)


def matrix(layout, water=0, ship=1):
    """The board's rows. `ship` is one mark for all, or gives one from a ship's place and cells."""
    mark = ship if callable(ship) else lambda *_: ship
    marks = {cell: mark(at, cells) for at, cells in enumerate(layout) for cell in cells}
    return [[marks.get(row * 10 + col, water) for col in range(10)] for row in range(10)]


def drawn(water, ship, gap=" ", row="{}", around="{}", labels="ABCDEFGHIJ"):
    def draw(layout):
        lines = [gap.join(map(str, cells)) for cells in matrix(layout, water, ship)]
        rows = (row.replace("@", a).replace("{}", b) for a, b in zip(labels, lines, strict=True))
        return around.replace("{}", "\n".join(rows))

    return draw


def ids(at, _):
    return at + 1


def framed(mark, water, ship, gap=" ", row="{}"):
    edge = gap.join([mark] * 12)
    return drawn(water, ship, gap, gap.join([mark, row, mark]), f"{edge}\n{{}}\n{edge}\n")


HEADER = "  1 2 3 4 5 6 7 8 9 10\n{}"
GRIDS = {
    **{
        f"{water} and {ship}{gap}": drawn(water, ship, gap)
        for water, ship in [
            "~O",
            "_*",
            "-X",
            "-+",
            "=#",
            "#.",
            ".O",
            "10",
            "WS",
            "жк",
            "🌊🚢",
            "░█",
        ]
        for gap in ("", " ", ",")
    },
    "labelled dashes": drawn("-", "S", row="@ {}", around="-" * 11 + "\n" + HEADER),
    "water that is a label too": drawn("E", "B", row="@ {}", around=HEADER),
    "Cyrillic labels": drawn("~", "К", row="@ {}", around=HEADER, labels="АБВГДЕЖЗИК"),
    "dashes between rulers": drawn("-", "#", " | ", "| {} |\n" + "+---" * 10 + "+"),
    "underscores in bars": drawn("_", "X", "|", "@|{}|", " _" * 10 + "\n{}"),
    "spaces": drawn(" ", "#", ""),
    "spaces, trimmed": lambda ships: re.sub("(?m) +$", "", drawn(" ", "#", "")(ships) + "\n"),
    "spaces between spaces": drawn(" ", "X"),
    "spaces in a box": drawn(" ", "X", "", "@ │{}│", "  ┌──────────┐\n{}\n  └──────────┘"),
    "spaces in a frame": framed("#", " ", "X", ""),
    "spaces in a table": drawn(" ", "X", " | ", "| @ | {} |", "|---" * 11 + "|\n{}"),
    "spaces in brackets": drawn("[ ]", "[X]", "", "@ {}"),
    "a frame of the ships' mark": framed("#", ".", "#", ""),
    "a frame of nines": framed("9", 0, 1, ","),
    "a frame of minus ones": framed("-1", 0, ids),
    "a frame around labels": framed("*", "~", "S", row="@ {}"),
    "a frame inside labels": drawn("~", "S", row="@ ! {} !", around="=" * 25 + "\n{}"),
    "quoted in a mail": drawn(".", "S", row="> {}"),
    "lengths for marks": drawn(0, lambda _, cells: len(cells)),
    "Python": drawn(0, 1, ", ", "    [{}],  # @", "board = [\n{}\n]\nprint(board[0])"),
    "Python on one line": lambda ships: f"BOARD_1 = {matrix(ships, 0, ids)}",
    "Python's None": lambda ships: f"b = {matrix(ships, None, 'ship')}",
    "Python's spaces": drawn("' '", "'X'", ", ", "({}),", "b = ({})"),
    "Python's rows": drawn(0, 1, ",", "board[@] = [{}]", labels="0123456789"),
    "numpy": drawn("0.", "1.", ", ", "[{}],", "np.array([{}], dtype=float)"),
    "JavaScript": drawn("false", "true", ", ", "[{}],", "export const board = [{}];"),
    "C": drawn(0, ids, ",", "{{}}, /* @ */", "int board[10][10] = {{}};"),
    "flat C": drawn(0, 1, ",", "{},", "int board[100] = {{}};"),
    "Java": drawn(-1, lambda at, _: at, ", ", "new int[] {{}},", "int[][] b = new int[][] {{}};"),
    "MATLAB": drawn(0, 1, row="{};", around="B = [{}];"),
    "strings": drawn("~", "#", "", '"{}",', "String[] rows = {{}};"),
    "strings of spaces": drawn(" ", "#", "", "'{}',", "rows = [{}]"),
    "JSON": lambda ships: json.dumps({"name": "Game 10", "size": 10, "grid": matrix(ships)}),
    "indented JSON": lambda ships: json.dumps({"grid": matrix(ships, "", "S")}, indent=4),
    "YAML": drawn(0, 1, ", ", "  - [{}]", "board:\n{}"),
    "words": drawn("water", "ship", ","),
}


@pytest.mark.parametrize("form", GRIDS)
def test_a_grid_reads_and_a_missing_ship_is_the_cause_told(form):
    for game, layout in LAYOUTS.items():
        if form != "spaces, trimmed" or game != "admiral":  # nothing shows that one's size
            assert parse_board(GRIDS[form](layout).encode(), GAMES[game]) == (GAMES[game], layout)
    short = GRIDS[form](LAYOUTS["russian"][:-1])
    assert "the ships cover 19 cells, and the fleet 20" in refusal(short, RUSSIAN)


def test_ships_that_share_a_letter_are_cut_within_it():
    rules = CLASSIC.adjust(fleet=[3, 3, 2, 2])
    assert read("PPPPDDDDDD\n" + "..........\n" * 9, rules) == (
        (4, 5, 6),
        (7, 8, 9),
        (0, 1),
        (2, 3),
    )
    assert "ambiguous" in refusal("PP.DDD.DDD\nPP........\n" + "..........\n" * 8, rules)


def name(cell):
    return f"{'ABCDEFGHIJ'[cell // 10]}{cell % 10 + 1}"


def facts(rules, layout):
    for at, (ship, cells) in enumerate(zip(rules.fleet, layout, strict=True)):
        down = cells[-1] - cells[0] >= 10
        yield {
            "n": at + 1,
            "name": ship.name.title(),
            "length": len(cells),
            "start": name(cells[0]),
            "end": name(cells[-1]),
            "cells": [*map(name, cells)],
            "row": name(cells[0])[0],
            "col": cells[0] % 10 + 1,
            "y": cells[0] // 10,
            "hv": "HV"[down],
            "way": ["horizontal", "vertical"][down],
            "down": down,
            "on": ["right", "down"][down],
            "back": "WN"[down],
            "spaced": " ".join(map(name, cells)),
        }


def listed(ship, around="{}", gap="\n"):
    return lambda ships: around.replace("{}", gap.join(ship.format(**each) for each in ships))


def as_json(indent=None, **keys):
    def write(ships):
        each = [{key: ship[fact] for key, fact in keys.items()} for ship in ships]
        return json.dumps({"player": "Ann", "size": 10, "ships": each}, indent=indent)

    return write


LISTS = {
    **{
        ship: listed(ship)
        for ship in [
            *("{spaced}", "{cells}", "{name}: {spaced}", "{start}-{end}", "{end} {start}"),
            *("{start} {hv} x{length}", "{start}{way} {length}"),
            *("{start}{end}", "{name} ({length}): {start}..{end}", "{name} from {start} to {end}"),
            *("{start} {hv} {length}", "{length},{hv},{start}", "{start}{hv}{length}"),
            *("{name};{start};{way}", "{on} {start} {name}", "{end} {back} {length}"),
            *("{n}. {name} at {start}, going {on}", "Ship {n}: {start} {hv} {length}"),
            *("{n},{name},{start},{hv}", "{row} {col} {hv} {length}", "{col}{row} {way} {length}"),
            *(
                "{name}\t{row}\t{col}\t{hv}",
                "- {name:12} {start:4} {hv}",
                '"{name}","{start}","{hv}"',
            ),
            "place(Ship('{name}', {length}), '{start}', vertical={down});",
            "- name: {name}\n  start: {start}\n  direction: {way}",
            "name = {name}\nstart = {start}\nend = {end}\n",
        ]
    },
    "one line": listed("{start}-{end}", gap=", "),
    "a title": listed("{start} {end}", "Player 1, 10x10\n2026-10-01\n\n{}\n\nGood luck!"),
    "CSV": listed("{n},{name},{start},{down},{length}", "id,name,start,vertical,size\n{}"),
    "CSV of rows": listed("{name},{row},{col},{hv}", "ship,row,column,direction\n{}"),
    "Markdown": listed("| {name} | {start} | {end} |", "| Ship | From | To |\n|--|--|--|\n{}"),
    "tuples": listed("('{start}', '{hv}', {length})", "ships = [{}]", ", "),
    "a dict": listed("'{name} {n}': {cells}", "{{}}", ", "),
    "JSON of cells": as_json(2, name="name", cells="cells"),
    "JSON of starts": as_json(id="n", start="start", isVertical="down", length="length"),
    "JSON of rows": as_json(4, type="name", row="row", col="col", orientation="way"),
}


@pytest.mark.parametrize("form", LISTS)
def test_a_list_reads_and_a_missing_ship_is_the_cause_told(form):
    for game, layout in LAYOUTS.items():
        rules = GAMES[game]
        assert parse_board(LISTS[form](facts(rules, layout)).encode(), rules) == (rules, layout)
    short = LISTS[form]([*facts(CLASSIC, NAVY)][:-1])
    assert "A ship of length 2 is missing." in refusal(short, CLASSIC)


def test_the_fixtures():
    for file in ("fleet.csv", "deployments.txt"):
        assert parse_board((BOARDS / file).read_bytes(), NUMBERS)[1] == NAVY


def test_names_and_else_the_order_tell_equal_ships_apart():
    swapped = (*NAVY[:2], NAVY[3], NAVY[2], NAVY[4])
    assert read("J6-J10\nE2-H2\nF5-F7\nA10-C10\nC6-C7", CLASSIC) == swapped
    assert read("C J6 H\nB E2 V\nS F5 H\nD A10 V\nP C6 H", CLASSIC) == NAVY
    assert read("Aircraft carrier 96 H\n42-72\nSub 55 H\n10 30\n26 27", NUMBERS) == NAVY


def test_beside_a_cruiser_the_destroyer_is_the_shortest():
    text = "Carrier J6 H\nBattleship E2 V\nCruiser A10 V\nSubmarine F5 H\nDestroyer C6 H"
    assert read(text, CLASSIC) == NAVY


@pytest.mark.parametrize("game", ["numbers", "seven", "russian"])
def test_deployments_read_in_any_game_of_fixed_size(game):
    deployments = [[cell + 1 for cell in ship] for ship in LAYOUTS[game]]
    rules = CLASSIC if game == "numbers" else GAMES[game]
    for text in (f"deployments = {deployments}", json.dumps(deployments, indent=4)):
        assert read(text, rules) == LAYOUTS[game]


def test_a_plain_direction_may_stand_among_ships_given_by_their_ends():
    for first in ("J6 H 5", "J6 across 5", "Carrier J10 W"):
        assert read(first + REST, CLASSIC) == NAVY


def test_a_direction_before_a_colon_is_no_flag_where_both_are_used():
    assert read(listed("{start} {way}: {length}")(facts(CLASSIC, NAVY)), CLASSIC) == NAVY


def test_a_quoted_field_may_hold_a_line_break():
    text = 'Carrier,J6,H\n"Battleship\n(old)",E2,V\nDestroyer,A10,V\nSubmarine,F5,H\nPatrol,C6,H'
    assert read(text, CLASSIC) == NAVY


def test_seven_needs_only_the_starts():
    assert read("A4\nC2\nC7\nE1\nF8\nH2\nJ7", SEVEN) == LAYOUTS["seven"]


def test_a_list_takes_the_size_chosen_or_else_the_least():
    text = b"A1-A4\nB1-B3\nC1-C2\nL3"
    assert parse_board(text, ADMIRAL.adjust(size=15))[0].rows == 15
    rules, layout = parse_board(text, ADMIRAL.adjust(size=100), any_size=True)
    assert (rules.rows, layout) == (12, ((0, 1, 2, 3), (12, 13, 14), (24, 25), (134,)))


REST = "\nE2-H2\nA10-C10\nF5-F7\nC6-C7"
BARE = "bare numbers do not say which is the row"
REFUSALS = [
    (CLASSIC, "K6-K10" + REST, "line 1: 'K6' is off the board, A1 to J10."),
    (CLASSIC, "J7 H 5" + REST, "line 1: a ship of length 5 leaves the board"),
    (CLASSIC, "J6-I10" + REST, "line 1: the ship's ends are not in one row or column."),
    (CLASSIC, "J5 J6 J7 J8 J10" + REST, "line 1: a ship is bent or in pieces."),
    (CLASSIC, "E1-E5" + REST, "a ship of length 5 overlaps a ship of length 4 (line 2) at E2."),
    (CLASSIC, "J6 H" + REST, "line 1: the ship's length is not given."),
    (CLASSIC, "Frigate J6 H" + REST, "line 1: the ship's length is not given."),
    (CLASSIC, "Carrier J6" + REST, "line 1: the ship's direction is not clear."),
    (CLASSIC, "Carrier J6 0" + REST, "line 1: the ship's direction is not clear."),
    (CLASSIC, "J6 H 5 4" + REST, "line 1: it is not clear which number is the ship's length."),
    (CLASSIC, "J6-J10" + REST + "\nA1-A2", "line 6: a ship has length 2, and the fleet"),
    (SEVEN, "A1-C1\nC2\nC7\nE1\nF8\nH2\nJ7", "line 1: a ship of length 3 must lie across"),
    (NUMBERS, str([[cell - 9 for cell in ship] for ship in NAVY]), "'0' is off the board"),
    (CLASSIC, str(NAVY), BARE),  # as the library gives it, counted from 0
    (ADMIRAL, str([[cell + 1 for cell in ship] for ship in LAYOUTS["admiral"]]), BARE),
    (
        CLASSIC,
        "[[97, 98, 99, 100, 101], [1, 2, 3, 4], [21, 22, 23]]",
        "'101' is off the board, 1 to 100",
    ),
    *[
        (rules, form(facts(rules, LAYOUTS[rules.name])), "line 1: it is not clear which letter and")
        for rules in (NUMBERS, RUSSIAN, SEVEN)
        for form in (listed("{length},{hv},{col},{row}"), listed("{col} {row} {hv} {length}"))
    ],
    *[
        (SEVEN, first + "\nC2-C4\nC7-C9\nE1-E3\nF8-F10\nH7-H9\nJ7-J9", "line 1: the ship")
        for first in ("A-A6", "4-A6", "A-3A5", "H-H3", "H-3H5", "H5 H 3")
    ],
    (ADMIRAL, "A 1 H 4\nC 1 H 3\nE 1 H 2\nG1 H 1", "line 4: it is not clear which letter"),
    (SEVEN, "A1H3\nB1H3\nC1H3\nD1H3\nE1H3\nF1H3\nH H3", "line 7: the ship's length is not given"),
    (ADMIRAL, "E8 do n 4\nA1 down 3\nA3 down 2\nJ1 down 1", "line 1: the ship's direction is"),
    (
        NUMBERS,
        "Carrier,C,17,V\nBattleship,A,1,V\nDestroyer,B,3,V\nSub,E,8,V\nPatrol,J,5,H",
        "'C17' is off",
    ),
    (SEVEN, "".join(f"row: {row}, col: 1\n" for row in [*"ABCDEF", "G, J"]), "line 7: it is not"),
    (SEVEN, "D5stroyer D7 across\n" + "".join(f"{row}1 across\n" for row in "ACEFGJ"), "line 1: "),
    (
        SEVEN,
        LISTS["JSON of rows"](facts(SEVEN, LAYOUTS["seven"])).replace('"E",', '"E"4'),
        "it is not clear which",
    ),
    (SEVEN, "A6 Q\nC4 W\nC9 W\nE3 W\nF10 W\nH4 W\nJ9 W", "line 1: the ship's direction is not"),
    (CLASSIC, "A3-E3\nE2-H2\nA10-C10\nSubmarine F5-H\nC6-C7", "line 4: the ship has one end"),
    (
        ADMIRAL,
        "name,start,vertical\nBattleship,A1,F\nDestroyer,A3,T\nPatrol,A5,F\nDinghy,J1,F",
        "line 2: the ship's direction is not clear.",
    ),
    *[
        (rules, form(facts(rules, LAYOUTS[rules.name])), BARE)
        for rules in (NUMBERS, RUSSIAN, SEVEN)
        for form in (
            listed("{name} {col} {y} {hv}"),
            listed("{y} {col} {hv} {length}"),
            as_json(4, x="col", y="y", length="length", vertical="down"),
        )
    ],
    (RUSSIAN, json.dumps([[divmod(c, 10) for c in s] for s in LAYOUTS["russian"]], indent=4), BARE),
    (
        CLASSIC,
        listed("{name},{row},{col},{hv}", "ship,col,row,way\n{}")(facts(CLASSIC, NAVY)),
        "a letter names a column",
    ),
]


@pytest.mark.parametrize(("rules", "text", "cause"), REFUSALS, ids=[r[2] for r in REFUSALS])
def test_a_refused_list_names_the_cause(rules, text, cause):
    assert cause in refusal(text, rules)


OLDER_GAME = "Carrier,B2,H\nBattleship,D4,V\nCruiser,G4,H\nSubmarine,G5,V\nDestroyer,G8,H"
ROW_FIRST = "A letter names the row, and a number the column."


@pytest.mark.parametrize(
    ("rules", "text", "message"),
    [
        (CLASSIC, OLDER_GAME, "line 2: the Battleship overlaps the Cruiser (line 3) at G4."),
        (
            CLASSIC,
            "ship,start,way\n" + OLDER_GAME.replace("Carrier,B2", "Aircraft carrier,E1"),
            "line 2: the Aircraft Carrier overlaps the Battleship (line 3) at E4.",
        ),
        (
            CLASSIC,
            "C J6 H\nB E2 V\nS F5 H\nD A10 V\nP F1 H",
            "line 2: ship 'B' overlaps ship 'P' (line 5) at F2.",
        ),
        (
            NUMBERS,
            "Carrier 96 H\n42-72\nSub 55 H\n10 30\n56 66",
            "line 3: the Sub overlaps a ship of length 2 (line 5) at 56.",
        ),
        (
            ADMIRAL.adjust(touching=False),
            "Крейсер at A1-A4\nFrigate at C1-C3\nTug at B5-B6\nRaft at J1",
            "line 1: the Крейсер touches the Tug (line 3) at B5, and ships may not touch.",
        ),
        (
            CLASSIC,
            "Carrier J6-J10\nBattleship E2-G2\nCruiser A10-C10\nSubmarine F5-F7\nDestroyer C6-C7",
            "line 2: the Battleship has length 3, and the fleet 5,4,3,3,2 has no room for another.",
        ),
        (
            CLASSIC,
            OLDER_GAME.replace("G4,H", "G4,H5"),
            "line 3: the Cruiser's ends are not in one row or column.",
        ),
        (
            CLASSIC,
            OLDER_GAME.replace("B2,H", "B7,H"),
            f"line 1: the Carrier, of length 5, leaves the board going right from B7. {ROW_FIRST}",
        ),
        (
            CLASSIC,
            "H1 V 5" + REST,
            f"line 1: a ship of length 5 leaves the board going down from H1. {ROW_FIRST}",
        ),
        (CLASSIC, "K6-K10" + REST, f"line 1: 'K6' is off the board, A1 to J10. {ROW_FIRST}"),
        (
            NUMBERS,
            "Carrier 97 H\n42-72\nSub 55 H\n10 30\n26 27",
            "line 1: the Carrier, of length 5, leaves the board going right from 97.",
        ),
    ],
)
def test_a_refusal_speaks_in_the_lists_own_words(rules, text, message):
    assert refusal(text, rules) == message


@pytest.mark.parametrize(
    "form", ["spaces", "spaces in a box", "labelled dashes", "water that is a label too", "YAML"]
)
@pytest.mark.parametrize("ship", ["{length} {y} {col} {hv}", "{length},{hv},{col},{row}"])
def test_a_grid_with_a_ship_too_many_gets_further_than_an_unreadable_list(form, ship):
    ships, grid = listed(ship)(facts(CLASSIC, NAVY)), GRIDS[form]((*NAVY, (0, 1)))
    for text in (f"{ships}\n\n{grid}", f"{grid}\n\n{ships}"):
        assert refusal(text, CLASSIC).endswith("the ships cover 19 cells, and the fleet 17.")
        assert set(read(text, CLASSIC.adjust(fleet=[5, 4, 3, 3, 2, 2]))) == {*NAVY, (0, 1)}


def test_a_list_gets_further_than_an_empty_grid():
    empty = drawn(".", "S", row="@ {}", around=HEADER)(())
    assert read(f"J6-J10{REST}\n\n{empty}", CLASSIC) == NAVY
    assert "the Battleship overlaps the Cruiser" in refusal(f"{OLDER_GAME}\n\n{empty}", CLASSIC)
    assert "the ships cover 0 cells" in refusal(empty, CLASSIC)


def test_dealt_fleets_read_back_from_any_list():
    choose = Random(1).choice
    for seed in range(100):
        rules = choose(list(GAMES.values()))
        layout = deal(rules, seed)
        text = choose(list(LISTS.values()))(facts(rules, layout))
        assert read(text, rules) == layout, text


def mistyped(text, random):
    """The text with one character dropped, added, changed, or swapped with the next."""
    at, key = random.randrange(len(text)), random.choice("ABCDEFGHIJLSVW0123456789 ,-\n")
    pair = text[at : at + 2]
    typo = random.choice([pair[1:], key + pair, key + pair[1:], pair[::-1]])
    return text[:at] + typo + text[at + 2 :]


def parts(text):
    """Each line's cells, directions and lengths, in any order."""
    return sorted(sorted(re.findall(r"\w+", line)) for line in text.splitlines())


def test_a_mistyped_list_is_refused_or_read_as_what_it_says():
    random, outcomes = Random(1), set()
    forms = ["{start}-{end}", "{end} {start}", "{name}: {spaced}", "{row} {col} {way} {length}"]
    boards = [(rules, deal(rules, seed)) for rules in (SEVEN, SEVEN, CLASSIC) for seed in range(5)]
    for _ in range(400):
        (rules, layout), write = random.choice(boards), listed(random.choice(forms))
        text = mistyped(write(facts(rules, layout)), random)
        try:
            found = read(text, rules)
        except BoardFileError:
            outcomes.add("refused")
            continue
        moved = set(found) != set(layout)
        outcomes.add("moved" if moved else "same")
        if moved:  # a typo may spell out another berth in full
            assert parts(text) == parts(write(facts(rules, found))), text
    assert outcomes == {"refused", "same", "moved"}
