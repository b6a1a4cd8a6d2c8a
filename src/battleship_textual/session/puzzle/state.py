"""A puzzle at one moment, as the screen shows it."""

from dataclasses import dataclass
from functools import cached_property

from ...puzzle.hints import PuzzleHint
from ...puzzle.marks import position
from ...puzzle.model import Puzzle
from ...puzzle.position import Position
from ...puzzle.wording import Statement


@dataclass(frozen=True)
class ShownHint:
    """A hint, and how much of it the player has asked for."""

    whole: PuzzleHint
    explained: bool = False  # until then, it says only where to look
    link: int | None = None  # the line of its chain that the player has picked out

    @property
    def chain(self) -> tuple[Statement, ...]:
        """The chain that shows, if any."""
        return tuple(self.whole.chain) if self.explained else ()

    @property
    def contradiction(self) -> Statement | None:
        """The end of the chain that shows, unless that settles a cell in place of failing."""
        last = self.chain[-1] if self.chain else None
        return None if last is None or last.ship or last.water else last

    @property
    def statement(self) -> Statement:
        """What the hint says at this stage."""
        return self.whole.conclusion if self.explained else self.whole.pointer


@dataclass(frozen=True, kw_only=True, eq=False)
class PuzzleState:
    """The puzzle screen binds its widgets to this."""

    title: str
    level: str | None
    puzzle: Puzzle
    marks: str  # the givens and the player's marks, one for each cell
    checkpoint: str | None  # the marks when the trial began, if one is under way
    auto_water: bool
    tags: tuple[str, ...]
    solved: bool
    seconds: float
    first_puzzle: bool
    hint: ShownHint | None = None
    changed: int | None = None  # where an undo or a redo has just taken effect

    @cached_property
    def position(self) -> Position:
        """The marks as masks."""
        return position(self.puzzle, self.marks)

    def on_trial(self, cell: int) -> bool:
        """Whether a cell's mark was made since the checkpoint."""
        return self.checkpoint is not None and self.checkpoint[cell] != self.marks[cell]
