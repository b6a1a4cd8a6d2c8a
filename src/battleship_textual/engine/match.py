"""Whose shot it is: a solo game is one `Game`, and a duel is two under a turn rule."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import NamedTuple

from .errors import ShotError
from .game import Game
from .layout import Layout
from .rules import Rules, unlimited
from .view import Shot

LEVELS = ("easy", "normal", "expert")


class Side(IntEnum):
    """Who fires a shot. It also indexes `Match.games`."""

    PLAYER = 0
    COMPUTER = 1

    @property
    def other(self) -> "Side":
        return Side(1 - self)


class Turns(Enum):
    """A turn rule gives a side one shot, shots until it misses, or one for each ship afloat."""

    ALTERNATE = "alternate"
    STREAK = "streak"
    SALVO = "salvo"


@dataclass(frozen=True, kw_only=True)
class Duel:
    """The terms of a game in which the computer shoots back."""

    level: str
    turns: Turns
    fleet: Layout  # the player's own
    first: Side
    seed: int  # for the computer's choices, so that resuming does not roll them again
    placed: bool = False  # the player laid the fleet out, and did not leave it as dealt
    # Earlier fleets as game codes, for an opponent that learns. None for one that does not.
    memory: tuple[str, ...] | None = None


class Move(NamedTuple):
    """One shot of a match, for the log, the save file and the review."""

    side: Side
    shot: Shot
    known: int  # the side's own shots that had been answered when this one was chosen
    number: int  # among its side's shots, from 1
    repeat: bool = False  # that side had fired at the cell before


class Match:
    """Keeps the turns of a solo game or a duel.

    `games[side]` is the fleet that side fires at. Pass `cells` to replay the shots of both sides.
    """

    def __init__(
        self, rules: Rules, layout: Layout, duel: Duel | None = None, cells: Iterable[int] = ()
    ) -> None:
        self.duel = duel
        rules = unlimited(rules) if duel else rules
        self.games = [Game(rules, ships) for ships in ([layout, duel.fleet] if duel else [layout])]
        self.moves: list[Move] = []
        self.fired = [0, 0]  # by each side
        self._begin_turn(duel.first if duel else Side.PLAYER)
        for cell in cells:
            self.fire(cell)

    @property
    def over(self) -> bool:
        return any(game.over for game in self.games)

    @property
    def salvo(self) -> bool:
        """Say whether a turn's shots are all chosen before any is answered."""
        return self.duel is not None and self.duel.turns is Turns.SALVO

    def aim(self, target: int | str) -> int:
        """Return the cell that `fire` would strike, or raise ShotError if it would refuse."""
        if self.over:
            raise ShotError("The game is over.")
        game = self.games[self.turn]
        cell = game.aim(target)
        if self.salvo and cell in game.opened:
            raise ShotError(game.rules.wording.repeat)
        return cell

    def fire(self, target: int | str) -> Move:
        cell, game = self.aim(target), self.games[self.turn]
        repeat = cell in game.opened
        self.fired[self.turn] += 1
        move = Move(self.turn, game.fire(cell), self._known, self.fired[self.turn], repeat)
        self.moves.append(move)
        self.allowance -= 1
        if not self.allowance:
            new_hit = move.shot.hit and not repeat
            again = not self.duel or (self.duel.turns is Turns.STREAK and new_hit)
            self._begin_turn(self.turn if again else self.turn.other)
        return move

    def _begin_turn(self, side: Side) -> None:
        self.turn = side
        self._known = self.fired[side]
        self.allowance = 1  # shots still to fire before their answers are heard
        if self.salvo:
            unopened = self.games[side].rules.cells - self._known
            self.allowance = min(self.games[side.other].afloat, unopened)
