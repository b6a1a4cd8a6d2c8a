"""A board whose cursor the player moves, by keys and by mouse."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Offset
from textual.widgets import Button

from ...commands import key
from .board import Board
from .cells import Cell


class SteeredBoard(Board, can_focus=True):
    DEFAULT_CLASSES = "has-keys"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("up,k", "move(0, -1)", "", "Move the cursor", show=False, shown="↑↓←→ hjkl"),
        Binding("down,j", "move(0, 1)", show=False),
        Binding("left,h", "move(-1, 0)", show=False),
        Binding("right,l", "move(1, 0)", show=False),
        key("pageup,K", "page(0, -1)", "", "A page up, down", show=False, shown="pgup pgdn"),
        Binding("pagedown,J", "page(0, 1)", show=False),
        key("home,H", "page(-1, 0)", "", "A page left, right", show=False, shown="home end"),
        Binding("end,L", "page(1, 0)", show=False),
    ]

    def start_afresh(self) -> None:
        self._flashes = {}
        self.cursor = 0
        self.repaint()

    def action_move(self, cols: int, rows: int) -> None:
        board = self.window.board
        if board:
            col, row = (self.window.locate(self.cursor) + Offset(cols, rows)).clamp(*board)
            self.cursor = row * board.width + col
            self.post_message(self.Moved())

    def action_page(self, across: int, down: int) -> None:
        cols, rows = across * self.window.shown.width, down * self.window.shown.height
        self.window = self.window.scrolled_to(self.window.corner + Offset(cols, rows))
        self.action_move(cols, rows)
        self.repaint()

    def action_choose(self) -> None:
        self.post_message(self.Chosen(self.cursor, by_key=True))

    def scroll_by(self, cols: int, rows: int) -> None:
        super().scroll_by(cols, rows)
        if self.buttons and self.window.slot(self.cursor) is None:  # never fire out of sight
            self.cursor = self.window.nearest(self.cursor)
            self.post_message(self.Moved())

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        pressed.stop()
        if isinstance(pressed.button, Cell):
            self.cursor = self.window.cells[pressed.button.slot]
            self.post_message(self.Chosen(self.cursor, by_key=False))

    def cell_under(self, event: events.MouseEvent) -> int | None:
        return self.window.cell_at(event.screen_offset - self.region.offset)

    def on_mouse_move(self, move: events.MouseMove) -> None:
        self._hover(self.cell_under(move))

    def on_leave(self) -> None:
        if self.app.mouse_over not in self.buttons:
            self._hover(None)

    def _hover(self, cell: int | None) -> None:
        before, self.hovered = self.hovered, cell
        if cell != before:
            self.repaint(at for at in (before, cell) if at is not None)
