"""The duel's expert against ways of placing a fleet: `python -m benchmarks.opponent [PART ...]`.

table    mean shots on classic, in a first duel and after five
others   admiral, seven and russian on border fleets
search   the way of placing that troubles it most, beside `normal`
"""

import argparse
import time
from functools import partial
from random import Random
from statistics import fmean

from battleship_textual import GAMES
from battleship_textual.odds.arrays import np
from battleship_textual.players.bench import standard_error
from battleship_textual.players.fleets import WAYS, choices_in, draw_fleet, place_fleet
from battleship_textual.players.strategies import PLAYERS, play
from battleship_textual.players.styles import place_table
from battleship_textual.players.workers import core_count, in_order

SEED = 2026  # never used for tuning
CLASSIC = GAMES["classic"]
# The way of this duel's fleet, and that of the five before it, if there were any.
TABLE = [
    *((way, past) for way in ("uniform", "border", "small-on-border") for past in (None, way)),
    *((way, past) for way in ("people", "apart", "quarter") for past in (None, way)),
    ("same", "same"),
    ("uniform", "border"),
]


def fleet(rules, way, seed, number):
    """`way` is one of WAYS, or the numbers that `invented` makes a way from."""
    if isinstance(way, str):
        return place_fleet(rules, way, seed, number)
    return draw_fleet(rules, invented(way), Random(f"{seed} {number}"))


def invented(way):
    """Weights for each ring of cells, for the smallest ship's rings, and for one colour."""
    rings, small_rings, colour = way
    places = place_table(CLASSIC)
    row, col = np.indices((10, 10))
    depth = np.minimum.reduce([row, col, 9 - row, 9 - col])
    large, small = (
        places.mean_over(np.take(r, depth) + colour * ((row + col) % 2))
        for r in (rings, small_rings)
    )
    return choices_in(
        CLASSIC, places.normalised(np.exp(np.where(places.length > 2, large, small))).tolist()
    )


def one_game(rules, level, way, past, seed, number):
    """The shots that one game took, and the longest that one of them was thought about."""
    player, own = PLAYERS[level], f"{seed} {number}"
    if player.taught:
        earlier = (fleet(rules, past, own, 1 + duel) for duel in range(5 if past else 0))
        player = player.taught(tuple((rules, layout) for layout in earlier))
    layout, shots, longest, start = fleet(rules, way, own, 0), 0, 0.0, time.process_time()
    for _ in play(rules, layout, player.shot, Random(own)):
        shots, longest, start = (
            shots + 1,
            max(longest, time.process_time() - start),
            time.process_time(),
        )
    return shots, longest if number >= 20 else 0  # a worker's first game also loads numpy


def measure(rules, level, way, past, games, seed=SEED):
    job = partial(one_game, rules, level, way, past, seed)
    shots, waits = zip(*in_order(job, games, core_count()), strict=True)
    return shots, max(waits)


def show(name, shots, wait):
    figure = f"{fmean(shots):.2f} ± {standard_error(shots):.2f}"
    print(f"| {name} | {figure} | {1000 * wait:.0f} ms |", flush=True)


def table(games):
    for way, past in TABLE:
        show(f"{way}, after {past or 'none'}", *measure(CLASSIC, "expert", way, past, games))


def others(games):
    for game in ("admiral", "seven", "russian"):
        for level, past in (("normal", None), ("expert", None), ("expert", "border")):
            found = measure(GAMES[game], level, "border", past, games // 10)
            show(f"{game}, {level}, after {past or 'none'}", *found)


def search(games):
    """Try every known way and some invented ones briefly, and then the worst three at length."""
    chance = Random(SEED)

    def weights():
        return tuple(round(chance.gauss(0, 1.5), 1) for _ in range(5))

    ways = [way for way in WAYS if (way, None) not in TABLE and way != "same"]
    ways += [(weights(), weights(), round(chance.gauss(0, 2), 1)) for _ in range(16)]
    trials = [(way, None) for way in ways]
    trials += [("small-in-corner", "inland"), ("people", "same"), ("inland", "border")]
    rough = {
        trial: fmean(measure(CLASSIC, "expert", *trial, games // 40, "search")[0])
        for trial in trials
    }
    for way, past in sorted(rough, key=rough.get)[-3:]:
        for level in ("expert", "normal"):
            show(
                f"{way}, after {past or 'none'}, {level}",
                *measure(CLASSIC, level, way, past, games // 5),
            )


def main():
    parts = {part.__name__: part for part in (table, others, search)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--games", type=int, default=2000, help="for each figure of the table")
    arguments = parser.parse_args()
    print("| Fleets | Mean shots | Longest reply |\n|---|---|---|")
    for name in arguments.parts:
        parts[name](arguments.games)


if __name__ == "__main__":
    main()
