"""What a screen asks of the app."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from textual.message import Message

from ...engine import Rules, View
from ...session.game.choices import another
from ...storage.games import Record

if TYPE_CHECKING:
    from ...session.resume import Activity
    from ...session.review.replay import Analysis


@dataclass
class Open(Message):
    """Open a game, a puzzle, a game on paper or a lesson, whether new or begun."""

    activity: "Activity"
    place: bool = False  # in a duel, let the player arrange their fleet first


@dataclass
class Prepare(Message):
    """Make something new in a thread, saying `words` if that takes long, and then open it."""

    words: str
    make: Callable[[], "Activity"]


@dataclass
class Review(Message):
    """Review this game, or the shots of a position."""

    game: Record | View
    step: int | None = None  # None opens on the key moments
    analysis: "Analysis | None" = None  # if the coach has been through it already


@dataclass
class Train(Message):
    """Show what there is to train in a game. None stands for the one played most of late."""

    rules: Rules | None = None


@dataclass
class Share(Message):
    """Show this text, copy it, and print it when the app ends."""

    text: str
    heading: str = "Share your result"


def another_game(record: Record) -> Prepare:
    return Prepare("Dealing the fleet", partial(another, record, keep_fleet=True))


def puzzle_at(address: str) -> Prepare:
    from ...session.puzzle.choices import pasted_puzzle

    return Prepare("Checking the puzzle", partial(pasted_puzzle, address))
