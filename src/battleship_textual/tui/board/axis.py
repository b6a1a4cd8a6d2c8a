"""The labels along a side of the board."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget


class Axis(Widget):
    """One label for each row or column in sight, of which the cursor's is lit."""

    COMPONENT_CLASSES = {"axis--lit"}

    def __init__(self, *, across: bool, id: str) -> None:
        super().__init__(id=id)
        self._across = across
        self._labels: Sequence[str] = ()
        self._pitch = Size(1, 1)
        self._lit: int | None = None

    def show(self, labels: Sequence[str], pitch: Size, lit: int | None) -> None:
        """Show these labels, a cell apart. `lit` is a place among them."""
        before, self._lit = self._lit, lit
        if (labels, pitch) != (self._labels, self._pitch) or (self._across and lit != before):
            self._labels, self._pitch = labels, pitch
            self.refresh()
        elif lit != before:
            places = (place for place in (before, lit) if place is not None)
            self.refresh(*(Region(0, self._line_of(at), self.size.width, 1) for at in places))

    def render_line(self, y: int) -> Strip:
        plain, width = self.rich_style, self.size.width
        lit = self.get_component_rich_style("axis--lit")
        if self._across:
            labels = [(at, self._column_label(at)) for at in range(len(self._labels))]
        elif (at := y // self._pitch.height) < len(self._labels) and y == self._line_of(at):
            labels = [(at, self._labels[at].rjust(width - 1).ljust(width))]
        else:
            labels = []
        segments = [Segment(text, lit if at == self._lit else plain) for at, text in labels]
        return Strip(segments).adjust_cell_length(width, plain).simplify()

    def _line_of(self, place: int) -> int:
        return place * self._pitch.height + (self._pitch.height - 1) // 2

    def _column_label(self, place: int) -> str:
        """Centred on its column. Where labels would run together, every other one is left out."""
        label, width = self._labels[place], self._pitch.width
        if len(label) >= width and (place - (1 if self._lit is None else self._lit)) % 2:
            label = ""
        return (" " * ((width - len(label)) // 2) + label).ljust(width)
