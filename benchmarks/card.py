"""How long the result card takes to fill in, on a real pty (Linux only).

python -m benchmarks.card [--games N] [GAME ...]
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


def all_but_the_last_shot(home: str, game: str, player: Strategy, seed: int) -> str:
    """Store a simulated player's game, and return the call that ends it."""
    record = Choices(game=game, seed=seed).deal()
    shots = list(play(record.rules, record.layout, player, Random(seed)))[: record.rules.shots]
    *record.cells, last = (shot.cell for shot in shots)
    with closing(Database(Path(home, "battleship.db"))) as database:
        database.saver.save(record)
    return cell_name(record.rules, last)


def seconds_to_fill(game: str, player: Strategy, seed: int) -> float:
    """Time the card from the last shot until it shows the account."""
    with tempfile.TemporaryDirectory() as home:
        call = all_but_the_last_shot(home, game, player, seed)
        with Terminal([*BATTLESHIP, "resume"], env={"BATTLESHIP_HOME": home}) as terminal:
            terminal.wait_for("Log")
            terminal.send(f"/{call}")
            terminal.drain(0.3)
            start, seen = time.perf_counter(), len(terminal.output)
            terminal.send("\r")
            terminal.wait_until(lambda: PAR.search(terminal.output, seen))
            return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(GAMES))
    parser.add_argument("--games", type=int, default=12)
    arguments = parser.parse_args()
    for game in arguments.names:
        seconds = [
            seconds_to_fill(game, PLAYERS[seed % len(PLAYERS)], seed)
            for seed in range(arguments.games)
        ]
        print(f"{game:8} median {median(seconds):.2f} s, worst {max(seconds):.2f} s", flush=True)


if __name__ == "__main__":
    main()
