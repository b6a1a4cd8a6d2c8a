"""Whole games played by simulated players."""

import os
import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from multiprocessing import get_context
from random import Random
from threading import current_thread, main_thread

from ..engine.dealing import deal
from ..engine.game import Game
from ..engine.layout import Layout
from ..engine.rules import Rules, Scoring
from ..engine.view import Shot
from .strategies import Strategy, expert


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
) -> Iterator[int]:
    """Yield each game's number of shots, in no fixed order. Closing this stops the workers."""
    length = partial(_length, rules, strategy, seed)
    workers = min(workers or _cores(), games)
    if workers <= 1:
        yield from map(length, range(games))
        return
    batch = max(1, min(games // (8 * workers), 2000 // rules.cells))
    # Workers are deaf from their first instruction, so Ctrl+C reaches only this process.
    with _deaf_to_interrupts():
        pool = get_context("spawn").Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    with pool:
        yield from pool.imap_unordered(length, range(games), batch)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    if current_thread() is not main_thread():  # only the main thread may set a handler
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _length(rules: Rules, strategy: Strategy, seed: int | str, number: int) -> int:
    return sum(1 for _ in seeded_game(rules, strategy, seed, number))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
