"""What a board shows, and from that how each cell looks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from ....engine.layout import is_vertical
from ....engine.view import Answer, View
from ....session.coaching import percent
from ....session.state import BoardState

if TYPE_CHECKING:
    from ....odds.probability import Odds

HEAT_LEVELS = 5


class Look(NamedTuple):
    """All that decides a cell's picture, so that equal looks can share one."""

    paint: str  # the board's component class, without its prefix
    glyph: str
    brackets: str = ""
    joins: str | None = None  # on a hull: the sides it goes on at, out of "lrud"
    longer: str = ""  # in place of the glyph, where the cell is large enough


def _brief(chance: float) -> str:
    """A chance in three characters."""
    if chance >= 0.995:
        return "100" if chance > 1 - 1e-9 else "99%"
    if chance >= 0.0095:
        return f"{chance:.0%}"
    return f"{chance:.1%}"[1:] if chance >= 0.00095 else "<.1"


def heat_scale(view: View, heat: "Odds") -> tuple[float, float]:
    """The lowest and the highest chance among the cells that have any."""
    chances = [chance for cell in view.unopened if (chance := heat.probabilities[cell])]
    return min(chances, default=0), max(chances, default=0)


@dataclass(frozen=True, eq=False)
class Scene:
    waters: BoardState
    heat: "Odds | None" = None
    pins: frozenset[int] = frozenset()  # cells to point out
    cursor: bool = False
    own: bool = False  # the player's fleet, where no cell is a question
    focus: int | None = None  # a cell to bring into sight
    held: tuple[int, ...] = ()  # a ship being placed
    held_fits: bool = True
    _looks: dict[int, Look] = field(default_factory=dict, init=False)

    @property
    def narrowest(self) -> int:
        """The characters that a cell needs, with room for the cursor."""
        return 3 if self.own or self.waters.rules.glyphs.unopened else 4

    def look(self, cell: int) -> Look:
        if cell not in self._looks:
            look = self._plain_look(cell)
            if cell in self.pins:
                hit = look.paint in ("hit", "wreck")
                look = look._replace(paint="blast" if hit else "pin", brackets="»«")
            self._looks[cell] = look
        return self._looks[cell]

    def _plain_look(self, cell: int) -> Look:
        waters = self.waters
        answer, glyph, joins = waters.view.board[cell], waters.glyph(cell), self._joins.get(cell)
        if cell in self.held:
            return Look("mark", "S", "", joins) if self.held_fits else Look("fault", "!", "", joins)
        if cell in waters.marks:
            return Look("mark", "+")
        if answer is Answer.MISS:
            return Look("miss", glyph)
        if answer:
            return Look("wreck" if cell in self._wrecked else "hit", glyph, "", joins)
        if joins is not None:
            return Look("hull", glyph, "", joins)
        if self.heat:
            chance = self.heat.probabilities[cell]
            if not chance:
                return Look("heat-0", "·")
            low, high = self._scale
            share = (chance - low) / (high - low) if high - low > 1e-9 else 1
            level = max(1, min(ceil(HEAT_LEVELS * share), HEAT_LEVELS))
            return Look(f"heat-{level}", _brief(chance), longer=percent(chance))
        return Look("sea", " " if self.own else glyph)

    @cached_property
    def _scale(self) -> tuple[float, float]:
        return heat_scale(self.waters.view, self.heat) if self.heat else (0, 0)

    @cached_property
    def _wrecked(self) -> frozenset[int]:
        return frozenset(cell for cells in self.waters.wrecks for cell in cells)

    @cached_property
    def _joins(self) -> Mapping[int, str]:
        joins = {}
        for cells in filter(None, (*(self.waters.layout or self.waters.wrecks), self.held)):
            back, forth = "ud" if is_vertical(self.waters.rules, cells) else "lr"
            for cell in cells:
                joins[cell] = back * (cell != cells[0]) + forth * (cell != cells[-1])
        return joins
