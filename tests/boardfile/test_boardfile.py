import codecs
import re
from contextlib import suppress
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from battleship_textual.boardfile import BoardFileError, format_board, parse_board
from battleship_textual.engine.dealing import deal
from battleship_textual.engine.errors import RulesError
from battleship_textual.engine.layout import checked_layout, ship_cells
from battleship_textual.engine.notation import row_letters
from battleship_textual.engine.presets import ADMIRAL, CLASSIC, GAMES, NUMBERS, RUSSIAN, SEVEN
from battleship_textual.engine.rules import Rules, Ship, fleet_of
from battleship_textual.puzzle.forms.own import format_puzzle
from battleship_textual.puzzle.model import FLEETS, Puzzle, drawn, rules_for

BOARDS = Path(__file__).parents[1] / "fixtures" / "boards"
LAYOUTS = {
    "admiral": ((12, 13, 14, 15), (49, 59, 69), (71, 81), (45,)),
    "numbers": ((95, 96, 97, 98, 99), (41, 51, 61, 71), (9, 19, 29), (54, 55, 56), (25, 26)),
    "seven": tuple((bow, bow + 1, bow + 2) for bow in (3, 21, 26, 40, 57, 71, 96)),
}
quick = settings(derandomize=True, deadline=None, database=None, max_examples=100)


def sample(game):
    return (BOARDS / f"{game}.txt").read_text(encoding="utf-8")


def layout_of(text, rules):
    return parse_board(text.encode(), rules)[1]


def refusal(content, rules):
    with pytest.raises(BoardFileError) as caught:
        parse_board(content.encode() if isinstance(content, str) else content, rules)
    return str(caught.value)


def board(*rows, size=10):
    """These rows at the top left of a board of water."""
    return "\n".join(" ".join(row.ljust(size, ".")) for row in [*rows, *[""] * (size - len(rows))])


def edited(game, line, text):
    """A sample with one line replaced, or removed if the text is None."""
    lines = sample(game).splitlines()
    lines[line - 1 : line] = [] if text is None else [text]
    return "\n".join(lines)


# The ways to save a board. The first of each is the plain one.
LABELS = {
    "letters": row_letters,
    "numbers": lambda row: f"{row + 1}",
    "tens": lambda row: f"{row * 10}+",
    "first cells": lambda row: f"{row * 10 + 1}",
    "from zero": str,
    "padded": lambda row: f"{row + 1:02}",
    "colon": lambda row: f"{row_letters(row)}:",
    "bracket": lambda row: f"{row + 1})",
    "worded": lambda row: f"Row {row + 1}",
}
FORMS = {
    "gap": [" ", "", "   ", "\t", ",", ", ", ";", " | ", "\u00a0"],
    "water": [".", "O", "0", ""],
    "labels": [None, *LABELS],
    "header": [None, "numbers", "letters", "from zero", "padded"],
    "above": [[], ["Battleship"], ["My board, no. 2; 10 x 10", ""], ["# Böard", "=" * 10], ["A1"]],
    "below": [[], ["", ""], ["Key: S = ship, O = ocean"], ["// good luck"]],
    "case": [str, str.lower],
    "quote": ["", '"'],
    "end": ["\n", "\r\n", "\r", "  \n", "\n\n"],
    "encoding": ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"],
}
PLAIN = {name: options[0] for name, options in FORMS.items()}


def saved(text, *, gap, water, labels, header, above, below, case, quote, end, encoding):
    rows = [[water if c in ".O" else c for c in line.split()] for line in text.splitlines()]
    if not water and gap.strip(" ") not in (",", ";", "\t"):
        gap = ","  # only a delimiter can show an empty cell
    columns = [LABELS[header](col) for col in range(len(rows[0]))] if header else []
    if labels:
        rows = [[LABELS[labels](at), *row] for at, row in enumerate(rows)]
    if header:
        rows.insert(0, [""] * bool(labels) + columns)
    lines = [gap.join(f"{quote}{cell}{quote}" for cell in row) for row in rows]
    return case(end.join([*above, *lines, *below, ""])).encode(encoding)


@pytest.mark.parametrize("game", LAYOUTS)
def test_the_samples(game):
    assert parse_board(sample(game).encode(), GAMES[game]) == (GAMES[game], LAYOUTS[game])


@pytest.mark.parametrize("game", LAYOUTS)
def test_every_pair_of_forms_reads_like_the_clean_file(game):
    text = sample(game)
    for one, other in combinations(list(FORMS)[:6], 2):
        for first, second in product(FORMS[one], FORMS[other]):
            data = saved(text, **PLAIN | {one: first, other: second})
            assert parse_board(data, GAMES[game])[1] == LAYOUTS[game], data


