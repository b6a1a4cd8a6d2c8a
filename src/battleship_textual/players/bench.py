"""Many seeded games by a built-in player or a bot, shared among the cores."""

from collections.abc import Generator
from functools import partial
from random import Random

from ..engine.errors import BattleshipError, quoted
from ..engine.game import Game
from ..engine.rules import Rules
from .bots import BotError, play_bot
from .fleets import place_fleet
from .registry import PLAYERS
from .simulation import play, unlimited
from .workers import in_order, worker_count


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
    job, outside = partial(_one_game, rules, strategy, seed, way), strategy not in PLAYERS
    done = 0
    try:
        for cells in in_order(job, games, workers, batch, apart=outside):
            done += 1
            yield cells
    except ChildProcessError:
        if outside:
            raise BotError(f"The bot's process died, in game {done + 1} or soon after.") from None
        raise


def _one_game(rules: Rules, strategy: str, seed: int, way: str, number: int) -> list[int]:
    layout = place_fleet(rules, way, seed, number)
    if strategy in PLAYERS:
        shots = play(rules, layout, PLAYERS[strategy].shot, Random(f"player {seed} {number}"))
        return [shot.cell for shot in shots]
    play_bot(strategy, game := Game(unlimited(rules), layout), seed, number)
    return [shot.cell for shot in game.view().shots]
