"""The button that stands for one cell."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widgets import Button

_LEFT = 1


class Cell(Button, can_focus=False):
    """A button that shows a picture. Scrolling gives it another cell to stand for."""

    @dataclass
    class Grabbed(Message):
        """The left button went down."""

        cell: int

    @dataclass
    class Released(Message):
        """The left button came up."""

        cell: int

    def __init__(self) -> None:
        super().__init__("")
        self.cell = 0
        self.picture: list[Strip] = []
        self.active_effect_duration = 0  # or a quick second press is ignored

    def watch_variant(self, old_variant: str, variant: str) -> None:
        """A picture needs none of the classes that give a stock button its border and colours."""

    def watch_flat(self, flat: bool) -> None:
        """Nor does it need the class of a flat or a raised button."""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == _LEFT:
            self.post_message(self.Grabbed(self.cell))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if event.button == _LEFT:
            event.stop()  # or it would overtake the message that stands for it
            self.post_message(self.Released(self.cell))

    def on_click(self, click: events.Click) -> None:
        if click.button > _LEFT:
            click.prevent_default()  # a stock button is pressed by any of them

    def render_lines(self, crop: Region) -> list[Strip]:
        """Hand over the ready-made picture, or the part of it that is asked for."""
        # Labels and classes would make a repaint of the board 17 times slower than this.
        picture = self.picture
        if picture and crop == (0, 0, picture[0].cell_length, len(picture)):
            return picture
        # For a moment while the terminal is resized, the picture and the button differ in size.
        lines = (picture[y] if y < len(picture) else Strip.blank(0) for y in crop.line_range)
        return [line.crop_extend(crop.x, crop.right, self.rich_style) for line in lines]
