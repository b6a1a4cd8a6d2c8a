"""Every simulated player, by name. Importing this does not load numpy."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from types import MappingProxyType

from ..engine.view import View
from . import strategies
from .strategies import Strategy


@dataclass(frozen=True)
class Player:
    """A simulated player, for a duel or a simulation to ask for its shots.

    `shot(view, rng)` chooses an unopened cell. `volley(view, rng, count)` chooses up to `count`
    different ones before any is answered. `prepare()` does any slow loading ahead of time.
    """

    shot: Strategy
    volley: Callable[[View, Random, int], list[int]]
    prepare: Callable[[], None] = lambda: None


def _simple(shot: Strategy) -> Player:
    return Player(shot, partial(strategies.volley_assuming_misses, shot))


PLAYERS: Mapping[str, Player] = MappingProxyType(
    {
        "random": _simple(strategies.random),
        "easy": _simple(strategies.easy),
        "hunter": _simple(strategies.hunter),
        "normal": _simple(strategies.hunter),  # a duel's name for the hunter
        "expert": Player(strategies.expert, strategies.expert_volley, strategies.load_expert),
    }
)
