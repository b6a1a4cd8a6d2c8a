from collections import namedtuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from battleship_textual import GAMES, Game, Rules, RulesError, Ship, ShotError, deal, fleet_of

ADMIRAL = GAMES["admiral"]
LAYOUT = deal(ADMIRAL, 1)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int32, np.int64, float, np.float32])
def test_a_whole_number_of_any_type_plays_as_an_int_does(kind):
    def games(whole):
        yield ADMIRAL.adjust(size=whole(12), shots=whole(99), fleet=map(whole, (5, 2)))
        yield Rules(name="own", rows=whole(12), cols=whole(20), fleet=fleet_of(whole(9)))
        yield Rules(name="own", shots=whole(9), fleet=[Ship(whole(9), "barge", "B")])

    for rules, plain in zip(games(kind), games(int), strict=True):
        assert (repr(rules), hash(rules)) == (repr(plain), hash(plain))
        assert deal(rules, np.int64(3)) == deal(plain, 3)
    game = Game(ADMIRAL, [np.array(cells, kind) for cells in LAYOUT], np.array([1, 2], kind))
    game.fire(target=kind(3))
    assert repr((game.layout, game.view())) == repr(
        (LAYOUT, Game(ADMIRAL, LAYOUT, [1, 2, 3]).view())
    )


@pytest.mark.parametrize("fifty", [50.0, Fraction(50), Decimal(50), np.array(50.0)])
def test_a_whole_shot_limit_ends_the_game(fifty):
    game = Game(ADMIRAL.adjust(shots=fifty), LAYOUT, range(50))
    assert (game.over, repr(game.view().shots_left)) == (True, "0")


@pytest.mark.parametrize("name", ["touching", "horizontal", "repeats_count"])
def test_a_flag_is_taken_by_its_truth(name):
    def kept(value):
        return getattr(Rules(name="own", fleet=fleet_of(2), **{name: value}), name)

    assert all(kept(value) is False for value in (None, 0, "", [], np.False_))
    assert all(kept(value) is True for value in (2, "yes", "True", ["--touch"], np.array(True)))


@pytest.mark.parametrize("sinking", ["told", "TOLD", True, 1, None])
def test_sinking_must_be_a_sinking(sinking):
    with pytest.raises(RulesError, match=r"Sinking\.TOLD"):
        Rules(name="own", fleet=fleet_of(2), sinking=sinking)


def test_a_program_may_bring_its_own_class_of_ship():
    barge = namedtuple("Boat", "length name letter")(2, "barge", "B")
    assert Game(Rules(name="own", fleet=[barge]), [[0, 1]], ["A1", "A2"]).won


def test_an_empty_text_is_no_shots():
    assert Game(ADMIRAL, LAYOUT, "").view().shots == ()


@pytest.mark.parametrize(
    "value", [100 / 3, float("inf"), float("nan"), Fraction(21, 2), "12", [12]]
)
@pytest.mark.parametrize(
    "make",
    [
        lambda value: ADMIRAL.adjust(size=value),
        lambda value: ADMIRAL.adjust(shots=value),
        lambda value: ADMIRAL.adjust(fleet=[3, value]),
        lambda value: Rules(name="own", fleet=fleet_of(2), rows=value),
        lambda value: Rules(name="own", fleet=fleet_of(2), cols=value),
        lambda value: Rules(name="own", fleet=fleet_of(2), shots=value),
        lambda value: Ship(value, "barge", "B"),
        lambda value: fleet_of(3, value),
        lambda value: Game(ADMIRAL, [*LAYOUT[:-1], [value]]),
    ],
)
def test_what_is_not_an_integer_is_refused(make, value):
    with pytest.raises(RulesError, match="must be an integer, not "):
        make(value)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ADMIRAL.adjust(fleet=4), "must be a list"),
        (lambda: ADMIRAL.adjust(fleet="4,3"), "must be a list"),
        (lambda: ADMIRAL.adjust(touching="no"), "True or False"),
        (lambda: ADMIRAL.adjust(touching=np.array([1, 0])), "True or False"),
        (lambda: Rules(name="own", fleet=[4, 3]), "fleet_of"),
        (lambda: Rules(name="own", fleet=fleet_of(2), sinking="untold"), "Sinking.UNTOLD"),
        (lambda: Game(ADMIRAL, None), "must be a list"),
        (lambda: Game(ADMIRAL, [1, 2, 3, 4]), "must be a list"),
    ],
)
def test_other_values_of_the_wrong_kind_are_refused(make, cause):
    with pytest.raises(RulesError, match=cause):
        make()


@pytest.mark.parametrize("target", [2.5, None, (1, 2), b"A1", np.array([1, 2])])
def test_a_target_of_the_wrong_kind_costs_nothing(target):
    game = Game(ADMIRAL, LAYOUT)
    with pytest.raises(ShotError, match="must be an integer"):
        game.fire(target)
    assert not game.view().shots


@pytest.mark.parametrize("shots", [50, "27", Game(ADMIRAL, LAYOUT, ["A1"]).view().shots])
def test_the_shots_of_a_game_are_a_list_of_targets(shots):
    with pytest.raises(ShotError, match="must be a"):
        Game(ADMIRAL, LAYOUT, shots)
