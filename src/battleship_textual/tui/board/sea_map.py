"""A small map of a board that does not fit."""

from rich.segment import Segment
from rich.style import Style
from textual import events, on
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget

from .board import Board
from .scene import Battle


class SeaMap(Widget):
    """The whole sea, with the shots and the part in sight. A click on it goes there."""

    BORDER_TITLE = "Map"

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self._pixels: list[list[str]] = []

    def on_mount(self) -> None:
        self.watch(self._board, "window", self._draw)
        self.watch(self._board, "scene", self._draw)

    def on_click(self, click: events.Click) -> None:
        if (at := click.get_content_offset(self)) is not None and (side := len(self._pixels)):
            window, (left, top) = self._board.window, self._origin
            col = (at.x - left + 0.5) * window.board.width / side
            row = (at.y - top + 0.5) * 2 * window.board.height / side
            corner = Offset(int(col) - window.shown.width // 2, int(row) - window.shown.height // 2)
            self._board.action_scroll_cells(*(corner - window.corner))

    def render_line(self, y: int) -> Strip:
        """Draw two rows of the map's pixels."""
        (left, top), colours = self._origin, self.app.theme_variables
        segments = [Segment(" " * left, self.rich_style)]
        if 0 <= (row := 2 * (y - top)) < len(self._pixels):
            segments += [
                Segment("▀", Style(color=colours[upper], bgcolor=colours[lower]))
                for upper, lower in zip(*self._pixels[row : row + 2], strict=True)
            ]
        return Strip(segments).adjust_cell_length(self.size.width, self.rich_style).simplify()

    @property
    def _origin(self) -> Offset:
        side = len(self._pixels)
        return Offset((self.size.width - side) // 2, (self.size.height - side // 2) // 2)

    @on(events.Resize)
    def _draw(self) -> None:
        """Work out each pixel, two to a character."""
        window, scene = self._board.window, self._board.scene
        self.query_ancestor(".side").set_class(window.scrolls, "-scrolls")
        side = min(self.size.width // 2, self.size.height) * 2
        if not (window.scrolls and side):
            return
        if not (isinstance(scene, Battle) and scene.size == window.board):
            return
        span = window.board.width

        def pixel(place: Offset) -> Offset:
            return Offset(place.x * side // span, place.y * side // span)

        first = pixel(window.corner)
        last = pixel(window.corner + Offset(*window.shown) - Offset(1, 1))
        pixels = [["deep"] * side for _ in range(side)]
        for line in pixels[first.y : last.y + 1]:
            line[first.x : last.x + 1] = ["cursor"] * (last.x + 1 - first.x)
        for line in pixels[first.y + 1 : last.y]:
            line[first.x + 1 : last.x] = ["lit"] * (last.x - first.x - 1)
        for cell, paint in scene.landmarks.items():
            row, col = divmod(cell, span)
            pixels[row * side // span][col * side // span] = paint
        if pixels != self._pixels:
            self._pixels = pixels
            self.refresh()
