"""The advice for a game on paper, and the wait for a refusal: `python -m benchmarks.paper`."""

import argparse
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from battleship_textual import GAMES, Answer, Shot, deal
from battleship_textual.coach.adviser import Adviser
from battleship_textual.engine.answers import on_paper
from battleship_textual.players import strategies
from battleship_textual.players.bench import standard_error
from battleship_textual.players.fleets import place_fleet
from battleship_textual.players.strategies import PLAYERS, play
from battleship_textual.session.paper.play import PaperSession, new_paper
from battleship_textual.storage.database import Database
from battleship_textual.storage.papers import Edit

SEED = 2026  # never used for tuning
CLASSIC = GAMES["classic"]


def advised(view, _):
    return Adviser(view, on_paper=True).hint().cell


def mean_shots(strategy, way, games):
    fleets = (place_fleet(CLASSIC, way, SEED, number) for number in range(games))
    plays = (play(CLASSIC, fleet, strategy, Random(number)) for number, fleet in enumerate(fleets))
    shots = [len(list(game)) for game in plays]
    return f"{fmean(shots):.1f} ± {standard_error(shots):.1f}"


def longest_refusal(database, game, size):
    """Try false answers at twenty stages of a random player's game, where doubt is greatest."""
    record = new_paper(on_paper(game).adjust(size=size))
    shots = list(play(record.rules, deal(record.rules, SEED), strategies.random, Random(SEED)))
    record.edits, longest = [Edit(shot.cell, shot) for shot in shots], 0.0
    for record.done in range(0, len(shots), max(1, len(shots) // 20)):
        session = PaperSession(record, database)
        for answer in (Answer.MISS, Answer.HIT, Answer.SUNK)[: 2 if game == "numbers" else 3]:
            start = time.process_time()
            session.consider(Shot(shots[record.done].cell, answer))
            longest = max(longest, time.process_time() - start)
    return longest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="for each figure")
    games = parser.parse_args().games
    print("| Fleets | The advice | The plain expert |\n|---|---|---|")
    for way in ("border", "uniform"):
        figures = (mean_shots(each, way, games) for each in (advised, PLAYERS["expert"].shot))
        print(f"| {way} | {' | '.join(figures)} |", flush=True)
    print("\n| Game | Longest check of an answer |\n|---|---|")
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "paper.db"))) as database:
        for size in (10, 100):
            for game in ("classic", "numbers", "russian"):
                wait = longest_refusal(database, game, size)
                print(f"| {game} {size}x{size} | {wait:.2f} s |", flush=True)


if __name__ == "__main__":
    main()
