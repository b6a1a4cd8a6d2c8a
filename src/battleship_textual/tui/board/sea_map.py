"""A small map of a board that does not fit."""

from textual import events
from textual.content import Content
from textual.geometry import Offset
from textual.widget import Widget

from ..common.text import half_blocks
from .scene import Battle
from .steered import SteeredBoard


class SeaMap(Widget):
    """The whole sea, with the shots and the part in sight. A click on it goes there."""

    BORDER_TITLE = "Map"

    def on_mount(self) -> None:
        self._board = self.screen.query_one(SteeredBoard)
        self.watch(self._board, "window", self._follow)
        self.watch(self._board, "scene", self._follow)

    def _follow(self) -> None:
        self.query_ancestor(".side").set_class(self._board.window.scrolls, "-scrolls")
        self.refresh()

    @property
    def _side(self) -> int:
        """In pixels, of which a character has two, one above the other."""
        return min(self.size.width // 2, self.size.height) * 2

    def on_click(self, click: events.Click) -> None:
        if (at := click.get_content_offset(self)) is not None and (side := self._side):
            window = self._board.window
            left, top = (self.size.width - side) // 2, (self.size.height - side // 2) // 2
            col = (at.x - left + 0.5) * window.board.width / side
            row = (at.y - top + 0.5) * 2 * window.board.height / side
            corner = Offset(int(col) - window.shown.width // 2, int(row) - window.shown.height // 2)
            self._board.action_scroll_cells(*(corner - window.corner))

    def render(self) -> Content:
        window, scene, side = self._board.window, self._board.scene, self._side
        if not (side and isinstance(scene, Battle) and scene.size == window.board):
            return Content()
        span = window.board.width

        def pixel(place: Offset) -> Offset:
            return Offset(place.x * side // span, place.y * side // span)

        first = pixel(window.corner)
        last = pixel(window.corner + Offset(*window.shown) - Offset(1, 1))
        pixels = [["$deep"] * side for _ in range(side)]
        for line in pixels[first.y : last.y + 1]:
            line[first.x : last.x + 1] = ["$cursor"] * (last.x + 1 - first.x)
        for line in pixels[first.y + 1 : last.y]:
            line[first.x + 1 : last.x] = ["$lit"] * (last.x - first.x - 1)
        for cell, paint in scene.landmarks.items():
            row, col = divmod(cell, span)
            pixels[row * side // span][col * side // span] = f"${paint}"
        return half_blocks(pixels)
