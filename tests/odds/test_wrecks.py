from collections import Counter
from functools import reduce
from operator import and_

from battleship_textual.engine.game import Game
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.view import Answer
from battleship_textual.odds import wrecks as module
from battleship_textual.odds.wrecks import doubtful_lengths, sunk_lengths, wrecks
from tests.positions import positions, small_games


def certain(view, layouts):
    """The sunk ships, and the sunk lengths, that all these layouts have in common."""
    told = {shot.cell for shot in view.shots if shot.answer is Answer.SUNK}
    layouts = layouts if told else layouts[:1]
    sunk = [{ship for ship in layout if told.intersection(ship)} for layout in layouts]
    return reduce(and_, sunk), reduce(and_, (Counter(map(len, ships)) for ships in sunk))


@small_games
def test_wrecks_are_just_what_every_layout_agrees_on(rules):
    for view, layouts in positions(rules):
        ships, lengths = certain(view, layouts)
        assert wrecks(view) == tuple(sorted(ships))
        assert sunk_lengths(view) == tuple(sorted(lengths.elements(), reverse=True))
        told = {shot.cell for shot in view.shots if shot.answer is Answer.SUNK}
        sunk = {ship for layout in layouts if told for ship in layout if told & {*ship}}
        assert doubtful_lengths(view) == set(map(len, sunk - ships))


@small_games
def test_giving_up_early_claims_nothing_false(rules, monkeypatch):
    for view, layouts in positions(rules):
        ships, lengths = certain(view, layouts)
        for steps in (0, 25, 60):
            monkeypatch.setattr(module, "_STEPS", steps)
            assert set(wrecks(view)) <= ships
            assert Counter(sunk_lengths(view)) <= lengths


def test_a_wreck_is_in_doubt_while_its_hits_could_be_two_ships():
    game = Game(GAMES["admiral"], [range(90, 94), range(70, 73), (0, 1), (55,)], [0, 1])
    assert (wrecks(game.view()), sunk_lengths(game.view())) == ((), ())
    game.fire(10)  # no other ship can now run down from the first hit
    assert (wrecks(game.view()), sunk_lengths(game.view())) == (((0, 1),), (2,))


def test_a_length_is_in_doubt_only_if_some_layout_has_it():
    layout = [range(90, 94), (8, 18, 28), (70, 71), (55,)]
    game = Game(GAMES["admiral"], layout, ["B8", "B10", "A9", "B9", "C9"])
    assert doubtful_lengths(game.view()) == {2, 3}  # the ship at B9 can only run through C9
