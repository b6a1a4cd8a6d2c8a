import pytest

from battleship_textual import GAMES, ShotError
from battleship_textual.engine.match import Duel, Match, Side, Turns

RULES = GAMES["classic"].adjust(fleet=[2, 1, 1])
THEIRS = ((0, 1), (5,), (7,))
MINE = ((90, 91), (95,), (97,))
P, C = Side.PLAYER, Side.COMPUTER


def duel(turns, cells=(), first=P, rules=RULES):
    terms = Duel(level="easy", turns=turns, fleet=MINE, first=first, seed=0)
    return Match(rules, THEIRS, terms, cells)


def sides(match):
    return [move.side for move in match.moves]


def test_a_solo_game_is_always_the_players_turn():
    assert sides(Match(RULES, THEIRS, cells=[50, 0, 51])) == [P, P, P]


def test_alternate_turns_ignore_hits():
    assert sides(duel(Turns.ALTERNATE, [90, 0, 50, 50], first=C)) == [C, P, C, P]


def test_in_a_streak_a_hit_earns_another_shot():
    assert sides(duel(Turns.STREAK, [0, 1, 50, 90, 50, 51])) == [P, P, P, C, C, P]


def test_hitting_the_same_cell_again_earns_nothing():
    match = duel(Turns.STREAK, [0, 0], rules=GAMES["numbers"].adjust(fleet=[2, 1, 1]))
    assert match.turn is C


def test_a_salvo_has_a_shot_for_each_ship_afloat():
    match = duel(Turns.SALVO, [5, 7, 50])
    assert (match.turn, match.allowance) == (C, 1)
    match.fire(95)
    assert (match.turn, match.allowance) == (P, 2)


def test_a_salvos_shots_are_chosen_before_any_is_answered():
    match = duel(Turns.SALVO, [50, 51, 52, 50, 51, 52, 53, 54, 55])
    assert [move.known for move in match.moves] == [0, 0, 0, 0, 0, 0, 3, 3, 3]


def test_the_last_salvo_shrinks_to_the_cells_left():
    rules = GAMES["classic"].adjust(fleet=[2, 2, 2])
    fleet = ((0, 1), (2, 3), (4, 5))
    order = [*range(6, 100), 0, 2, 4, 1, 3, 5]
    match = Match(rules, fleet, Duel(level="easy", turns=Turns.SALVO, fleet=fleet, first=P, seed=0))
    mine, theirs = iter(order), iter(order)
    while len(match.games[P].view().shots) < 99:
        match.fire(next(mine if match.turn is P else theirs))
    while match.turn is C:
        match.fire(next(theirs))
    assert (match.games[C].afloat, match.allowance) == (3, 1)


def test_a_salvo_refuses_a_repeat_even_where_repeats_count():
    match = duel(Turns.SALVO, [50], rules=GAMES["numbers"].adjust(fleet=[2, 1, 1]))
    with pytest.raises(ShotError, match="already"):
        match.fire(50)


def test_a_duel_has_no_shot_limit_and_ends_with_the_first_fleet_sunk():
    rules = GAMES["admiral"].adjust(fleet=[2, 1, 1], shots=1)
    match = duel(Turns.STREAK, [50, 90, 91, 95, 97], rules=rules)
    assert match.over
    assert (match.games[C].won, match.games[P].won) == (True, False)
    with pytest.raises(ShotError, match="over"):
        match.fire(0)
