import sys
from collections import Counter
from multiprocessing import active_children
from subprocess import check_call

import pytest

from battleship_textual.engine.presets import GAMES
from battleship_textual.players.bench import run_games
from battleship_textual.players.simulation import Results
from battleship_textual.players.workers import worker_count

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


def test_results_give_the_mean_its_error_and_the_wins():
    results = Results(Counter([40, 40, 50, 70]))
    assert (results.games, results.mean_shots) == (4, 50)
    assert results.standard_error == pytest.approx((200 / 4) ** 0.5)
    assert [results.win_rate(shots) for shots in (39, 50, None)] == [0, 0.75, 1]


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert (worker_count(2), worker_count(128)) == (2, 61)


def test_a_program_may_end_with_a_run_unfinished():
    script = """
from battleship_textual import GAMES
from battleship_textual.players.bench import run_games
next(games := run_games(GAMES["classic"], "easy", 100, 1, workers=2))
"""
    check_call([sys.executable, "-c", script], timeout=60)
