"""How true and how quick the forecast is: `python -m benchmarks.forecast PART`.

`errors` compares it with games that the constants were not fitted to, `fit` makes the constants
again from other games, and `speed` times it. Simulating the games takes most of a quarter of an
hour of one core, and `--cache FOLDER` keeps them until the expert changes.
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from battleship_textual import GAMES, Game, Rules, View, deal, fleet_of
from battleship_textual.coach.forecast import Constants, Outlook, even_shots, forecast_from, par
from battleship_textual.engine.presets import ADMIRAL, CLASSIC, NUMBERS, RUSSIAN
from battleship_textual.engine.rules import unlimited
from battleship_textual.odds.arrays import np
from battleship_textual.players.expert import Expert
from battleship_textual.players.strategies import PLAYERS, seeded_game

OPENERS = ("expert", "random", "expert", "easy", "expert", "hunter")

# Each set of rules, with the number of games to play.
FITTED = {
    **{name: (rules, 900) for name, rules in GAMES.items()},
    "classic apart": (CLASSIC.adjust(touching=False), 300),
    "admiral across": (ADMIRAL.adjust(horizontal=True), 200),
    "numbers 14x14": (replace(NUMBERS, rows=14, cols=14), 120),
}
HELD_OUT = {
    **{name: (rules, 1500) for name, rules in GAMES.items()},
    "admiral": (ADMIRAL, 4500),
    "classic across": (CLASSIC.adjust(horizontal=True), 360),
    "russian touching": (RUSSIAN.adjust(touching=True), 240),
    "numbers apart": (NUMBERS.adjust(touching=False, fleet=[4, 3, 3, 2, 2, 1]), 300),
    "4-3-2-2 on 7x7": (replace(CLASSIC, rows=7, cols=7, fleet=fleet_of(4, 3, 2, 2)), 480),
    "7 ships on 15x15": (ADMIRAL.adjust(size=15, fleet=[6, 5, 5, 4, 4, 3, 3]), 240),
    "admiral 30x30": (ADMIRAL.adjust(size=30), 300),
    "classic 30x30": (replace(CLASSIC, rows=30, cols=30), 120),
}
# The expert's mean shots as `benchmarks.strength` measures them, and the games behind each.
MEANS = {
    "admiral": (59.8, 4000),
    "numbers": (46.9, 2000),
    "seven": (41.39, 20_000),
    "classic": (43.93, 20_000),
    "russian": (57.52, 500),
}


class Played(NamedTuple):
    """A game in which the `opener` fired the first `opened` shots, and the expert the rest."""

    opener: str
    opened: int
    cells: list[int]


def play(rules: Rules, seed: str, number: int) -> Played:
    """A weak opener hands over at a random shot or, half the time, where its shots run out."""
    opener, rng = OPENERS[number % len(OPENERS)], Random(f"{seed} {number}")
    game = Game(unlimited(rules), deal(rules, f"{seed} {number}"))
    runs_out = rules.shots and rng.random() < 0.5
    opened = 0 if opener == "expert" else rules.shots if runs_out else rng.randrange(rules.cells)
    while not game.over:
        view = game.view()
        game.fire(PLAYERS[opener if len(view.shots) < opened else "expert"].shot(view, rng))
    return Played(opener, opened, [shot.cell for shot in game.view().shots])


def played(rules: Rules, seed: str, count: int, cache: Path | None) -> list[Played]:
    file = cache and cache / f"{seed}, {count} games.json"
    if file and file.exists():
        return [Played(*game) for game in json.loads(file.read_text())]
    games = [play(rules, seed, number) for number in range(count)]
    if file:
        file.write_text(json.dumps(games))
    return games


class Sample(NamedTuple):
    """A position from which the expert took `real` more shots, in the game of this `number`."""

    outlook: Outlook
    fired: int
    real: int
    number: int


def positions(rules: Rules, seed: str, games: list[Played], gap: float) -> Iterator[Sample]:
    """Take positions evenly from the expert's part of each game, `gap` times par apart."""
    step = round(gap * par(rules))
    for number, game in enumerate(games):
        first = game.opened + Random(number).randrange(step)
        yield from replayed(rules, seed, number, game, range(first, len(game.cells), step))


def replayed(
    rules: Rules, seed: str, number: int, game: Played, moments: Iterable[int]
) -> Iterator[Sample]:
    shots = Game(unlimited(rules), deal(rules, f"{seed} {number}"), game.cells).view().shots
    for fired in moments:
        view = View(rules, shots[:fired])
        yield Sample(Outlook.of(view, Expert(view)), fired, len(shots) - fired, number)


def fit(cache: Path | None) -> None:
    """Fit the mean shots by Gauss and Newton's method, with each error relative to its size."""
    cases = [(Outlook.at_start(GAMES[name]), *mean) for name, mean in MEANS.items()]
    for name, (rules, count) in FITTED.items():
        seed = f"fit {name}"
        found = positions(rules, seed, played(rules, seed, count, cache), 0.25)
        cases += [(position.outlook, position.real, 1) for position in found]
    outlooks, real, weights = zip(*cases, strict=True)

    def forecasts(values: np.ndarray) -> np.ndarray:
        constants = Constants(*values.tolist())
        return np.array([replace(each, constants=constants).shots() for each in outlooks])

    values = np.array(Constants())
    for _ in range(2):
        shots = forecasts(values)
        scale = np.sqrt(weights) / (shots + 5)
        slopes = [(forecasts(values + nudge) - shots) / 1e-4 for nudge in np.eye(len(values)) / 1e4]
        values += np.linalg.lstsq((slopes * scale).T, (real - shots) * scale, rcond=None)[0]
        print(Constants(*values.round(3).tolist()), flush=True)


