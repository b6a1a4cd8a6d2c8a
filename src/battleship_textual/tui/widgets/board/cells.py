"""The buttons of the grid, and their places."""

from collections.abc import Callable

from textual import events
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Button

from .window import Window


class Cell(Button, can_focus=False, inherit_css=False):
    """The button in one slot. Scrolling gives it another cell of the board to stand for."""

    # Hundreds are made at the start, so each skips what it has no use for: a stock button's
    # label and classes, the first call of every watcher, and word of its size.
    def __init__(self, slot: int) -> None:
        Widget.__init__(self)
        self.slot = slot
        self.strips: list[Strip] = []
        self.action = None
        self.active_effect_duration = 0  # or a quick second press is ignored

    def _post_mount(self) -> None:
        pass

    def check_message_enabled(self, message: Message) -> bool:
        unused = isinstance(message, events.Resize | events.Show | events.Hide)
        return not unused and super().check_message_enabled(message)

    def on_click(self, click: events.Click) -> None:
        if click.button > 1:  # only the left button fires
            click.prevent_default()

    def render_lines(self, crop: Region) -> list[Strip]:
        strips = self.strips
        if strips and crop == (0, 0, strips[0].cell_length, len(strips)):
            return strips
        # For a moment while the terminal is resized, the picture and the button differ in size.
        rows = (strips[y] if y < len(strips) else Strip.blank(0) for y in crop.line_range)
        return [row.crop_extend(crop.x, crop.right, None) for row in rows]


# Shedding a button's styles also sheds its name in queries, and Pilot scripts look for buttons.
Cell._css_type_names |= {"Button"}


class Lattice(Layout):
    """Puts each button in its slot. Buttons left over from a larger window get no place."""

    name = "lattice"

    def __init__(self, window: Callable[[], Window]) -> None:
        self._window = window

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        window = self._window()
        return [
            WidgetPlacement(window.region(slot), NULL_OFFSET, NULL_SPACING, child)
            for slot, child in enumerate(children[: window.shown.area])
        ]
