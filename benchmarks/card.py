"""How long the result card takes to fill in, on a real pty (Linux only).

python -m benchmarks.card [--games N] [--pace SECONDS] [--look SECONDS] [GAME ...]

Each game is resumed just before its last shot. With --pace it is played from its first instead.
"""

import argparse
import re
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from battleship_textual import GAMES
from battleship_textual.engine.notation import cell_name
from battleship_textual.players.simulation import play
from battleship_textual.players.strategies import Strategy, easy, hunter, random
from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.database import Database
from tests.terminal import BATTLESHIP, Terminal

PLAYERS = hunter, easy, random
# Found among the bytes, since emulating the terminal would take longer than the app does.
PAR = re.compile(rb"Par +(\x1b\[[\d;]*m)*\d")


def store_game(home: str, game: str, player: Strategy, seed: int, stored: int) -> list[str]:
    """Store a simulated player's shots up to this index, and return the calls that follow."""
    record = Choices(game=game, seed=seed).deal()
    shots = list(play(record.rules, record.layout, player, Random(seed)))[: record.rules.shots]
    record.cells = [shot.cell for shot in shots[:stored]]
    with closing(Database(Path(home, "battleship.db"))) as database:
        database.saver.save(record)
    return [cell_name(record.rules, shot.cell) for shot in shots[stored:]]


def seconds_to_fill(game: str, player: Strategy, seed: int, pace: float, look: float) -> float:
    """Time the card from the last shot until it shows the account."""
    with tempfile.TemporaryDirectory() as home:
        *calls, last = store_game(home, game, player, seed, 1 if pace else -1)
        with Terminal([*BATTLESHIP, "resume"], env={"BATTLESHIP_HOME": home}) as terminal:
            terminal.wait_for("Log")
            for call in calls:
                due = time.perf_counter() + pace
                terminal.send(f"/{call}\r")
                while (left := due - time.perf_counter()) > 0:
                    terminal.read(left)
            terminal.send(f"/{last}")
            terminal.drain(look)
            start, seen = time.perf_counter(), len(terminal.output)
            terminal.send("\r")
            terminal.wait_until(lambda: PAR.search(terminal.output, seen))
            return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(GAMES))
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--look", type=float, default=0.3, help="seconds before the last Enter")
    parser.add_argument("--pace", type=float, default=0, help="seconds from one shot to the next")
    arguments = parser.parse_args()
    for game in arguments.names:
        seconds = [
            seconds_to_fill(
                game, PLAYERS[seed % len(PLAYERS)], seed, arguments.pace, arguments.look
            )
            for seed in range(arguments.games)
        ]
        print(f"{game:8} median {median(seconds):.2f} s, worst {max(seconds):.2f} s", flush=True)


if __name__ == "__main__":
    main()
