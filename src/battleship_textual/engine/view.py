"""What the player may know."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from .rules import Rules, Ship


class Answer(Enum):
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"


@dataclass(frozen=True)
class Shot:
    """A cell and its answer, with the ship that sank if the rules name it."""

    cell: int
    answer: Answer
    ship: Ship | None = None

    @property
    def hit(self) -> bool:
        """Say whether the shot hit a ship, sinking it or not."""
        return self.answer is not Answer.MISS


@dataclass(frozen=True)
class View:
    """A position: all that the player may know, which is the rules and the answers so far.

    Layouts that gave the same answers give equal views.
    """

    rules: Rules
    shots: tuple[Shot, ...] = ()

    @cached_property
    def board(self) -> tuple[Answer | None, ...]:
        """Return each cell's first answer, row after row, or None where no shot has fallen."""
        board: list[Answer | None] = [None] * self.rules.cells
        for shot in reversed(self.shots):
            board[shot.cell] = shot.answer
        return tuple(board)

    @property
    def unopened(self) -> list[int]:
        return [cell for cell, answer in enumerate(self.board) if answer is None]

    @property
    def shots_left(self) -> int | None:
        return None if self.rules.shots is None else self.rules.shots - len(self.shots)
