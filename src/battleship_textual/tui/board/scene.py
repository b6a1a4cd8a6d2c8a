"""What a board shows, and from that how each cell looks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, Protocol

from textual.geometry import Size

from ...engine.layout import is_vertical, surroundings
from ...engine.notation import row_label
from ...engine.view import Answer, View
from ...session.state import BoardState
from .art import HEAT_LEVELS
from .tiles import Look

if TYPE_CHECKING:
    from ...odds.probability import Odds


class Scene(Protocol):
    """What a `Board` needs to know of the game that it shows."""

    @property
    def size(self) -> Size:
        """The columns and rows."""

    @property
    def narrowest(self) -> int:
        """The characters that the widest glyph needs."""

    @property
    def landmarks(self) -> Mapping[int, str]:
        """The paint of each cell that a map of the whole sea marks. Later ones cover earlier."""

    def row_label(self, row: int) -> str:
        """What stands beside a row."""

    def look(self, cell: int) -> Look:
        """How a cell looks without the cursor or the pointer."""


def hull_pieces(cells: Sequence[int], *, vertical: bool) -> dict[int, str]:
    """The sprite for each cell of a ship."""
    first, middle, last = ("top", "down", "bottom") if vertical else ("left", "across", "right")
    pieces = [first, *[middle] * (len(cells) - 2), last] if len(cells) > 1 else ["single"]
    return dict(zip(cells, pieces, strict=True))


def heat_scale(view: View, heat: "Odds") -> tuple[float, float]:
    """The lowest and the highest chance among the cells that have any."""
    chances = [chance for cell in view.unopened if (chance := heat.probabilities[cell])]
    return min(chances, default=0), max(chances, default=0)


@dataclass(frozen=True, eq=False)
class Battle:
    """The scene of a fleet under fire, drawn from no more than the player may know."""

    board: BoardState
    own: bool = False  # the player's fleet, where no cell is a question
    over: bool = False
    heat: "Odds | None" = None
    figures: bool = False  # write each cell's chance on the heat map
    pins: Collection[int] = ()  # cells to point out
    held: tuple[int, ...] = ()  # a ship being placed
    held_fits: bool = True

    @cached_property
    def size(self) -> Size:
        """The columns and rows."""
        return Size(self.board.rules.cols, self.board.rules.rows)

    @property
    def narrowest(self) -> int:
        """The characters that the widest glyph needs."""
        rules = self.board.rules
        return 1 if self.own or rules.glyphs.unopened else len(str(rules.cells))

    @cached_property
    def landmarks(self) -> Mapping[int, str]:
        """The misses, the ships that show, the hits and the wrecks."""
        shots = self.board.view.shots
        return {
            **{shot.cell: "splash" for shot in shots if not shot.hit},
            **dict.fromkeys(self.board.ships, "steel"),
            **{shot.cell: "flame" for shot in shots if shot.hit},
            **dict.fromkeys(self._wrecked, "ember"),
        }

    def row_label(self, row: int) -> str:
        """What stands beside a row."""
        return row_label(self.board.rules, row)

    def look(self, cell: int) -> Look:
        """How a cell looks without the cursor or the pointer."""
        look = self._unpinned(cell)
        if cell not in self.pins:
            return look
        return look._replace(pins="»«", water=look.water if self.board.view.board[cell] else "mark")

    def _unpinned(self, cell: int) -> Look:
        board = self.board
        answer, glyph, hull = board.view.board[cell], self._glyph(cell), self._hulls.get(cell, "")
        if cell in self.held:
            finish, pins = ("prize", "") if self.held_fits else ("fault", "!!")
            return Look(glyph, hull=hull, finish=finish, pins=pins)
        if cell in board.marks:
            return Look(glyph, hull=hull, overlay="target", pins="++")
        if answer is Answer.MISS:
            latest = cell == board.view.shots[-1].cell and not (self.over or self.heat)
            return Look(glyph, "splash" if latest else "calm")
        if cell in self._wrecked:
            won = self.over and all(board.sunk) and not self.own
            return Look(glyph, hull=hull, finish="prize" if won else "wreck")
        if answer is Answer.SUNK:  # it is not yet certain which ship that was
            return Look(glyph, finish="wreck", overlay="sinking")
        if answer:
            return Look(glyph, hull=hull, overlay="fire")
        if hull:
            return Look(glyph, hull=hull)
        if self.heat:
            return self._heated(glyph, self.heat.probabilities[cell])
        return Look(glyph, "certain" if cell in self._certain_water else "sea")

    def _glyph(self, cell: int) -> str:
        board = self.board
        if self.over and cell in board.ships and board.rules.glyphs.ship is None:
            return board.rules.fleet[board.ships[cell]].letter
        if self.own and cell not in board.ships and not board.view.board[cell]:
            return " "
        return board.glyph(cell)

    def _heated(self, glyph: str, chance: float) -> Look:
        if not chance:
            return Look(glyph, "heat-0")
        low, high = self._scale
        share = (chance - low) / (high - low) if high - low > 1e-9 else 1
        level = max(1, min(ceil(HEAT_LEVELS * share), HEAT_LEVELS))
        return Look(glyph, f"heat-{level}", caption=_brief(chance) * self.figures)

    @cached_property
    def _scale(self) -> tuple[float, float]:
        return heat_scale(self.board.view, self.heat) if self.heat else (0, 0)

    @cached_property
    def _wrecked(self) -> frozenset[int]:
        return frozenset(cell for cells in self.board.wrecks for cell in cells)

    @cached_property
    def _hulls(self) -> Mapping[int, str]:
        pieces: dict[int, str] = {}
        for cells in filter(None, (*(self.board.layout or self.board.wrecks), self.held)):
            pieces |= hull_pieces(cells, vertical=is_vertical(self.board.rules, cells))
        return pieces

    @cached_property
    def _certain_water(self) -> set[int]:
        """Where ships may not touch: the ring round each wreck, and the corners of each hit."""
        rules = self.board.rules
        if rules.touching or self.over:
            return set()
        corners = {
            cell
            for shot in self.board.view.shots
            if shot.hit
            for cell in surroundings(rules, [shot.cell])
            if cell // rules.cols != shot.cell // rules.cols and (cell - shot.cell) % rules.cols
        }
        return corners | surroundings(rules, self._wrecked)


def _brief(chance: float) -> str:
    """A chance in three characters."""
    if chance >= 0.995:
        return "100" if chance > 1 - 1e-9 else "99%"
    if chance >= 0.0095:
        return f"{chance:.0%}"
    return f"{chance:.1%}"[1:] if chance >= 0.00095 else "<.1"
