import subprocess
import sys
from dataclasses import replace
from statistics import fmean

import pytest

from battleship_textual import GAMES, Answer, Shot, View, fleet_of, forecast
from battleship_textual.coach.forecast import Forecast, Outlook, even_shots, forecast_from, par
from battleship_textual.players.expert import Expert
from battleship_textual.players.strategies import PLAYERS, seeded_game
from tests.positions import parse_position

ADMIRAL, CLASSIC = GAMES["admiral"], GAMES["classic"]


def foretold(view):
    return forecast_from(view, Expert(view))


def position(rules, answers):
    return parse_position(rules, answers.split())


@pytest.mark.parametrize(
    ("game", "mean"),
    [("admiral", 59.8), ("numbers", 46.9), ("seven", 41.4), ("classic", 43.9), ("russian", 57.5)],
)
def test_par_is_the_expert_s_mean_and_the_forecast_of_the_empty_board(game, mean):
    assert par(GAMES[game]) == forecast(View(GAMES[game])) == pytest.approx(mean, abs=0.5)


def test_the_forecast_is_what_the_expert_then_needs_after_a_weak_opening():
    rules = replace(CLASSIC, rows=7, cols=7, fleet=fleet_of(4, 3, 2))

    def player(view, rng):
        return PLAYERS["random" if len(view.shots) < 12 else "expert"].shot(view, rng)

    games = [tuple(seeded_game(rules, player, "test", number)) for number in range(60)]
    said = fmean(forecast(View(rules, shots[:12])) for shots in games)
    assert said == pytest.approx(fmean(len(shots) - 12 for shots in games), rel=0.1)


@pytest.mark.parametrize("size", [10, 100])
def test_a_ship_of_one_cell_is_found_by_luck_alone(size):
    rules, cells = ADMIRAL.adjust(size=size, fleet=[1], shots=7), size * size
    found = foretold(View(rules))
    assert (found.shots, found.win_chance) == pytest.approx(((cells + 1) / 2, 7 / cells))
    assert even_shots(rules) == cells // 2
    pair = Outlook.at_start(rules.adjust(fleet=[1, 1]))
    assert pair.win_chance(cells // 2) == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize(
    ("answers", "shots", "expected"),
    [
        ("A1=hit A2=hit", 3, Forecast(1, 1)),
        ("A1=hit A2=hit", 2, Forecast(1, 0)),
        ("A1=hit A2=hit", 1, Forecast(1, 0)),
        ("A1=hit A2=hit A3=sunk", 3, Forecast(0, 1)),
        ("A1=hit A2=hit A3=sunk", 2, Forecast(0, 0)),
        ("E4=hit E5=hit", 3, Forecast(pytest.approx(1.5, abs=0.3), pytest.approx(0.5, abs=0.06))),
        ("E4=hit E5=hit", 4, Forecast(pytest.approx(1.5, abs=0.3), 1)),
    ],
)
def test_the_last_shots_of_a_game(answers, shots, expected):
    assert foretold(position(ADMIRAL.adjust(fleet=[3], shots=shots), answers)) == expected


def test_a_repeat_uses_up_a_shot_and_changes_nothing_else():
    rules, hit = GAMES["numbers"].adjust(shots=45), Shot(44, Answer.HIT)
    once, twice = foretold(View(rules, (hit,))), foretold(View(rules, (hit, hit)))
    assert once.shots == twice.shots
    assert once.win_chance > twice.win_chance


def test_a_sunk_ship_need_not_be_named_and_no_limit_gives_no_chance():
    named, unnamed = (
        foretold(position(CLASSIC, f"A1=hit A2={word}")) for word in ("sunk:2", "sunk")
    )
    assert named == unnamed
    assert named.win_chance is None


@pytest.mark.parametrize("game", GAMES)
def test_scattered_hits_give_figures_within_what_is_possible(game):
    rules = GAMES[game]
    shots = tuple(seeded_game(rules, PLAYERS["random"].shot, "test", 0))
    for fired in range(len(shots) - 1, 0, -9):
        view = View(rules, shots[:fired])
        hits, cells = sum(shot.hit for shot in shots[fired:]), len(view.unopened)
        outlook = Outlook.of(view, Expert(view))
        chances = [outlook.win_chance(left) for left in range(cells + 1)]
        assert hits <= outlook.shots() <= cells
        assert chances == sorted(chances)
        assert (chances[hits - 1], chances[cells]) == (0, 1)
        assert chances[hits] > 0
        # The mean of a count is the sum of its chances of exceeding each number.
        assert sum(1 - chance for chance in chances) == pytest.approx(outlook.shots(), abs=1)


def test_the_front_screen_s_figures_need_no_numpy():
    program = (
        "import sys; sys.modules['numpy'] = None\n"
        "from battleship_textual import GAMES\n"
        "from battleship_textual.coach.forecast import even_shots\n"
        "print(even_shots(GAMES['admiral']))"
    )
    assert 55 <= int(subprocess.check_output([sys.executable, "-c", program])) <= 59
