from random import Random

import pytest

from battleship_textual import GAMES, Answer, Shot, View
from battleship_textual.players.pupils import Pupil
from battleship_textual.players.strategies import seeded_game

CLASSIC = GAMES["classic"]


def view(hits=(), misses=()):
    shots = [Shot(cell, Answer.MISS) for cell in misses] + [Shot(cell, Answer.HIT) for cell in hits]
    return View(CLASSIC, tuple(shots))


def test_the_first_two_habits_follow_up_hits():
    line = view(hits=(44, 45))
    assert Pupil(0).follow_ups(line) == []
    assert Pupil(1).follow_ups(line) == [34, 35, 43, 46, 54, 55]
    assert Pupil(2).follow_ups(line) == [43, 46]
    assert Pupil(2)(line, Random(0)) in (43, 46)


def test_each_later_habit_narrows_the_search():
    corner = view(misses=(1, 10))
    assert 0 in Pupil(2).searches(corner)
    assert set(Pupil(3).searches(corner)) == set(range(2, 100)) - {10}
    assert {sum(divmod(cell, 10)) % 2 for cell in Pupil(4).searches(corner)} == {1}
    assert Pupil(5).searches(corner) == [45, 54]


@pytest.mark.parametrize("game", GAMES)
def test_a_pupil_finishes_every_game_without_a_repeat(game):
    cells = [shot.cell for shot in seeded_game(GAMES[game], Pupil(5), "pupil", 0)]
    assert len(set(cells)) == len(cells) < 100
