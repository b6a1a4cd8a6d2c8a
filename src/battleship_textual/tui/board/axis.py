"""The labels along a side of the board."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget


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
        base, width = self.rich_style, self.size.width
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
