"""Whole games played by simulated players."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from random import Random

from ..engine.dealing import deal
from ..engine.game import Game
from ..engine.layout import Layout
from ..engine.rules import Rules, Scoring
from ..engine.view import Shot
from .strategies import Strategy, expert
from .workers import in_order, worker_count


@dataclass(frozen=True)
class Results:
    """Results sum up a simulation. `lengths` counts its games by the shots that they took."""

    lengths: Counter[int]

    @property
    def games(self) -> int:
        """Count the games played."""
        return self.lengths.total()

    @property
    def mean_shots(self) -> float:
        """Return the mean number of shots to sink everything."""
        return sum(shots * games for shots, games in self.lengths.items()) / self.games

    @property
    def standard_error(self) -> float:
        """Return the standard error of the mean, which is 0 for a single game."""
        mean = self.mean_shots
        squares = sum(games * (shots - mean) ** 2 for shots, games in sorted(self.lengths.items()))
        return sqrt(squares / max(self.games - 1, 1) / self.games)

    def win_rate(self, shots: int | None) -> float:
        """Return the share of games won within this many shots. None means no limit."""
        won = sum(games for took, games in self.lengths.items() if shots is None or took <= shots)
        return won / self.games


def play(rules: Rules, layout: Layout, strategy: Strategy, rng: Random) -> Iterator[Shot]:
    """Yield the strategy's shots until every ship is sunk, whatever the shot limit."""
    game = Game(replace(rules, shots=None, scoring=Scoring.SHOTS_MADE), layout)
    while not game.over:
        yield game.fire(strategy(game.view(), rng))


def par_shots(rules: Rules, layout: Layout) -> Iterator[Shot]:
    """Yield the expert's shots at this layout, which are the same each time."""
    return play(rules, layout, expert, Random("par"))


def par(rules: Rules, layout: Layout) -> int:
    """Count the shots that the expert needs for this layout, as a score to compare with."""
    return sum(1 for _ in par_shots(rules, layout))


def seeded_game(rules: Rules, strategy: Strategy, seed: int | str, number: int) -> Iterator[Shot]:
    """Play one game of a simulation, seeded so that any process would play it alike."""
    layout = deal(rules, f"simulation {seed} {number}")
    return play(rules, layout, strategy, Random(f"player {seed} {number}"))


def simulate(
    rules: Rules, strategy: Strategy, games: int, seed: int | str, workers: int | None = None
) -> Generator[int, None, None]:
    """Yield each game's number of shots, in the games' order. Closing this stops the workers."""
    workers = min(worker_count(workers), max(games, 1))
    batch = max(1, min(games // (8 * workers), 2000 // rules.cells))
    return in_order(partial(_length, rules, strategy, seed), games, workers, batch)


def _length(rules: Rules, strategy: Strategy, seed: int | str, number: int) -> int:
    return sum(1 for _ in seeded_game(rules, strategy, seed, number))
