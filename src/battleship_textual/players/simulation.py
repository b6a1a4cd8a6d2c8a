"""Whole games played by simulated players."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import sqrt
from random import Random

from ..engine.dealing import deal
from ..engine.game import Game
from ..engine.layout import Layout
from ..engine.rules import Rules, Scoring
from ..engine.view import Shot
from .strategies import Strategy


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


def unlimited(rules: Rules) -> Rules:
    """Return these rules without their shot limit."""
    return replace(rules, shots=None, scoring=Scoring.SHOTS_MADE)


def play(rules: Rules, layout: Layout, strategy: Strategy, rng: Random) -> Iterator[Shot]:
    """Yield the strategy's shots until every ship is sunk, whatever the shot limit."""
    game = Game(unlimited(rules), layout)
    while not game.over:
        yield game.fire(strategy(game.view(), rng))


def seeded_game(rules: Rules, strategy: Strategy, seed: int | str, number: int) -> Iterator[Shot]:
    """Play one game of a simulation, seeded so that any process would play it alike."""
    layout = deal(rules, f"simulation {seed} {number}")
    return play(rules, layout, strategy, Random(f"player {seed} {number}"))
