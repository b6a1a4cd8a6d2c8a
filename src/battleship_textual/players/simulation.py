"""Whole games played by simulated players."""

from collections.abc import Iterator
from random import Random

from ..engine.game import Game
from ..engine.layout import Layout
from ..engine.rules import Rules, unlimited
from ..engine.view import Shot
from .fleets import place_fleet
from .strategies import Strategy


def play(rules: Rules, layout: Layout, strategy: Strategy, rng: Random) -> Iterator[Shot]:
    """Yield the strategy's shots until every ship is sunk, whatever the shot limit."""
    game = Game(unlimited(rules), layout)
    while not game.over:
        yield game.fire(strategy(game.view(), rng))


def seeded_game(
    rules: Rules, strategy: Strategy, seed: int | str, number: int, way: str = "uniform"
) -> Iterator[Shot]:
    """Play one game of a simulation, seeded so that any process would play it alike."""
    layout = place_fleet(rules, way, seed, number)
    return play(rules, layout, strategy, Random(f"player {seed} {number}"))
