"""How each cell of a puzzle looks. It depends on the marks and the hint, never on the solution."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from textual.geometry import Size

from ...engine.notation import row_letters
from ...puzzle.marks import SHIP, piece, touching
from ...puzzle.model import ANY_PIECE, BOTTOM, LEFT, MARKS, RIGHT, SINGLE, TOP, UNKNOWN, WATER
from ...session.puzzle.state import PuzzleState
from ..board.art import SIGNS
from ..board.tiles import Look

_HULLS = {LEFT: "left", RIGHT: "right", TOP: "top", BOTTOM: "bottom", SINGLE: "single"}
_POINTED = {"left": "left-bow", "top": "top-bow", "single": "both-bows"}
_GIVEN, _ON_TRIAL = "•", "?"
_OFFERED = {SHIP: "■", WATER: "~"}


@dataclass(frozen=True, eq=False)
class PuzzleScene:
    state: PuzzleState
    narrowest: int = 1

    @cached_property
    def size(self) -> Size:
        return Size(self.state.puzzle.size, self.state.puzzle.size)

    @property
    def landmarks(self) -> Mapping[int, str]:
        return {}  # a puzzle is always shown whole, so it needs no map

    def row_label(self, row: int) -> str:
        return row_letters(row)

    def look(self, cell: int) -> Look:
        look, hint = self._marked(cell), self.state.hint
        if hint is None:
            return look
        for number, link in enumerate(hint.chain, 1):
            if cell in link.ship:
                look = Look(str(number), "water", hull="piece", finish="trial")
            elif cell in link.water:
                look = Look(f"{number}~", "trial-water")
        if hint.explained and not hint.chain and cell in hint.whole.move:
            glyph = _OFFERED.get(hint.whole.move[cell], look.glyph)
            return look._replace(glyph=glyph, water="good", sign=SIGNS["good"])
        lit = (hint.contradiction or hint.statement) if hint.link is None else hint.chain[hint.link]
        if cell not in lit.focus:
            return look
        if lit is hint.contradiction:
            return look._replace(water="bad", sign=SIGNS["bad"])
        return look._replace(water="clue")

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
        state, known = self.state, self.state.known
        if state.solved:
            known = known.adding(0, known.unknown)
        mark = state.marks[cell]
        shape = mark if given and mark != ANY_PIECE else piece(known, cell)
        bit = state.puzzle.mask([cell])
        across, down = ((bit << step | bit >> step) & known.ship for step in (1, known.grid.width))
        hull = _HULLS.get(shape or "", "across" if across else "down" if down else "piece")
        if state.solved:
            return Look(" ", hull=hull, finish="prize")
        look = Look(" ", "water", hull=hull)
        if cell in touching(known):
            return look._replace(glyph="!", finish="fault")
        if state.on_trial(cell):
            return look._replace(sign=_ON_TRIAL, finish="trial")
        return look._replace(glyph=mark, finish="brass") if given else look


def with_tall_cells(look: Look) -> Look:
    """Where a cell can show a piece's shape, a given piece has a dot in place of its letter."""
    # A piece of unknown shape keeps its letter, or it would look like a middle piece.
    has_shape = look.hull and look.glyph in MARKS and look.glyph != ANY_PIECE
    glyph = _GIVEN if has_shape else look.glyph
    return look._replace(glyph=glyph, hull=_POINTED.get(look.hull, look.hull))
