"""How true the coach's costs are: `python -m benchmarks.coach PART [GAME ...] [--scale X]`.

`habits` sets the cost of single mistakes beside what they cost when the game is played out.
`luck` gives each player's mean luck within the game's shot limit, which should be near zero.
`speed` gives the CPU time of reviewing a whole game.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from math import sqrt
from random import Random

import numpy as np

from battleship_textual import forecast
from battleship_textual.coach.adviser import Adviser
from battleship_textual.coach.review import review_shots, summarise
from battleship_textual.engine.dealing import deal
from battleship_textual.engine.game import Game
from battleship_textual.engine.layout import Layout
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.rules import Rules, unlimited
from battleship_textual.engine.view import Answer, View
from battleship_textual.odds.probability import odds
from battleship_textual.players import strategies
from battleship_textual.players.bench import standard_error
from battleship_textual.players.pupils import Pupil
from battleship_textual.players.strategies import Strategy, easy, hunter, play, random, seeded_game

from . import erring

SEED = 2026  # never used for fitting

PLAYERS: dict[str, Strategy] = {
    "random": random,
    "easy": easy,
    "normal": hunter,
    "habit 1": Pupil(1),
    **{f"habits 1-{kept}": Pupil(kept) for kept in range(2, 6)},
    "edge hugger": erring.edge_hugger,
    "wanderer": erring.wanderer,
    "row sweeper": erring.row_sweeper,
    "clumper": erring.clumper,
    "dreamer": erring.dreamer,
    "gap filler": erring.gap_filler,
    "circler": erring.circler,
    "expert": strategies.PLAYERS["expert"].shot,
}


def figure(values: Sequence[float], digits: int = 1) -> str:
    return f"{statistics.fmean(values):.{digits}f} ± {standard_error(values):.{digits}f}"


def mean_lost(views: Sequence[View], needed: Sequence[float], reviews: int) -> tuple[float, float]:
    """Estimate the mean shots lost in all these games, and the standard error of the mean luck.

    Only the first games are reviewed. Their loss is fitted to two figures whose means are known:
    the shots needed beyond the mean of all the games, and the hits beyond the shots' chances.
    Both average zero, so the fit's constant is the loss of an average game.
    """
    mean, rows, lost = statistics.fmean(needed), [], []
    for view, own in zip(views[:reviews], needed, strict=False):
        shots = list(review_shots(view))
        hits = sum((each.shot.answer is not Answer.MISS) - each.chance for each in shots)
        rows.append((1, own - mean, hits))
        lost.append(summarise(shots).lost)
    solver = np.linalg.pinv(rows)
    constant, slope, _ = fit = solver @ lost
    scatter = ((lost - rows @ fit) ** 2).sum() / (reviews - len(fit))
    of_games = (1 - slope) ** 2 * statistics.variance(needed) / len(needed)
    return float(constant), sqrt(scatter * solver[0] @ solver[0] + of_games)


def luck(rules: Rules, scale: float) -> None:
    """Luck is par + lost - needed. Reviews are slow, so only one game in ten gets one."""
    rules, reviews = GAMES[rules.name], max(round(30 * scale), 5)
    for name, player in PLAYERS.items():
        views = [
            View(rules, tuple(islice(seeded_game(rules, player, SEED, number), rules.shots)))
            for number in range(10 * reviews)
        ]
        needed = [len(view.shots) + forecast(view) for view in views]
        lost, error = mean_lost(views, needed, reviews)
        mean = forecast(View(rules)) + lost - statistics.fmean(needed)
        missed = abs(mean) > max(1.5, 0.15 * lost)
        words = f"mistakes {lost:.1f}, luck {mean:+.1f} ± {error:.1f}"
        print(f"{name:12} {words}{', which misses the target' * missed}", flush=True)


def played_out(rules: Rules, layout: Layout, cells: Iterable[int]) -> int:
    """Count a game's shots, if the expert takes over after these."""
    game, rng = Game(rules, layout, cells), Random(SEED)
    while not game.over:
        game.fire(PLAYERS["expert"](game.view(), rng))
    return len(game.view().shots)


def habits(rules: Rules, scale: float) -> None:
    """At one shot in three, branch the game: that shot, or the coach's."""
    priced, real = defaultdict(list), defaultdict(list)
    for number in range(round(300 * scale)):
        layout, rng = deal(rules, f"habits {SEED} {number}"), Random(number)
        shots = tuple(play(rules, layout, (easy, hunter, erring.dreamer)[number % 3], rng))
        for at in rng.sample(range(len(shots)), len(shots) // 3):
            judged = Adviser(View(rules, shots[:at])).judge(shots[at].cell)
            if judged.habit:
                before = [shot.cell for shot in shots[:at]]
                own = played_out(rules, layout, [*before, shots[at].cell])
                priced[judged.habit].append(judged.lost)
                real[judged.habit].append(own - played_out(rules, layout, [*before, judged.better]))
    for habit, costs in priced.items():
        if len(costs) > 1:
            print(
                f"{habit.label:24} {len(costs):5} cases, priced {statistics.fmean(costs):.2f},"
                f" played out {figure(real[habit], 2)}"
            )


def speed(rules: Rules, scale: float) -> None:
    """Each review counts its first position anew, as the first after a start does."""
    seconds = []
    for number in range(round(30 * scale)):
        player = (hunter, easy, random)[number % 3]
        view = View(rules, tuple(seeded_game(rules, player, SEED, number)))
        odds.cache_clear()
        start = time.process_time()
        list(review_shots(view))
        seconds.append(time.process_time() - start)
    print(f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")


PARTS = {"habits": habits, "luck": luck, "speed": speed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--scale", type=float, default=1.0)
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(GAMES):
        parser.error(f"no such game: {', '.join(unknown)}")
    for name in arguments.games or GAMES:
        print(name, flush=True)
        PARTS[arguments.part](unlimited(GAMES[name]), arguments.scale)


if __name__ == "__main__":
    main()
