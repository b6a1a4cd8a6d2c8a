"""The widgets that a board is made of: a button for each cell, and the labels along a side."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from ..common.controls import Button

LEFT_BUTTON, RIGHT_BUTTON = 1, 3


class Cell(Button, can_focus=False):
    """A button that shows a picture. Scrolling gives it another cell to stand for."""

    # The grid decides a cell's size. So a cell need not hear of a new one, or ask for another
    # layout because of it, which spares a large board 80 ms at its start.
    virtual_size = var(Size(), init=False)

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
        self.disable_messages(events.Resize, events.Show, events.Hide)
        self.cell = 0
        self.picture: list[Strip] = []

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == LEFT_BUTTON:
            self.post_message(self.Grabbed(self.cell))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if event.button == LEFT_BUTTON:
            event.stop()  # or it would overtake the message that stands for it
            self.post_message(self.Released(self.cell))

    def on_click(self, click: events.Click) -> None:
        if click.button > LEFT_BUTTON:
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


class Axis(Widget):
    """One label for each row or column in sight, of which the cursor's is lit."""

    COMPONENT_CLASSES = {"axis--lit", "axis--met", "axis--over", "axis--named"}

    @dataclass
    class Clicked(Message):
        """A label was clicked. `place` counts the labels in sight."""

        across: bool
        place: int

    def __init__(self, *, across: bool, id: str) -> None:
        super().__init__(id=id)
        self._across = across
        self._labels: Sequence[str] = ()
        self._tones: Sequence[str] = ()
        self._pitch = Size(1, 1)
        self._lit: int | None = None

    def show(
        self, labels: Sequence[str], pitch: Size, lit: int | None, tones: Sequence[str] = ()
    ) -> None:
        """Show these labels, a cell apart. `lit` is a place among them, and `tones` style each."""
        if (labels, pitch, lit, tones) != (self._labels, self._pitch, self._lit, self._tones):
            self._labels, self._pitch, self._lit, self._tones = labels, pitch, lit, tones
            self.refresh()

    def render_line(self, y: int) -> Strip:
        base, width = self.visual_style.rich_style, self.size.width
        at, line = divmod(y, self._pitch.height)
        if self._across:
            labels = [(at, self._column_label(at)) for at in range(len(self._labels))]
        elif at < len(self._labels) and line == (self._pitch.height - 1) // 2:
            labels = [(at, self._labels[at].rjust(width - 1).ljust(width))]
        else:
            labels = []
        segments = [Segment(text, self._style(at) or base) for at, text in labels]
        return Strip(segments).adjust_cell_length(width, base).simplify()

    def on_click(self, click: events.Click) -> None:
        if (at := click.get_content_offset(self)) is not None:
            place = at.x // self._pitch.width if self._across else at.y // self._pitch.height
            if place < len(self._labels):
                self.post_message(self.Clicked(self._across, place))

    def _style(self, place: int) -> Style | None:
        tone = (self._tones and self._tones[place]) or ("lit" if place == self._lit else "")
        return self.get_component_rich_style(f"axis--{tone}") if tone else None

    def _column_label(self, place: int) -> str:
        """Centred on its column. Where labels would run together, every other one is left out."""
        label, width = self._labels[place], self._pitch.width
        if len(label) > width:
            label = label.strip()
        crowded = len(label) >= width and not self._tones
        if crowded and (place - (1 if self._lit is None else self._lit)) % 2:
            label = ""
        return (" " * ((width - len(label)) // 2) + label).ljust(width)
