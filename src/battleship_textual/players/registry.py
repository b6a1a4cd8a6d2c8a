"""Every simulated player, by name. Importing this does not load numpy."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from types import MappingProxyType

from ..engine.view import View
from . import strategies
from .fleets import Fleets
from .strategies import Strategy


@dataclass(frozen=True)
class Player:
    """A simulated player, for a duel or a simulation to ask for its shots.

    `shot(view, rng)` chooses an unopened cell. `volley(view, rng, count)` chooses up to `count`
    different ones before any is answered. If it can learn, `taught(fleets)` is the
    player that it becomes in a duel against someone who has placed those fleets.
    """

    shot: Strategy
    volley: Callable[[View, Random, int], list[int]]
    taught: Callable[[Fleets], "Player"] | None = None


def _simple(shot: Strategy) -> Player:
    return Player(shot, partial(strategies.volley_assuming_misses, shot))


def _expert(fleets: Fleets | None) -> Player:
    return Player(
        lambda view, rng: strategies.expert_for(view, fleets).choose(rng),
        lambda view, rng, count: strategies.expert_for(view, fleets).volley(rng, count),
        _expert if fleets is None else None,
    )


PLAYERS: Mapping[str, Player] = MappingProxyType(
    {
        "random": _simple(strategies.random),
        "easy": _simple(strategies.easy),
        "hunter": _simple(strategies.hunter),
        "normal": _simple(strategies.hunter),  # a duel's name for the hunter
        "expert": _expert(None),
        "duel-expert": _expert(()),
    }
)
