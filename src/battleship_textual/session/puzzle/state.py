"""A puzzle at one moment, as the screen shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...puzzle.hints import PuzzleHint
from ...puzzle.knowledge import Knowledge
from ...puzzle.model import Puzzle
from ...puzzle.wording import Statement


@dataclass(frozen=True)
class ShownHint:
    """A hint, and how much of it the player has asked for."""

    whole: PuzzleHint
    explained: bool = False  # until then, it says only where to look
    link: int | None = None  # the line of its chain that the player has picked out

    @property
    def statement(self) -> Statement:
        return self.whole.conclusion if self.explained else self.whole.pointer

    @property
    def chain(self) -> Sequence[Statement]:
        return self.whole.chain if self.explained else ()

    @property
    def contradiction(self) -> Statement | None:
        """The last line of the chain, unless that settles a cell, as it does after elimination."""
        last = self.chain[-1] if self.chain else None
        return None if last is None or last.ship or last.water else last


@dataclass(frozen=True, kw_only=True, eq=False)
class PuzzleState:
    title: str
    level: str | None
    puzzle: Puzzle
    marks: str  # the given cells and the player's marks
    checkpoint: str | None  # the marks when the trial began, if one is under way
    auto_water: bool
    tags: tuple[str, ...]
    solved: bool
    seconds: float
    first_puzzle: bool  # the player has begun no other
    hint: ShownHint | None = None
    changed_cell: int | None = None  # where an undo or a redo has just taken effect

    @cached_property
    def known(self) -> Knowledge:
        return Knowledge.of(self.puzzle, self.marks)

    def on_trial(self, cell: int) -> bool:
        """Whether a cell's mark was made since the checkpoint."""
        return self.checkpoint is not None and self.checkpoint[cell] != self.marks[cell]
