"""Running a player's own bot: a function from a View to a cell, named on the command line.

These functions run in a worker process, which a bot may print in, hang or crash without harm.
"""

import os
import random
import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from threading import Thread
from typing import Any

from ..engine.errors import BattleshipError, ShotError, printable, quoted
from ..engine.game import Game

PATIENCE = 10  # seconds for one shot, or for loading
_SHOTS_A_CELL = 20  # where a cell may be fired at again, a bot that needs more never finishes


class BotError(BattleshipError):
    """A bot failed. Its own traceback, where it has one, is the error's note."""


def play_bot(name: str, game: Game, seed: int, number: int) -> None:
    """Let the bot fire until the game is won. Raises BotError, naming the game and the shot."""
    bot, fired = _loaded(name, seed), [0]

    def play() -> None:
        _seed(f"bot {seed} {number}")
        while not game.over:
            fired[0] += 1
            if fired[0] > _SHOTS_A_CELL * game.rules.cells:
                raise BotError("never finishes: it keeps firing at cells already opened.")
            target = bot(game.view())
            try:
                game.fire(target)
            except ShotError as refusal:
                raise BotError(f"named {printable(repr(target), 30)}. {refusal}") from None

    try:
        _watched(play, lambda: fired[0])
    except BotError as error:
        where = f"In game {number + 1} of seed {seed}, at shot {fired[0]}"
        error.args = (f"{where}, the bot {error}",)
        raise


@cache
def _loaded(name: str, seed: int) -> Callable[..., Any]:
    source, _, function = name.rpartition(":")
    os.dup2(2, 1)  # what the bot prints must not spoil the results
    sys.stdout = sys.stderr
    found: list[object] = []

    def load() -> None:
        _seed(f"bot {seed}")
        found.append(getattr(_module(source), function, None))

    try:
        _watched(load, lambda: 0)
    except BotError as error:
        error.args = (f"Loading {quoted(source)} {error}",)
        raise
    if not callable(bot := found[0]):
        raise BotError(f"{quoted(source)} has no function named {quoted(function)}.")
    return bot


def _module(source: str) -> object:
    path = Path(source).absolute()
    if not source.endswith(".py"):
        sys.path.insert(0, str(Path.cwd()))
        return import_module(source)
    spec = spec_from_file_location("battleship_bot", path)
    if not (spec and spec.loader and path.is_file()):
        raise BotError("failed: there is no such file.")
    sys.path.insert(0, str(path.parent))  # as for a script, so that it finds its neighbours
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _seed(seed: str) -> None:
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(random.Random(seed).getrandbits(32))


def _watched(work: Callable[[], None], progress: Callable[[], int]) -> None:
    """Do the bot's work in a thread, and raise BotError if it fails or makes no progress."""
    failures: list[BaseException] = []

    def run() -> None:
        try:
            work()
        except BaseException as error:  # a bot's sys.exit() is a failure too
            failures.append(error)

    thread, seen = Thread(target=run, daemon=True), None
    thread.start()
    while thread.is_alive():
        if seen == (seen := progress()):
            stack = traceback.extract_stack(sys._current_frames().get(thread.ident or 0))
            raise _noted(f"gave no answer in {PATIENCE} seconds.", _own_part(stack))
        thread.join(PATIENCE)
    for error in failures:
        if isinstance(error, BotError):
            raise error
        told = _own_part(traceback.extract_tb(error.__traceback__))
        told += "".join(traceback.format_exception_only(error))
        raise _noted(f"raised {type(error).__name__}.", told)


def _noted(words: str, stack: str) -> BotError:
    error = BotError(words)
    error.add_note(stack)
    return error


def _own_part(stack: traceback.StackSummary) -> str:
    """A stack from the bot's first frame on."""
    ours = max((at for at, frame in enumerate(stack) if frame.filename == __file__), default=-1)
    frames = [frame for frame in stack[ours + 1 :] if "importlib" not in frame.filename]
    return "Traceback (most recent call last):\n" + "".join(traceback.format_list(frames))
