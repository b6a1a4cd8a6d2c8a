"""Speed and error of the odds: `python -m benchmarks.odds [speed|error|spread]`."""

import argparse
import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from random import Random

from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.rules import Rules
from battleship_textual.engine.view import View
from battleship_textual.odds.arrays import np
from battleship_textual.odds.estimate import estimate
from battleship_textual.odds.evidence import Evidence
from battleship_textual.odds.exact import count_layouts
from battleship_textual.odds.maps import EvidenceMaps
from battleship_textual.odds.partials import all_partials
from battleship_textual.odds.probability import odds
from battleship_textual.odds.wrecks import wrecks
from battleship_textual.players.strategies import PLAYERS, seeded_game

ADMIRAL, CLASSIC, RUSSIAN = GAMES["admiral"], GAMES["classic"], GAMES["russian"]
LONG_FLEET = [*range(1, 21), *range(11, 21)]

# Rules, games for each player, and the most positions taken from a game.
SPEED = {
    **{name: (rules, 5, 100) for name, rules in GAMES.items()},
    "admiral 100x100": (ADMIRAL.adjust(size=100), 1, 100),
    "100x100, 30 long ships": (ADMIRAL.adjust(size=100, fleet=LONG_FLEET), 1, 20),
    "10x10, 30 ships": (ADMIRAL.adjust(fleet=[4, 3, 2] * 6 + [1] * 12), 1, 20),
}
ERROR = {
    "russian": (RUSSIAN, 5, 100),
    "classic": (CLASSIC, 2, 40),
    "numbers": (GAMES["numbers"], 2, 40),
    "classic, no touching": (CLASSIC.adjust(touching=False), 2, 40),
    "admiral 14x14": (ADMIRAL.adjust(size=14), 2, 30),
    "admiral 20x20": (ADMIRAL.adjust(size=20), 1, 20),
}
SPREAD = {
    "russian": (RUSSIAN, 3, 100),
    "russian and two more ships": (RUSSIAN.adjust(fleet=[*RUSSIAN.lengths, 2, 1]), 1, 50),
    "numbers, 8 ships": (GAMES["numbers"].adjust(fleet=[5, 4, 4, 3, 3, 2, 2, 1]), 1, 50),
    "20x20, 15 ships": (ADMIRAL.adjust(size=20, fleet=[5, 4, 3, 2, 1] * 3), 1, 20),
    "100x100, 30 long ships": (ADMIRAL.adjust(size=100, fleet=LONG_FLEET), 1, 20),
    "10x10, 30 ships": (ADMIRAL.adjust(fleet=[4, 3, 2] * 6 + [1] * 12), 1, 20),
}


def views(rules: Rules, games: int, most: int) -> Iterator[View]:
    """Positions spread over whole games. Random play leaves the most hits unexplained."""
    for player in ("hunter" if rules.cells > 900 else "expert", "random"):
        for number in range(games):
            shots = tuple(seeded_game(rules, PLAYERS[player].shot, "odds", number))
            for fired in range(0, len(shots), -(-len(shots) // most)):
                yield View(rules, shots[:fired])


def speed() -> None:
    calls: dict[str, Callable[[View], object]] = {
        "odds": odds.__wrapped__,
        "expert": lambda view: PLAYERS["expert"].shot(view, Random(0)),
        "salvo of 30": lambda view: PLAYERS["expert"].volley(view, Random(0), 30),
        "wrecks": wrecks,
    }
    PLAYERS["expert"].shot(View(GAMES["classic"]), Random(0))  # loads numpy
    print("Milliseconds, median / worst. CPU time, but for the first column.")
    print("| Game | Positions | Exact | odds, wall |", " | ".join(calls), "|")
    for name, case in SPEED.items():
        times: dict[str, list[float]] = {call: [] for call in ("wall", *calls)}
        exact = []
        for view in views(*case):
            for label, call in calls.items():
                wall, cpu = time.perf_counter(), time.process_time()
                result = call(view)
                times[label].append(1000 * (time.process_time() - cpu))
                if label == "odds":
                    times["wall"].append(1000 * (time.perf_counter() - wall))
                    exact.append(result.exact)
        figures = (f"{statistics.median(each):.2f} / {max(each):.0f}" for each in times.values())
        print(f"| {name} | {len(exact)} | {statistics.mean(exact):.0%} |", " | ".join(figures), "|")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Peak memory of the process: {peak >> (20 if sys.platform == 'darwin' else 10)} MB")


def error() -> None:
    """Estimates against exact counts, wherever a few seconds of counting are enough."""
    print("Each position's largest error on any cell, with partial layouts listed and sampled.")
    print("| Game | Positions | Median | Worst | Median, sampled | Worst, sampled |")
    for name, case in ERROR.items():
        errors = []
        for view in views(*case):
            maps = EvidenceMaps(Evidence(view))
            partials = all_partials(maps, 100_000_000)
            if partials is not None and (exact := count_layouts(maps, partials, 60_000_000_000)):
                guesses = (
                    estimate(maps, partials),
                    estimate(maps, None if maps.evidence.hits else partials),
                )
                truth = exact.damaged + exact.unhit
                errors.append([np.abs(g.damaged + g.unhit - truth).max() for g in guesses])
        figures = (f"{np.median(each):.3f} | {max(each):.3f}" for each in zip(*errors, strict=True))
        print(f"| {name} | {len(errors)} |", " | ".join(figures), "|", flush=True)


def spread() -> None:
    """Where nothing can be counted: how far two estimates from different seeds lie apart."""
    print("Each estimated position's largest difference on any cell.")
    print("| Game | Positions | Median | Worst |")
    for name, case in SPREAD.items():
        gaps = []
        for view in views(*case):
            if not odds(view).exact:
                maps = EvidenceMaps(Evidence(view))
                partials = all_partials(maps, 2_000_000)
                one, other = (estimate(maps, partials, seed) for seed in (0, 1))
                gaps.append(np.abs(one.damaged + one.unhit - other.damaged - other.unhit).max())
        print(f"| {name} | {len(gaps)} | {np.median(gaps):.3f} | {max(gaps):.3f} |", flush=True)


def main() -> None:
    parts = {"speed": speed, "error": error, "spread": spread}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    for name, part in parts.items():
        if chosen in (name, None):
            part()


if __name__ == "__main__":
    main()
