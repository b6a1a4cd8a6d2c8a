"""Running a player's own bot: a function from a View to a cell, named on the command line.

A bot runs in a worker process, which it may print in, hang or crash without harm.
"""

import os
import random
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from ..engine import BattleshipError, Game, ShotError, printable, quoted
from .workers import WorkerError, begin_step

PATIENCE = 10  # seconds for one shot, or for loading
_SHOTS_A_CELL = 20  # where a cell may be fired at again, a bot that needs more never finishes
_LOADING = 0  # the step before the first shot
_DUMPED_FRAME = re.compile(r'File "(.*)", line (\d+) in (.*)')


class BotError(BattleshipError):
    """A bot failed. Its own traceback, where it has one, is the error's note."""


def play_bot(name: str, game: Game, seed: int, number: int) -> None:
    """Let the bot fire until the game is won. Raises BotError, naming the game and the shot."""
    bot = _loaded(name, seed)
    _seed(f"bot {seed} {number}")
    shot = 0
    while not game.over:
        shot += 1
        begin_step(shot)
        who = _culprit(name, seed, number, shot)
        if shot > _SHOTS_A_CELL * game.rules.cells:
            raise BotError(f"{who} never finishes: it keeps firing at cells already opened.")
        try:
            target = bot(game.view())
        except BaseException as error:  # a bot's sys.exit() is a failure too
            raise _raised(who, error) from None
        try:
            game.fire(target)
        except ShotError as refusal:
            raise BotError(f"{who} named {printable(repr(target), 30)}. {refusal}") from None


def bot_error(name: str, seed: int, lost: WorkerError) -> BotError:
    """Say where a bot was when its worker died or got stuck. This runs in the parent."""
    who = _culprit(name, seed, lost.number, lost.step)
    if lost.dump is None:
        return BotError(f"{who} stopped: its process died.")
    error = BotError(f"{who} gave no answer in {PATIENCE} seconds.")
    main_thread = lost.dump.rpartition("most recent call first")[2]  # it is dumped last
    frames = reversed(_DUMPED_FRAME.findall(main_thread))
    stack = [traceback.FrameSummary(file, int(line), function) for file, line, function in frames]
    error.add_note(_bot_traceback(stack))
    return error


def _culprit(name: str, seed: int, number: int, step: int) -> str:
    """The words with which a report of a failure begins."""
    if step == _LOADING:
        return f"Loading {quoted(name.rpartition(':')[0])}"
    return f"In game {number + 1} of seed {seed}, at shot {step}, the bot"


@cache
def _loaded(name: str, seed: int) -> Callable[..., Any]:
    source, _, function = name.rpartition(":")
    os.dup2(2, 1)  # what the bot prints must not spoil the results
    sys.stdout = sys.stderr
    _seed(f"bot {seed}")
    begin_step(_LOADING)
    who = _culprit(name, seed, 0, _LOADING)
    if source.endswith(".py") and not os.path.isfile(source):  # noqa: PTH113
        raise BotError(f"{who} failed: there is no such file.")
    try:
        bot: object = getattr(_module(source), function, None)
    except BaseException as error:
        raise _raised(who, error) from None
    if not callable(bot):
        raise BotError(f"{quoted(source)} has no function named {quoted(function)}.")
    return bot


def _module(source: str) -> object:
    path = Path(source).absolute()
    if not source.endswith(".py"):
        sys.path.insert(0, str(Path.cwd()))
        return import_module(source)
    spec = spec_from_file_location("battleship_bot", path)
    if not (spec and spec.loader):
        raise ImportError(source)
    sys.path.insert(0, str(path.parent))  # as for a script, so that it finds its neighbours
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _seed(seed: str) -> None:
    from ..odds.arrays import np  # a bot may import numpy at any shot, too late to be seeded

    random.seed(seed)
    np.random.seed(random.Random(seed).getrandbits(32))


def _raised(who: str, error: BaseException) -> BotError:
    failure = BotError(f"{who} raised {type(error).__name__}.")
    stack = _bot_traceback(traceback.extract_tb(error.__traceback__))
    failure.add_note(stack + "".join(traceback.format_exception_only(error)))
    return failure


def _bot_traceback(stack: Sequence[traceback.FrameSummary]) -> str:
    """The traceback from the bot's first frame on, or nothing if it has no frame there."""
    ours = [at for at, frame in enumerate(stack) if frame.filename == __file__]
    theirs = stack[max(ours, default=-1) + 1 :]
    lines = traceback.format_list([frame for frame in theirs if "importlib" not in frame.filename])
    return "".join(["Traceback (most recent call last):\n", *lines]) if lines else ""
