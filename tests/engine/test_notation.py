from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleship_textual.engine.errors import RulesError, ShotError
from battleship_textual.engine.notation import (
    cell_name,
    format_fleet,
    parse_cell,
    parse_fleet,
    parse_row,
    row_label,
    row_letters,
    whole_number,
)
from battleship_textual.engine.presets import ADMIRAL, CLASSIC, GAMES, NUMBERS, RUSSIAN, SEVEN

LARGEST = ADMIRAL.adjust(size=100)


@pytest.mark.parametrize("call", ["C7", "c 7", "7c", "C-7", "3 7", "3,7", " 3 , 7 ", "c07", "7 C"])
def test_every_game_takes_every_spelling_with_the_row_first(call):
    assert {parse_cell(rules, call) for rules in GAMES.values()} == {26}


def test_a_lone_number_is_a_cell_only_in_numbers():
    assert [parse_cell(NUMBERS, call) for call in ("1", "27", " 007 ", "100")] == [0, 26, 6, 99]
    for rules in (ADMIRAL, SEVEN, CLASSIC, RUSSIAN):
        with pytest.raises(ShotError):
            parse_cell(rules, "27")


@pytest.mark.parametrize(
    "call",
    [
        "",
        "C",
        "K1",
        "A0",
        "A11",
        "0 1",
        "11 1",
        "0",
        "101",
        "-3",
        "4.5",
        "3 7 1",
        "C²",
        "ı1",
        "C7C",
    ],
)
def test_a_bad_call_is_told_what_would_be_valid(call):
    for rules, advice in [
        (ADMIRAL, "from A1 to J10"),
        (SEVEN, "a row from 1 to 10 and a column from 1 to 10"),
        (NUMBERS, "^You must enter a number between 1 and 100!$"),
    ]:
        with pytest.raises(ShotError, match=advice):
            parse_cell(rules, call)


def test_rows_past_z_have_two_letters():
    rows = (0, 25, 26, 51, 52, 99)
    assert [row_letters(row) for row in rows] == ["A", "Z", "AA", "AZ", "BA", "CV"]
    assert (parse_cell(LARGEST, "aa1"), parse_cell(LARGEST, "CV100")) == (2600, 9999)
    with pytest.raises(ShotError, match="from A1 to CV100"):
        parse_cell(LARGEST, "CW1")


def test_each_game_writes_its_own_notation():
    assert [cell_name(rules, 26) for rules in GAMES.values()] == ["C7", "27", "3 7", "C7", "C7"]
    assert [row_label(rules, 2) for rules in GAMES.values()] == ["C", "20+", "3", "C", "C"]


@pytest.mark.parametrize("rules", [NUMBERS, SEVEN, ADMIRAL.adjust(size=30)])
def test_every_cells_name_reads_back(rules):
    cells = list(range(rules.cells))
    assert [parse_cell(rules, cell_name(rules, cell)) for cell in cells] == cells


def test_a_row_alone():
    texts = ("3", " c ", "10", "0", "11", "K", "")
    assert [parse_row(SEVEN, text) for text in texts] == [2, 2, 9, None, None, None, None]


def test_whole_numbers_are_plain_digits():
    assert [whole_number(text) for text in ("0", " 7 ", "0" * 5000 + "7")] == [0, 7, 7]
    assert whole_number("9" * 5000) == 10**9
    assert {whole_number(text) for text in ("", "-3", "+3", "4.5", "1_0", "²", "٧")} == {None}


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("AJKcz0179 ,-²\n\0ß", max_size=6), st.sampled_from([NUMBERS, SEVEN, LARGEST]))
def test_any_call_is_a_cell_on_the_board_or_refused(call, rules):
    with suppress(ShotError):
        assert 0 <= parse_cell(rules, call) < rules.cells


def test_fleets():
    assert parse_fleet("5,4, 3 3,2") == (5, 4, 3, 3, 2)
    assert format_fleet(CLASSIC) == "5,4,3,3,2"


@pytest.mark.parametrize(("text", "cited"), [("", "''"), ("5,x", "'x'"), ("3,-1", "'-1'")])
def test_a_bad_fleet_is_cited(text, cited):
    with pytest.raises(RulesError, match=f"{cited} is not a ship's length"):
        parse_fleet(text)


@given(st.text() | st.binary().map(lambda data: data.decode("utf-8", "surrogateescape")))
def test_any_text_at_all_gives_a_value_or_a_printable_error(text):
    for read in (
        lambda: parse_cell(NUMBERS, text),
        lambda: parse_cell(LARGEST, text),
        lambda: LARGEST.adjust(fleet=parse_fleet(text)).cells - 1,
    ):
        try:
            outcome = read()
        except (RulesError, ShotError) as error:
            outcome = str(error)
        assert outcome.isprintable() if isinstance(outcome, str) else 0 <= outcome < 10_000
