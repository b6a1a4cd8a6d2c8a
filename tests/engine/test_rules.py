from dataclasses import FrozenInstanceError, replace

import pytest

from battleship_textual.engine import presets
from battleship_textual.engine.errors import RulesError
from battleship_textual.engine.presets import ADMIRAL, CLASSIC, GAMES, NUMBERS, RUSSIAN, SEVEN
from battleship_textual.engine.rules import Rules, fleet_of

NAVY = (5, 4, 3, 3, 2)


@pytest.mark.parametrize(
    ("name", "lengths", "horizontal", "touching", "shots", "glyphs"),
    [
        ("admiral", (4, 3, 2, 1), False, True, 33, ("?", "*", "x", "S")),
        ("numbers", NAVY, False, True, None, (None, "*", "x", None)),
        ("seven", (3, 3, 3, 3, 3, 3, 3), True, True, 52, ("O", "M", "H", "S")),
        ("classic", NAVY, False, True, None, ("?", "*", "x", "S")),
        ("russian", (4, 3, 3, 2, 2, 2, 1, 1, 1, 1), False, False, None, ("?", "*", "x", "S")),
    ],
)
def test_the_presets(name, lengths, horizontal, touching, shots, glyphs):
    rules = GAMES[name]
    assert (rules.name, rules.rows, rules.cols, rules.lengths) == (name, 10, 10, lengths)
    assert (rules.horizontal, rules.touching, rules.shots) == (horizontal, touching, shots)
    assert (rules.glyphs.unopened, rules.glyphs.miss, rules.glyphs.hit, rules.glyphs.ship) == glyphs


def test_admiral_is_the_default_and_says_that_it_is_hard():
    assert presets.DEFAULT_GAME is ADMIRAL
    assert "hard" in ADMIRAL.summary.lower()


def test_the_ships_of_numbers():
    assert [(ship.name, ship.letter, ship.length) for ship in NUMBERS.fleet] == [
        ("carrier", "C", 5),
        ("battleship", "B", 4),
        ("destroyer", "D", 3),
        ("submarine", "S", 3),
        ("patrol boat", "P", 2),
    ]


def test_the_constants_of_seven():
    names = ("ROWS", "COLS", "SHIPLENGTH", "NUMSHIPS", "TURNS")
    assert [getattr(presets, name) for name in names] == [10, 10, 3, 7, 52]


def test_the_words_of_admiral():
    words = ADMIRAL.wording
    assert words.hit == "Congratulations! You hit a ship."
    assert words.miss == "Unfortunately, you missed."
    assert words.sunk == "Congratulations! You sunk a ship."
    assert words.lost == "Unfortunately, you lost."
    assert words.won.format(score=0) == "Congratulations! You won the game with 0 points."


def test_the_words_of_numbers():
    words = NUMBERS.wording
    assert words.prompt == "Enter a guess: "
    assert words.invalid == "You must enter a number between 1 and 100!"
    assert (words.miss, words.hit, words.won) == ("Miss!", "Hit!", "Game Over!")


def test_the_words_of_seven():
    words = SEVEN.wording
    assert "open ocean" in words.miss
    assert "part of a ship" in words.hit
    assert "1 point" in words.sunk
    assert "score: 7" in words.won.format(score=7)
    assert "score: 4" in words.lost.format(score=4)


def test_classic_tells_a_sunk_ships_name_and_length():
    assert CLASSIC.wording.sunk.format(name="carrier", length=5).endswith("carrier, length 5.")


def test_a_game_is_found_by_its_name():
    assert presets.game_named(" Seven ") is SEVEN
    with pytest.raises(RulesError, match=r"'chess\\n'. Choose admiral, numbers, seven, classic"):
        presets.game_named("chess\n")


@pytest.mark.parametrize(("size", "shots"), [(10, 33), (11, 40), (20, 133), (100, 3333)])
def test_admirals_shots_are_a_third_of_its_cells(size, shots):
    rules = ADMIRAL.adjust(size=size)
    assert (rules.rows, rules.cols, rules.shots) == (size, size, shots)


def test_chosen_shots_win_over_those_of_the_size():
    assert ADMIRAL.adjust(size=20, shots=1).shots == 1


def test_house_rules_change_only_what_they_name():
    rules = SEVEN.adjust(fleet=[2, 5], touching=False, horizontal=False, shots=10_000)
    assert rules.lengths == (5, 2)
    assert (rules.touching, rules.horizontal, rules.shots) == (False, False, 10_000)
    assert replace(rules, fleet=SEVEN.fleet, touching=True, horizontal=True, shots=52) == SEVEN


def test_choosing_what_a_game_has_changes_nothing():
    assert CLASSIC.adjust(size=10, fleet=[2, 3, 3, 4, 5], touching=True) == CLASSIC


def test_the_largest_fleet_has_a_letter_for_each_ship():
    letters = {ship.letter for ship in ADMIRAL.adjust(size=100, fleet=[20] * 30).fleet}
    assert len(letters - {"O", "0", "."}) == 30


def test_fleets_that_only_just_fit_are_allowed():
    assert sum(CLASSIC.adjust(fleet=[10] * 10).lengths) == 100
    assert len(RUSSIAN.adjust(fleet=[1] * 25).fleet) == 25


@pytest.mark.parametrize(
    ("rules", "choices", "cause"),
    [
        (ADMIRAL, {"size": 9}, "size must be from 10 to 100"),
        (ADMIRAL, {"size": 101}, "size must be from 10 to 100"),
        *[(rules, {"size": 11}, "10x10 only") for rules in (NUMBERS, SEVEN, CLASSIC, RUSSIAN)],
        (ADMIRAL, {"shots": 0}, "shots must be from 1 to 10000"),
        (ADMIRAL, {"shots": 10_001}, "shots must be from 1 to 10000"),
        (ADMIRAL, {"fleet": []}, "1 to 30 ships"),
        (ADMIRAL, {"fleet": [1] * 31}, "1 to 30 ships"),
        (ADMIRAL, {"fleet": [0]}, "length must be from 1 to 20"),
        (ADMIRAL, {"fleet": [21], "size": 100}, "length must be from 1 to 20"),
        (ADMIRAL, {"fleet": [11]}, "length 11 cannot fit the 10x10 board"),
        (ADMIRAL, {"size": 11, "fleet": [12]}, "length 12 cannot fit the 11x11 board"),
        (ADMIRAL, {"fleet": [10] * 10 + [1]}, "covers 101 cells"),
        (RUSSIAN, {"fleet": [5] * 11}, "unless ships may touch"),
    ],
)
def test_a_refused_choice_says_why(rules, choices, cause):
    with pytest.raises(RulesError, match=cause):
        rules.adjust(**choices)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rows": 0}, "1 to 100 rows"),
        ({"cols": 101}, "1 to 100 rows"),
        ({"shots": None}, "needs a shot limit"),
        ({"cols": 3, "horizontal": True}, "length 4 cannot fit"),
    ],
)
def test_rules_that_cannot_be_played_cannot_be_made(fields, cause):
    with pytest.raises(RulesError, match=cause):
        replace(ADMIRAL, **fields)


def test_rules_are_values():
    one, other = (Rules(name="mine", fleet=fleet_of(2, 3)) for _ in range(2))
    assert {one} == {other}
    with pytest.raises(FrozenInstanceError):
        one.shots = 99
