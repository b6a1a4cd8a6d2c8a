"""A board whose cursor the player moves, by keys and by mouse."""

from dataclasses import dataclass

from textual import events, on
from textual.binding import Binding
from textual.geometry import Offset
from textual.message import Message
from textual.widgets import Button

from ..common.keys import movement
from ..common.text import Bound, S
from .board import Board
from .parts import Cell
from .scene import Scene
from .tiles import Look


class SteeredBoard(Board, Bound[S | None], can_focus=True):
    """A board with a cursor, which lights the cell under the pointer."""

    BINDINGS = [
        movement("up,k", "move(0, -1)", "Move the cursor", "↑↓←→ hjkl"),
        Binding("down,j", "move(0, 1)", show=False),
        Binding("left,h", "move(-1, 0)", show=False),
        Binding("right,l", "move(1, 0)", show=False),
        movement("pageup", "page(0, -1)", "A page up or down", "pgup pgdn"),
        Binding("pagedown", "page(0, 1)", show=False),
        movement("home", "page(-1, 0)", "A page left or right", "home end"),
        Binding("end", "page(1, 0)", show=False),
    ]

    @dataclass
    class Chosen(Message):
        """A cell was clicked, or chosen at the cursor."""

        cell: int

    def __init__(self) -> None:
        super().__init__()
        self.set_reactive(Board.cursor, 0)

    def look(self, scene: Scene, cell: int) -> Look:
        look = super().look(scene, cell)
        button = self.buttons[self.window.slots[cell]]
        if button is self.app.mouse_over and self.cursor not in (None, cell):
            return look._replace(frame="hover")
        return look

    def action_scroll_cells(self, cols: int, rows: int) -> None:
        """Move the window, and take the cursor along so that no shot falls out of sight."""
        super().action_scroll_cells(cols, rows)
        if self.cursor is not None and self.window.shown:
            self.cursor = self.window.nearest(self.cursor)

    def watch_has_focus(self, focused: bool) -> None:
        """Nothing here is styled by the focus, and restyling a large board takes 200 ms."""

    def action_move(self, cols: int, rows: int) -> None:
        """Move the cursor, or scroll if there is none."""
        if self.cursor is None:
            self.action_scroll_cells(cols, rows)
        else:
            self.cursor = self.window.cell_at(self.window.locate(self.cursor) + Offset(cols, rows))

    def action_page(self, across: int, down: int) -> None:
        window = self.window
        step = Offset(across * window.shown.width, down * window.shown.height)
        self.window = window.scrolled_to(window.corner + step)
        if self.cursor is not None:
            self.action_move(*step)

    def action_choose(self) -> None:
        if self.cursor is not None:
            self.post_message(self.Chosen(self.cursor))

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        pressed.stop()
        if isinstance(pressed.button, Cell) and self.cursor is not None:
            self.cursor = pressed.button.cell
            self.action_choose()

    @on(events.Enter)
    @on(events.Leave)
    def _follow_pointer(self, event: events.Enter | events.Leave) -> None:
        if isinstance(event.node, Cell):
            self.paint([event.node.cell])
