"""The start, and the history screen, with 10,000 stored games and with one (Linux only).

python -m benchmarks.history [--games N] [--runs N] [--keys N]
"""

import argparse
import os
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from battleship_textual import GAMES
from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.database import Database
from battleship_textual.storage.history import entries
from benchmarks.speed import board_drawn, latency, started
from tests.terminal import BATTLESHIP, DOWN, Terminal


def fill(home: str, games: int) -> None:
    """Games of random shots under 20 sets of rules, all played to the end."""
    chance = Random(1)
    with closing(Database(Path(home, "battleship.db"))) as database:
        for seed in range(games):
            choices = Choices(game=list(GAMES)[seed % 4], shots=33 + seed % 5 * 10, seed=seed)
            record = choices.deal()
            match = record.replay()
            for cell in chance.sample(range(100), 100):
                if not match.over:
                    record.cells.append(match.fire(cell).shot.cell)
            database.saver.save(record)


def measure(home: str) -> tuple[float, float, float]:
    environment = {"BATTLESHIP_HOME": home}
    with Terminal([*BATTLESHIP, "play"], env=environment) as terminal:
        board = started(terminal, board_drawn)
    with Terminal(BATTLESHIP, env=environment) as terminal:
        setup = started(terminal, lambda output: b"House rules" in output)
        terminal.started = time.perf_counter()
        terminal.send("g")
        return board, setup, started(terminal, lambda output: b"Played" in output)


def stats_time(home: str) -> float:
    start = time.perf_counter()
    environment = os.environ | {"BATTLESHIP_HOME": home}
    subprocess.run([*BATTLESHIP, "stats"], env=environment, capture_output=True, check=True)
    return time.perf_counter() - start


def keys_while_grading(home: str, keys: int) -> str:
    """Keys in the history, in bursts of five, after pauses long enough for grading to go on."""
    chance, times = Random(1), []
    with Terminal(BATTLESHIP, env={"BATTLESHIP_HOME": home}) as terminal:
        terminal.wait_for("House rules")
        terminal.send("g")
        terminal.wait_for("Played")
        for key in range(keys):
            resume = time.perf_counter() + (0.2 if key % 5 else chance.uniform(2.5, 4))
            while (left := resume - time.perf_counter()) > 0:
                terminal.read(left)
            times.append(1000 * latency(terminal, DOWN))
    with closing(Database(Path(home, "battleship.db"))) as database:
        graded = sum(game.skill is not None for game in entries(database))
    return f"median {median(times):.0f} ms, worst {max(times):.0f} ms, with {graded} games graded"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--keys", type=int, default=100)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
        homes = {1: few, arguments.games: many}
        for games, home in homes.items():
            fill(home, games)
        runs = [[measure(home) for home in homes.values()] for _ in range(arguments.runs)]
        stats = median(stats_time(many) for _ in range(arguments.runs))
        keys = keys_while_grading(many, arguments.keys)
    print("| Stored games | Start to board | Start to setup | History opens |\n|---|---|---|---|")
    for games, samples in zip(homes, zip(*runs, strict=True), strict=True):
        times = (f"{1000 * median(column):.0f} ms" for column in zip(*samples, strict=True))
        print(f"| {games:,} | {' | '.join(times)} |")
    print(f"\nbattleship stats: {stats:.2f} s\nA key in the history: {keys}")


if __name__ == "__main__":
    main()
