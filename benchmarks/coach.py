"""How true the coach's costs are: `python -m benchmarks.coach PART [GAME ...] [--scale X]`.

`totals` sets the shots that a player is said to lose beside that player's real gap to the expert.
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

from battleship_textual import forecast
from battleship_textual.coach.adviser import Adviser
from battleship_textual.coach.review import Summary, review_shots, summarise
from battleship_textual.engine.dealing import deal
from battleship_textual.engine.game import Game
from battleship_textual.engine.layout import Layout
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.rules import Rules
from battleship_textual.engine.view import View
from battleship_textual.odds.probability import odds
from battleship_textual.players.pupils import Pupil
from battleship_textual.players.simulation import play, seeded_game, unlimited
from battleship_textual.players.strategies import Strategy, easy, expert, hunter, random

from . import erring

SEED = 2026  # never used for fitting

FITTED: dict[str, Strategy] = {
    "random": random,
    "easy": easy,
    "normal": hunter,
    "habits 1-2": Pupil(2),
    "habits 1-4": Pupil(4),
    "edge hugger": erring.edge_hugger,
    "wanderer": erring.wanderer,
}
HELD_OUT: dict[str, Strategy] = {
    "habit 1": Pupil(1),
    "habits 1-3": Pupil(3),
    "habits 1-5": Pupil(5),
    "row sweeper": erring.row_sweeper,
    "clumper": erring.clumper,
    "dreamer": erring.dreamer,
    "gap filler": erring.gap_filler,
    "circler": erring.circler,
}


def figure(values: Sequence[float], digits: int = 1) -> str:
    error = statistics.stdev(values) / sqrt(len(values))
    return f"{statistics.fmean(values):.{digits}f} ± {error:.{digits}f}"


def lengths(rules: Rules, player: Strategy, games: int) -> list[int]:
    return [sum(1 for _ in seeded_game(rules, player, SEED, number)) for number in range(games)]


def reviewed(rules: Rules, player: Strategy, number: int) -> Summary:
    view = View(rules, tuple(seeded_game(rules, player, SEED, number)))
    return summarise(list(review_shots(view)))


def totals(rules: Rules, scale: float) -> None:
    """Reviews are slow and games are quick, so the real gap is taken over more games."""
    games, reviews = round(1000 * scale), max(round(30 * scale), 2)
    best = lengths(rules, expert, games)
    print(f"expert: {figure(best)} shots; gaps over {games} games, costs over {reviews}")
    for name, player in (FITTED | HELD_OUT).items():
        shots = lengths(rules, player, games)
        gaps = [own - other for own, other in zip(shots, best, strict=True)]
        summaries = [reviewed(rules, player, number) for number in range(reviews)]
        lost = [summary.lost for summary in summaries]
        off = statistics.fmean(lost) - statistics.fmean(gaps)
        first = statistics.mode(each.costs[0].habit if each.costs else None for each in summaries)
        print(
            f"{name:12} {'fitted' if name in FITTED else 'held out':9} shots {figure(shots)},"
            f" gap {figure(gaps)}, lost {figure(lost)}, off by {off:+.1f};"
            f" skill {figure([100 * each.skill for each in summaries])}; mostly {first}",
            flush=True,
        )


def luck(rules: Rules, scale: float) -> None:
    """Luck is par + lost - needed. The last varies most and is cheap, so it gets more games."""
    rules, games, reviews = GAMES[rules.name], round(1000 * scale), max(round(30 * scale), 2)
    for name, player in (FITTED | HELD_OUT | {"expert": expert}).items():
        views = [
            View(rules, tuple(islice(seeded_game(rules, player, SEED, number), rules.shots)))
            for number in range(games)
        ]
        needed = [len(view.shots) + forecast(view) for view in views]
        lost = [summarise(list(review_shots(view))).lost for view in views[:reviews]]
        mean = forecast(View(rules)) + statistics.fmean(lost) - statistics.fmean(needed)
        error = sqrt(sum(statistics.variance(each) / len(each) for each in (needed, lost)))
        missed = abs(mean) > max(1.5, 0.15 * statistics.fmean(lost))
        words = f"mistakes {figure(lost)}, luck {mean:+.1f} ± {error:.1f}"
        print(f"{name:12} {words}{', which misses the target' * missed}", flush=True)


def played_out(rules: Rules, layout: Layout, cells: Iterable[int]) -> int:
    """Count a game's shots, if the expert takes over after these."""
    game, rng = Game(rules, layout, cells), Random(SEED)
    while not game.over:
        game.fire(expert(game.view(), rng))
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


PARTS = {"totals": totals, "habits": habits, "luck": luck, "speed": speed}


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
