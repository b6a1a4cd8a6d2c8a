"""What a screen asks of the app."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message

from ...coach.lessons import Lesson
from ...engine.rules import Rules
from ...engine.view import View
from ...storage.games import Record
from ...storage.papers import PaperRecord
from ...storage.puzzles import PuzzleRecord

if TYPE_CHECKING:
    from ...session.review.replay import Analysis


@dataclass
class Play(Message):
    """Play this game, new or begun."""

    record: Record
    place: bool = False  # in a duel, let the player arrange their fleet first


@dataclass
class PlayAnother(Message):
    """Play a new game with the rules of this one."""

    record: Record


@dataclass
class Review(Message):
    """Review this game, or the shots of a position."""

    game: Record | View
    step: int | None = None  # None opens on the key moments
    analysis: "Analysis | None" = None  # if the coach has been through it already


@dataclass
class Solve(Message):
    """Open this puzzle, new or begun."""

    record: PuzzleRecord


@dataclass
class SolveAddress(Message):
    """Open the puzzle whose address is in this text."""

    text: str


@dataclass
class NewPuzzle(Message):
    """Generate a puzzle, and open it."""

    size: int
    level: str


@dataclass
class Follow(Message):
    """Open this game on paper, new or begun."""

    record: PaperRecord


@dataclass
class Train(Message):
    """Open a lesson, or else show what there is to train in a game. None is the usual game."""

    rules: Rules | None = None
    lesson: Lesson | None = None


@dataclass
class Shared(Message):
    """Print this text at the shell when the app ends."""

    text: str


def opening(record: Record | PuzzleRecord | PaperRecord | Lesson, place: bool = False) -> Message:
    """The message that opens a record of any kind, or a lesson."""
    if isinstance(record, Lesson):
        return Train(record.rules, record)
    if isinstance(record, PuzzleRecord):
        return Solve(record)
    return Follow(record) if isinstance(record, PaperRecord) else Play(record, place)
