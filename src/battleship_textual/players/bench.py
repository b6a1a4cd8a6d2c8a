"""Many seeded games by a built-in player or a bot, shared among the cores."""

from collections.abc import Generator, Sequence
from functools import partial
from math import sqrt
from statistics import stdev

from ..engine import BattleshipError, Game, Rules, quoted, unlimited
from . import bots
from .fleets import place_fleet
from .strategies import PLAYERS, seeded_game
from .workers import WorkerError, core_count, in_order


def check_strategy(name: str) -> None:
    source, _, function = name.rpartition(":")
    if name not in PLAYERS and not (source and function.isidentifier()):
        choices = f"{', '.join(PLAYERS)}, or a bot as mybot.py:next_shot"
        raise BattleshipError(f"Unknown strategy {quoted(name)}. Choose {choices}.")


def run_games(
    rules: Rules,
    strategy: str,
    games: int,
    seed: int,
    way: str = "uniform",
    workers: int | None = None,
) -> Generator[list[int], None, None]:
    """Yield the cells fired at in each game, in order. Closing this stops the workers."""
    job = partial(_one_game, rules, strategy, seed, way)
    patience = None if strategy in PLAYERS else bots.PATIENCE
    try:
        yield from in_order(job, games, min(workers or core_count(), games), patience)
    except WorkerError as lost:
        if lost.step < 0:  # no bot was running
            raise
        raise bots.bot_error(strategy, seed, lost) from None


def standard_error(values: Sequence[float]) -> float:
    return stdev(values) / sqrt(len(values)) if len(values) > 1 else 0.0


def _one_game(rules: Rules, strategy: str, seed: int, way: str, number: int) -> list[int]:
    if strategy in PLAYERS:
        return [shot.cell for shot in seeded_game(rules, PLAYERS[strategy].shot, seed, number, way)]
    game = Game(unlimited(rules), place_fleet(rules, way, seed, number))
    bots.play_bot(strategy, game, seed, number)
    return [shot.cell for shot in game.view().shots]
