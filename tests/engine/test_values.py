from fractions import Fraction

import numpy as np
import pytest

from battleship_textual import GAMES, Game, Rules, RulesError, Ship, ShotError, deal, fleet_of

ADMIRAL = GAMES["admiral"]
LAYOUT = deal(ADMIRAL, 1)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int32, np.int64])
def test_any_integer_type_plays_as_an_int_does(kind):
    def games(whole):
        yield ADMIRAL.adjust(size=whole(12), shots=whole(99), fleet=map(whole, (5, 2)))
        yield Rules(name="own", rows=whole(12), cols=whole(20), fleet=fleet_of(whole(9)))
        yield Rules(name="own", shots=whole(9), fleet=[Ship(whole(9), "barge", "B")])

    for rules, plain in zip(games(kind), games(int), strict=True):
        assert (repr(rules), hash(rules)) == (repr(plain), hash(plain))
        assert deal(rules, kind(3)) == deal(plain, 3)
    game = Game(ADMIRAL, [np.array(cells, kind) for cells in LAYOUT], np.array([1, 2], kind))
    game.fire(target=kind(3))
    assert repr((game.layout, game.view())) == repr(
        (LAYOUT, Game(ADMIRAL, LAYOUT, [1, 2, 3]).view())
    )


@pytest.mark.parametrize("value", [100 / 3, 10.0, float("nan"), Fraction(21, 2), "12", [12]])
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
        (lambda: Rules(name="own", fleet=[4, 3]), "fleet_of"),
        (lambda: Rules(name="own", fleet=fleet_of(2), sinking="untold"), "Sinking.UNTOLD"),
        (lambda: Game(ADMIRAL, None), "must be a list"),
        (lambda: Game(ADMIRAL, [1, 2, 3, 4]), "must be a list"),
    ],
)
def test_other_values_of_the_wrong_kind_are_refused(make, cause):
    with pytest.raises(RulesError, match=cause):
        make()


@pytest.mark.parametrize("target", [2.0, 2.5, None, (1, 2), b"A1", np.array([1, 2])])
def test_a_target_of_the_wrong_kind_costs_nothing(target):
    game = Game(ADMIRAL, LAYOUT)
    with pytest.raises(ShotError, match="must be an integer"):
        game.fire(target)
    assert not game.view().shots


@pytest.mark.parametrize("shots", [50, "27", Game(ADMIRAL, LAYOUT, ["A1"]).view().shots])
def test_the_shots_of_a_game_are_a_list_of_targets(shots):
    with pytest.raises(ShotError, match="must be a"):
        Game(ADMIRAL, LAYOUT, shots)