@pytest.mark.parametrize(
    "rules",
    [*GAMES.values(), ADMIRAL.adjust(size=11), ADMIRAL.adjust(size=30)],
    ids=lambda rules: f"{rules.name}{rules.rows}",
)
def test_all_forms_at_once_on_dealt_boards(rules):
    choose = Random(1).choice
    for layout in [deal(rules, seed) for seed in range(6)] * 8:
        form = {name: choose(options) for name, options in FORMS.items()}
        if rules.cols != 10 and form["labels"] in ("tens", "first cells"):
            form["labels"] = "letters"
        data = saved(format_board(rules, layout), **form)
        assert parse_board(data, GAMES[rules.name]) == (rules, layout), data


def each_line(pattern):
    return lambda text: "\n".join(
        pattern.format(line=line, csv=line.replace(" ", ","), n=at + 1, a=row_letters(at))
        for at, line in enumerate(text.splitlines())
    )


def spreadsheet(text):
    return text.replace(" ", ",").replace(".", "").replace("O", "")


OTHER_FORMS = {
    "one line": lambda text: " ".join(text.split()),
    "one word": lambda text: "".join(text.split()),
    "one word with a title": lambda text: "Board 00\n" + "".join(text.split()),
    "one line of empty cells": lambda text: spreadsheet(" ".join(text.split())),
    "a Python list": lambda text: repr(text.split()),
    "a list of lists": lambda text: ",\n".join(repr(row.split()) for row in text.splitlines()),
    "indented": each_line("\t  {line}\t"),
    "a comma ends each line": each_line("{csv},"),
    "labels with a full stop": each_line("{n}. {line}"),
    "labels on both sides": each_line("{a} {line} {a}"),
    "labels before a tab": each_line("{n:>2}\t{line}"),
    "a remark on each row": each_line("{line}  # row {n}"),
    "comments between rows": each_line("# the next row\n{line}"),
    "a frame": lambda text: "┌─────┐\n" + each_line("│{line}│")(text) + "\n└─────┘",
    "rulers": each_line("| {line} |\n+---+---+"),
    "a spreadsheet's margins": lambda text: (
        "My board,,,,,,,,,,,,\n,,,,,,,,,,,,\n" + each_line(",{csv},,")(text)
    ),
    "a labelled table in a spreadsheet": lambda text: (
        "My board,,,,,,,,,,,\n,,,,,,,,,,,\n,,1,2,3,4,5,6,7,8,9,10\n"
        + each_line(",{a},{line}")(spreadsheet(text))
    ),
    "Excel's separator line": lambda text: "sep=;\n" + spreadsheet(text).replace(",", ";"),
    "a date for a title": lambda text: "2026-10-01\n" + text,
    "a banner": lambda text: f"{'#' * 10}\n{text}{'#' * 10}",
    "a Markdown fence": lambda text: f"```\n{text}```",
    "a comma left out": lambda text: re.sub(r"([A-Z]),\1", r"\1\1", spreadsheet(text), count=1),
    "O and 0 mixed": lambda text: text.replace(".", "O").replace("O", "0", 30),
    "an autocorrected ellipsis": lambda text: text.replace(" ", "").replace("...", "…"),
    "full-width characters": lambda text: text.replace(".", "．").replace("S", "Ｓ"),
    "the end mark of DOS": lambda text: text + "\x1a",
    "a long preface": lambda text: "# This is a board for the game.\n" * 5000 + text,
}


@pytest.mark.parametrize("form", OTHER_FORMS)
def test_other_forms(form):
    for game, layout in LAYOUTS.items():
        assert layout_of(OTHER_FORMS[form](sample(game)), GAMES[game]) == layout


def test_big_endian_utf16_with_its_mark():
    data = codecs.BOM_UTF16_BE + sample("seven").encode("utf-16-be")
    assert parse_board(data, SEVEN)[1] == LAYOUTS["seven"]


@pytest.mark.parametrize("marks", ["SSSS", "XXXX", "DCBA", "1234", "0123", "#*+@"])
def test_ships_may_have_any_characters(marks):
    text = sample("admiral").translate(str.maketrans("ABCD", marks))
    assert layout_of(text, ADMIRAL) == LAYOUTS["admiral"]


def test_the_fleets_own_letters_name_the_ships():
    swapped = sample("numbers").translate(str.maketrans("DS", "SD"))
    assert layout_of(swapped, NUMBERS)[2:4] == ((54, 55, 56), (9, 19, 29))


