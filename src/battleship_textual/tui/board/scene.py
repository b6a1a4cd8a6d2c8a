"""What a board shows, and from that how each cell looks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from textual.geometry import Size

from ...engine.layout import is_vertical, surroundings
from ...engine.notation import row_label
from ...engine.rules import Rules
from ...engine.view import Answer, Shot
from ...session.state import BoardState
from .tiles import Look

Layer = Callable[[int, Look], Look]
"""Something laid over a board. Given a cell and its look so far, it returns the look with it."""


class Scene(Protocol):
    """What a `Board` needs to know of the game that it shows."""

    @property
    def size(self) -> Size:
        """The columns and rows."""

    @property
    def narrowest(self) -> int:
        """The characters that the widest glyph needs."""

    def row_label(self, row: int) -> str:
        """What stands beside a row."""

    def look(self, cell: int) -> Look:
        """How a cell looks without the cursor or the pointer."""


def hull_pieces(rules: Rules, cells: Sequence[int]) -> dict[int, str]:
    vertical = is_vertical(rules, cells)
    first, middle, last = ("top", "down", "bottom") if vertical else ("left", "across", "right")
    pieces = [first, *[middle] * (len(cells) - 2), last] if len(cells) > 1 else ["single"]
    return dict(zip(cells, pieces, strict=True))


@dataclass(frozen=True, eq=False)
class Battle:
    """The scene of a fleet under fire, drawn from no more than the player may know."""

    board: BoardState
    layers: Sequence[Layer] = ()  # from the bottom up

    @cached_property
    def size(self) -> Size:
        return Size(self.board.rules.cols, self.board.rules.rows)

    @property
    def narrowest(self) -> int:
        rules = self.board.rules
        return 1 if rules.glyphs.unopened else len(str(rules.cells))

    @cached_property
    def landmarks(self) -> Mapping[int, str]:
        """The paint of each cell that a map of the whole sea marks. Later ones cover earlier."""
        shots = self.board.view.shots
        return {
            **{shot.cell: "splash" for shot in shots if not shot.hit},
            **dict.fromkeys(self.board.ships, "steel"),
            **{shot.cell: "flame" for shot in shots if shot.hit},
            **dict.fromkeys(self._wrecked, "wreck-on-map"),
        }

    def row_label(self, row: int) -> str:
        return row_label(self.board.rules, row)

    def look(self, cell: int) -> Look:
        look = self._as_known(cell)
        for layer in self.layers:
            look = layer(cell, look)
        return look

    def _as_known(self, cell: int) -> Look:
        view, glyph, hull = self.board.view, self.board.glyph(cell), self._hulls.get(cell, "")
        match view.board[cell]:
            case None:
                water = "certain" if cell in self._certain_water and not hull else "sea"
                return Look(glyph, water, hull=hull)
            case Answer.MISS:
                return Look(glyph, "splash" if cell == view.shots[-1].cell else "calm")
            case _ if cell in self._wrecked:
                return Look(glyph, hull=hull, finish="wreck")
            case Answer.SUNK:  # it is not yet certain which ship that was
                return Look(glyph, finish="wreck", overlay="sinking")
        return Look(glyph, hull=hull, overlay="fire")

    @cached_property
    def _wrecked(self) -> frozenset[int]:
        return frozenset(cell for cells in self.board.wrecks for cell in cells)

    @cached_property
    def _hulls(self) -> Mapping[int, str]:
        pieces: dict[int, str] = {}
        for cells in self.board.layout or self.board.wrecks:
            pieces |= hull_pieces(self.board.rules, cells)
        return pieces

    @cached_property
    def _certain_water(self) -> set[int]:
        """Where ships may not touch: the ring round each wreck, and the corners of each hit."""
        rules = self.board.rules
        if rules.touching:
            return set()
        corners = {
            cell
            for shot in self.board.view.shots
            if shot.hit
            for cell in surroundings(rules, [shot.cell])
            if cell // rules.cols != shot.cell // rules.cols and (cell - shot.cell) % rules.cols
        }
        return corners | surroundings(rules, self._wrecked)


class OwnBattle(Battle):
    """The scene of the player's own fleet, where open water is blank, since it is no question."""

    @property
    def narrowest(self) -> int:
        """No cell shows its number."""
        return 1

    def _as_known(self, cell: int) -> Look:
        look = super()._as_known(cell)
        return look if look.hull or self.board.view.board[cell] else look._replace(glyph=" ")


def shot_effects(board: BoardState, shots: Iterable[Shot]) -> dict[int, str]:
    """The effect on each cell of some new shots. A sinking takes in the whole wreck."""
    effects: dict[int, str] = {}
    for shot in shots:
        wrecks = board.wrecks if shot.answer is Answer.SUNK else ()
        wreck = (cells for cells in wrecks if shot.cell in cells)
        effects |= dict.fromkeys(next(wreck, [shot.cell]), shot.answer.value)
    return effects
