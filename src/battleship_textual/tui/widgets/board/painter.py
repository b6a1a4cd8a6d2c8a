"""Pictures and labels as strips in the theme's colours, each made once."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from ..lines import filtered
from .axes import Labels
from .scene import Look
from .tiles import Pen, draw

PAINTS = {
    f"board--{name}"
    for name in (
        *("axis", "lit", "cursor", "sea", "shade", "hover", "miss", "hit", "wreck", "hull"),
        *("mark", "fault", "pin", "splash", "blast", "sinking"),
        *(f"heat-{level}" for level in range(6)),
    )
}
_MOST_KEPT = 4000


class Painter:
    """Good for one theme: a board makes a new one when its styles change."""

    def __init__(self, board: Widget) -> None:
        self._board = board
        self._tiles: dict[tuple[Look, Size], list[Strip]] = {}
        self._lines: dict[tuple[Labels, int], Strip] = {}

    def tile(self, look: Look, pitch: Size) -> list[Strip]:
        if (strips := self._tiles.get((look, pitch))) is None:
            if len(self._tiles) > _MOST_KEPT:
                self._tiles.clear()
            face = self._style(look.paint)
            pens = {
                Pen.FACE: face,
                Pen.EDGE: self._style("axis") + Style(color=face.bgcolor),
                Pen.BRACKET: self._style("cursor"),
            }
            strips = self._tiles[look, pitch] = [
                self._strip(
                    [
                        Segment("".join(char for char, _ in run), pens[pen])
                        for pen, run in groupby(row, key=lambda piece: piece[1])
                    ],
                    pitch.width,
                )
                for row in draw(look, pitch)
            ]
        return strips

    def line(self, labels: Labels, width: int) -> Strip:
        if (strip := self._lines.get((labels, width))) is None:
            if len(self._lines) > _MOST_KEPT:
                self._lines.clear()
            styles = self._style("axis"), self._style("lit")
            segments = [Segment(text, styles[lit]) for text, lit in labels]
            strip = self._lines[labels, width] = self._strip(segments, width)
        return strip

    def _style(self, paint: str) -> Style:
        return self._board.get_component_rich_style(f"board--{paint}")

    def _strip(self, segments: list[Segment], width: int) -> Strip:
        strip = Strip(segments).adjust_cell_length(width, self._style("axis")).simplify()
        return filtered(self._board, strip)