def test_other_letters_leave_equal_ships_in_reading_order():
    for marks in ("VWZYX", "VWYZX", "SSSSS"):
        text = sample("numbers").translate(str.maketrans("CBDSP", marks))
        assert layout_of(text, NUMBERS) == LAYOUTS["numbers"]


def test_six_in_a_row_are_two_ships_in_seven():
    layout = layout_of(board("SSSSSS", "SSSSSSSSS", ".SSS.SSS"), SEVEN)
    assert [cells[0] for cells in layout] == [0, 3, 10, 13, 16, 21, 25]


def test_touching_ships_are_told_apart_where_one_reading_fits():
    text = board("SSSSS", "..S", "..S", "..S", "..S", "", "SSS.SSS.SS")
    assert layout_of(text, CLASSIC)[2:] == (
        (60, 61, 62),
        (64, 65, 66),
        (68, 69),
    )


def test_ships_that_look_like_labels_are_ships():
    rules = ADMIRAL.adjust(fleet=[2] * 10)
    down, across = board("ABCDEFGHIJ", "ABCDEFGHIJ"), board(*[c * 2 for c in "ABCDEFGHIJ"])
    assert layout_of("Ten ships\n" + down, rules) == tuple((n, n + 10) for n in range(10))
    assert layout_of("Ten ships\n" + across, rules) == tuple((n, n + 1) for n in range(0, 100, 10))


@pytest.mark.parametrize("size", [6, 8, 10])
def test_a_solved_puzzle_is_a_board(size):
    for seed in range(8):
        layout = deal(rules := rules_for(size, FLEETS[size]), seed)
        marks = drawn(rules, layout)
        lines = [marks[at : at + size] for at in range(0, size * size, size)]
        counts = [
            tuple(size - line.count("~") for line in way)
            for way in (lines, zip(*lines, strict=True))
        ]
        printed = format_puzzle(Puzzle(FLEETS[size], *counts, marks))
        for text in (printed, "\n".join(lines), "\n".join(lines).replace("~", ".")):
            assert set(layout_of(text, rules)) == set(layout), text


def test_the_size_is_the_files():
    rules, layout = parse_board(board("AAAABBBCCD", size=12).encode(), ADMIRAL.adjust(size=50))
    assert (rules.rows, rules.cols, rules.shots) == (12, 12, 48)
    assert layout == ((0, 1, 2, 3), (4, 5, 6), (7, 8), (9,))


def test_a_gap_under_the_title_of_a_spreadsheet():
    title = "My board,,,,,,,,,\n,,,,,,,,,\n"
    assert layout_of(title + spreadsheet(sample("seven")), SEVEN) == LAYOUTS["seven"]
    unsure = spreadsheet(board("CCCCCBBBB", "DDDSSSPP"))
    assert "ambiguous which rows belong" in refusal(title + unsure, CLASSIC)


def test_an_empty_last_column_is_dropped_only_where_the_size_is_known():
    ends_in_commas = each_line("{line},")
    assert layout_of(ends_in_commas(spreadsheet(sample("seven"))), SEVEN) == LAYOUTS["seven"]
    assert "10 rows of 11" in refusal(ends_in_commas(spreadsheet(sample("admiral"))), ADMIRAL)


def test_a_ragged_empty_row_does_not_shrink_the_board():
    text = spreadsheet(board("AAAABBBCCD", size=12))[:-1]
    assert "line 12: the row has 11 cells" in refusal(text, ADMIRAL)


def test_a_row_without_water_is_told_from_a_title_of_its_width():
    rules = CLASSIC.adjust(fleet=[4, 3, 3, 1])
    text = "Battleship\n" + board("D", *[""] * 8, "AAAABBBCCC")
    assert layout_of(text, rules) == ((90, 91, 92, 93), (94, 95, 96), (97, 98, 99), (0,))


def labelled(text):
    return each_line("{n} {line}")(text)


