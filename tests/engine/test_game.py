from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleship_textual.engine.errors import RulesError, ShotError
from battleship_textual.engine.game import Game
from battleship_textual.engine.presets import ADMIRAL, CLASSIC, GAMES, NUMBERS, RUSSIAN, SEVEN
from battleship_textual.engine.view import Answer, Shot

MISS, HIT, SUNK = Answer.MISS, Answer.HIT, Answer.SUNK
NAVY = [range(5), range(10, 14), range(20, 23), range(30, 33), range(40, 42)]
LAYOUTS = {
    "admiral": [range(4), range(10, 13), (20, 30), (22,)],
    "numbers": NAVY,
    "seven": [range(bow, bow + 3) for bow in (0, 3, 6, 10, 13, 16, 20)],
    "classic": NAVY,
    "russian": [range(4), (5, 6, 7), (20, 21, 22), (24, 25), (27, 28), (40, 41)]
    + [(cell,) for cell in (43, 45, 47, 49)],
}
WATER = range(50, 100)


def start(rules, shots=()):
    return Game(rules, LAYOUTS[rules.name], shots)


def ship_cells(rules):
    return [cell for ship in LAYOUTS[rules.name] for cell in ship]


def answers(game, cells):
    return [game.fire(cell).answer for cell in cells]


def test_a_layout_must_fit_the_rules():
    with pytest.raises(RulesError):
        Game(ADMIRAL, NAVY)


def test_a_shot_is_an_index_or_a_call():
    game = start(ADMIRAL)
    assert [game.fire(target) for target in (0, "a2", "J10")] == [
        Shot(0, HIT),
        Shot(1, HIT),
        Shot(99, MISS),
    ]


@pytest.mark.parametrize("rules", [ADMIRAL, SEVEN, RUSSIAN], ids=lambda rules: rules.name)
def test_a_sinking_is_told_but_not_which_ship(rules):
    *first, last = LAYOUTS[rules.name][1]
    game = start(rules)
    assert answers(game, first) == [HIT, HIT]
    assert game.fire(last) == Shot(last, SUNK, ship=None)


def test_classic_names_the_ship_that_sank():
    game = start(CLASSIC, [30])
    assert game.fire(31).ship is None
    shot = game.fire(32)
    assert (shot.answer, shot.ship.name, shot.ship.length) == (SUNK, "submarine", 3)


def test_numbers_never_tells_a_sinking():
    game = start(NUMBERS)
    assert answers(game, ship_cells(NUMBERS)) == [HIT] * 17
    assert game.won


def test_six_in_a_row_are_two_ships_in_seven():
    assert answers(start(SEVEN), [1, 2, 3, 0, 4, 5]) == [HIT, HIT, HIT, SUNK, HIT, SUNK]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        *[(rules, "already targeted.*another location") for rules in (ADMIRAL, CLASSIC, RUSSIAN)],
        (SEVEN, "already fired upon"),
    ],
)
@pytest.mark.parametrize("cell", [0, 99])
def test_a_repeat_is_refused_and_free(rules, words, cell):
    game = start(rules, [cell])
    with pytest.raises(ShotError, match=words):
        game.fire(cell)
    assert len(game.view().shots) == 1


def test_a_repeat_in_numbers_is_answered_and_counted_but_damages_once():
    game = start(NUMBERS)
    assert answers(game, [40, 40, 99, 99]) == [HIT, HIT, MISS, MISS]
    assert (game.afloat, game.hits) == (5, 1)
    answers(game, ship_cells(NUMBERS))
    assert game.score == 21


@pytest.mark.parametrize("target", [-1, 100, "K1", "", "fire"])
def test_a_bad_call_costs_nothing(target):
    game = start(ADMIRAL)
    with pytest.raises(ShotError, match="from A1 to J10"):
        game.fire(target)
    assert game.view().shots_left == 33


def test_aiming_fires_nothing():
    game = start(ADMIRAL)
    assert game.aim("C7") == 26
    assert 26 not in game.opened


@pytest.mark.parametrize(
    ("rules", "score"), [(ADMIRAL, 21), (NUMBERS, 19), (SEVEN, 7), (CLASSIC, 19), (RUSSIAN, 22)]
)
def test_the_score_of_a_win_with_two_misses(rules, score):
    *first, last = ship_cells(rules)
    game = start(rules, [98, 99, *first])
    assert (game.over, game.won, game.score) == (False, False, None)
    game.fire(last)
    assert (game.over, game.won, game.score) == (True, True, score)
    with pytest.raises(ShotError, match="game is over"):
        game.fire(97)


@pytest.mark.parametrize(("rules", "misses", "score"), [(ADMIRAL, 23, 0), (SEVEN, 31, 7)])
def test_the_last_shot_can_win(rules, misses, score):
    game = start(rules, [*WATER[:misses], *ship_cells(rules)])
    assert (game.view().shots_left, game.won, game.score) == (0, True, score)


def test_admiral_is_lost_after_33_shots_and_scores_nothing():
    game = start(ADMIRAL, WATER[:32])
    assert not game.over
    game.fire(22)
    assert (game.over, game.won, game.score) == (True, False, None)
    with pytest.raises(ShotError, match="game is over"):
        game.fire(0)


def test_a_lost_seven_scores_its_sunk_ships():
    game = start(SEVEN, [*range(8), *WATER[:44]])
    assert (game.over, game.won, game.score) == (True, False, 2)


@pytest.mark.parametrize("rules", [NUMBERS, CLASSIC, RUSSIAN], ids=lambda rules: rules.name)
def test_without_a_limit_every_cell_may_be_tried(rules):
    game = start(rules, reversed(range(100)))
    assert (game.won, game.score, game.view().shots_left) == (True, 100, None)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    st.sampled_from(list(GAMES.values())),
    st.none() | st.integers(1, 120),
    st.randoms(use_true_random=True),
)
def test_any_game_follows_from_its_layout_and_its_shots(rules, limit, random):
    ships = [set(cells) for cells in LAYOUTS[rules.name]]
    rules = replace(rules.adjust(shots=limit), name="any")  # no rule hangs on the name
    game, fired = Game(rules, ships), []
    while not game.over:
        cell = random.randrange(55)
        if cell in fired and not rules.repeats_count:
            with pytest.raises(ShotError):
                game.fire(cell)
            continue
        shot = game.fire(cell)
        fired.append(cell)
        sunk = [ship for ship in ships if ship.issubset(fired)]
        assert shot.hit == any(cell in ship for ship in ships)
        if rules.sinking is not NUMBERS.sinking:
            assert (shot.answer is SUNK) == any(cell in ship for ship in sunk)
        assert game.afloat == len(ships) - len(sunk)
        assert game.won == (sunk == ships)
        assert game.over == (game.won or len(fired) == rules.shots)
    again = Game(rules, ships, fired)
    assert (again.view(), again.score) == (game.view(), game.score)
