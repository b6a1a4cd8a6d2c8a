"""How each cell of a puzzle looks: its mark, and any hint's light or supposed mark over that."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from textual.geometry import Size

from ...engine.notation import row_letters
from ...puzzle.marks import SHIP, piece, touching
from ...puzzle.model import ANY_PIECE, BOTTOM, LEFT, MARKS, RIGHT, SINGLE, TOP, UNKNOWN, WATER
from ...puzzle.position import Position
from ...session.puzzle.state import PuzzleState, ShownHint
from ..board.art import SIGNS
from ..board.tiles import Look

_HULLS = {LEFT: "left", RIGHT: "right", TOP: "top", BOTTOM: "bottom", SINGLE: "single"}
_POINTED = {"left": "left-bow", "top": "top-bow", "single": "both-bows"}
_GIVEN, _ON_TRIAL = "•", "?"
_OFFERED = {SHIP: "■", WATER: "~"}


@dataclass(frozen=True, eq=False)
class PuzzleScene:
    """The scene of a puzzle, drawn from the marks alone and never from the solution."""

    state: PuzzleState
    narrowest: int = 1

    @cached_property
    def size(self) -> Size:
        """The columns and rows."""
        return Size(self.state.puzzle.size, self.state.puzzle.size)

    @property
    def landmarks(self) -> Mapping[int, str]:
        """None, since a puzzle is shown whole."""
        return {}

    def row_label(self, row: int) -> str:
        """What stands before a row."""
        return row_letters(row)

    def look(self, cell: int) -> Look:
        """How a cell looks, with any hint on it."""
        look, hint = self._marked(cell), self.state.hint
        if hint is None:
            return look
        if hint.chain:
            return self._in_chain(hint, cell, look)
        if hint.explained and cell in hint.whole.move:
            glyph = _OFFERED.get(hint.whole.move[cell], look.glyph)
            return look._replace(glyph=glyph, water="good", sign=SIGNS["good"])
        return look._replace(water="clue") if cell in hint.statement.focus else look

    def _in_chain(self, hint: ShownHint, cell: int, look: Look) -> Look:
        for number, link in enumerate(hint.chain, 1):
            if cell in link.ship:
                look = Look(str(number), "water", hull="piece", finish="trial")
            elif cell in link.water:
                look = Look(f"{number}~", "trial-water")
        if hint.link is not None and hint.chain[hint.link] is not hint.contradiction:
            return look._replace(water="clue") if cell in hint.chain[hint.link].focus else look
        if hint.contradiction:
            fails = cell in hint.contradiction.focus
            return look._replace(water="bad", sign=SIGNS["bad"]) if fails else look
        return look._replace(water="clue") if cell in hint.statement.focus else look

    def _marked(self, cell: int) -> Look:
        state = self.state
        mark, given = state.marks[cell], state.puzzle.given[cell] != UNKNOWN
        if mark == UNKNOWN or (mark == WATER and state.solved):
            return Look(" ")
        if mark != WATER:
            return self._ship(cell, given)
        if state.on_trial(cell):
            return Look("~", "trial-water", sign=_ON_TRIAL)
        return Look("≈" if given else "~", "water")

    def _ship(self, cell: int, given: bool) -> Look:
        state, now = self.state, self._position
        mark = state.marks[cell]
        shape = mark if given and mark != ANY_PIECE else piece(now, cell)
        bit = state.puzzle.mask([cell])
        across, down = ((bit << step | bit >> step) & now.ship for step in (1, now.grid.width))
        hull = _HULLS.get(shape or "", "across" if across else "down" if down else "piece")
        if state.solved:
            return Look(" ", hull=hull, finish="prize")
        look = Look(" ", "water", hull=hull)
        if cell in self._touching:
            return look._replace(glyph="!", finish="fault")
        if state.on_trial(cell):
            return look._replace(sign=_ON_TRIAL, finish="trial")
        return look._replace(glyph=mark, finish="brass") if given else look

    @cached_property
    def _position(self) -> Position:
        now = self.state.position
        return now.adding(0, now.unknown) if self.state.solved else now

    @cached_property
    def _touching(self) -> tuple[int, ...]:
        return touching(self.state.position)


def drawn_out(look: Look) -> Look:
    """A piece in a cell with room for its shape, so that a given one needs a dot and no letter."""
    # One without a shape keeps its letter, or it would look like a middle piece.
    has_shape = look.hull and look.glyph in MARKS and look.glyph != ANY_PIECE
    glyph = _GIVEN if has_shape else look.glyph
    return look._replace(glyph=glyph, hull=_POINTED.get(look.hull, look.hull))
