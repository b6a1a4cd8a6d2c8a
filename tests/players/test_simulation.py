import sys
from multiprocessing import active_children
from subprocess import check_call

import pytest

from battleship_textual.engine.presets import GAMES
from battleship_textual.players.bench import run_games, standard_error

ADMIRAL = GAMES["admiral"]


def test_the_games_and_their_order_depend_on_the_seed_and_not_on_the_cores():
    def lengths(seed, workers):
        return list(run_games(ADMIRAL, "hunter", 40, seed, workers=workers))

    assert lengths(1, 1) == lengths(1, 2) != lengths(2, 1)


def test_closing_a_simulation_stops_its_workers():
    games = run_games(ADMIRAL, "hunter", 10_000, 1, workers=2)
    next(games)
    games.close()
    assert not active_children()


def test_the_standard_error_is_that_of_a_sample():
    assert standard_error([40, 40, 50, 70]) == pytest.approx((200 / 4) ** 0.5)
    assert standard_error([40]) == 0


def test_a_program_may_end_with_a_run_unfinished():
    script = """
from battleship_textual import GAMES
from battleship_textual.players.bench import run_games
next(games := run_games(GAMES["classic"], "easy", 100, 1, workers=2))
"""
    check_call([sys.executable, "-c", script], timeout=60)
