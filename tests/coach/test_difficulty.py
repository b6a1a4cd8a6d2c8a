from itertools import islice

import pytest

from battleship_textual.coach.difficulty import estimates, percentiles
from battleship_textual.coach.win_rates import ON_RECORD
from battleship_textual.engine.presets import GAMES

ADMIRAL = GAMES["admiral"]


def test_admiral_is_won_about_one_game_in_ten():
    *_, found = islice(estimates(ADMIRAL), 25)
    assert 0.05 < found.win_rate(33) < 0.17
    assert (found.win_rate(9), found.win_rate(100)) == (0, 1)
    assert found.win_rate(found.even_shots - 1) < 0.5 <= found.win_rate(found.even_shots)


def test_what_is_on_record_is_what_the_simulation_gives():
    ((rules, recorded),) = ON_RECORD.items()
    assert recorded.win_rate(33) == 0.11  # the expert wins 10.66% of 20,000 whole games
    assert percentiles(rules, 40)[5:] == pytest.approx(recorded.lengths[5:], abs=4)


def test_the_shot_limit_plays_no_part():
    assert next(estimates(ADMIRAL)) == next(estimates(ADMIRAL.adjust(shots=5)))


@pytest.mark.parametrize("size", [10, 100])
@pytest.mark.parametrize("ships", [1, 2])
def test_one_cell_ships_are_found_by_luck_alone(size, ships):
    found = list(estimates(ADMIRAL.adjust(size=size, fleet=[1] * ships)))[-1]
    assert found.win_rate(size * size // 2) == pytest.approx(0.5**ships, abs=0.025)


def test_a_wide_sea_is_swept_along_diagonals():
    # Every third diagonal finds ships of 4 and 3 always, of 2 twice in three, and of 1 once.
    games = [found.games for found in estimates(ADMIRAL.adjust(size=100))]
    *_, found = estimates(ADMIRAL.adjust(size=100))
    assert games == sorted(set(games))
    assert found.win_rate(3350) == pytest.approx(2 / 9, abs=0.02)
