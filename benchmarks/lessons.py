"""What the lessons are worth, and whether they are fair: `python -m benchmarks.lessons PART`.

`worth` prints the table in coach/worth.py.
"""

import argparse
from math import sqrt
from statistics import fmean, stdev

from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.rules import Rules, Sinking
from battleship_textual.engine.view import Answer
from battleship_textual.players.pupils import Pupil
from battleship_textual.players.simulation import seeded_game

SEED = 2026


def worth(rules: Rules, scale: float) -> None:
    """Add the habits to a simulated pupil one by one."""
    pupils = [*map(Pupil, range(6)), *[Pupil(5, counts=True)] * (rules.sinking is Sinking.UNTOLD)]
    for pupil in pupils:
        games = [tuple(seeded_game(rules, pupil, SEED, n)) for n in range(round(2000 * scale))]
        shots = [len(game) for game in games]
        figures = f"{fmean(shots):.1f}"
        if rules.shots:
            sunk = fmean(sum(s.answer is Answer.SUNK for s in g[: rules.shots]) for g in games)
            figures += f", {sunk:.2f}, {fmean(count <= rules.shots for count in shots):.3f}"
        print(f"Results({figures}),  # ± {stdev(shots) / sqrt(len(shots)):.1f} shots", flush=True)


PARTS = {"worth": worth}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--scale", type=float, default=1.0)
    arguments = parser.parse_args()
    for name in arguments.games or GAMES:
        print(name, flush=True)
        PARTS[arguments.part](GAMES[name], arguments.scale)


if __name__ == "__main__":
    main()