SMALL_FRY = ["", "SSS.SS.SS", "", "SS.S.S.S.S"]
REFUSALS = [
    (SEVEN, "", "there is no board in the file."),
    (SEVEN, "\n \n\t\n", "there is no board in the file."),
    (
        SEVEN,
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        r"line 2: '\x1a' is a control character, as in binary data",
    ),
    (SEVEN, edited("seven", 3, "\x1b[32mOSSSOOSSSO"), r"line 3: '\x1b' is a control character"),
    (
        NUMBERS,
        spreadsheet(edited("numbers", 4, "Fleet . . . . . . . . .")),
        "line 4: 'FLEET' is a word",
    ),
    (NUMBERS, each_line("{line},checked")(spreadsheet(sample("numbers"))), "'CHECKED' is a word"),
    (SEVEN, b"." * (1024 * 1024 + 1), "the file is over 1 MB"),
    (SEVEN, "x\n" * 30_000, "line 20001: the file holds too much text"),
    (SEVEN, edited("seven", 4, "O " * 9), "line 4: the row has 9 cells, and the others have 10."),
    (SEVEN, edited("seven", 10, "O O O"), "line 10: the row has 3 cells"),
    (SEVEN, edited("seven", 4, "O O"), "line 4: the row has 2 cells"),
    (SEVEN, "Title\r\n\r\n" + edited("seven", 1, "OOOSSSOOOOO"), "line 3: the row has 11 cells"),
    (NUMBERS, edited("numbers", 10, "....CCCCC"), "line 10: the row has 9 cells"),
    (SEVEN, labelled(edited("seven", 4, "O " * 9)), "line 4: the row has 9 cells"),
    (SEVEN, spreadsheet(edited("seven", 4, "O O O")), "line 4: the row has 3 cells"),
    (SEVEN, labelled(sample("seven")).replace("6", "7"), "line 6: the row's label does not"),
    (SEVEN, edited("seven", 2, None), "lines 1 to 9: the board has 9 rows of 10, and must be 10x"),
    (SEVEN, "Battleship\n" + edited("seven", 2, None), "lines 2 to 10: the board has 9 rows"),
    (SEVEN, sample("seven") + "O" * 10, "lines 1 to 11: the board has 11 rows of 10"),
    (SEVEN, sample("seven") * 2, "lines 1 to 20: the board has 20 rows of 10"),
    (SEVEN, board("SSS", size=11), "11 rows of 11. Seven is played on 10x10 only."),
    (ADMIRAL, board("AAAA", size=9), "9 rows of 9. The size must be from 10 to 100."),
    (ADMIRAL, board("AAAA", size=101), "101 rows of 101. The size must be from 10 to 100."),
    (ADMIRAL, spreadsheet(edited("admiral", 10, None)), "square. Empty cells do not show where"),
    (SEVEN, "".join(sample("seven").split())[1:], "line 1: the board has 1 row of 99"),
    (SEVEN, edited("seven", 5, "SSSSOOOOOO"), "line 5 (row 5, column 1): a run of 4 cannot"),
    (SEVEN, edited("seven", 5, "O" * 10), "the ships cover 18 cells, and the fleet 21."),
    (SEVEN, board("", "S", "S", "S"), "line 2 (row 2, column 1): a ship is vertical"),
    (SEVEN, board("AAA", "B", "B", "B"), "line 2 (row 2, column 1): a ship is vertical"),
    (SEVEN, board("........AA", "A.BBB"), "line 1 (row 1, column 9): a run of 2 cannot"),
    (SEVEN, edited("seven", 5, "O" * 10).replace("O", "~"), "the ships cover 18 cells"),
    (SEVEN, sample("seven").replace("O", "М").replace("S", "К").encode("cp1251"), "not UTF-8"),
    (ADMIRAL, board("AAA.BBB.CC", "A.D"), "line 1 (row 1, column 1): ship 'A' is bent"),
    (ADMIRAL, board("SSS.SSS.SS", "S", "..S"), "line 1 (row 1, column 1): a ship is bent"),
    (ADMIRAL, board("AAAAA.BBB", "CC.D"), "has length 5, and the fleet 4,3,2,1 has no such ship."),
    (ADMIRAL, edited("admiral", 3, "x........."), "4,3,2,1 has no room for another."),
    (ADMIRAL, board("AAAA.BBB", "CC"), "lines 1 to 10: the ships cover 9 cells, and the fleet 10"),
    (ADMIRAL, board("SSS.SSS.SS", "", "SS"), "has length 3, and the fleet 4,3,2,1 has no"),
    (ADMIRAL, board("SSSS", "", "SSSSS.S"), "line 3 (row 3, column 1): the board is ambiguous"),
    (ADMIRAL, board("1111222334", "0"), "(row 2, column 1): ship '0' has length 1"),
    (ADMIRAL, board(), "the ships cover 0 cells"),
    (
        RUSSIAN,
        board("SSSS", "....SSS", *SMALL_FRY),
        "of length 4 touches a ship of length 3 (line 2) at row 2, column 5",
    ),
    (
        RUSSIAN,
        board("AAAABBB", "", *SMALL_FRY),
        "ship 'A' touches ship 'B' (line 1) at row 1, column 5",
    ),
    (RUSSIAN, board("SSSS", "", *SMALL_FRY), "and the fleet 20. A ship of length 3 is missing."),
    (
        ADMIRAL,
        board("AAAA.BBB", "C.C.D"),
        "line 2 (row 2, column 1): ship 'C' is bent or in pieces",
    ),
]


