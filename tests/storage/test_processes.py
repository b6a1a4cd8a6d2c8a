"""Real processes, killed or racing each other."""

import re
import subprocess
import time
from random import Random

import pytest

from battleship_textual import GAMES
from battleship_textual.engine.notation import cell_name
from battleship_textual.storage.games import load
from battleship_textual.storage.history import entries
from tests.games import posix_only
from tests.terminal import BATTLESHIP, Terminal


def stored(database):
    games = [load(database, entry.key).cells for entry in entries(database)]
    database.close()  # so that the next process has to recover the file by itself
    return games


@pytest.mark.parametrize("seed", range(2))
def test_every_shot_seen_in_line_mode_survives_a_kill(database, seed):
    """Ten kills of one game, each resumed from what the last left."""
    chance, cells = Random(seed), []
    for kill in range(10):
        command = ["resume"] if kill else ["play", "numbers"]
        with subprocess.Popen(
            [*BATTLESHIP, *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as process:
            calls = [chance.randrange(10) for _ in range(1000)]  # too few cells to end the game
            process.stdin.write("".join(f"{cell + 1}\n" for cell in calls).encode())
            process.stdin.flush()
            output = b""
            while not (b"Miss!" in output or b"Hit!" in output):
                output += process.stdout.readline()
            time.sleep(chance.uniform(0, 0.02))
            process.kill()
            output += process.stdout.read()
        seen = len(re.findall(b"Miss!|Hit!", output))
        (game,) = stored(database)
        kept = len(game) - len(cells)
        assert seen <= kept
        cells += calls[:kept]
        assert game == cells


@posix_only
def test_every_shot_seen_in_the_app_survives_a_kill(database):
    chance = Random(1)
    for kill in range(5):
        with Terminal([*BATTLESHIP, "play", "--size", 30, "--seed", kill]) as terminal:
            terminal.wait_for("300 of 300 shots left")
            terminal.send("\rl" * 29)
            terminal.wait_until(lambda: re.search(r"2\d\d of 300 shots left", terminal.text))
            time.sleep(chance.uniform(0, 0.1))
            terminal.process.kill()
            terminal.wait_for_exit()
            seen = 300 - int(re.search(r"(\d+) of 300 shots left", terminal.text)[1])
        games = stored(database)
        assert len(games) == kill + 1
        assert games[0] == list(range(len(games[0])))
        assert seen <= len(games[0])


def test_copies_running_at_once_lose_nothing(database):
    rules = GAMES["admiral"].adjust(size=30)
    plans = [list(range(start, start + 120)) for start in (0, 200, 400, 600)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    copies = [subprocess.Popen([*BATTLESHIP, "play", "--size", "30"], **pipes) for _ in plans]
    for copy, cells in zip(copies, plans, strict=True):
        copy.stdin.write("".join(f"{cell_name(rules, cell)}\n" for cell in cells).encode())
        copy.stdin.flush()
    assert [copy.communicate()[1] for copy in copies] == [b""] * 4
    assert sorted(stored(database)) == plans
