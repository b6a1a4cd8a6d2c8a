"""How long the result card takes to fill in, on a real pty (Linux only).

python -m benchmarks.card [--games N] [--pace SECONDS] [--look SECONDS] [--reopen] [GAME ...]

Each game is resumed just before its last shot. With --pace it is played from its first instead.
With --reopen it is a finished daily game, timed from the key that opens it on the Daily screen.
"""

import argparse
import re
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from battleship_textual import GAMES
from battleship_textual.engine.notation import cell_name
from battleship_textual.players.strategies import Strategy, easy, hunter, play, random
from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.database import Database
from battleship_textual.tui.daily.screen import BOARDS
from tests.terminal import BATTLESHIP, Terminal

PLAYERS = hunter, easy, random
# Found among the bytes, since emulating the terminal would take longer than the app does.
PAR = re.compile(rb"Par +(\x1b\[[\d;]*m)*\d")


class Times(NamedTuple):
    """The seconds from a key until the card opens, and until it shows the account."""

    opened: float
    filled: float


def store_game(
    home: str, choices: Choices, player: Strategy, seed: int, stored: int | None
) -> list[str]:
    """Store a simulated player's shots up to this index, and return the calls that follow."""
    record = choices.deal()
    shots = list(play(record.rules, record.layout, player, Random(seed)))[: record.rules.shots]
    record.cells = [shot.cell for shot in shots[:stored]]
    with closing(Database(Path(home, "battleship.db"))) as database:
        database.saver.save(record)
    return [cell_name(record.rules, shot.cell) for shot in shots[len(record.cells) :]]


def seconds_to_fill(game: str, player: Strategy, seed: int, pace: float, look: float) -> Times:
    """Time the card from the last shot until it shows the account."""
    with tempfile.TemporaryDirectory() as home:
        *calls, last = store_game(
            home, Choices(game=game, seed=seed), player, seed, 1 if pace else -1
        )
        with Terminal([*BATTLESHIP, "resume"], env={"BATTLESHIP_HOME": home}) as terminal:
            terminal.wait_for("Log")
            for call in calls:
                due = time.perf_counter() + pace
                terminal.send(f"/{call}\r")
                while (left := due - time.perf_counter()) > 0:
                    terminal.read(left)
            terminal.send(f"/{last}")
            terminal.drain(look)
            return seconds_until_par(terminal, "\r")


def seconds_to_reopen(game: str, player: Strategy, seed: int) -> Times:
    """Time a finished daily game from the key that opens it until its card shows the account."""
    with tempfile.TemporaryDirectory() as home:
        store_game(home, Choices(game=game, daily=True), player, seed, None)
        with Terminal(BATTLESHIP, env={"BATTLESHIP_HOME": home}) as terminal:
            terminal.wait_for("Daily")
            terminal.send("d")
            terminal.wait_for("of 6 done")
            terminal.drain(0.3)
            return seconds_until_par(terminal, str(BOARDS.index(GAMES[game]) + 1))


def seconds_until_par(terminal: Terminal, key: str) -> Times:
    """Press a key, and time the card from then."""
    start, seen = time.perf_counter(), len(terminal.output)
    terminal.send(key)
    terminal.wait_until(lambda: b"Skill" in terminal.output[seen:])
    opened = time.perf_counter() - start
    terminal.wait_until(lambda: PAR.search(terminal.output, seen))
    return Times(opened, time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(GAMES))
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--look", type=float, default=0.3, help="seconds before the last Enter")
    parser.add_argument("--pace", type=float, default=0, help="seconds from one shot to the next")
    parser.add_argument("--reopen", action="store_true", help="open a finished daily game")
    arguments = parser.parse_args()
    measure = partial(seconds_to_fill, pace=arguments.pace, look=arguments.look)
    measure = seconds_to_reopen if arguments.reopen else measure
    for game in arguments.names:
        times = [
            measure(game, PLAYERS[seed % len(PLAYERS)], seed) for seed in range(arguments.games)
        ]
        seconds = [each.filled for each in times]
        empty = max(each.filled - each.opened for each in times)
        print(
            f"{game:8} median {median(seconds):.2f} s, worst {max(seconds):.2f} s;"
            f" the open card waited at most {empty:.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