class Prediction(NamedTuple):
    """What was `said` of a position in the game of this `number`, and what `came` of it."""

    said: float
    came: float
    number: int


def error(predictions: list[Prediction]) -> tuple[float, float]:
    """The mean error and its standard error. The predictions of one game are not independent."""
    said, came, numbers = map(np.array, zip(*predictions, strict=True))
    mean = np.mean(said - came)
    return mean, np.linalg.norm(np.bincount(numbers, said - came - mean)) / len(predictions)


def fifths(predictions: list[Prediction]) -> list[list[Prediction]]:
    ranked = sorted(predictions, key=lambda each: each.said)
    return [ranked[len(ranked) * at // 5 : len(ranked) * (at + 1) // 5] for at in range(5)]


def in_shots(predictions: list[Prediction]) -> str:
    return "{:+.2f} ± {:.2f}".format(*error(predictions))


def in_percent(predictions: list[Prediction]) -> str:
    real = statistics.fmean(each.came for each in predictions)
    return "{:.1f}: {:+.1%} ± {:.1%}".format(real, *np.divide(error(predictions), real))


def in_points(predictions: list[Prediction]) -> str:
    real = statistics.fmean(each.came for each in predictions)
    return "{:.0%}: {:+.1f} ± {:.1f}".format(real, *np.multiply(error(predictions), 100))


def shot_predictions(found: Iterable[Sample]) -> list[Prediction]:
    return [Prediction(each.outlook.shots(), each.real, each.number) for each in found]


def win_predictions(found: Iterable[Sample], limit: int) -> list[Prediction]:
    return [
        Prediction(
            each.outlook.win_chance(limit - each.fired),
            each.fired + each.real <= limit,
            each.number,
        )
        for each in found
    ]


def errors(cache: Path | None) -> None:
    """Print each real figure, and after it how far the forecast is above that."""
    for name, (rules, count) in HELD_OUT.items():
        seed = f"held out {name}"
        games = played(rules, seed, count, cache)
        found = list(positions(rules, seed, games, 0.15))
        start = Outlook.at_start(rules)
        starts = [
            Sample(start, 0, len(game.cells), number)
            for number, game in enumerate(games)
            if game.opener == "expert"
        ]
        predictions = shot_predictions(found)
        print(f"{name}: {count:,} games, {len(found):,} positions")
        print(f"  par {par(rules):.2f}, off by {in_shots(shot_predictions(starts))} shots")
        print("  under 10 shots", in_percent([each for each in predictions if each.said < 10]))
        longer = [each for each in predictions if each.said >= 10]
        print("  from 10 shots", *map(in_percent, fifths(longer)), sep=" | ")
        for limit in filter(None, (rules.shots, even_shots(rules))):
            # Certain outcomes would pad the fifths with forecasts that cannot be wrong.
            unsure = [each for each in win_predictions(found, limit) if 0 < each.said < 1]
            print(
                f"  wins in {limit} shots, at the start {in_points(win_predictions(starts, limit))}"
            )
            print("    later", *map(in_points, fifths(unsure)), sep=" | ")
        for opener in sorted(set(OPENERS)) if rules.shots else ():
            ends = [
                position
                for number, game in enumerate(games)
                if game.opener == opener and len(game.cells) > rules.shots
                if opener == "expert" or game.opened == rules.shots
                for position in replayed(rules, seed, number, game, [rules.shots])
            ]
            if ends:
                figure = in_shots(shot_predictions(ends))
                print(f"  {opener} out of shots, {len(ends)} games: {figure}")


def speed() -> None:
    """Print the milliseconds of CPU, median and worst, in games by the expert and at random."""
    huge = ADMIRAL.adjust(size=100)
    armada = huge.adjust(fleet=[*range(1, 21), *range(1, 11)])
    for name, rules in {**GAMES, "100x100": huge, "100x100, 30 ships": armada}.items():
        given, whole = [], []
        for number in range(20 if rules.cells == 100 else 2):
            player = PLAYERS["random" if number % 2 else "expert"].shot
            shots = tuple(islice(seeded_game(rules, player, "speed", number), 1000))
            for fired in range(0, len(shots), 1 if rules.cells == 100 else 20):
                view, start = View(rules, shots[:fired]), time.process_time()
                expert, weighed = Expert(view), time.process_time()
                forecast_from(view, expert)
                given.append(1000 * (time.process_time() - weighed))
                whole.append(1000 * (time.process_time() - start))
        start = time.process_time()
        even_shots(rules)
        even = 1000 * (time.process_time() - start)
        print(
            f"{name}: {statistics.median(given):.2f} / {max(given):.1f} given the Expert,"
            f" {statistics.median(whole):.2f} / {max(whole):.1f} in all; even odds {even:.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["errors", "fit", "speed"])
    parser.add_argument("--cache", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    if arguments.cache:
        arguments.cache.mkdir(parents=True, exist_ok=True)
    if arguments.part == "speed":
        speed()
    else:
        {"errors": errors, "fit": fit}[arguments.part](arguments.cache)


if __name__ == "__main__":
    main()
