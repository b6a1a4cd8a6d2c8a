from functools import cache
from itertools import pairwise
from statistics import fmean, stdev
from unittest.mock import Mock

import pytest

from battleship_textual.coach.adviser import Adviser
from battleship_textual.coach.habits import Habit
from battleship_textual.coach.review import review_shots, summarise
from battleship_textual.engine.game import Game
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.rules import Rules, Sinking, fleet_of
from battleship_textual.engine.view import Answer, Shot, View
from battleship_textual.players.strategies import PLAYERS, seeded_game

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
    lucks = [summarise(reviewed(SMALL, "easy", number)).luck for number in range(80)]
    assert abs(fmean(lucks)) < 1.5 < stdev(lucks)


def test_the_costliest_shots_are_the_three_worst():
    shots = reviewed(ADMIRAL, "random", 0)
    costs = sorted((shot.lost for shot in shots), reverse=True)
    assert [shot.lost for shot in summarise(shots).costliest] == costs[:3]


def test_key_moments_are_clear_mistakes_of_different_habits_and_the_costliest_comes_first():
    shots = reviewed(GAMES["seven"], "random", 0)
    summary = summarise(shots)
    numbers = sorted(moment.number for moment in summary.moments)
    assert all(later - earlier >= 5 for earlier, later in pairwise(numbers))
    lost = {habit: sum(shot.lost for shot in shots if shot.habit is habit) for habit in Habit}
    habits = [moment.habit for moment in summary.moments]
    seen = {shot.habit for shot in shots if shot.obvious}
    assert habits == sorted(seen, key=lost.get, reverse=True)[:3]
    assert all(moment.obvious for moment in summary.moments)
    assert summary.lost == pytest.approx(sum(lost.values()))
    assert summary.takeaway == (
        f"You gave away about {summary.lost:.0f} shots,"
        f' {lost[Habit.FINISH]:.0f} of them on "Finish what you hit".'
    )


@pytest.mark.parametrize(
    ("cells", "takeaway"),
    [
        ([44, 45], "A clean game: you made no clear mistake."),
        ([0], 'You gave away less than a shot on "Go where there is room".'),
        ([44, 0, 9, 90], 'You gave away about 3 shots on "Finish what you hit".'),
    ],
)
def test_the_takeaway(cells, takeaway):
    game = Game(GAMES["classic"].adjust(fleet=(3,)), [(43, 44, 45)], cells)
    summary = summarise(list(review_shots(game.view())))
    assert (summary.takeaway, bool(summary.moments)) == (takeaway, "clean" not in takeaway)


def test_a_run_of_one_mistake_draws_one_remark():
    game = Game(GAMES["classic"].adjust(fleet=(3,)), [(43, 44, 45)], [44, *range(90, 96)])
    shots = list(review_shots(game.view()))
    assert [shot.habit for shot in shots] == [None, *[Habit.FINISH] * 6]
    assert [shot.remark for shot in shots] == [None, shots[1].reason, *[None] * 5]


def test_a_hard_shot_is_praised_but_not_shot_after_shot():
    shots = reviewed(ADMIRAL, "expert", 0) + reviewed(ADMIRAL, "expert", 1)
    praised = [shot for shot in shots if shot.remark]
    assert praised
    assert all(shot.remark.startswith("Well found") and shot.hard for shot in praised)
    assert not any(first.remark and second.remark for first, second in pairwise(shots))


def test_a_mirror_image_of_the_experts_shot_costs_nothing():
    advice = Adviser(View(ADMIRAL)).hint().cell
    (shot,) = review_shots(View(ADMIRAL, (Shot(99 - advice, Answer.MISS),)))
    assert (shot.number, shot.better, shot.lost, shot.verdict) == (1, advice, 0, "best")


def test_repeats_and_hopeless_shots_are_wasted():
    rules = Rules(name="small", fleet=SMALL.fleet, rows=5, cols=5, repeats_count=True)
    game = Game(rules, [(10, 11, 12), (23, 24)], [1, 5, 0, 11, 11])
    shots = list(review_shots(game.view()))
    assert [shot.cannot_hit for shot in shots] == [False, False, True, False, True]
    assert (shots[2].verdict, shots[4].verdict) == ("wasted", "repeat")
    assert shots[2].lost == shots[4].lost == 1
    assert summarise(shots).wasted == 2


def test_a_salvo_is_judged_without_its_own_answers():
    view = Game(SMALL, [(10, 11, 12), (23, 24)], [1, 5, 0]).view()
    shots = list(review_shots(view, known=[0, 0, 0]))
    assert not shots[2].cannot_hit
    assert shots[2].better not in (1, 5)


def test_a_position_is_counted_once_however_many_shots_repeat(monkeypatch):
    counting = Mock(wraps=Adviser)
    monkeypatch.setattr("battleship_textual.coach.adviser.Adviser", counting)
    rules = Rules(name="small", fleet=SMALL.fleet, rows=5, cols=5, repeats_count=True)
    game = Game(rules, [(10, 11, 12), (23, 24)], [1, *[11] * 200, 12, 1])
    shots = list(review_shots(game.view()))
    assert counting.call_count == 4
    assert shots[201].better == Adviser(View(rules, game.view().shots[:201])).hint().cell