@pytest.mark.parametrize(("rules", "content", "cause"), REFUSALS, ids=[r[2] for r in REFUSALS])
def test_a_refusal_names_the_line_and_the_cause(rules, content, cause):
    assert cause in refusal(content, rules)


def test_a_solid_block_is_ambiguous():
    assert "ambiguous" in refusal(board(*["S" * 10] * 9), ADMIRAL.adjust(fleet=[3] * 30))


def test_the_search_gives_up_rather_than_run_on():
    # As many cells as the fleet has, no ship for the lone one, and countless ways to get there.
    rules = ADMIRAL.adjust(size=100, fleet=[*range(2, 12)] * 3)
    text = board(*["S" * 14] * 13, "S" * 12, "", "S", size=100)
    assert "too close together to tell apart" in refusal(text, rules)


def test_boards_all_in_s_agree_with_trying_every_layout():
    rules = Rules(name="small", rows=4, cols=4, fleet=fleet_of(3, 2, 2))
    places = [
        {ship_cells(rules, bow, length, down) for bow in range(16) for down in (False, True)}
        for length in rules.lengths
    ]
    readings = {}
    for ships in product(*places):
        with suppress(RulesError):
            if ships[1] < ships[2] and len(cells := frozenset().union(*ships)) == 7:
                layout = checked_layout(rules, ships)
                readings.setdefault(cells, []).append(layout)
    outcomes = set()
    for cells in Random(1).sample(list(combinations(range(16), 7)), 1500):
        text = "".join("S" if cell in cells else "." for cell in range(16))
        expected = readings.get(frozenset(cells), [])
        outcomes.add(min(len(expected), 2))
        if len(expected) == 1:
            assert layout_of(text, rules) == expected[0]
        else:
            assert ("ambiguous" in refusal(text, rules)) == bool(expected)
    assert outcomes == {0, 1, 2}


def test_format_board_writes_the_sample():
    assert format_board(NUMBERS, LAYOUTS["numbers"]) == sample("numbers").rstrip("\n")


@pytest.mark.parametrize(
    "rules",
    [
        ADMIRAL.adjust(size=100, fleet=[20] * 30),
        ADMIRAL.adjust(fleet=[1] * 30),
        SEVEN.adjust(fleet=[10] * 10),
        Rules(name="dot", rows=1, cols=1, fleet=fleet_of(1)),
        Rules(name="canal", rows=1, cols=100, fleet=fleet_of(3, 3)),
        Rules(name="letters", fleet=(Ship(2, "a", "O"), Ship(2, "b", "x"), Ship(3, "c", "x"))),
    ],
)
def test_extreme_boards_read_back(rules):
    layout = deal(rules, 1)
    assert parse_board(format_board(rules, layout).encode(), rules) == (rules, layout)


@quick
@given(
    st.tuples(st.integers(1, 12), st.integers(1, 12)),
    st.lists(st.integers(1, 4), min_size=1, max_size=6),
    st.booleans(),
    st.integers(),
)
def test_any_board_reads_back(shape, lengths, horizontal, seed):
    rows, cols = shape
    assume(max(lengths) <= cols and sum(lengths) * 3 <= rows * cols)
    rules = Rules(name="any", rows=rows, cols=cols, fleet=fleet_of(*lengths), horizontal=horizontal)
    layout = deal(rules, seed)
    assert layout_of(format_board(rules, layout), rules) == layout


def read_or_refuse(data, rules):
    try:
        sized, layout = parse_board(data, rules)
    except BoardFileError as error:
        message = str(error)
    else:
        assert checked_layout(sized, layout) == layout
        return layout
    assert message.isprintable()
    return None


@quick
@given(
    st.binary() | (st.text() | st.text('.O0SAB12+#,;"\t\n ')).map(str.encode),
    st.sampled_from(list(GAMES.values())),
)
def test_anything_is_read_or_refused(data, rules):
    read_or_refuse(data, rules)


@pytest.mark.parametrize("game", LAYOUTS)
def test_one_slip_of_the_finger_never_gives_another_board(game):
    random = Random(1)
    for _ in range(150):
        form = {name: random.choice(options) for name, options in FORMS.items()}
        data = bytearray(saved(sample(game), **form | {"encoding": "utf-8"}))
        at = random.randrange(len(data))
        data[at : at + random.randrange(2)] = random.choice([b"", b".", b"S", b",", b"\n", b"1"])
        assert read_or_refuse(bytes(data), GAMES[game]) in (None, LAYOUTS[game]), data
