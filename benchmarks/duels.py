"""Seeded duels under each turn rule and level, through the session and a real save file.

python -m benchmarks.duels [--duels N]

The player is simulated by the hunter strategy, and the games take turns.
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import product, repeat
from pathlib import Path

from battleship_textual.engine.match import LEVELS, Turns
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.game.play import prepare_opponent
from battleship_textual.storage.database import Database
from tests.duels import play_duel


def row(terms: tuple[Turns, str], duels: int, **house) -> str:
    turns, level = terms
    prepare_opponent(Choices(vs=level).deal())
    lost, longest = 0, 0.0
    with tempfile.TemporaryDirectory() as home, closing(Database(Path(home, "db"))) as database:
        for seed in range(duels):
            session, wait = play_duel(database, level, turns, seed, **house)
            lost += not session.state.ending.won
            longest = max(longest, wait)
    return f"| {turns.value} | {level} | {duels} | {lost / duels:.1%} | {1000 * longest:.0f} ms |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--duels", type=int, default=1000)
    duels = parser.parse_args().duels
    print("| Turns | Level | Finished | Computer won | Longest wait |\n|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(row, product(Turns, LEVELS), repeat(duels)):
            print(line, flush=True)
    for fleet in (4, 3, 2, 1), (20,) * 30:
        print(f"On 100x100, with {len(fleet)} ships of up to {max(fleet)} cells:")
        for turns in Turns.STREAK, Turns.SALVO:
            print(row((turns, "expert"), 1, size=100, fleet=fleet), flush=True)


if __name__ == "__main__":
    main()
