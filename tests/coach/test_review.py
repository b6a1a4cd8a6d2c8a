from functools import cache
from math import sqrt
from unittest.mock import Mock

import pytest

from battleship_textual.coach.hint import hint
from battleship_textual.coach.review import review_shots, summarise
from battleship_textual.engine.game import Game
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.rules import Rules, Sinking, fleet_of
from battleship_textual.engine.view import Answer, Shot, View
from battleship_textual.odds.probability import odds_as_array
from battleship_textual.players.registry import PLAYERS
from battleship_textual.players.simulation import seeded_game

ADMIRAL = GAMES["admiral"]
SMALL = Rules(name="small", fleet=fleet_of(3, 2), rows=5, cols=5, sinking=Sinking.UNTOLD)


@cache
def reviewed(rules, player, number):
    shots = tuple(seeded_game(rules, PLAYERS[player].shot, "review", number))
    return list(review_shots(View(rules, shots)))


def test_the_expert_grades_near_the_top_and_random_play_near_the_bottom():
    expert, hunter, random = (
        summarise(reviewed(ADMIRAL, player, 0) + reviewed(ADMIRAL, player, 1)).skill
        for player in ("expert", "hunter", "random")
    )
    assert expert > 0.97 > hunter > 0.2 > random


def test_luck_averages_zero():
    shots = [shot for number in range(40) for shot in reviewed(SMALL, "easy", number)]
    deviation = sqrt(sum(shot.chance * (1 - shot.chance) for shot in shots))
    summary = summarise(shots)
    assert summary.hits == 40 * 5
    assert abs(summary.luck) < 3 * deviation < summary.hits / 6


def test_the_costliest_shots_are_the_three_worst():
    shots = reviewed(ADMIRAL, "random", 0)
    costs = sorted((shot.cost for shot in shots), reverse=True)
    assert [shot.cost for shot in summarise(shots).costliest] == costs[:3]


def test_a_mirror_image_of_the_experts_shot_costs_nothing():
    advice = hint(View(ADMIRAL)).cell
    (shot,) = review_shots(View(ADMIRAL, (Shot(99 - advice, Answer.MISS),)))
    assert (shot.number, shot.expert_cell, shot.cost, shot.verdict) == (1, advice, 0, "best")


def test_repeats_and_hopeless_shots_are_wasted():
    rules = Rules(name="small", fleet=SMALL.fleet, rows=5, cols=5, repeats_count=True)
    game = Game(rules, [(10, 11, 12), (23, 24)], [1, 5, 0, 11, 11])
    shots = list(review_shots(game.view()))
    assert [shot.wasted for shot in shots] == [False, False, True, False, True]
    assert (shots[2].verdict, shots[4].verdict) == ("wasted", "repeat")
    assert shots[4].cost == shots[4].expert_chance > 0
    assert (summarise(shots).hits, summarise(shots).wasted) == (1, 2)


def test_a_salvo_is_judged_without_its_own_answers():
    view = Game(SMALL, [(10, 11, 12), (23, 24)], [1, 5, 0]).view()
    shots = list(review_shots(view, known=[0, 0, 0]))
    assert not shots[2].wasted
    assert shots[2].expert_cell not in (1, 5)


def test_no_shots_sum_up_to_nothing():
    summary = summarise([])
    assert (summary.hits, summary.costliest, summary.wasted) == (0, (), 0)
    assert summary.luck == pytest.approx(0)


def test_a_position_is_counted_once_however_many_shots_repeat(monkeypatch):
    counting = Mock(wraps=odds_as_array)
    monkeypatch.setattr("battleship_textual.coach.judging.odds_as_array", counting)
    rules = Rules(name="small", fleet=SMALL.fleet, rows=5, cols=5, repeats_count=True)
    game = Game(rules, [(10, 11, 12), (23, 24)], [1, *[11] * 200, 12, 1])
    shots = list(review_shots(game.view()))
    assert counting.call_count == 4
    assert shots[201].expert_cell == hint(View(rules, game.view().shots[:201])).cell
