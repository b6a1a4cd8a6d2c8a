"""Many seeded games by a built-in player or a bot, shared among the cores."""

from collections.abc import Generator
from functools import partial
from random import Random

from ..engine.errors import BattleshipError, quoted
from ..engine.game import Game
from ..engine.rules import Rules
from . import bots
from .fleets import place_fleet
from .registry import PLAYERS
from .simulation import play, unlimited
from .workers import WorkerDiedError, in_order, worker_count


def check_strategy(name: str) -> None:
    """Raise BattleshipError unless this names a built-in player, or looks like a bot's name."""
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
    workers = min(worker_count(workers), games)
    batch = max(1, min(games // (8 * workers), 2000 // rules.cells))
    job = partial(_one_game, rules, strategy, seed, way)
    patience = None if strategy in PLAYERS else bots.PATIENCE
    try:
        yield from in_order(job, games, workers, batch, patience)
    except WorkerDiedError as lost:
        if lost.step < 0:  # no bot was running
            raise
        raise bots.bot_error(strategy, seed, lost) from None


def _one_game(rules: Rules, strategy: str, seed: int, way: str, number: int) -> list[int]:
    layout = place_fleet(rules, way, seed, number)
    if strategy in PLAYERS:
        shots = play(rules, layout, PLAYERS[strategy].shot, Random(f"player {seed} {number}"))
        return [shot.cell for shot in shots]
    game = Game(unlimited(rules), layout)
    bots.play_bot(strategy, game, seed, number)
    return [shot.cell for shot in game.view().shots]
