"""A bar chart that can be clicked along."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import fmean

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from .readout import KEY, MUTED, lines

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_PITCH = 4

Bar = tuple[float, str]
"""A share from 0 to 1, and the style it is drawn in."""


class Plot(Widget):
    """Bars over an axis with a pointer. Textual's Sparkline has one colour scale, and no clicks."""

    @dataclass
    class Picked(Message):
        """A bar was clicked."""

        index: int

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._bars: Sequence[Bar] = ()
        self._places = 0
        self._pointer: int | None = None

    def show(self, bars: Sequence[Bar], places: int = 0, pointer: int | None = None) -> None:
        """Show these bars. `places` leaves room for some that are still to come."""
        self._bars, self._places, self._pointer = bars, max(places, len(bars)), pointer
        self.refresh()

    def render(self) -> Content:
        """Draw the plot to fit."""
        spans, height = self._spans(), max(1, self.size.height - 1)
        levels = [
            (max(1, round(8 * height * fmean(share for share, _ in bars))), max(bars)[1])
            if (bars := self._bars[span.start : span.stop])
            else (0, "")
            for span in spans
        ]
        chart = [
            [(_EIGHTHS[max(0, min(level - 8 * y, 8))], style) for level, style in levels]
            for y in reversed(range(height))
        ]
        axis = [("▲", KEY) if self._pointer in span else ("▔", MUTED) for span in spans]
        return lines(map(_joined, [*chart, axis]))

    def on_click(self, click: events.Click) -> None:
        spans, at = self._spans(), click.get_content_offset(self)
        if at is not None and at.x < len(spans):
            self.post_message(self.Picked(spans[at.x].start))

    def _spans(self) -> list[range]:
        """The bars under each column: one, with gaps between, where there is room for that."""
        places, width = self._places, self.size.width
        if not places or not width:
            return []
        if places > width:
            starts = [column * places // width for column in range(width + 1)]
            return [range(start, stop) for start, stop in pairwise(starts)]
        pitch = min(width // places, _WIDEST_PITCH)
        return [
            range(place, place + (pitch == 1 or column < pitch - 1))
            for place in range(places)
            for column in range(pitch)
        ]


def _joined(characters: list[tuple[str, str]]) -> Content:
    runs = groupby(characters, key=lambda character: character[1])
    return Content.assemble(*(("".join(char for char, _ in run), style) for style, run in runs))
