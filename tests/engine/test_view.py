import pickle
from dataclasses import FrozenInstanceError

import pytest

from battleship_textual.engine.dealing import deal
from battleship_textual.engine.game import Game
from battleship_textual.engine.presets import ADMIRAL, GAMES, NUMBERS
from battleship_textual.engine.view import Answer, Shot, View

LAYOUT = [(0, 1, 2, 3), (10, 11, 12), (20, 30), (22,)]


def test_the_board_is_flat_and_shows_only_the_answers():
    view = Game(ADMIRAL, LAYOUT, [1, 22, 99]).view()
    opened = {1: Answer.HIT, 22: Answer.SUNK, 99: Answer.MISS}
    assert list(view.board) == [opened.get(cell) for cell in range(100)]
    assert view.unopened == [cell for cell in range(100) if cell not in opened]
    assert view.shots_left == 30


def test_the_board_keeps_the_first_answer_of_a_repeated_cell():
    view = View(ADMIRAL, (Shot(22, Answer.SUNK), Shot(22, Answer.HIT)))
    assert view.board[22] is Answer.SUNK


def test_a_view_stays_as_it_was_taken():
    game = Game(ADMIRAL, LAYOUT)
    view = game.view()
    game.fire(0)
    assert (view.shots, view.board[0], view.shots_left) == ((), None, 33)
    with pytest.raises(FrozenInstanceError):
        view.shots = game.view().shots


def assert_indistinguishable(one, other):
    """Equal, and alike in all that can be reached from them, cached or private."""
    views = [game.view() for game in (one, other)]
    assert one.layout != other.layout
    assert len(set(views)) == 1
    assert views[0].board == views[1].board
    assert pickle.dumps(views[0]) == pickle.dumps(views[1])


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_layouts_that_gave_the_same_answers_give_the_same_view(rules):
    layouts = [deal(rules, seed) for seed in (1, 2)]
    taken = {cell for layout in layouts for ship in layout for cell in ship}
    misses = sorted(set(range(100)) - taken)[:20]
    assert_indistinguishable(*(Game(rules, layout, misses) for layout in layouts))


def test_admiral_does_not_leak_which_ship_sank():
    pair_sank = Game(ADMIRAL, LAYOUT, [20, 30])
    single_sank = Game(ADMIRAL, [(0, 1, 2, 3), (20, 21, 22), (50, 51), (30,)], [20, 30])
    assert_indistinguishable(pair_sank, single_sank)


def test_numbers_does_not_leak_a_sinking():
    others = [range(10, 14), range(20, 23), range(30, 33)]
    sank = Game(NUMBERS, [range(5), *others, (40, 41)], [40, 41])
    afloat = Game(NUMBERS, [range(40, 45), *others, (0, 1)], [40, 41])
    assert (sank.afloat, afloat.afloat) == (4, 5)
    assert_indistinguishable(sank, afloat)
