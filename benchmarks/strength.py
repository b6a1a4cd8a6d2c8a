"""Strength of the simulated players: `python -m benchmarks.strength [PART ...]`.

The whole run takes about half an hour of one core. `--scale 0.1` plays a tenth of the games.
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from math import sqrt
from multiprocessing import get_context

from battleship_textual.coach.forecast import Outlook
from battleship_textual.coach.review import review_shots, summarise
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.rules import Rules
from battleship_textual.engine.view import Answer, View
from battleship_textual.players.bench import run_games, standard_error
from battleship_textual.players.strategies import PLAYERS, seeded_game

SEED = 2026  # never used for tuning; `battleship simulate --seed 2026` plays the same games


def mean_shots(game: str, player: str, games: int) -> str:
    shots = list(map(len, run_games(GAMES[game], player, games, SEED)))
    text = f"mean {statistics.fmean(shots):.2f} ± {standard_error(shots):.2f} shots"
    if limit := GAMES[game].shots:
        text += f", {statistics.fmean(took <= limit for took in shots):.2%} won"
    return text


def wins(rules: Rules, number: int) -> bool:
    """A lost game is not played on past its limit, which halves the time."""
    shots = islice(seeded_game(rules, PLAYERS["expert"].shot, SEED, number), rules.shots)
    return sum(shot.answer is Answer.SUNK for shot in shots) == len(rules.fleet)


def win_rate(size: int, games: int) -> str:
    rules = GAMES["admiral"].adjust(size=size)
    with get_context("spawn").Pool() as pool:
        rate = statistics.mean(pool.imap_unordered(partial(wins, rules), range(games), 10))
        pool.close()
        pool.join()
    return (
        f"{rate:.2%} ± {sqrt(rate * (1 - rate) / games):.2%} won;"
        f" the front screen gives {Outlook.at_start(rules).win_chance(rules.shots):.1%}"
    )


def grades(player: str, games: int) -> str:
    rules, skills = GAMES["classic"], []
    for number in range(games):
        shots = tuple(seeded_game(rules, PLAYERS[player].shot, SEED, number))
        skills.append(summarise(list(review_shots(View(rules, shots)))).skill)
    return f"skill {statistics.mean(skills):.3f} ± {standard_error(skills):.3f}"


PARTS: dict[str, tuple[Callable[[int], str], int]] = {
    "classic": (partial(mean_shots, "classic", "expert"), 20_000),
    "seven": (partial(mean_shots, "seven", "expert"), 20_000),
    "admiral": (partial(win_rate, 10), 20_000),
    "numbers": (partial(mean_shots, "numbers", "expert"), 2_000),
    "russian": (partial(mean_shots, "russian", "expert"), 500),
    "admiral-unlimited": (partial(mean_shots, "admiral", "expert"), 20_000),
    "admiral-16": (partial(win_rate, 16), 1_000),
    "admiral-30": (partial(win_rate, 30), 500),
    **{
        f"classic-{player}": (partial(mean_shots, "classic", player), 4_000)
        for player in ("hunter", "easy", "random")
    },
    **{
        f"review-{player}": (partial(grades, player), 20)
        for player in ("random", "easy", "hunter", "expert")
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--scale", type=float, default=1.0)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for name in arguments.parts or PARTS:
        measure, games = PARTS[name]
        games = max(round(games * arguments.scale), 2)
        wall, cpu = time.perf_counter(), sum(os.times()[:4])
        result = measure(games)
        wall, cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu
        print(f"{name}, {games:,} games: {result} ({wall:.0f} s wall, {cpu:.0f} s CPU)", flush=True)


if __name__ == "__main__":
    main()
